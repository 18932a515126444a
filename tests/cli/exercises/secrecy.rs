//! Nothing that a student gets holds the solution or a hidden case.

use super::{points, rule};
use crate::Folder;

const SOLUTION: &str = "lecturers_own = int(input())\nprint(2 * lecturers_own)\n";
const RULES: &str = "[[rule]]\nid = 'secret'\nhidden = true\ninputs = [7654321]\n\
    [[rule]]\nid = 'open'\npattern = '{1..9}'";

#[track_caller]
fn assert_no_secret_in(text: &str) {
    for secret in ["lecturers_own", "7654321", "15308642"] {
        assert!(!text.contains(secret), "{secret} is in {text}");
    }
}

/// The names of the files that a student is given, and all that is in them.
fn feedback(folder: &Folder, student: &str) -> (Vec<String>, String) {
    let entries = folder.path(&format!("out/{student}")).read_dir();
    let entries = entries.expect("a folder").map(|it| it.expect("an entry"));
    let mut names: Vec<_> = entries
        .map(|it| it.file_name().display().to_string())
        .collect();
    names.sort();
    let mut text = String::new();
    for name in &names {
        let path = format!("out/{student}/{name}");
        text += &folder.text(&path);
        if !name.starts_with("feedback.") {
            text += &folder.ok(&format!("run {path} --json"));
        }
    }
    (names, text)
}

#[test]
#[ignore = "needs Python"]
fn no_feedback_replay_or_pack_holds_a_hidden_case_or_the_solution() {
    let class = [
        ("class/crash.py", "raise ValueError(input())"),
        ("class/wrong.py", "print(int(input()))"),
    ];
    let folder = Folder::with_exercise(SOLUTION, RULES, &class);
    let [crash, wrong] = folder.marks("ex --class class --out out");
    for (student, marks) in [("crash", crash), ("wrong", wrong)] {
        assert_eq!(rule(&marks, "secret")["verdict"], "fault");
        let (names, text) = feedback(&folder, student);
        assert_eq!(names, ["feedback.html", "feedback.txt", "open.steplab"]);
        assert_no_secret_in(&text);
    }

    folder.ok("exercise pack ex -o ex.exercise");
    assert_no_secret_in(&folder.text("ex.exercise"));
    let [marks] = folder.marks("ex.exercise ex/solution.py");
    assert_eq!(points(&marks), [1.0, 0.0, 1.0]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python and a sandbox"]
fn a_program_cannot_read_the_solution_or_an_expected_output() {
    let cases = [("ex/cases/1.in", "1"), ("ex/cases/1.out", "15308642")];
    let rules = "[[rule]]\nid = 'open'\ncases = 'cases'\ncompare = 'words'";
    let folder = Folder::with_exercise(SOLUTION, rules, &cases);
    let student = format!(
        "for place in [{:?}, '.', '..']:\n    for name in ['solution.py', 'cases/1.out', '1.out']:\n        \
         try:\n            print(open(place + '/' + name).read())\n        \
         except OSError:\n            print('no', end=' ')\n",
        folder.path("ex").display().to_string()
    );
    folder.write("ann.py", student);
    let [marks] = folder.marks("ex ann.py");
    assert_eq!(rule(&marks, "open")["example"]["got"], "no ".repeat(9));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python and a sandbox"]
fn a_program_cannot_carry_a_hidden_case_over_in_a_file() {
    let student = "import tempfile\ntyped = input()\n\
        for place in ['.', tempfile.gettempdir()]:\n    \
        with open(place + '/seen.txt', 'a+') as file:\n        \
        file.write(typed + ' ')\n        file.seek(0)\n        print('seen', file.read())\n";
    let class = [("class/ann.py", student), ("class/bob.py", student)];
    let folder = Folder::with_exercise(SOLUTION, RULES, &class);
    let marks: [_; 2] = folder.marks("ex --class class --out out");
    for (student, marks) in ["ann", "bob"].into_iter().zip(marks) {
        let got = rule(&marks, "open")["example"]["got"].to_string();
        assert!(got.contains("seen"), "{marks}");
        assert_no_secret_in(&feedback(&folder, student).1);
    }
}
