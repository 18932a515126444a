//! Saving, opening, and never losing work.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, Modifiers};

use super::Window;
use crate::app::recent;
use crate::labs::LabId;
use crate::platform::{File, Folder};
use crate::views::widgets::theme::Theme;
use crate::workbench::Replay;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub(super) fn drop_files(window: &mut Window, paths: &[PathBuf]) {
    for path in paths {
        window
            .harness
            .input_mut()
            .dropped_files
            .push(Arc::new(Dropped(path.clone())));
    }
    window.settle();
}

#[test]
fn closing_loses_nothing_and_recent_brings_it_back() {
    let mut window = Window::open(LabId::Cannon, "fire; wait 100");
    for key in [Key::Home, Key::ArrowRight, Key::T, Key::B] {
        window.press(key);
    }
    let saved = Replay::of(window.workbench());

    let idle = Window::open_in(window.close(), LabId::Cannon, "wait 50");
    let mut window = Window::open_in(idle.close(), LabId::Exp, "");
    window.click("File");
    window.wait_until(|window| !window.app().status.recent.is_empty());
    assert_eq!(
        window.app().status.recent.len(),
        1,
        "a run that held nothing is not offered"
    );
    window.click_containing("Recent");
    window.click_containing("now: Cannon");
    assert_eq!(Replay::of(window.workbench()), saved);
}

#[test]
fn a_saved_file_opens_when_dropped_and_a_bad_one_leaves_the_work_alone() {
    let mut window = Window::open(LabId::Shuffle, "swap 3");
    window.press_with(Modifiers::COMMAND, Key::S);
    window.press(Key::Enter);
    let (good, bad) = (
        window.home.path().join("shuffle-7.steplab"),
        window.home.path().join("bad.steplab"),
    );
    std::fs::write(&bad, &std::fs::read(&good).expect("the saved file")[..60]).expect("a copy");
    window.press(Key::Space);
    drop_files(&mut window, &[bad]);
    assert!(
        window.shows("bad.steplab: the file is cut off")
            && window.workbench().history().last_step() == 8
    );
    drop_files(&mut window, &[good]);
    assert_eq!(window.workbench().history().last_step(), 6);
    let autosaves = window.app().document.autosave.folder().clone();
    window.wait_until(|_| {
        let kept = recent::list(&autosaves, &File::new(""));
        kept.first().is_some_and(|kept| {
            let text = Replay::read(&kept.file).and_then(|replay| replay.text());
            text.is_ok_and(|text| text.contains("line 8"))
        })
    });
}

#[test]
fn a_failed_save_is_explained_in_the_dialog() {
    let mut window = Window::open(LabId::Pig, "roll");
    window.press_with(Modifiers::COMMAND, Key::S);
    let nowhere = window.home.path().join("missing/game.steplab");
    window.type_into("File name", &nowhere.to_string_lossy());
    window.press(Key::Enter);
    assert!(window.shows("game.steplab was not written") && window.app().file_dialog.is_some());
}

#[test]
fn the_export_dialog_writes_each_format() {
    let mut window = Window::open(LabId::Shuffle, "swap");
    for (label, extension) in [
        ("PNG picture", "png"),
        ("SVG drawing", "svg"),
        ("GIF animation", "gif"),
        ("CSV data", "csv"),
    ] {
        window.press_with(Modifiers::COMMAND, Key::E);
        window.click(label);
        window.click("Export");
        let files = Folder::new(window.home.path()).files();
        assert!(
            files.iter().any(|file| file.has_extension(extension)),
            "{label}"
        );
    }
}

#[test]
fn dropped_outputs_get_a_row_each() {
    let mut window = Window::open(LabId::Shuffle, "");
    let (samples, missing) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/samples/shuffle"),
        window.home.path().join("gone.txt"),
    );
    drop_files(&mut window, &[missing, samples]);
    assert_eq!(window.app().ui_state.check.current_rows().len(), 12);
    assert!(window.shows("gone.txt: error"));
    window.click_containing("cpp-no-temp.txt");
    assert!(window.shows("temporary variable"));
}

#[test]
fn the_theme_is_remembered_and_damaged_settings_are_harmless() {
    let mut window = Window::open(LabId::Exp, "");
    window.click("View");
    window.click("Dark");
    let window = Window::open_in(window.close(), LabId::Exp, "");
    assert_eq!(window.app().ui_state.preferences.theme, Theme::Dark);
    let mut home = window.close();
    for damaged in ["{\"theme\": \"da", "{\"zoom\": -5, \"window\": [0, 1e30]}"] {
        std::fs::write(home.path().join("settings.json"), damaged).expect("a file");
        let window = Window::open_in(home, LabId::Exp, "");
        assert!(
            window.app().ui_state.preferences.theme == Theme::Light && window.shows("Add a term")
        );
        home = window.close();
    }
}
