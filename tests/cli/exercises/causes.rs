//! The line that causes a fault.

use serde_json::{Value, json};

use super::{points, rule};
use crate::{Folder, data};

const SOLUTION: &str = "n = int(input())\nprint(n * (n + 1) // 2)\n";
const RULES: &str =
    "[[rule]]\nid = 'one'\ninputs = ['4']\n[[rule]]\nid = 'any'\npattern = '{1..30}'\n";
const PYTHON: &str = "n = int(input('n? '))\ntotal = 0\nfor i in range(n + 1):\n    total += i\nprint('Sum:', total)\n";
const C: &str = "#include <stdio.h>\n#define STEP 1\nint main(void) {\n  int n, total = 0;\n  scanf(\"%d\", &n);\n  \
                 for (int i = STEP; i <= n; i += STEP) {\n    total += i;\n  }\n  printf(\"Sum: %d\\n\", total);\n}\n";
const CPP: &str = "#include <iostream>\nvoid add(int &total, int i) { total += i; }\nint main() {\n  int n, total = 0;\n  \
                   std::cin >> n;\n  while (n > 0) {\n    add(total, n);\n    n--;\n  }\n  std::cout << total << '\\n';\n}\n";
const JAVA: &str = "public class Sum {\n  static int sum(int n) {\n    if (n == 0) return 0;\n    return n + sum(n - 1);\n  }\n  \
                    public static void main(String[] words) {\n    int n = new java.util.Scanner(System.in).nextInt();\n    \
                    System.out.println(\"Sum: \" + sum(n));\n  }\n}\n";

fn exercise(rules: &str) -> Folder {
    Folder {
        finds_causes: true,
        ..Folder::with_exercise(SOLUTION, rules, &[])
    }
}

fn without_bound() -> String {
    PYTHON.replace("n + 1", "n")
}

#[test]
#[ignore = "needs a JDK, g++ and Python"]
fn the_changed_line_is_named_and_its_edit_mends_the_program_in_every_language() {
    let mistakes = [
        ("sum.py", PYTHON, "n + 1", "n"),
        ("sum.py", PYTHON, "n + 1", "n + 2"),
        ("sum.c", C, "total = 0", "total"),
        ("sum.c", C, "STEP 1", "STEP 2"),
        ("sum.c", C, "i <= n", "1 <= n"),
        ("sum.c", C, "&n", "n"),
        ("sum.cpp", CPP, "&total", "total"),
        ("sum.cpp", CPP, "n > 0", "n > 1"),
        ("Sum.java", JAVA, "n + sum", "n * sum"),
        ("Sum.java", JAVA, "n - 1", "n + 1"),
    ];
    let folder = exercise(RULES);
    for (name, right, from, to) in mistakes {
        let wrong = right.replacen(from, to, 1);
        folder.write(name, &wrong);
        let [marks] = folder.marks(&format!("ex {name}"));
        let cause = &rule(&marks, "any")["cause"];
        let line = right.lines().position(|it| it.contains(from)).expect(from) + 1;
        assert_eq!(
            [&cause["file"], &cause["line"], &cause["proven"]],
            [&json!(name), &json!(line), &json!(true)],
            "{to}: {cause}"
        );
        assert_eq!(rule(&marks, "one")["cause"], *cause, "{to}");
        assert_eq!(folder.text(name), wrong);

        let [before, after] = ["before", "after"].map(|it| cause["edit"][it].as_str().expect(it));
        assert_eq!(Some(before), wrong.lines().nth(line - 1));
        folder.write(name, wrong.replacen(before, after, 1));
        let [mended] = folder.marks(&format!("ex {name}"));
        assert_eq!(mended["verdict"], "pass", "{after}");
    }
}

