//! Closing the window and replacing its workbench, with an autosave that works or does not.

use std::fs;

use egui::{Event, Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};

use super::Window;
use super::files::drop_files;
use crate::app::recent;
use crate::labs::LabId;
use crate::platform::{File, Folder};
use crate::workbench::Replay;

const NOT_SAVED: &str = "Your work is not saved";
const IN_DOUBT: &str = "Close steplab?";

fn is_closing(window: &Window) -> bool {
    window.app().closing.is_some()
}

fn recent_labels(home: &tempfile::TempDir) -> Vec<String> {
    let listed = recent::list(&Folder::new(home.path().join("autosave")), &File::new(""));
    listed.into_iter().map(|recent| recent.label).collect()
}

/// A game whose autosave was written, and then lost with its folder.
fn with_broken_autosave() -> Window {
    let mut window = Window::open(LabId::Shuffle, "swap");
    window.wait_until(|window| window.app().document.is_safe());
    fs::remove_dir_all(window.path("autosave")).expect("the folder");
    fs::write(window.path("autosave"), "").expect("a file in the folder's place");
    window
}

pub(super) fn press_close_button(window: &mut Window) {
    let viewports = &mut window.harness.input_mut().viewports;
    let root = viewports.entry(ViewportId::ROOT).or_default();
    root.events.push(ViewportEvent::Close);
    window.harness.step();
    let commands = &window.harness.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::CancelClose));
    for viewport in window.harness.input_mut().viewports.values_mut() {
        viewport.events.clear();
    }
    window.settle();
}

const WAYS_TO_LEAVE: [fn(&mut Window); 7] = [
    |window| window.press(Key::Escape),
    press_close_button,
    |window| {
        window.click("File");
        window.click("New workbench");
    },
    |window| {
        window.click("Lessons");
        window.click_containing("How many terms does it take?");
    },
    |window| {
        window.click("File");
        window.click_containing("Start from a seed…");
        window.press(Key::Enter);
    },
    |window| {
        window.press_with(Modifiers::COMMAND, Key::O);
        window.type_into("File name", &stored_replay());
        window.press(Key::Enter);
    },
    |window| drop_files(window, &[stored_replay().into()]),
];

fn stored_replay() -> String {
    format!(
        "{}/tests/data/format-1/pig.steplab",
        env!("CARGO_MANIFEST_DIR")
    )
}

#[test]
fn every_way_to_leave_asks_first_if_the_autosave_fails() {
    for (way, leave) in WAYS_TO_LEAVE.into_iter().enumerate() {
        let mut window = with_broken_autosave();
        let work = Replay::of(window.workbench());
        leave(&mut window);
        assert!(window.shows(NOT_SAVED), "way {way}");
        window.press(Key::Escape);
        assert!(
            !window.shows(NOT_SAVED) && !is_closing(&window),
            "way {way}"
        );
        assert_eq!(Replay::of(window.workbench()), work, "way {way}");

        // Long enough for the Esc that cancelled to be forgotten.
        window.harness.run_steps(80);
        leave(&mut window);
        window.click_containing("Discard it");
        assert!(
            is_closing(&window) || Replay::of(window.workbench()) != work,
            "way {way}"
        );
    }
}

#[test]
fn a_failed_autosave_is_tried_again_with_nothing_changed() {
    let mut window = with_broken_autosave();
    window.press(Key::Space);
    window.wait_until(|window| window.shows("Autosave is not working"));
    fs::remove_file(window.path("autosave")).expect("the obstacle");
    window.wait_until(|window| !window.shows("Autosave is not working"));
    let autosaved = Replay::read(&window.app().document.autosave.file());
    assert_eq!(autosaved, Ok(Replay::of(window.workbench())));
}

#[test]
fn work_that_is_saved_by_hand_needs_no_autosave() {
    let mut window = with_broken_autosave();
    window.press(Key::Escape);
    window.click("Save as…");
    window.press(Key::Enter);
    assert!(window.path("shuffle-7.steplab").exists());
    window.press(Key::Escape);
    assert!(is_closing(&window));
}

#[test]
fn esc_closes_without_a_question_once_the_work_is_autosaved() {
    let mut window = Window::open(LabId::Shuffle, "");
    window.press(Key::Space);
    window.press(Key::Escape);
    assert!(is_closing(&window));
    let autosaved = Replay::read(&window.app().document.autosave.file());
    assert_eq!(autosaved, Ok(Replay::of(window.workbench())));
}

