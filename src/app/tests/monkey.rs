//! Random use of the whole interface. `STEPLAB_MONKEY_EVENTS` makes the run longer.

use egui::{Event, Key, Modifiers, pos2, vec2};

use super::Window;
use super::classes::with_a_stored_class;
use crate::grading::gradebook::Gradebook;
use crate::labs::LabId;
use crate::platform::Progress;
use crate::platform::{Chooser, File, Folder};
use crate::sim::Rng;
use crate::views::request::FilePurpose;

use crate::workbench::Replay;
use crate::workbench::tests::reopen;

#[rustfmt::skip]
const KEYS: [&str; 37] = [
    "Space", "Space", "Space", "R", "H", "N", "P", "T", "B", "D", "E", "C", "S", "F", "1", "2", "3",
    "4", "5", "Left", "Right", "Up", "Down", "Home", "End", "PageUp", "PageDown", "Tab", "Tab",
    "Enter", "Escape", "Backspace", "F1", "F5", "A", "A", "Z",
];
const TEXTS: [&str; 8] = ["7", "-", "1e3", ",5", "swap(0, 1);", "}", "3 1 2", "é"];

/// There are only a few names, so that the monkey often reuses its own files.
const NAMES: [&str; 7] = ["a", "\"a.steplab\"", "a.svg", "a.csv", "gone/a", "", KEPT];
/// A read-only file in the monkey's folder.
const KEPT: &str = "kept.steplab";
const EVENTS_PER_WINDOW: u64 = 1_000;

/// Opens a file dialog if necessary, and enters a name. Random events would rarely do this.
fn use_files(window: &mut Window, rng: &mut Rng) {
    use FilePurpose::{Check, Export, MarkSheet, Open, Save, UserScript};
    const PURPOSES: [FilePurpose; 8] =
        [Save, Save, Save, Open, Export, UserScript, Check, MarkSheet];
    if window.app().file_dialog.is_none() {
        window
            .app_mut()
            .open_file_dialog(PURPOSES[rng.index(0, PURPOSES.len())]);
        window.harness.run_steps(3);
    }
    window
        .harness
        .key_press_modifiers(Modifiers::COMMAND, Key::A);
    window
        .harness
        .event(Event::Text(NAMES[rng.index(0, NAMES.len())].to_owned()));
    window.harness.step();
    confine_to_home_folder(window);
    window.harness.key_press(Key::Enter);
}

/// Keeps the monkey's reads and writes inside its own folder. No single event both changes a file
/// name and uses it, so it is enough to correct the name between events.
fn confine_to_home_folder(window: &mut Window) {
    let home = Folder::new(window.home.path());
    if let Some(dialog) = &mut window.app_mut().file_dialog {
        let file = dialog.file();
        if !home.holds(&file) || file.to_string().contains("..") {
            dialog.set_file(home.file("a"));
        }
    }
}

fn random_event(window: &mut Window, rng: &mut Rng) {
    let size = window.harness.ctx.content_rect().size();
    // Half the time the pointer goes to a widget, which chance alone would rarely hit.
    let widgets = window.harness.ctx.interactive_rects_last_pass();
    let anywhere = pos2(
        rng.real(0.0, size.x.into()) as f32,
        rng.real(0.0, size.y.into()) as f32,
    );
    let place = widgets
        .get(rng.index(0, 2 * widgets.len() + 1))
        .map_or(anywhere, egui::Rect::center);
    match rng.below(42) {
        40 | 41 => use_files(window, rng),
        0..18 => {
            let modifiers = [Modifiers::SHIFT, Modifiers::COMMAND]
                .get(rng.index(0, 12))
                .copied()
                .unwrap_or_default();
            window.harness.key_press_modifiers(
                modifiers,
                Key::from_name(KEYS[rng.index(0, KEYS.len())]).expect("a key"),
            );
        }
        18..32 => {
            window.button(place, true);
            window.button(place, false);
        }
        32..35 => window.drag(place, anywhere - place),
        35 | 36 => window
            .harness
            .event(Event::Text(TEXTS[rng.index(0, TEXTS.len())].to_owned())),
        37 => window
            .harness
            .event(Event::Paste(TEXTS[rng.index(0, TEXTS.len())].to_owned())),
        38 => window
            .harness
            .event(Event::Zoom(rng.real(0.01, 30.0) as f32)),
        _ => {
            _ = window.harness.set_size(vec2(
                rng.real(300.0, 1900.0) as f32,
                rng.real(200.0, 1100.0) as f32,
            ));
        }
    }
    window.harness.step();
    confine_to_home_folder(window);
    window.wait_until(|window| !window.is_waiting());
    // The harness has no window to close, so the monkey goes on.
    window.app_mut().closing = None;
}

