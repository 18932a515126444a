use serde_json::{Value, json};

use super::program;
use crate::labs::program::{Action, Program, RecordingTask};
use crate::labs::testing::{after, play, refusal, run_lab};
use crate::sim::Inspect;
use crate::trace::{Answer, Input, Recording, StepLog};

pub(super) fn sources(text: &str) -> Value {
    json!({ "language": "python", "files": [{ "name": "a.py", "text": text }] })
}

fn action_of(recording: &Value) -> String {
    let recording = Recording::from_json(recording.to_string().as_bytes()).expect("a recording");
    Action::begin(recording).expect("room").to_string()
}

/// Returns the text of an action that starts a run with these steps.
pub(super) fn start_of(steps: &Value, end: &Value) -> String {
    let answer = json!({ "start": { "sources": sources("pass"), "seed": 1 } });
    action_of(&json!({ "answer": answer, "steps": steps, "end": end }))
}

fn echo(typed: &str) -> String {
    let steps = json!([[{ "print": typed }]]);
    action_of(&json!({ "answer": { "line": typed }, "steps": steps, "end": "wants-line" }))
}

fn input_format() -> String {
    start_of(&json!([[{ "print": "? " }]]), &json!("wants-line"))
}

#[test]
fn changing_past_input_creates_a_branch_that_keeps_the_earlier_input() {
    let actions = [input_format(), echo("a"), echo("b")].join("; ");
    let mut history = run_lab::<Program>(1, &actions);
    history.seek(2);
    let task = RecordingTask::answer(program(&history), Answer::Line(Some("c".into())));
    let typed = [Some("a".to_owned()), Some("c".to_owned())];
    assert_eq!(task.expect("a task").input.lines, typed);
    play(&mut history, &echo("c"));
    assert_eq!(program(&history).output(), "? ac");
    history.switch_branch(0).expect("a branch");
    history.seek(3);
    assert_eq!(program(&history).output(), "? ab");
}

#[test]
fn a_key_discards_the_frames_that_were_recorded_in_advance() {
    let frames =
        json!([[{ "frame": null }], [{ "frame": null }], [{ "print": "late" }, { "frame": null }]]);
    let steps = json!([[{ "print": "key" }, { "frame": null }]]);
    let key =
        action_of(&json!({ "answer": { "key": "Space" }, "steps": steps, "end": "wants-key" }));
    let start = start_of(&frames, &json!("goes-on"));
    let program: Program = after(1, &format!("{start}; wait 1; {key}"));
    assert_eq!((program.frames, program.output().as_str()), (3, "key"));
    let keys: Vec<_> = program.input().keys.into_iter().collect();
    assert_eq!(keys, [(2, "space".to_owned().try_into().expect("a key"))]);
}

#[test]
fn invalid_actions_are_refused_with_a_reason() {
    let outside = json!({ "language": "java", "files": [{ "name": "../A.java", "text": "" }] });
    let outside = json!({ "start": { "sources": outside, "seed": 1 } });
    let outside = action_of(&json!({ "answer": outside, "steps": [[]], "end": "wants-line" }));
    let empty = start_of(&json!([]), &json!("wants-line"));
    for (before, action, reason) in [
        ("", "line", "there is no program yet"),
        (&input_format(), "line", "waiting for input"),
        ("example swap", &echo("a"), "not waiting for a line"),
        ("", "example pig", "factorial"),
        ("", "recording abc", "damaged"),
        ("", &empty, "it has no steps"),
        ("", &outside, "cannot be the name of a source file"),
    ] {
        let text = refusal::<Program>(before, action);
        assert!(text.contains(reason), "{text}");
    }
}

#[test]
fn a_recording_survives_a_round_trip_through_text() {
    let values = json!([
        null, true, -3, 0.1, "text", { "unset": true }, { "letter": "x" }, { "word": "NaN" },
        { "to": 5 }, { "kind": "Player", "fields": [["score", 7]] },
    ]);
    let steps = json!([[{ "set": [{ "call": null, "name": "all" }, values] }]]);
    let program: Program = after(1, &start_of(&steps, &json!({ "exited": 0 })));
    let recording = &*program.recordings()[0].recording;
    assert_eq!(
        serde_json::to_value(&recording.steps).expect("JSON")["changes"][0]["set"][1],
        values
    );
    assert_eq!(
        &Recording::unpack(&recording.pack().expect("room")).expect("a recording"),
        recording
    );
    let printed = json!([null, true, -3, 0.1, "text", null, "x", "NaN", 5, { "score": 7 }]);
    assert_eq!(program.json()["globals"]["all"], printed);
}

#[test]
fn steps_that_do_not_fit_their_changes_are_refused() {
    let place = json!({ "root": { "object": 0 }, "path": [] });
    for (lengths, index, is_sound) in [([1, 0], 0, true), ([1, 1], 0, false), ([1, 0], 1, false)] {
        let steps =
            json!({ "places": [place], "lengths": lengths, "changes": [{ "set": [index, 5] }] });
        assert_eq!(serde_json::from_value::<StepLog>(steps).is_ok(), is_sound);
    }
}

#[test]
fn keys_are_read_however_they_are_typed() {
    let keys_of = |text| {
        let mut input = Input::default();
        input.add_keys(text).map(|()| input)
    };
    let clean = keys_of("space 2; wait 3; esc").expect("keys");
    let frames: Vec<_> = clean.keys.keys().copied().collect();
    assert_eq!(frames, [1, 2, 6]);
    for text in ["SPACE, Space, wait 3, Escape", " space 2;;wait 3\r\nesc;"] {
        assert_eq!(keys_of(text).as_ref(), Ok(&clean), "{text}");
    }
}
