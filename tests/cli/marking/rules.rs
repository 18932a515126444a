//! Our own solutions pass, and each change in a lab's `changes.json` breaks just its one rule.
//!
//! Each change also lists its score and the verdict of every rule, so that none can move unnoticed.

use serde_json::Value;

use super::{broken_rules, rules_where, source, text};
use crate::{Folder, data};

const BONUSES: [&str; 2] = ["random-table", "trail"];

pub(super) fn changes_of(lab: &str) -> Vec<Value> {
    serde_json::from_str(&source(lab, "changes.json")).expect("a list")
}

pub(super) fn changed(lab: &str, mistake: &str) -> (String, String) {
    let changes = changes_of(lab);
    let change = changes.iter().find(|change| change["mistake"] == mistake);
    apply(lab, change.expect(mistake))
}

/// Gives the file's name and its text.
pub(super) fn apply(lab: &str, change: &Value) -> (String, String) {
    let (name, from) = (text(change, "program"), text(change, "from"));
    let original = source(lab, name);
    assert_eq!(original.matches(from).count(), 1, "{change}");
    (name.to_owned(), original.replace(from, text(change, "to")))
}

/// Every rule's verdict, as `changes.json` lists them: `compiles=pass runs=fault …`.
pub(super) fn verdicts(marks: &Value) -> String {
    let rules = marks["rules"].as_array().expect("rules").iter();
    let verdict = |rule| format!("{}={}", text(rule, "id"), text(rule, "verdict"));
    rules.map(verdict).collect::<Vec<_>>().join(" ")
}

fn assert_each_change_breaks_just_its_rule(lab: &str) {
    let folder = Folder::new();
    let changes = changes_of(lab);
    for (index, change) in changes.iter().enumerate() {
        let (name, text) = apply(lab, change);
        folder.hand_in(&format!("class/change-{index:02}/{name}"), &text);
    }
    for entry in std::fs::read_dir(data(&format!("marking/{lab}"))).expect(lab) {
        let name = entry
            .expect("a file")
            .file_name()
            .into_string()
            .expect("a name");
        if name != "changes.json" {
            folder.hand_in(&format!("class/sound-{name}/{name}"), &source(lab, &name));
        }
    }
    let (code, students) = folder.mark(&format!("{lab} --class class"));
    let (faulty, sound) = students.split_at(changes.len());
    assert_eq!(code, 1);
    assert!(sound.len() >= 3);

    for marks in sound {
        assert_eq!(marks["verdict"], "pass", "{marks}");
        assert_eq!(marks["score"], marks["out_of"], "{marks}");
        for id in rules_where(marks, |_| true) {
            assert!(
                changes.iter().any(|change| change["rule"] == id),
                "no change breaks {id}"
            );
        }
    }
    for (change, marks) in changes.iter().zip(faulty) {
        assert_eq!(verdicts(marks), change["verdicts"], "{change}: {marks}");
        assert_eq!(marks["score"], change["score"], "{change}: {marks}");
        let rule = text(change, "rule");
        if BONUSES.contains(&rule) {
            assert_eq!(marks["verdict"], "pass", "{change}: {marks}");
            assert_eq!(
                rules_where(marks, |rule| rule["earned"] == false),
                [rule],
                "{change}"
            );
        } else {
            assert_eq!(broken_rules(marks), [rule], "{change}: {marks}");
        }
    }
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn each_rule_of_the_series_is_found_alone() {
    assert_each_change_breaks_just_its_rule("exp");
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn each_rule_of_pig_is_found_alone() {
    assert_each_change_breaks_just_its_rule("pig");
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn each_rule_of_memory_is_found_alone() {
    assert_each_change_breaks_just_its_rule("memory");
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn each_rule_of_the_shuffle_is_found_alone() {
    assert_each_change_breaks_just_its_rule("shuffle");
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn each_rule_of_the_cannon_is_found_alone() {
    assert_each_change_breaks_just_its_rule("cannon");
}
