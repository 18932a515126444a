//! Students' files, as they come.

use serde_json::{Value, json};

use super::{assert_fails, program};
use crate::{Folder, utf16};

#[test]
#[ignore = "needs a JDK, g++ and Python"]
fn odd_names_line_ends_and_encodings_change_nothing() {
    let folder = Folder::new();
    for (name, source) in [
        (
            "-my pig (2).JAVA",
            "package a.b; // NOTE\n\npublic class Pig { public static void main(String[] a) {\nSystem.out.print(7);\nint n = 7 / a.length; } }",
        ),
        (
            "-my pig's (2).Cpp",
            "#include <stdio.h> // NOTE\n\nint main(int n, char **) {\nprintf(\"7\");\nreturn 7 / (n - 1); }",
        ),
        (
            "-my pig (2).py",
            "# NOTE\n\nn = 0\nprint(7, end='')\nprint(7 / n)",
        ),
    ] {
        let in_latin_1 = source
            .replace("NOTE", "\u{1}")
            .bytes()
            .map(|byte| if byte == 1 { 0xe9 } else { byte })
            .collect();
        let from_notepad = format!("\u{feff}{}", source.replace('\n', "\r\n")).into_bytes();
        for bytes in [in_latin_1, from_notepad, utf16(source)] {
            folder.write(name, &bytes);
            let mut command = folder.command("record --seed 1 --json --save run.steplab --");
            let output = command.arg(name).output().expect("the program");
            let json: Value = serde_json::from_slice(&output.stdout).expect(name);
            assert_eq!(json["state"]["output"], "7", "{name}");
            assert_fails(&json["state"], 5, "divided by zero");
            let before_last = folder
                .recorded_steps()
                .into_iter()
                .nth_back(1)
                .expect("two lines");
            assert_eq!(
                (&before_last["file"], &before_last["line"]),
                (&json!(name), &json!(4))
            );
            assert_eq!(folder.read(name), bytes);
        }
    }
}

#[test]
#[ignore = "needs a JDK, g++ and Python"]
fn a_folder_or_its_files_in_any_order_give_the_same_run() {
    let folder = Folder::new();
    for (name, files) in [
        ("java", ["Player.java", "Main.java"]),
        ("cpp", ["player.cpp", "main.cpp"]),
        ("python", ["player.py", "main.py"]),
    ] {
        let files = files.map(|file| program(&format!("{name}/{file}")));
        let alone = folder.record(&files[1]);
        assert_eq!(alone["output"], "Ann 6 [4, 5]\n");
        assert_eq!(folder.record(&files.join(" ")), alone);
        assert_eq!(folder.record(&program(name)), alone);
    }
}

#[test]
#[ignore = "needs a JDK and g++"]
fn what_is_missing_or_beyond_control_is_said() {
    let folder = Folder::new();
    let no_main = folder.record(&program("java/Player.java"));
    assert!(
        no_main["error"]["message"]
            .as_str()
            .expect("an error")
            .contains("no main method")
    );
    let lenient = folder.record_text("a.cpp", "int main() { printf(\"%g\", sqrt(4.0)); }");
    assert_eq!(lenient["output"], "2");
    assert!(
        lenient["notes"][0]
            .as_str()
            .expect("a note")
            .contains("does not include")
    );
    let secure = folder.record_text(
        "A.java",
        "class A { public static void main(String[] a) { java.util.UUID.randomUUID(); } }",
    );
    assert!(
        secure["notes"][0]
            .as_str()
            .expect("a note")
            .contains("randomUUID")
    );
}

#[test]
#[ignore = "needs g++"]
fn a_program_written_for_visual_cpp_runs() {
    let folder = Folder::new();
    folder.write("typed", "21\nq\n\n");
    folder.write(
        "a.cpp",
        r#"#include "stdafx.h"
#include <Windows.h>
#include <conio.h>
int main() {
    int number;
    scanf_s("%d", &number);
    std::vector<float> twice = {2.0 * number};
    system("cls");
    Sleep(600000);
    int key = _getch();
    printf("%g %c %d", twice[0], key, _getche());
}"#,
    );
    let end = folder.record("a.cpp --input typed");
    assert_eq!(end["error"], Value::Null);
    assert_eq!(end["output"], "42 q 13");
    let states = folder.recorded_steps();
    assert!(states.iter().all(|state| state["stack"][1].is_null()));
}

#[test]
#[ignore = "needs a JDK"]
fn a_file_that_only_shares_its_name_with_a_variable_is_left_out() {
    let folder = Folder::new();
    folder.write("Bob.java", "This is someone else's, and does not compile.");
    folder.write("Die.java", "class Die { static int roll() { return 4; } }");
    let source = "class Pig { public static void main(String[] a) {\n\
                  int Bob = Die.roll(); System.out.print(Bob); } }";
    assert_eq!(folder.record_text("Pig.java", source)["output"], "4");
}

#[test]
#[ignore = "needs Python"]
fn a_programs_escape_codes_never_reach_the_terminal() {
    let folder = Folder::new();
    let source = "text = '\\x1b]0;title\\x07\\x9b2J'\nprint(text)\nraise Exception(text)";
    folder.write("escape.py", source);
    for line in [
        "record escape.py --save a.steplab",
        "run a.steplab",
        "run a.steplab --json",
        "mark exp escape.py",
        "mark exp escape.py --csv",
    ] {
        let ran = folder.run(line);
        let printed = [ran.out, ran.err].concat();
        assert!(printed.contains("]0;title"), "{line}: {printed}");
        assert!(!printed.contains(['\x1b', '\x07', '\u{9b}']), "{line}");
    }
    let output = &folder.json("run a.steplab")["state"]["output"];
    assert!(
        output
            .as_str()
            .expect("text")
            .starts_with("\x1b]0;title\x07\u{9b}")
    );
}
