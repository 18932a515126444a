//! Opening replays that are damaged, or written by hand.

use super::{pass, reopen, send, workbench};
use crate::labs::LabId;
use crate::platform::{Progress, run_now};
use crate::workbench::{Command, Replay};

#[test]
fn bad_files_are_refused_with_the_place_and_the_cause() {
    let with =
        |labs: &str| format!(r#"{{"format": "steplab", "version": 1, "seed": 1, "labs": {labs}}}"#);
    let cases = [
        (" \n".to_owned(), "empty"),
        (with("{}")[..30].to_owned(), "cut off at line 1"),
        ("<svg/>".to_owned(), "not a steplab replay"),
        (
            r#"{"name": "other", "version": "1.0"}"#.to_owned(),
            "not a steplab replay",
        ),
        (
            r#"{"format": "steplab", "version": 6, "future": []}"#.to_owned(),
            "newer",
        ),
        (with(r#"{"pig": {"actoins": []}}"#), "actoins"),
        (
            with(r#"{"pig": {"actions": ["roll", "jump"]}}"#),
            "file: pig: action 2 (`jump`): unknown action",
        ),
        (
            with(r#"{"pig": {"branches": [{"at": 0, "actions": ["hold"]}]}}"#),
            "branch 1: action 1 (`hold`): a turn starts",
        ),
        (
            with(r#"{"pig": {"branches": [{"parent": 1, "at": 0}]}}"#),
            "no branch 1",
        ),
        (with(r#"{"pig": {"step": 4}}"#), "past the end"),
    ];
    for (text, cause) in cases {
        let error = reopen(&text).expect_err(cause);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_replay_with_a_different_result_opens_with_a_warning() {
    let mut replay = Replay::of(&workbench(LabId::Shuffle, "swap 5"));
    replay.seed += 1;
    let opened = run_now(replay.open("file", &Progress::default())).expect("it still opens");
    assert!(
        opened
            .warning
            .is_some_and(|warning| warning.contains("shuffle comes out differently"))
    );
}

#[test]
fn a_breakpoint_named_in_any_letter_case_breaks() {
    for name in ["Apex", "APEX", " apex "] {
        let text = format!(
            r#"{{"format": "steplab", "version": 1, "seed": 7, "lab": "cannon", "labs": {{"cannon":
            {{"actions": ["obstacles 0; aim 80; fire"], "breakpoints": {{"events": ["{name}"]}}}}}}}}"#
        );
        let mut workbench = reopen(&text).expect(name).workbench;
        workbench.playback.pause();
        send(&mut workbench, [Command::TogglePlay]);
        pass(&mut workbench, 6);
        assert_eq!(workbench.history().step(), 164, "{name}");
        assert!(workbench.playback.stopped_by().is_some());
    }
}

#[test]
fn a_name_that_is_listed_twice_is_refused() {
    for twice in [
        r#""labs": {"pig": {"actions": ["roll"]}, "pig": {}}"#,
        r#""labs": {"pig": {"actions": ["roll"]}, "Pig": {}}"#,
        r#""scripts": {"pig": "1", "pig": "2"}"#,
        r#""traces": {"pig": "1 2", "pig": "2 1"}"#,
    ] {
        let text = format!(r#"{{"format": "steplab", "version": 1, "seed": 7, {twice}}}"#);
        let reason = reopen(&text).expect_err(twice).to_string();
        assert!(
            reason.contains("pig") && reason.contains("listed twice"),
            "{reason}"
        );
    }
}
