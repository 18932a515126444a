use super::{Folder, data};

/// These files were written by the release that brought each version in. They are never regenerated.
#[test]
fn every_stored_file_opens_to_its_stored_state() {
    let folder = Folder::new();
    for name in [
        "exp.steplab",
        "pig.steplab",
        "memory.steplab",
        "shuffle.steplab",
        "cannon.steplab",
        "script.steplab",
        "branches.steplab",
        "figure.png",
        "figure.svg",
    ] {
        let path = data(&format!("format-1/{name}"));
        let expected =
            std::fs::read(std::path::Path::new(&path).with_extension("json")).expect(name);
        let expected: serde_json::Value = serde_json::from_slice(&expected).expect(name);
        let actual = folder.json(&format!("run '{path}'"));
        assert_eq!(
            [&actual["lab"], &actual["step"], &actual["steps"]],
            [&expected["lab"], &expected["step"], &expected["steps"]]
        );
        for (field, value) in expected["state"].as_object().expect("a state") {
            assert_eq!(&actual["state"][field], value, "{name}: {field}");
        }
    }
}

#[test]
fn a_stored_file_is_kept_whole_when_saved_again() {
    let (folder, path) = (Folder::new(), data("format-1/branches.steplab"));
    folder.ok(&format!("run '{path}' --save again.steplab"));
    assert_eq!(
        folder.read("again.steplab"),
        std::fs::read(path).expect("the stored file")
    );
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
    let text = "{\"format\": \"steplab\", \"version\": 1, \"seed\": 1, \"lab\": \"Exp\",\r\n\"labs\": {\"exp\": {\"actions\": [\"X 2,5; n 1\"]}}}";
    let utf16: Vec<_> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16] {
        folder.write("hand.steplab", bytes);
        assert_eq!(folder.json("run hand.steplab")["state"]["sum"], 3.5);
    }
}

#[test]
fn the_library_and_the_program_agree() {
    let folder = Folder::new();
    let mut session = steplab::Session::new("pig", 4).expect("a lab");
    session
        .show("cannon")
        .and_then(|()| session.act("fire; wait 30"))
        .expect("a shot");
    session.seek(9);
    session.save(folder.path("a.steplab")).expect("a file");
    assert_eq!(folder.ok("run a.steplab --json").trim(), session.json());
    let opened = steplab::Session::open(folder.path("a.steplab")).expect("our own file");
    assert_eq!(
        (opened.step(), opened.steps(), opened.warning()),
        (9, 31, None)
    );
}
