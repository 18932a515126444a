//! Where each key press goes, and when the window stops repainting.

use std::time::Duration;

use egui::{Event, Key, Modifiers, Popup, ViewportCommand, ViewportId};
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::labs::LabId;
use crate::sim::Named;

/// Whether Esc closes the window.
fn escapes(window: &mut Window) -> bool {
    window.harness.key_down(Key::Escape);
    window.harness.step();
    let closes = window.harness.output().viewport_output[&ViewportId::ROOT]
        .commands
        .contains(&ViewportCommand::Close);
    window.harness.key_up(Key::Escape);
    window.settle();
    closes
}

#[test]
fn space_with_a_button_focused_acts_once() {
    let mut window = Window::open(LabId::Shuffle, "");
    for button in ["Swap", "New shuffle"] {
        window.harness.get_by_label(button).focus();
        window.settle();
        window.press(Key::Space);
    }
    assert_eq!(
        window.workbench().history().tree().transcript(0),
        ["line 4"]
    );
    window.press(Key::Enter);
    assert_eq!(
        window.workbench().history().tree().transcript(0),
        ["line 4", "new"]
    );
}

#[test]
fn a_text_field_takes_every_key() {
    let mut window = Window::open(LabId::Exp, "");
    window.type_into("x value", "7");
    for key in [Key::Num2, Key::Space, Key::N] {
        window.press(key);
    }
    assert!(!escapes(&mut window));
    assert_eq!(
        (
            window.workbench().lab,
            window.workbench().history().last_step()
        ),
        (LabId::Exp, 0)
    );
}

#[test]
fn esc_first_dismisses_a_menu_a_dialog_or_the_presentation() {
    let mut window = Window::open(LabId::Pig, "");
    window.click("File");
    assert!(!escapes(&mut window));
    for key in [Key::F1, Key::F5] {
        window.press(key);
        assert!(!escapes(&mut window), "{key:?}");
    }
    assert!(!escapes(&mut window) && window.shows("Close steplab?"));
}

#[test]
fn a_tab_that_waits_for_the_player_asks_for_no_repaints() {
    let mut window = Window::open(LabId::Exp, "");
    let delay =
        |window: &Window| window.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay;
    for key in [Key::Num1, Key::Num2, Key::Num3, Key::Num4] {
        window.press(key);
        window.harness.run_steps(5);
        assert_eq!(delay(&window), Duration::MAX, "{key:?}");
    }
    window.press(Key::Num5);
    assert!(delay(&window) < Duration::from_millis(100));
}

/// Presses a key that types `key`, at the position where a US keyboard has `place`.
fn press_at(window: &mut Window, modifiers: Modifiers, key: Key, place: Key) {
    for pressed in [true, false] {
        window.harness.event(Event::Key {
            key,
            physical_key: Some(place),
            pressed,
            repeat: false,
            modifiers,
        });
    }
    window.settle();
}

#[test]
fn the_top_row_chooses_a_tab_on_french_and_czech_keyboards() {
    let mut window = Window::open(LabId::Exp, "");
    for (modifiers, key, place, tab) in [
        (Modifiers::NONE, Key::Quote, Key::Num4, 3),
        (Modifiers::NONE, Key::Plus, Key::Num1, 0),
        (Modifiers::SHIFT, Key::Num3, Key::Num3, 2),
        // Neither an arrow on the keypad nor the Czech key for zooming in is a tab key.
        (Modifiers::NONE, Key::ArrowDown, Key::Num2, 2),
        (Modifiers::COMMAND, Key::Plus, Key::Num1, 2),
    ] {
        press_at(&mut window, modifiers, key, place);
        assert_eq!(window.workbench().lab, LabId::ALL[tab], "{key:?}");
    }
}

#[test]
fn letter_shortcuts_follow_the_keyboard_layout() {
    let mut window = Window::open(LabId::Pig, "");
    press_at(&mut window, Modifiers::NONE, Key::R, Key::Num1);
    press_at(&mut window, Modifiers::NONE, Key::A, Key::R);

    press_at(&mut window, Modifiers::NONE, Key::Comma, Key::N);
    assert_eq!(window.workbench().lab, LabId::Pig);
    assert_eq!(window.workbench().history().tree().transcript(0), ["roll"]);
}

#[test]
fn a_menu_closes_when_the_keyboard_chooses_from_it() {
    for (menu, entry) in [
        ("Lessons", "How many terms does it take?"),
        ("File", "New workbench"),
        ("View", "Dark"),
        ("View", "Zoom out"),
        ("View", "Reduced motion"),
        ("Help", "Rules and keys"),
        ("Playback speed", "4×"),
    ] {
        let mut window = Window::open(LabId::Pig, "");
        window.harness.get_by_label(menu).focus();
        window.settle();
        window.press(Key::Enter);
        assert!(Popup::is_any_open(&window.harness.ctx), "{menu}");
        window
            .harness
            .get_all_by_label_contains(entry)
            .last()
            .expect(entry)
            .focus();
        window.settle();
        window.press(Key::Enter);
        assert!(!Popup::is_any_open(&window.harness.ctx), "{entry}");
    }
}

#[test]
fn help_lists_the_keys_of_the_editor_and_the_zoom() {
    let mut window = Window::open(LabId::Pig, "");
    window.press(Key::F1);
    for text in [
        " + Enter",
        "Run the script",
        "Zoom in",
        "Reset zoom",
        "Choose a card",
    ] {
        assert!(window.shows(text), "{text}");
    }
}
