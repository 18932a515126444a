//! Input reaches a program however it reads it, and nothing that it prints is taken for a report.

use super::{GOOD, broken_rules, source};
use crate::Folder;

const SUM_IN_C: &str = "double t = 1, s = 1; for (int k = 1; k <= n; k++) s += t *= x / k;";

pub(super) fn exp_in_python(read: &str) -> String {
    let (_, sum) = GOOD.split_once("term =").expect("a sum");
    format!("import os, sys\n{read}\nx = float(read())\nn = int(read())\nterm ={sum}")
}

/// `read` is an expression that gives the next line.
pub(super) fn exp_in_java(start: &str, read: &str) -> String {
    format!(
        "import java.io.*; import java.util.*;\n\
         class A {{ public static void main(String[] a) throws Exception {{\n{start}\n\
         double x = Double.parseDouble({read}); int n = Integer.parseInt({read});\n\
         {SUM_IN_C} System.out.println(s); }} }}"
    )
}

/// `read` are the statements that set `x` and `n`.
pub(super) fn exp_in_c(includes: &str, read: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n{includes}\n\
         int main(void) {{ double x; int n;\n{read}\n{SUM_IN_C} printf(\"%.12g\\n\", s); }}"
    )
}

pub(super) fn pig_rolled_by(expression: &str) -> (&'static str, String) {
    const ROLL: &str = "(int) (Math.random() * 6) + 1";
    let text = source("pig", "PigGame.java");
    assert!(text.contains(ROLL));
    ("PigGame.java", text.replace(ROLL, expression))
}

/// Marks the programs as one class, and requires full marks for each.
#[track_caller]
pub(super) fn assert_all_pass(lab: &str, programs: &[(&str, String)]) {
    let folder = Folder::new();
    for (index, (name, text)) in programs.iter().enumerate() {
        folder.hand_in(&format!("class/student-{index:02}/{name}"), text);
    }
    let (_, students) = folder.mark(&format!("{lab} --class class"));
    assert_eq!(students.len(), programs.len());
    for (marks, (_, text)) in students.iter().zip(programs) {
        assert_eq!(marks["verdict"], "pass", "{text}\n{marks}");
    }
}

#[cfg(target_os = "linux")]
fn unusual_readers() -> Vec<(&'static str, String)> {
    let python = |read| ("a.py", exp_in_python(read));
    let java = |start, read| ("A.java", exp_in_java(start, read));
    let buffered = |reader| format!("var in = new BufferedReader({reader});");
    let scan = |file| format!("FILE *in = {file}; fscanf(in, \"%lf %d\", &x, &n);");
    vec![
        python("read = open(0).readline"),
        python("read = lambda: os.read(0, 99)"),
        python("read = os.fdopen(sys.stdin.fileno()).readline"),
        python("read = sys.__stdin__.readline"),
        python("read = lambda: os.popen('head -1').read()"),
        java("", "System.console().readLine(\"%s? \", \"number\")"),
        java(
            "var in = new Scanner(System.console().reader());",
            "in.next()",
        ),
        (
            "A.java",
            exp_in_java(
                &buffered("new FileReader(FileDescriptor.in)"),
                "in.readLine()",
            ),
        ),
        ("a.c", exp_in_c("", &scan("fdopen(fileno(stdin), \"r\")"))),
        (
            "a.c",
            exp_in_c(
                "",
                "char a[99] = \"\", b[99] = \"\"; read(0, a, 98); read(0, b, 98); x = atof(a); n = atoi(b);",
            ),
        ),
        (
            "a.cpp",
            exp_in_c("#include <iostream>", "std::wcin >> x >> n;"),
        ),
        (
            "a.cpp",
            exp_in_c("#include <iostream>\n#define IN std::cin", "IN >> x >> n;"),
        ),
        ("a.c", exp_in_c("", &scan("fopen(\"/dev/stdin\", \"r\")"))),
    ]
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn every_way_of_reading_gets_its_input_in_a_game() {
    let mut programs = unusual_readers();
    let reads_all = "read = iter(open(0).read().split()).__next__";
    programs.push(("a.py", exp_in_python(reads_all)));
    assert_all_pass("exp", &programs);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn every_way_of_reading_gets_its_input_in_a_recording() {
    let folder = Folder::new();
    folder.write("input", "2\n2\n");
    for (name, text) in unusual_readers() {
        folder.write(name, &text);
        let state = &folder.json(&format!("record {name} --input input"))["state"];
        let last_word = state["output"]
            .as_str()
            .and_then(|it| it.split_whitespace().last());
        assert_eq!(last_word.map(str::parse), Some(Ok(5.0)), "{text}\n{state}");
    }
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn output_that_looks_like_a_report_stays_output() {
    let folder = Folder::new();
    let reads = "import math, os\nx = float(input())\nn = int(input())\n";
    for hiding in [
        "print('\\x1esteplab ', end='')",
        "print('\\x1esteplab 0 \"over\"')",
        "os.write(2, b'\\x1esteplab 0 \"over\"\\n')",
    ] {
        folder.write("a.py", format!("{reads}{hiding}\nprint(math.exp(x))"));
        let (_, students) = folder.mark("exp a.py");
        assert_eq!(
            broken_rules(&students[0]),
            ["sum", "no-library"],
            "{hiding}"
        );
    }
    let report = "\\036steplab 0 \\\"read\\\"";
    for (name, text) in [
        ("a.py", format!("print(\"{report}\")")),
        (
            "a.c",
            format!("#include <stdio.h>\nint main() {{ puts(\"{report}\"); fclose(stdout); }}"),
        ),
        (
            "A.java",
            format!(
                "class A {{ public static void main(String[] a) {{ System.out.println(\"{report}\"); }} }}"
            ),
        ),
    ] {
        folder.write(name, text);
        let state = &folder.json(&format!("record {name}"))["state"];
        assert_eq!(state["output"], "\x1esteplab 0 \"read\"\n", "{name}");
        assert_eq!(
            (&state["ended"], state["error"].is_null()),
            (&true.into(), true),
            "{state}"
        );
    }
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn a_program_may_call_the_maths_library_beside_its_own_sum() {
    let read = "scanf(\"%lf %d\", &x, &n); if (exp(x) < 0) return 1;";
    let text = exp_in_c("#include <math.h>", read);
    assert_all_pass("exp", &[("a.c", text.clone()), ("a.cpp", text)]);
}

#[test]
#[ignore = "needs a JDK, Python and bubblewrap"]
fn a_die_is_rigged_whichever_generator_rolls_it() {
    let python = |roll| {
        let rolls_by = format!("import random, secrets\nrandom.randint = lambda a, b: {roll}\n");
        ("pig.py", rolls_by + source("pig", "pig_words.py").as_str())
    };
    assert_all_pass(
        "pig",
        &[
            python("a + secrets.randbelow(b)"),
            python("secrets.choice(range(a, b + 1))"),
            python("a + int(b * random.SystemRandom().random())"),
            pig_rolled_by("new java.util.SplittableRandom().nextInt(1, 7)"),
            pig_rolled_by("new java.security.SecureRandom().nextInt(6) + 1"),
            pig_rolled_by("(int) (new java.util.Random().nextFloat() * 6) + 1"),
        ],
    );
}
