//! Animations, code listings, and text that must be formatted before it is shown.

use egui::epaint::ClippedShape;
use egui::{Key, Modifiers, Shape};

use super::Window;
use crate::labs::LabId;
use crate::views::options::Panel;

/// In each of these labs, Space makes an animated move.
const MOVING_LABS: [LabId; 3] = [LabId::Pig, LabId::Memory, LabId::Shuffle];

impl Window {
    /// The shapes drawn inside the lab's area.
    fn picture(&self) -> Vec<Shape> {
        let lab = self.app().screenshots.lab_rect.expand(1.0);
        let is_of_lab = |clipped: &&ClippedShape| lab.contains_rect(clipped.clip_rect);
        let shapes = self.harness.output().shapes.iter().filter(is_of_lab);
        shapes.map(|clipped| clipped.shape.clone()).collect()
    }

    /// How many different pictures the next half second shows.
    fn count_pictures(&mut self) -> usize {
        let mut pictures = Vec::new();
        for _ in 0..20 {
            pictures.push(self.picture());
            self.harness.step();
        }
        pictures.dedup();
        pictures.len()
    }
}

#[test]
fn a_move_is_animated_forwards_and_backwards_and_then_stops() {
    for lab in MOVING_LABS {
        let mut window = Window::open(lab, if lab == LabId::Pig { "dice 4" } else { "" });
        window.press(Key::Space);
        let step = window.workbench().history().step();
        assert!(window.count_pictures() > 3, "{lab:?}");
        assert_eq!(
            (window.count_pictures(), window.workbench().history().step()),
            (1, step)
        );
        window.click("Step back");
        assert!(window.count_pictures() > 3, "{lab:?}");
        assert!(!window.workbench().needs_time());
    }
}

#[test]
fn reduced_motion_shows_only_where_a_move_ends() {
    for lab in MOVING_LABS {
        let mut window = Window::open(lab, if lab == LabId::Pig { "dice 4" } else { "" });
        window.app_mut().ui_state.preferences.reduced_motion = true;
        window.press(Key::Space);
        assert_eq!(window.count_pictures(), 1, "{lab:?}");
    }
}

#[test]
fn the_chosen_language_holds_for_every_listing() {
    let mut window = Window::open(LabId::Exp, "");
    assert!(window.shows("double term = 1;"));
    window.click("Python");
    assert!(window.shows("for k in range(1, n + 1):"));
    window.press(Key::Num4);
    assert!(window.shows("for i in range(n):"));
}

#[test]
fn another_tab_opens_on_its_game_and_not_on_a_chart() {
    let mut window = Window::open(LabId::Exp, "");
    window.press(Key::E);
    window.press(Key::Num2);
    assert_eq!(window.app().ui_state.panel(), Panel::Play);
}

#[test]
fn no_backtick_or_stored_name_of_a_script_reaches_the_screen() {
    let mut window = Window::open(LabId::Shuffle, "");
    window.click("Edit");
    for script in ["swap(0, 1);", "swap(0, 2);", "swapp(0, x);"] {
        if !window.shows("Close editor") {
            window.click("Edit");
        }
        window.type_into("Script", script);
        window.press_with(Modifiers::COMMAND, Key::Enter);
    }
    window.press(Key::Escape);
    window.press(Key::D);
    assert!(window.shows("✗ Line 1") && !window.shows("`") && !window.shows("mine-"));
}