fn assert_can_be_saved(window: &Window) {
    let text = Replay::of(window.workbench()).text().expect("a small file");
    let opened = reopen(&text).expect(&text);
    assert_eq!(opened.warning, None);
    for (ours, theirs) in window
        .workbench()
        .histories()
        .iter()
        .zip(opened.workbench.histories())
    {
        assert_eq!(ours.lab().json(), theirs.lab().json());
    }
}

/// Returns the number of files that the monkey wrote.
fn run_monkey(seed: u64, events: u64) -> usize {
    let mut window = Window::open(LabId::Shuffle, "");
    window.app_mut().chooser = Chooser::Answering(|start, _| Some(start.file("a")));
    let kept = window.path(KEPT);
    let text = Replay::of(window.workbench()).text().expect("a small file");
    std::fs::write(&kept, &text).expect("a file");
    let mut permissions = kept.metadata().expect("the file").permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&kept, permissions).expect("our own file");

    let mut rng = Rng::new(seed, "monkey");
    for event in 1..=events {
        random_event(&mut window, &mut rng);
        if event % 100 == 0 || event == events {
            assert_can_be_saved(&window);
        }
    }

    let home = window.close();
    assert_eq!(std::fs::read_to_string(&kept).expect("the file"), text);
    for entry in home.path().read_dir().expect("the folder") {
        let name = File::new(entry.expect("an entry").path()).name();
        assert!(!name.starts_with(".steplab-"), "{name} was left behind");
    }
    let mut written = Folder::new(home.path()).files();
    written.retain(|file| ![KEPT, "settings.json"].contains(&file.name().as_str()));
    for file in written.iter().filter(|file| file.has_extension("steplab")) {
        Replay::read(file).expect("a whole replay");
    }
    written.len()
}

#[test]
fn random_use_never_panics_and_what_it_leaves_can_be_saved() {
    let events: u64 = std::env::var("STEPLAB_MONKEY_EVENTS")
        .map_or(3_000, |events| events.parse().expect("a count"));
    let mut files_written = 0;
    for seed in 0..events.div_ceil(EVENTS_PER_WINDOW) {
        let events_left = events - seed * EVENTS_PER_WINDOW;
        files_written += run_monkey(seed, events_left.min(EVENTS_PER_WINDOW));
    }
    assert!(
        files_written > 0 || events < EVENTS_PER_WINDOW,
        "the monkey never got through a dialog"
    );
}

#[test]
#[ignore = "may run a JDK and Python"]
fn random_use_of_the_marking_screen_never_panics_and_loses_no_decision() {
    const MARKING_KEYS: [&str; 18] = [
        "F", "X", "C", "L", "R", "E", "P", "G", "S", "H", "V", "O", "N", "2", "Enter", "Enter",
        "Down", "Right",
    ];
    let mut window = with_a_stored_class();
    let mut rng = Rng::new(1, "marker");
    for _ in 0..1_500 {
        if !window.app().has_dialog() {
            window.app_mut().set_presenting(false);
            window.app_mut().return_to_class();
        }
        let key = MARKING_KEYS[rng.index(0, MARKING_KEYS.len())];
        window
            .harness
            .key_press(Key::from_name(key).expect("a key"));
        window.harness.step();
        confine_to_home_folder(&mut window);
        random_event(&mut window, &mut rng);
    }
    let review = &window
        .app()
        .ui_state
        .marking
        .class
        .as_ref()
        .expect("a class")
        .review;
    let stored = Gradebook::open_existing(&review.root, &Progress::default())
        .expect("it opens")
        .review();
    assert!(review.next_undo().is_some() && review.all_marks() == stored.all_marks());
}
