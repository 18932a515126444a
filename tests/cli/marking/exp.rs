//! Ways of reading x and n that must neither be faulted nor hide a fault.

use serde_json::Value;

use super::broken_rules;
use crate::Folder;

const X: &str = "x = float(input('x? '))\n";
const N: &str = "n = int(input('n? '))\n";
/// Each of these three leaves its sum in `total`.
const TO_N: &str = "total = term = 1\nfor k in range(1, n + 1):\n term *= x / k\n total += term\n";
const N_TERMS: &str = "total = term = 1\nfor k in range(1, n):\n term *= x / k\n total += term\n";
const CONVERGED: &str =
    "total = term = 1\nfor k in range(1, 200):\n term *= x / k\n total += term\n";

/// The broken rules, or the verdict if there are none.
fn outcome(marks: &Value) -> String {
    match &broken_rules(marks)[..] {
        [] => super::text(marks, "verdict").to_owned(),
        rules => rules.join(" "),
    }
}

/// Each case is the parts of a Python program, and its outcome.
#[track_caller]
fn assert_outcomes(cases: &[(&[&str], &str)]) {
    let folder = Folder::new();
    for (index, (parts, _)) in cases.iter().enumerate() {
        folder.hand_in(&format!("class/s{index:02}/series.py"), &parts.concat());
    }
    let (_, students) = folder.mark("exp --class class");
    assert_eq!(students.len(), cases.len());
    for ((parts, expected), marks) in cases.iter().zip(students) {
        assert_eq!(outcome(&marks), *expected, "{}\n{marks}", parts.concat());
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn only_words_about_n_say_what_it_means() {
    let show = "print(total)";
    assert_outcomes(&[
        (&["# no numpy here\n", X, N, TO_N, show], "pass"),
        (&["print('Use the terminal')\n", X, N, N_TERMS, show], "sum"),
        (&["print('Spring term')\n", X, N, N_TERMS, show], "sum"),
        (&[X, N, N_TERMS, "print('Sum of terms:', total)"], "sum"),
        (&["print('Adds n terms')\n", X, N, N_TERMS, show], "pass"),
        (&[X, N, N_TERMS, "print(n, 'terms give', total)"], "pass"),
        (
            &["print('Say how many terms')\n", X, N, N_TERMS, show],
            "unsure",
        ),
    ]);
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn other_questions_and_other_ways_to_read_are_found_by_trying() {
    let (show, other) = ("print(total)\n", "m = int(input('n: '))\n");
    let count = "n = int(input('Number of terms: '))\n";
    let all = "import sys\nx, n = sys.stdin.read().split()\nx, n = float(x), int(n)\n";
    let early = "small = float(input('Tolerance: '))\n";
    let digits = "n = 4 * int(input('Digits? ')) + 9\n";
    assert_outcomes(&[
        (&[X, other, count, N_TERMS, show, "print(m * m)"], "pass"),
        (&[other, X, N, TO_N, "print('n =', n, total)"], "pass"),
        (&[X, other, count, TO_N, "print(total - 1)"], "sum"),
        (
            &["input('Name? ')\n", X, N, TO_N, "print(total * x)"],
            "sum",
        ),
        (&[X, N, early, TO_N, "print(total + small)"], "pass"),
        (&[all, TO_N, show], "pass"),
        (&[all, N_TERMS, show], "sum"),
        (&["x = float(open(0).read())\n", CONVERGED, show], "pass"),
        (&[X, digits, TO_N, show], "unsure"),
    ]);
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn input_is_ended_for_a_loop_that_reads_all_of_it() {
    let folder = Folder::new();
    folder.write(
        "series.cpp",
        "#include <iostream>\n#include <vector>\n\
         int main() { std::vector<double> in; double x, sum = 1, term = 1;\n\
         while (std::cin >> x) in.push_back(x);\n\
         for (int k = 1; k <= in.at(1); k++) sum += term *= in[0] / k;\n\
         std::cout << sum; }\n",
    );
    assert_eq!(outcome(&folder.mark("exp series.cpp").1[0]), "pass");
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn the_edges_are_tested_and_a_refusal_is_not_a_crash() {
    let show = "print(total)";
    let asks_again = "while n < 1: n = int(input('At least 1: '))\n";
    let refuses = |test| format!("if {test}: print('No'); exit()\n");
    assert_outcomes(&[
        (&[X, N, TO_N, "print(abs(total))"], "sum"),
        (&[X, N, "1 / x\n", N_TERMS, show], "runs sum"),
        (&[N, asks_again, X, TO_N, show], "pass"),
        (&[X, N, &refuses("x < 0"), TO_N, show], "unsure"),
        (&[X, N, &refuses("x % 1"), TO_N, show], "sum"),
        (&[X, N, TO_N, "print(round(total))"], "unsure"),
    ]);
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn the_librarys_value_is_found_where_no_call_shows() {
    let start = "import math\nx = float(input('x? '))\n";
    // The tests must not need the real numpy.
    let numpy = "import sys, types\nsys.modules['numpy'] = types.SimpleNamespace(\
                 exp=lambda x: float(__import__('decimal').Decimal(x).exp()))\n\
                 import numpy as np\n";
    let tolerance = "total = term = k = 1\nwhile abs(term) > pow(10, -6):\n \
                     term *= x / k\n total += term\n k += 1\n";
    assert_outcomes(&[
        (&[start, "print(f'{math.e ** x:.4f}')"], "no-library"),
        (&[X, "print(2.71828 ** x)"], "no-library"),
        (&[start, N, "print(math.e ** x)"], "sum no-library"),
        (&[start, CONVERGED, "print(total, math.e ** x)"], "pass"),
        (&[start, CONVERGED, "print(total - 1, math.e ** x)"], "sum"),
        (&[start, tolerance, "print(total)"], "pass"),
        (&[numpy, X, "print(np.exp(x))"], "no-library"),
        (&[numpy, X, N, TO_N, "print(total, np.exp(x))"], "pass"),
        (&[numpy, X, CONVERGED, "print(total)"], "pass"),
    ]);
}

fn write_exercise(folder: &Folder, interface: &str) {
    let classic = include_str!("../../../src/grading/builtin/exp/exercise.toml");
    folder.write(
        "ours.toml",
        format!("{classic}\n[interface]\n{interface}\n"),
    );
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_stated_interface_is_followed_and_quoted() {
    let folder = Folder::new();
    let (two_lines, terms) = ("input = \"{x}\\n{n}\"", "n-means = 'number-of-terms'");
    let password = "assert input() == 'sesame'\n";
    let semicolon = "n, x = input().split(';')\nx, n = float(x), int(n)\n";
    let float = "import struct\ntotal, = struct.unpack('f', struct.pack('f', total))\n";
    let cases: [(&str, &[&str], &str, &str); 9] = [
        ("input = '{n};{x}'", &[semicolon, TO_N], "pass", ""),
        ("opening = ['sesame']", &[password, X, N, TO_N], "pass", ""),
        (terms, &[X, N, N_TERMS], "pass", "number of terms"),
        (terms, &[X, N, TO_N], "sum", "states that n is the number"),
        (two_lines, &[N, X, TO_N], "sum", "is “{x}”, “{n}”"),
        (two_lines, &[X, CONVERGED], "reads-input", "is “{x}”, “{n}”"),
        ("input = '{x}'", &[X, "n = 9\n", TO_N], "pass", ""),
        ("accepts-float = true", &[X, N, TO_N, float], "pass", ""),
        (
            "accepts-float = false",
            &[X, N, TO_N, float],
            "sum",
            "32-bit",
        ),
    ];
    for (interface, parts, expected, words) in cases {
        write_exercise(&folder, interface);
        folder.write("series.py", parts.concat() + "print(total)");
        let marks = &folder.mark("ours.toml series.py").1[0];
        assert_eq!(outcome(marks), expected, "{interface}: {marks}");
        assert!(marks.to_string().contains(words), "{interface}: {marks}");
    }
}

#[test]
fn an_interface_that_makes_no_sense_is_refused() {
    let folder = Folder::new();
    folder.write("series.py", "");
    for (interface, reason) in [
        ("input = ''", "needs {x}"),
        ("input = '{x} {y}'", "needs {x}"),
        ("n-means = 'terms'", "number-of-terms"),
        ("opening = [\"a\\nb\"]", "line break"),
    ] {
        write_exercise(&folder, interface);
        folder.refuses("mark ours.toml series.py", reason);
    }
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn an_x_that_is_read_as_an_int_is_found_where_nothing_crashes() {
    let folder = Folder::new();
    for (kind, broken) in [("double", &[][..]), ("int", &["sum"])] {
        let text = format!(
            "#include <iostream>\n\
             int main() {{ {kind} x; int n; std::cin >> x >> n; double sum = 1, term = 1;\n\
             for (int k = 1; k <= n; k++) sum += term = term * x / k;\n\
             std::cout << sum; }}\n"
        );
        folder.write("series.cpp", text);
        let (_, students) = folder.mark("exp series.cpp");
        assert_eq!(broken_rules(&students[0]), broken, "{}", students[0]);
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_question_for_n_is_not_taken_for_a_menu() {
    let folder = Folder::new();
    folder.write(
        "series.py",
        "n, x = int(input('n: ')), float(input('x: '))\n\
         total = term = 1.0\n\
         for k in range(1, n):\n term *= x / k\n total += term\n\
         print(total)\n",
    );
    let (_, students) = folder.mark("exp series.py");
    assert_eq!(broken_rules(&students[0]), ["sum"], "{}", students[0]);
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_sum_of_n_terms_is_a_fault_only_where_n_is_plainly_the_power() {
    let folder = Folder::new();
    for (question, verdict) in [
        ("How many terms?", "pass"),
        ("No. of iterations:", "unsure"),
        ("请输入项数", "unsure"),
        ("Enter n:", "fault"),
        ("Highest power:", "fault"),
    ] {
        let text = format!(
            "x, n = float(input('The exponent: ')), int(input('{question} '))\n\
             total = term = 1.0\n\
             for k in range(1, n):\n term *= x / k\n total += term\n\
             print(total)\n"
        );
        folder.write("series.py", text);
        let (_, students) = folder.mark("exp series.py");
        assert_eq!(students[0]["verdict"], verdict, "{}", students[0]);
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_loop_that_stops_at_a_negative_term_is_told_so() {
    let folder = Folder::new();
    for sum in ["total", "total + term"] {
        let text = format!(
            "x, total, term, k = float(input('x: ')), 0.0, 1.0, 0\n\
             while term > 1e-12:\n total += term\n k += 1\n term *= x / k\n\
             print({sum})\n"
        );
        folder.write("series.py", text);
        let (_, students) = folder.mark("exp series.py");
        let marks = &students[0];
        assert_eq!(broken_rules(marks), ["sum"], "{marks}");
        assert!(marks.to_string().contains("absolute value"), "{marks}");
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_number_of_decimals_is_not_taken_for_the_highest_power() {
    let (places, show) = ("n = int(input('Decimals? '))\n", "print(f'{total:.{n}f}')");
    assert_outcomes(&[(&[X, places, CONVERGED, show], "unsure")]);
}
