//! Replay files: stored, saved again, and written by hand.

use std::path::Path;

use serde_json::Value;

use super::{Folder, data, utf16, with_current_version};

/// These files were written by the release that brought each version in. They are never
/// regenerated.
#[test]
fn every_stored_file_opens_to_its_stored_state() {
    let folder = Folder::new();
    for name in [
        "format-1/exp.steplab",
        "format-1/pig.steplab",
        "format-1/memory.steplab",
        "format-1/shuffle.steplab",
        "format-1/cannon.steplab",
        "format-1/script.steplab",
        "format-1/branches.steplab",
        "format-1/figure.png",
        "format-1/figure.svg",
        "format-2/lecture.steplab",
        "format-2/slide.png",
        "format-3/guess.steplab",
        "format-3/bars.steplab",
        "format-4/one-loses-turn.steplab",
        "format-5/pointers.steplab",
        "format-5/cause.steplab",
    ] {
        let path = data(name);
        let stored = std::fs::read(Path::new(&path).with_extension("json")).expect(name);
        let expected: Value = serde_json::from_slice(&stored).expect(name);
        let mut actual = folder.json(&format!("run '{path}'"));
        // An older recording has no objects, so its calls refer to none.
        let calls = actual["state"]
            .get_mut("stack")
            .and_then(Value::as_array_mut);
        for call in calls
            .into_iter()
            .flatten()
            .filter(|_| !name.starts_with("format-5"))
        {
            let references = call.as_object_mut().expect("a call").remove("references");
            assert_eq!(references, Some(serde_json::json!({})), "{name}");
        }
        for field in ["lab", "step", "steps"] {
            assert_eq!(actual[field], expected[field], "{name}: {field}");
        }
        for (field, value) in expected["state"].as_object().expect("a state") {
            assert_eq!(&actual["state"][field], value, "{name}: {field}");
        }
    }
}

#[test]
fn a_stored_file_is_kept_whole_when_saved_again() {
    for name in [
        "format-2/lecture.steplab",
        "format-3/guess.steplab",
        "format-4/one-loses-turn.steplab",
    ] {
        let folder = Folder::new();
        let path = data(name);
        folder.ok(&format!("run '{path}' --save again.steplab"));
        assert_eq!(folder.text("again.steplab"), with_current_version(name));
    }
}

#[test]
fn do_goes_on_from_the_end_of_a_file_and_at_moves() {
    let folder = Folder::new();
    folder.ok("run --lab shuffle --seed 5 --do 'swap 2' --at 1 --save a.steplab");
    assert_eq!(folder.json("run a.steplab")["step"], 1);
    assert_eq!(
        folder.json("run a.steplab --do SWAP --at 5"),
        folder.json("run --lab shuffle --seed 5 --do 'swap 3' --at 5")
    );
    folder.refuses("run a.steplab --at 5", "last step is 4");
    folder.refuses("run a.steplab --do 'swap; fire'", "action 2 (`fire`)");
}

#[test]
fn a_file_written_by_hand_opens_however_it_was_saved() {
    let folder = Folder::new();
    let text = concat!(
        r#"{"format": "steplab", "version": 1, "seed": 1, "lab": "Exp","#,
        "\r\n",
        r#""labs": {"exp": {"actions": ["X 2,5; n 1"]}}}"#,
    );
    let marked = format!("\u{feff}{text}");
    for bytes in [text.as_bytes(), marked.as_bytes(), &utf16(text)] {
        folder.write("hand.steplab", bytes);
        assert_eq!(folder.json("run hand.steplab")["state"]["sum"], 3.5);
    }
}

#[test]
fn the_library_and_the_program_agree() {
    let folder = Folder::new();
    let mut session = steplab::Session::new("pig", 4).expect("a lab");
    session.show("cannon").expect("a lab");
    session.act("fire; wait 30").expect("a shot");
    session.seek(9);
    session.save(folder.path("a.steplab")).expect("a file");
    assert_eq!(folder.ok("run a.steplab --json").trim(), session.json());
    let opened = steplab::Session::open(folder.path("a.steplab")).expect("our own file");
    assert_eq!(opened.step(), 9);
    assert_eq!(opened.steps(), 31);
    assert_eq!(opened.warning(), None);
}