#[test]
fn esc_asks_for_two_seconds_after_it_has_dismissed_something() {
    let mut window = Window::open(LabId::Exp, "");
    window.press(Key::F1);
    for press in 1..=5 {
        window.press(Key::Escape);
        assert_eq!(window.shows(IN_DOUBT), press % 2 == 0);
        assert!(!is_closing(&window));
    }
    window.harness.run_steps(80);
    window.press(Key::Escape);
    assert!(is_closing(&window));
}

#[test]
fn esc_always_asks_once_this_run_has_presented() {
    let mut window = Window::open(LabId::Exp, "");
    window.press(Key::F5);
    window.press(Key::Escape);
    window.harness.run_steps(200);
    window.press(Key::Escape);
    assert!(window.shows(IN_DOUBT) && !is_closing(&window));
    window.press(Key::Enter);
    assert!(is_closing(&window));
}

#[test]
fn only_changes_are_autosaved_and_recent_names_their_file() {
    let mut window = Window::open(LabId::Exp, "");
    drop_files(&mut window, &[stored_replay().into()]);
    for key in [
        Key::Home,
        Key::ArrowRight,
        Key::Num5,
        Key::ArrowRight,
        Key::Escape,
    ] {
        window.press(key);
    }
    let home = window.close();
    assert_eq!(recent_labels(&home), [""; 0]);

    let mut window = Window::open_in(home, LabId::Exp, "");
    drop_files(&mut window, &[stored_replay().into()]);
    window.press(Key::A);
    let labels = recent_labels(&window.close());
    assert!(
        labels.len() == 1 && labels[0].contains("pig.steplab"),
        "{labels:?}"
    );
}

#[test]
fn an_autosave_takes_the_name_that_its_work_is_saved_under() {
    let mut window = Window::open(LabId::Shuffle, "swap");
    window.press_with(Modifiers::COMMAND, Key::S);
    window.type_into("File name", "week-3");
    window.press(Key::Enter);
    let labels = recent_labels(&window.close());
    assert!(
        labels.len() == 1 && labels[0].ends_with(": week-3.steplab (Shuffle)"),
        "{labels:?}"
    );
}

fn with_a_draft() -> Window {
    let mut window = Window::open(LabId::Shuffle, "");
    window.click("Edit");
    window.type_into("Script", "swap(0, 1);");
    window
}

#[test]
fn ctrl_s_in_the_editor_saves_up_to_the_last_letter() {
    let mut window = with_a_draft();
    window.press_with(Modifiers::COMMAND, Key::S);
    window.press(Key::Enter);
    window.type_into("Script", "swap(2, 3)");
    let ctrl_s = Event::Key {
        key: Key::S,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    window
        .harness
        .input_mut()
        .events
        .extend([Event::Text(";".into()), ctrl_s]);
    window.settle();
    let saved = fs::read_to_string(window.path("shuffle-7.steplab")).expect("the file");
    assert!(saved.contains(r#""draft": "swap(2, 3);""#), "{saved}");
}

#[test]
fn ctrl_s_saves_from_a_field_of_a_panel() {
    let mut window = Window::open(LabId::Exp, "n 9");
    window.type_into("x value", "2");
    window.press_with(Modifiers::COMMAND, Key::S);
    window.press(Key::Enter);
    assert!(window.path("exp-7.steplab").exists());
}

#[test]
fn a_dropped_script_leaves_the_draft_in_the_editor() {
    let mut window = with_a_draft();
    let script = window.path("other.rhai");
    fs::write(&script, "swap(4, 5);").expect("a script");
    drop_files(&mut window, &[script]);
    assert_eq!(window.workbench().scripts.draft(), Some("swap(0, 1);"));
    assert!(window.workbench().scripts.get("other").is_ok());
    assert!(window.shows("still in the editor"));
}

#[test]
fn esc_goes_back_from_the_slides_to_the_lab() {
    let mut window = Window::open(LabId::Pig, "");
    window.click("Slides");
    assert!(!window.shows("Roll"));
    window.press(Key::Escape);
    assert!(window.shows("Roll") && !is_closing(&window) && !window.shows(IN_DOUBT));
}