#[test]
#[ignore = "needs Python"]
fn two_faults_get_a_guess_and_an_error_gets_its_line_and_no_mark_changes() {
    let folder = exercise(RULES);
    let programs = [
        (
            without_bound().replace("total = 0", "total = 7 * n * n + 5"),
            "any",
            false,
            None,
        ),
        (PYTHON.replace("+= i", "+= i.size"), "any", true, Some(4)),
        (PYTHON.replace("1):", "1)"), "compiles", true, Some(3)),
    ];
    for (program, id, is_proven, line) in programs {
        folder.write("sum.py", &program);
        let [marks] = folder.marks("ex sum.py");
        let cause = &rule(&marks, id)["cause"];
        assert_eq!(
            (&cause["proven"], &cause["edit"]),
            (&json!(is_proven), &Value::Null),
            "{program}"
        );
        assert!(line.is_none_or(|it| cause["line"] == it), "{cause}");
        assert_eq!(
            folder.run("mark ex sum.py").out.contains("A guess"),
            !is_proven
        );
        let [plain] = folder.marks("ex sum.py --no-causes");
        assert_eq!(points(&plain), points(&marks));
        assert_eq!(rule(&plain, id).get("cause"), Some(&Value::Null));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_student_sees_the_edit_only_on_asking_and_no_more_than_the_hints_allow() {
    const MENDED: &str = "range(n + 1)";
    let told = |top: &str, rules: &str, flags: &str| {
        let folder = exercise(&format!("{top}\n{rules}"));
        folder.write("sum.py", without_bound());
        folder.ok("exercise pack ex -o sum.exercise");
        let exercise = if rules.contains("hidden") {
            "ex"
        } else {
            "sum.exercise"
        };
        let out = folder
            .run(&format!("mark {exercise} sum.py --out book {flags}"))
            .out;
        let [text, page] =
            ["txt", "html"].map(|it| folder.text(&format!("book/sum/feedback.{it}")));
        assert!(!text.contains(MENDED));
        assert_eq!(
            text.contains("The cause is on line 3"),
            out.contains("The cause is on line 3")
        );
        [
            out.contains("The cause is on line 3"),
            out.contains(MENDED),
            page.contains(MENDED),
        ]
    };
    assert_eq!(told("", RULES, ""), [true, false, true]);
    assert_eq!(told("", RULES, "--show-edit"), [true, true, true]);
    assert_eq!(
        told("hints = 'line'", RULES, "--show-edit"),
        [true, false, false]
    );
    assert_eq!(told("hints = 'none'", RULES, "--show-edit"), [false; 3]);
    let hidden = "[[rule]]\nid = 'one'\ninputs = ['0']\n[[rule]]\nid = 'any'\npattern = '{1..30}'\nhidden = true\n";
    assert_eq!(told("", hidden, "--show-edit"), [false; 3]);
}

#[test]
#[ignore = "needs Python"]
fn students_with_one_cause_are_one_group_although_their_answers_differ() {
    let folder = exercise(RULES);
    std::fs::create_dir(folder.path("class")).expect("a folder");
    let start = |value| PYTHON.replace("total = 0", value);
    folder.write("class/ada.py", without_bound());
    folder.write(
        "class/bob.py",
        "k = int(input())\nprint(sum(range(k)))\n".replace("k)))", "k))) # bob"),
    );
    folder.write("class/cy.py", start("total = 1"));
    folder.marks::<3>("ex --class class --out book");
    let summary = folder.ok("grades book --summary");
    assert!(
        summary.contains("`n` is out by one") && summary.contains("`1` is not the value"),
        "{summary}"
    );
    assert!(!summary.contains("`k`"), "{summary}");
}

#[test]
#[ignore = "needs a JDK"]
fn a_classics_replay_opens_where_the_line_first_matters() {
    let folder = exercise(RULES);
    let sound = std::fs::read_to_string(data("marking/pig/PigGame.java")).expect("a source");
    folder.write(
        "PigGame.java",
        sound.replacen("total < 20", "total <= 20", 1),
    );
    let line = sound
        .lines()
        .position(|it| it.contains("total < 20"))
        .expect("the line")
        + 1;
    let [marks] = folder.marks("pig PigGame.java --out book");
    assert_eq!(rule(&marks, "holds-at-20")["cause"]["line"], line);
    let state = &folder.json("run book/PigGame/holds-at-20.steplab")["state"];
    assert_eq!(
        (&state["line"], &state["cause"]["proven"]),
        (&json!(line), &json!(true))
    );
    let call = state["stack"]
        .as_array()
        .and_then(|it| it.last())
        .expect("a call");
    assert_eq!(call["variables"]["total"], 20, "{call}");
}

#[test]
#[ignore = "needs g++"]
fn a_classics_cause_is_the_changed_line_in_a_window_and_in_a_build_that_fails() {
    let folder = exercise(RULES);
    let plain = "cannon/cannon_plain.cpp";
    let changes = [
        (plain, "window", "16, 16, 800, 600", "16, 16, 800, 800"),
        (plain, "compiles", "3.14159265358979;", "3.14159265358979"),
    ];
    for (path, id, from, to) in changes {
        let (lab, name) = path.split_once('/').expect(path);
        let sound = std::fs::read_to_string(data(&format!("marking/{path}"))).expect(path);
        folder.write(name, sound.replacen(from, to, 1));
        let line = sound.lines().position(|it| it.contains(from)).expect(from) + 1;
        let [marks] = folder.marks(&format!("{lab} {name}"));
        let cause = &rule(&marks, id)["cause"];
        assert_eq!(
            [&cause["line"], &cause["proven"]],
            [&json!(line), &json!(true)],
            "{to}: {cause}"
        );
    }
}
