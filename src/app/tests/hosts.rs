//! What the interface offers in a browser, and under Wayland. `tests/browser` drives the real page.

use egui::{Key, Modifiers};

use super::Window;
use crate::app::settings::{Settings, SettingsStore};
use crate::app::tasks;
use crate::labs::LabId;
use crate::platform::{Chooser, File, Folder, Host};
use crate::views::options::{Panel, Preferences};
use crate::views::shell::UiState;
use crate::views::widgets::theme::Theme;
use crate::workbench::{Replay, Workbench};

fn open_as(host: Host, actions: &str) -> Window {
    let home = tempfile::tempdir().expect("a folder");
    Window::open_as(host, home, LabId::Shuffle, actions)
}

impl Window {
    fn wait_for_autosave(&mut self) -> File {
        self.wait_until(|window| {
            window
                .app()
                .document
                .autosave
                .is_up_to_date(window.workbench())
        });
        self.app().document.autosave.file()
    }
}

#[test]
fn dropping_is_offered_only_where_it_works() {
    for (host, is_offered) in [
        (Host::Desktop, true),
        (Host::Browser, true),
        (Host::Wayland, false),
    ] {
        let mut window = open_as(host, "");
        window.press(Key::C);
        assert!(window.shows("Check what your own program prints"));
        assert_eq!(window.shows("drop"), is_offered, "{host:?}");
    }
}

#[test]
fn a_browser_keeps_its_own_keys_and_cannot_be_closed() {
    let mut window = open_as(Host::Browser, "swap");
    for key in [Key::F5, Key::F1, Key::Escape] {
        window.press(key);
    }
    window.press_with(Modifiers::COMMAND, Key::E);
    let app = window.app();
    assert!(!app.ui_state.is_presenting && !app.has_dialog() && app.closing.is_none());

    window.press_with(Modifiers::SHIFT, Key::P);
    assert!(window.app().ui_state.is_presenting);
    window.press(Key::Escape);
    window.press_with(Modifiers::SHIFT, Key::H);
    assert!(window.shows("Shift + E") && !window.shows("F12") && !window.shows("Close"));
}

#[test]
fn a_browsers_letter_keys_are_only_letters_in_a_text_field() {
    let mut window = open_as(Host::Browser, "");
    window.click("Edit");
    window.type_into("Script", "S");
    window.press_with(Modifiers::SHIFT, Key::S);
    assert!(!window.app().has_dialog());
    window.press_with(Modifiers::COMMAND, Key::S);
    assert!(window.shows("Save the replay") && !window.shows("Browse") && !window.shows("Up one"));
}

#[test]
fn a_browser_opens_files_through_its_own_chooser() {
    let mut window = open_as(Host::Browser, "");
    window.app_mut().chooser = Chooser::Answering(|_, _| {
        let replay = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/data/format-1/pig.steplab"
        );
        Some(File::new(replay))
    });
    window.press_with(Modifiers::COMMAND, Key::O);
    assert!(window.app().file_dialog.is_none());
    window.wait_until(|window| window.workbench().lab == LabId::Pig);
}

#[test]
fn a_reloaded_tab_keeps_its_autosave_and_duplicated_tabs_get_separate_files() {
    let mut original = open_as(Host::Browser, "swap");
    let shared = original.wait_for_autosave();

    let mut duplicate = open_as(Host::Browser, "");
    let folder = Folder::of(&shared);
    duplicate.app_mut().document.autosave = crate::app::autosave::Autosave::new(
        folder.clone(),
        crate::app::recent::AutosaveName::new(None),
    );
    tasks::resume(&mut duplicate.app_mut().jobs, shared.clone(), Panel::Debug);
    duplicate.settle();
    assert_eq!(duplicate.app().ui_state.panel(), Panel::Debug);
    duplicate.press(Key::Space);
    assert_eq!(duplicate.wait_for_autosave(), shared);

    original.press(Key::N);
    let moved = original.wait_for_autosave();
    assert_eq!(folder.files().len(), 2);
    assert_eq!(Replay::read(&shared), Ok(Replay::of(duplicate.workbench())));
    assert_eq!(Replay::read(&moved), Ok(Replay::of(original.workbench())));
}

#[test]
fn delete_all_asks_first_and_keeps_the_current_autosave() {
    let mut window = open_as(Host::Browser, "swap");
    let earlier = window.wait_for_autosave();
    window.click("File");
    window.click("New workbench");
    window.press(Key::Space);
    let present = window.wait_for_autosave();
    for (reply, is_kept) in [("Cancel", true), ("Delete", false)] {
        window.click("File");
        window.click_containing("Recent");
        window.wait_until(|window| window.shows("Delete all…"));
        window.click("Delete all…");
        window.click(reply);
        assert_eq!(earlier.exists(), is_kept);
    }
    assert!(present.exists());
}

#[test]
fn two_windows_keep_each_others_settings() {
    let home = tempfile::tempdir().expect("a folder");
    let file = File::new(home.path().join("settings.json"));
    let ctx = egui::Context::default();
    let usual = Preferences::default();
    let dark = Preferences {
        theme: Theme::Dark,
        ..usual
    };
    let still = Preferences {
        reduced_motion: true,
        ..usual
    };
    for preferences in [dark, still] {
        let mut store = SettingsStore::new(Settings::default(), file.clone(), Host::Browser);
        store.follow(
            &ctx,
            &UiState::new(preferences, LabId::Exp),
            &Workbench::new(0, LabId::Exp),
        );
        store.save().expect("a file");
    }
    let both = Preferences {
        reduced_motion: true,
        ..dark
    };
    assert_eq!(Settings::load(&file).preferences, both);
}
