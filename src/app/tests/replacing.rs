//! The file dialog, and the question before a file is replaced.

use std::fs;

use egui::{Event, Key, Modifiers};

use super::Window;
use super::files::drop_files;
use crate::labs::LabId;
use crate::platform::{Chooser, ChooserRequest};

const QUESTION: &str = "Replace it?";

fn enter_name(window: &mut Window, name: &str) {
    window.type_into("File name", name);
    window.press(Key::Enter);
}

fn contents(window: &Window, name: &str) -> String {
    fs::read_to_string(window.path(name)).expect(name)
}

#[test]
fn overwriting_a_file_asks_first_however_its_name_is_spelled() {
    for (key, name) in [(Key::S, ".old.steplab"), (Key::E, ".old.png")] {
        let mut window = Window::open(LabId::Shuffle, "swap");
        fs::create_dir(window.path("other")).expect("a folder");
        let name = format!("other/{name}");
        fs::write(window.path(&name), "precious").expect("a file");
        let path = window.path(&name).display().to_string();
        window.press_with(Modifiers::COMMAND, key);
        for spelling in [
            format!("\"{path}\""),
            format!(" '{path}' "),
            format!("other/../{name}"),
            "other/.old".to_owned(),
        ] {
            enter_name(&mut window, &spelling);
            assert!(window.shows(QUESTION), "{spelling}");
            // Enter alone never replaces a file.
            window.press(Key::Enter);
            assert_eq!(contents(&window, &name), "precious");
        }
        enter_name(&mut window, &path);
        window.click("Replace");
        assert_ne!(fs::read(&path).expect("the new file"), b"precious");
        assert!(window.app().file_dialog.is_none());
    }
}

#[test]
fn the_second_window_to_save_is_told_that_the_file_has_changed() {
    let mut first = Window::open(LabId::Shuffle, "swap");
    first.press_with(Modifiers::COMMAND, Key::S);
    enter_name(&mut first, "game");
    let mut second = Window::open(LabId::Exp, "");
    drop_files(&mut second, &[first.path("game.steplab")]);

    first.press(Key::Space);
    first.press_with(Modifiers::COMMAND, Key::S);
    assert!(contents(&first, "game.steplab").contains("line 4"));
    second.press(Key::N);
    second.press_with(Modifiers::COMMAND, Key::S);
    assert!(second.shows("game.steplab has changed on disk"));
    assert!(contents(&first, "game.steplab").contains("line 4"));

    second.click("Replace");
    assert!(contents(&first, "game.steplab").contains("\"new\""));
    first.press_with(Modifiers::COMMAND, Key::S);
    first.click("Choose another name");
    first.press(Key::Enter);
    assert!(contents(&first, "shuffle-7.steplab").contains("line 4"));
}

#[test]
fn overwriting_an_earlier_set_of_frames_asks_first() {
    let mut window = Window::open(LabId::Shuffle, "line 2");
    for is_first in [true, false] {
        window.press_with(Modifiers::COMMAND, Key::E);
        window.click("Numbered frames");
        enter_name(&mut window, "step.svg");
        assert_eq!(window.shows(QUESTION), !is_first);
        assert!(window.path("step-0003.svg").exists());
        window.press(Key::ArrowLeft);
    }
    window.click("Replace");
    assert!(window.path("step-0002.svg").exists() && !window.path("step-0003.svg").exists());
}

#[test]
fn a_replay_is_not_saved_under_the_name_of_a_picture() {
    let mut window = Window::open(LabId::Pig, "roll");
    window.press_with(Modifiers::COMMAND, Key::S);
    enter_name(&mut window, "game.PNG");
    assert!(window.shows("is the name of a PNG picture") && !window.path("game.PNG").exists());
}

#[test]
fn browse_adds_the_extension_and_can_choose_a_folder() {
    let mut window = Window::open(LabId::Shuffle, "");
    window.app_mut().chooser = Chooser::Answering(|start, wanted| match wanted {
        ChooserRequest::FileToWrite { .. } => Some(start.file("lab 1.2")),
        ChooserRequest::Folder => Some(start.file("class")),
        ChooserRequest::FileToRead | ChooserRequest::FilesToRead => None,
    });
    let browse = |window: &mut Window, button: &str, chosen: &str| {
        window.click(button);
        window.wait_until(|window| {
            let dialog = window.app().file_dialog.as_ref();
            dialog.is_some_and(|dialog| dialog.file().name() == chosen)
        });
        window.press(Key::Enter);
    };
    window.press_with(Modifiers::COMMAND, Key::S);
    browse(&mut window, "Browse…", "lab 1.2.steplab");
    assert!(window.path("lab 1.2.steplab").exists());

    fs::create_dir(window.path("class")).expect("a folder");
    for name in ["class/ada.txt", "class/bo.txt"] {
        fs::write(window.path(name), "2 1 3\n").expect("an output");
    }
    window
        .app_mut()
        .open_file_dialog(crate::views::request::FilePurpose::Check);
    window.settle();
    browse(&mut window, "Browse for a folder…", "class");
    assert_eq!(window.app().ui_state.check.current_rows().len(), 2);
}

#[test]
fn each_dialog_starts_with_its_cursor_at_the_end() {
    let mut window = Window::open(LabId::Pig, "");
    window.press_with(Modifiers::COMMAND, Key::O);
    window.press(Key::Home);
    window.press(Key::Escape);
    window.press_with(Modifiers::COMMAND, Key::S);
    window.harness.event(Event::Text("2".to_owned()));
    window.settle();
    let dialog = window.app().file_dialog.as_ref().expect("the dialog");
    assert_eq!(dialog.file().name(), "pig-7.steplab2");
}
