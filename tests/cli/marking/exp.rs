//! Ways of reading x and n that must neither be faulted nor hide a fault.

use super::broken_rules;
use crate::Folder;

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
