//! Students' programs are marked, and each fault has its smallest case and a replay.

use serde_json::{Value, json};

use super::{DOUBLE, points, rule};
use crate::Folder;

/// What the program has printed by the end of a replay.
fn replayed_output(folder: &Folder, replay: &str) -> Value {
    let steps = &folder.json(&format!("run {replay}"))["steps"];
    folder.json(&format!("run {replay} --at {steps}"))["state"]["output"].clone()
}

#[test]
#[ignore = "needs a JDK, g++ and Python"]
fn students_may_use_other_languages_and_other_wording_than_the_solution() {
    let java = "public class Twice { public static void main(String[] a) {\n\
        System.out.print(\"Number? \"); int n = new java.util.Scanner(System.in).nextInt();\n\
        System.out.println(\"Twice \" + n + \" is \" + 2 * n); } }";
    let c =
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"= %d\", n + n); }";
    let cpp = "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n * n; }";
    let class = [
        ("class/a/Twice.java", java),
        ("class/b/twice.c", c),
        ("class/c/twice.cpp", cpp),
    ];
    let folder = Folder::with_exercise(DOUBLE, "[[rule]]\nid = 'a'\npattern = '{1..99}'", &class);
    let verdicts = folder
        .marks("ex --class class")
        .map(|it| it["verdict"].clone());
    assert_eq!(verdicts, ["pass", "pass", "fault"]);
}

#[test]
#[ignore = "needs g++ and Python"]
fn a_program_may_give_its_own_functions_the_c_librarys_names() {
    let c = "#include <stdio.h>\nint time, clock, sleep;\n\
        int atoi(void) { int n; scanf(\"%d\", &n); return n; }\n\
        int read(void) { return atoi(); }\n\
        int open(void) { return read(); }\n\
        int strlen(int n) { return n; }\n\
        int strcmp(int n) { return 0; }\n\
        int rand(void) { return 1; }\n\
        int fork(void) { return -1; }\n\
        int getenv(void) { return 0; }\n\
        int pow(int n) { return n + n; }\n\
        int main(void) { printf(\"%d\", pow(strlen(open())) * rand()); }";
    // MinGW's own start-up code would call this one, with or without steplab.
    let c = c.replace("strlen", if cfg!(windows) { "strtok" } else { "strlen" });
    let rules = "[[rule]]\nid = 'a'\npattern = '{1..99}'";
    let [marks] = Folder::with_exercise(DOUBLE, rules, &[("own.c", &c)]).marks("ex own.c");
    assert_eq!(marks["verdict"], "pass", "{marks}");
}

#[test]
#[ignore = "needs Python"]
fn a_fault_has_the_smallest_failing_input_and_its_replay() {
    let student = "n = int(input())\nprint(2 * n if n < 4321 else 0)\n";
    let rules = "[[rule]]\nid = 'any'\npattern = '{0..9999}'";
    let folder = Folder::with_exercise(DOUBLE, rules, &[("ann.py", student)]);
    let [marks] = folder.marks("ex ann.py --out out");
    let example = json!({"input": "4321\n", "expected": "8642\n", "got": "0\n"});
    assert_eq!(rule(&marks, "any")["example"], example);
    assert!(folder.text("out/ann/feedback.txt").contains("4321"));
    let output = replayed_output(&folder, "out/ann/any.steplab");
    assert!(
        output.as_str().is_some_and(|it| it.ends_with("0\n")),
        "{output}"
    );
}

#[test]
#[ignore = "needs Python"]
fn calls_arguments_and_files_have_smallest_cases_and_replays_too() {
    let solution = "import sys\ndef scale(n):\n    return 3 * n\n\
        if len(sys.argv) > 1:\n    extra = int(open('extra.txt').read()) if sys.argv[2:] else 0\n    \
        print(scale(int(sys.argv[1])) + extra)\n";
    let student = solution.replace("3 * n", "3 * n if n < 57 else 1");
    let rules = "[[rule]]\nid = 'call'\ncall = 'scale({1..99})'\n\
        [[rule]]\nid = 'args'\nargs = '{1..99}'\n\
        [[rule]]\nid = 'files'\nargs = '{1..99} more'\nfiles = 'extra.txt'";
    let others = [("ann.py", &*student), ("ex/extra.txt", "1000")];
    let folder = Folder::with_exercise(solution, rules, &others);
    let [marks] = folder.marks("ex ann.py --out out");
    for (id, case, expected, got) in [
        ("call", "the call scale(57)", "171", "It returns 1\n"),
        ("args", "the arguments “57”", "171", "1\n"),
        ("files", "the arguments “57 more”", "1171", "1001\n"),
    ] {
        let rule = rule(&marks, id);
        assert!(rule["explanation"].to_string().contains(case), "{rule}");
        assert_eq!(
            rule["example"]["expected"].as_str().map(str::trim),
            Some(expected)
        );
        let output = replayed_output(&folder, &format!("out/ann/{id}.steplab"));
        assert_eq!(output.as_str().map(str::trim_start), Some(got), "{id}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_folder_of_cases_is_an_exercise_and_is_sent_byte_for_byte() {
    let folder = Folder::with_files(&[
        ("ex/1.in", "ab"),
        ("ex/1.out", "2"),
        ("ex/2.in", "ab \n\n"),
        ("ex/2.ans", "5\n"),
        ("ex/10.in", ""),
        ("ex/10.out", "0\n"),
        ("class/all.py", "import sys\nprint(len(sys.stdin.read()))"),
        (
            "class/cut.py",
            "import sys\nprint(len(sys.stdin.read().strip()))",
        ),
    ]);
    let [all, cut] = folder.marks("ex --class class");
    assert_eq!(points(&all), [3.0, 0.0, 3.0], "{all}");
    assert_eq!(points(&cut), [2.0, 0.0, 3.0], "{cut}");
    assert_eq!(rule(&cut, "2")["example"]["input"], "ab \n\n");
}

#[test]
#[ignore = "needs g++ and Python"]
fn nothing_that_a_c_program_does_on_one_case_changes_the_next() {
    let program = |variables: &str, ending: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\nint factor = 1, runs; {variables}\n\
             int main(void) {{ static int calls; int n, small[2]; scanf(\"%d\", &n);\n\
             printf(\"%d\", n * ++factor + runs++ + calls++); {ending} }}"
        )
    };
    let rules = "[[rule]]\nid = 'few'\npattern = '{1..9} 7'\n[[rule]]\nid = 'ten'\ninputs = ['10 7']\n\
                 [[rule]]\nid = 'more'\npattern = '{11..99} 7'";
    let smash = "if (n == 10) for (register int *p = small;;) *p++ = -1;";
    let programs = [
        program("", ""),
        program("", "while (getchar() != EOF) {} exit(3);"),
        program("char large[1 << 20];", "factor += large[99999]++;"),
        program("", smash),
        program("", &smash.replace("small", "&runs")),
    ];
    let names = [
        "class/a.c",
        "class/b.c",
        "class/c.c",
        "class/d.c",
        "class/e.c",
    ];
    let files: Vec<_> = names
        .into_iter()
        .zip(programs.iter().map(String::as_str))
        .collect();
    let solution = "print(2 * int(input().split()[0]))";
    let class: [_; 5] = Folder::with_exercise(solution, rules, &files).marks("ex --class class");
    for (marks, crashes) in class.iter().zip([false, false, false, true, true]) {
        let verdicts = ["few", "ten", "more"].map(|id| rule(marks, id)["verdict"].clone());
        let ten = if crashes { "fault" } else { "pass" };
        assert_eq!(verdicts, ["pass", ten, "pass"], "{marks}");
    }
}
