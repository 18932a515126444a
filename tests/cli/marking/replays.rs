//! The replay that comes with a fault.

use serde_json::Value;

use super::rules::changed;
use super::{broken_rules, text};
use crate::Folder;

/// Marks a changed program, and gives the state at which its rule's replay opens.
fn replay_of(lab: &str, mistake: &str) -> Value {
    let folder = Folder::new();
    let (name, text) = changed(lab, mistake);
    folder.hand_in(&format!("mine/{name}"), &text);
    let (code, students) = folder.mark(&format!("{lab} mine --out out"));
    let rule = broken_rules(&students[0])[0];
    assert_eq!(code, 1);
    assert!(
        folder
            .text("out/mine/feedback.txt")
            .contains(&format!("✗ {rule}"))
    );
    let mut json = folder.json(&format!("run out/mine/{rule}.steplab"));
    assert_eq!(json["state"]["remark"]["step"], json["step"], "{mistake}");
    json["state"].take()
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn a_replay_opens_at_the_step_that_breaks_the_rule() {
    let kept = replay_of("pig", "the human keeps the turn's points after a 1");
    assert_eq!(
        kept["remark"]["text"],
        "A 1 loses the turn: With the dice 6 6 6 1 the human kept 18 points. It should keep 0."
    );
    assert_eq!(kept["stack"][0]["variables"]["human"], 18);

    let in_cpp = replay_of("pig", "the computer holds at 25");
    assert!(text(&in_cpp, "output").contains("24"), "{in_cpp}");
    let crash = replay_of("memory", "5 gets through the check");
    assert!(text(&crash["error"], "message").contains("outside its array"));
    let library = replay_of("exp", "uses math.factorial");
    assert_eq!(
        library["output"]
            .as_str()
            .map(|output| output.contains('.')),
        Some(false),
        "{library}"
    );
    let sum = replay_of("exp", "the leading 1 is missing");
    assert!(text(&sum, "output").contains("15.375"), "{sum}");
    let fast = replay_of("cannon", "the target falls a metre a frame");
    assert!(
        text(&fast["remark"], "text").contains("falls 1.000 m a frame"),
        "{fast}"
    );
    let frames = replay_of("cannon", "the target never comes back")["frames"].as_u64();
    assert!(
        frames.is_some_and(|frames| (200..=250).contains(&frames)),
        "{frames:?}"
    );
}
