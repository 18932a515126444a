//! `steplab mark`. The tests that need real tools are ignored by `cargo test`, and CI runs them.

mod cannon;
mod class;
mod disguises;
mod downloads;
mod exp;
mod gradebook;
mod memory;
mod pig;
mod playing;
mod reading;
mod replays;
mod rules;
mod shuffle;
#[cfg(target_os = "linux")]
mod trouble;
mod versions;

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Folder, data};

/// A sound program for exp.
const GOOD: &str = "x = float(input('x? '))\nn = int(input('n? '))\nterm = total = 1.0\n\
    for k in range(1, n + 1):\n    term *= x / k\n    total += term\nprint(total)\n";
/// The same, two terms short.
const BAD: &str = "x = float(input('x? '))\nn = int(input('n? '))\nterm = total = 1.0\n\
    for k in range(1, n - 1):\n    term *= x / k\n    total += term\nprint(total)\n";

fn source(lab: &str, name: &str) -> String {
    std::fs::read_to_string(data(&format!("marking/{lab}/{name}"))).expect(name)
}

fn text<'a>(json: &'a Value, field: &str) -> &'a str {
    json[field].as_str().expect(field)
}

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default())
            .expect(name);
        zip.write_all(bytes).expect(name);
    }
    zip.finish().expect("a zip").into_inner()
}

impl Folder {
    /// Makes any folders on the way.
    fn hand_in(&self, name: &str, source: &str) {
        std::fs::create_dir_all(self.path(name).parent().expect("a folder")).expect(name);
        self.write(name, source);
    }

    fn write_zip(&self, name: &str, files: &[(&str, &str)]) {
        let files: Vec<_> = files
            .iter()
            .map(|(name, text)| (*name, text.as_bytes()))
            .collect();
        self.write(name, zip_of(&files));
    }

    /// Gives the exit code, and each student's line.
    #[track_caller]
    fn mark(&self, arguments: &str) -> (i32, Vec<Value>) {
        let ran = self.run(&format!("mark {arguments} --json"));
        let lines = ran
            .out
            .lines()
            .map(|line| serde_json::from_str(line).expect(line));
        let students: Vec<_> = lines.collect();
        assert!(!students.is_empty(), "{arguments}: {}", ran.err);
        (ran.code.expect("an exit code"), students)
    }
}

fn rules_where(marks: &Value, is_wanted: impl Fn(&Value) -> bool) -> Vec<&str> {
    let rules = marks["rules"].as_array().expect("rules").iter();
    let wanted = rules.filter(|rule| is_wanted(rule));
    wanted
        .map(|rule| rule["id"].as_str().expect("an id"))
        .collect()
}

fn broken_rules(marks: &Value) -> Vec<&str> {
    rules_where(marks, |rule| rule["verdict"] == "fault")
}

#[test]
fn what_cannot_be_marked_is_refused_with_advice() {
    let folder = Folder::new();
    folder.write("pig.py", "");
    folder.write("cut.zip", "PK");
    folder.write("points.txt", "fair-dice 4");
    folder.hand_in("empty/notes.txt", "");
    for (arguments, reason) in [
        ("pig", "<SOURCE>"),
        (
            "program pig.py",
            "choose exp, pig, memory, shuffle or cannon",
        ),
        ("pig pig.py --class empty", "cannot be used with"),
        ("pig gone.py", "cannot be read"),
        ("pig empty", "no Java, C++, C or Python source"),
        ("pig --class gone", "cannot be read"),
        ("pig --class cut.zip", "not a whole zip"),
        ("pig pig.py --rubric points.txt", "points.txt: line 1"),
    ] {
        folder.refuses(&format!("mark {arguments}"), reason);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_tool_is_named() {
    let folder = Folder::new();
    folder.hand_in("class/a/Pig.java", &source("pig", "PigGame.java"));
    for arguments in ["--class class --unconfined", "class/a/Pig.java"] {
        let mut command = folder.command_with_no_tools(&format!("mark pig {arguments}"));
        let output = command.output().expect("the program");
        let said = String::from_utf8([output.stdout, output.stderr].concat()).expect("UTF-8");
        assert_eq!(output.status.code(), Some(2), "{said}");
        assert!(
            said.lines()
                .next()
                .is_some_and(|it| it.contains("install a JDK")),
            "{said}"
        );
    }
}
