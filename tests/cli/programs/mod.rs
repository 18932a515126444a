//! `steplab record`. The tests that need real tools are ignored by `cargo test`, and CI runs them.

#[cfg(target_os = "linux")]
mod guards;
mod languages;
mod mistakes;
mod objects;
mod plain_run;
mod sources;
#[cfg(target_os = "linux")]
mod tools;
mod truth;

use serde_json::Value;

use crate::{Folder, data};

fn program(name: &str) -> String {
    format!("'{}'", data(&format!("programs/{name}")))
}

impl Folder {
    /// Gives the state at the last step.
    #[track_caller]
    fn record(&self, arguments: &str) -> Value {
        let mut json = self.json(&format!("record {arguments} --seed 1 --save run.steplab"));
        json["state"].take()
    }

    #[track_caller]
    fn record_text(&self, name: &str, source: &str) -> Value {
        self.write(name, source);
        self.record(name)
    }

    /// The state at each step of the last recording, but for the one at which it has ended.
    fn recorded_steps(&self) -> Vec<Value> {
        let mut session = steplab::Session::open(self.path("run.steplab")).expect("a replay");
        let mut states = Vec::new();
        for step in 1..session.steps() {
            session.seek(step);
            let mut json: Value = serde_json::from_str(&session.json()).expect("JSON");
            states.push(json["state"].take());
        }
        states
    }
}

#[track_caller]
fn assert_fails(state: &Value, line: u64, words: &str) {
    let message = state["error"]["message"].as_str().unwrap_or_default();
    assert!(message.contains(words), "{}", state["error"]);
    assert_eq!(state["error"]["line"], line, "{message}");
    assert_eq!(state["ended"], true);
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_tool_gives_one_sentence_that_names_it() {
    let folder = Folder::new();
    for (name, advice) in [
        ("A.java", "install a JDK"),
        ("a.cpp", "install g++"),
        ("a.py", "install Python"),
    ] {
        folder.write(name, "");
        let mut command = folder.command_with_no_tools(&format!("record {name} --json"));
        let output = command.output().expect("the program");
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{errors}");
        assert_eq!(errors.lines().count(), 1, "{errors}");
        assert!(errors.contains(advice), "{errors}");
    }
}

#[test]
fn what_cannot_be_recorded_is_refused_with_advice() {
    let folder = Folder::new();
    folder.write("A.java", "class A {}");
    folder.write("b.py", "");
    folder.write("c.cpp", "int main() { FsOpenWindow(0, 0, 9, 9, 1); }");
    folder.write("huge.py", "#".repeat(2 << 20));
    folder.write("notes.txt", "1\n".repeat(6000));
    std::fs::create_dir(folder.path("empty")).expect("a folder");
    for (arguments, reason) in [
        ("A.java b.py", "different languages"),
        ("notes.txt", "name .java, .cpp, .c or .py files"),
        ("gone.py", "cannot be read"),
        ("empty", "holds no Java"),
        ("huge.py", "limit of 1 MB"),
        ("b.py --keys space", "with --input"),
        ("c.cpp --keys 'space; boom'", "unknown key `boom`"),
        ("b.py --input notes.txt", "fewer than 5,000"),
    ] {
        folder.refuses(&format!("record {arguments} --json"), reason);
    }
    folder.refuses("run A.java", "use `steplab record A.java`");
}

#[test]
fn a_recording_opens_and_exports_with_no_tools() {
    let folder = Folder::new();
    let replay = data("format-3/guess.steplab");
    for line in [
        "run",
        "export -o a.png",
        "export -o a.csv",
        "export -o a.pdf",
    ] {
        let mut command = folder.command(&format!("{line} '{replay}'"));
        let output = command.env("PATH", "").output().expect("the program");
        assert!(output.status.success(), "{line}");
    }
    assert!(folder.text("a.csv").contains("number = 21"));
}
