//! What must stay visible: in a small window, at the end of a list, and in a chart.

use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::labs::LabId;
use crate::sim::Named;

impl Window {
    fn resize(&mut self, height: f32) {
        self.harness.set_size(vec2(800.0, height));
        self.settle();
    }

    #[track_caller]
    fn assert_in_window(&self, text: &str) {
        let place = self.place_of(text);
        assert!(
            self.harness.ctx.content_rect().contains_rect(place),
            "{text}: {place}"
        );
    }

    fn draws_exactly(&self, wanted: &str) -> bool {
        self.harness.output().shapes.iter().any(|clipped| {
            matches!(&clipped.shape, egui::Shape::Text(text) if text.galley.text() == wanted)
        })
    }

    /// Whether a text that contains `words` is drawn without being clipped.
    pub(super) fn draws_whole(&self, words: &str) -> bool {
        self.harness.output().shapes.iter().any(|clipped| {
            matches!(&clipped.shape, egui::Shape::Text(text) if text.galley.text().contains(words))
                && clipped
                    .clip_rect
                    .contains_rect(clipped.shape.visual_bounding_rect())
        })
    }
}

#[test]
fn every_lab_and_panel_fits_a_window_480_points_high() {
    for &lab in LabId::ALL {
        let mut window = Window::open(lab, "");
        window.resize(480.0);
        for key in [Key::D, Key::E, Key::C] {
            window.press(key);
            window.assert_in_window("Play or pause");
            let lab_rect = window.app().screenshots.lab_rect;
            let transport = window.place_of("Play or pause");
            assert!(lab_rect.height() > 250.0 && lab_rect.bottom() < transport.top());
        }
        window.press(Key::F5);
        let lab_rect = window.app().screenshots.lab_rect;
        assert!(
            lab_rect.height() > 200.0 && lab_rect.bottom() < window.place_of("Esc stops").top()
        );
    }
}

#[test]
fn the_marking_screen_fits_small_windows() {
    let mut window = super::classes::with_a_stored_class();
    for size in [
        vec2(600.0, 480.0),
        vec2(800.0, 600.0),
        vec2(930.0, 600.0),
        vec2(1030.0, 600.0),
    ] {
        window.harness.set_size(size);
        window.press(Key::ArrowUp);
        for text in [
            "Send back",
            "Undo",
            "Fix a copy",
            "All keys",
            "26 of 30",
            "first",
        ] {
            assert!(window.draws_whole(text), "{text} in {size}");
        }
    }
}

#[test]
fn every_lab_and_panel_fits_a_window_600_points_wide() {
    for (&lab, height) in LabId::ALL
        .iter()
        .flat_map(|lab| [(lab, 480.0), (lab, 900.0)])
    {
        let mut window = Window::open(lab, "new");
        window.harness.set_size(vec2(600.0, height));
        for key in [Key::D, Key::E, Key::C] {
            window.press(key);
            let row = ["Menu", "Cannon", "Screenshot"].map(|text| window.place_of(text));
            assert!(row.is_sorted_by(|a, b| a.right() <= b.left()), "{row:?}");
            let last_button = if lab == LabId::Program {
                "Continue"
            } else {
                "Playback speed"
            };
            for text in ["Screenshot", "Timeline", last_button, "Explain"] {
                window.assert_in_window(text);
            }
            let lab_rect = window.app().screenshots.lab_rect;
            assert!(
                lab_rect.width() > 250.0 && lab_rect.height() > 180.0,
                "{lab:?}: {lab_rect}"
            );
        }
        window.press(Key::F1);
        window.assert_in_window("rules and keys");
    }
}

#[test]
fn every_dialog_fits_a_low_window_or_scrolls_to_its_buttons() {
    let mut window = Window::open(LabId::Pig, "");
    window.resize(480.0);
    for key in [Key::S, Key::O, Key::E] {
        window.press_with(Modifiers::COMMAND, key);
        window.assert_in_window("File name");
        window.assert_in_window("Cancel");
        window.click("Cancel");
    }
    window.press(Key::F1);
    window.assert_in_window("Done");
    window.click("Done");

    window.resize(300.0);
    window.press_with(Modifiers::COMMAND, Key::E);
    window.assert_in_window("File name");
    window.harness.get_by_label("Cancel").scroll_to_me();
    window.harness.run_steps(40);
    window.assert_in_window("Cancel");
}

#[test]
fn the_log_shows_its_last_row_whole() {
    for height in [480.0, 600.0, 800.0] {
        let mut window = Window::open(LabId::Pig, &format!("dice {}", "2 ".repeat(40)));
        window.resize(height);
        for roll in 1..=30 {
            window.press(Key::R);
            let row = format!("You rolled a 2: {} this turn", 2 * roll);
            assert!(window.draws_whole(&row), "{row}, at {height}");
        }
        // The last row stays visible when the window's height changes.
        for height in [height, 1000.0, 480.0] {
            window.resize(height);
            window.harness.run_steps(60);
            assert!(
                window.draws_whole("You rolled a 2: 60 this turn"),
                "{height}"
            );
        }
    }
}

#[test]
fn a_chart_that_was_zoomed_dragged_and_zoomed_out_shows_its_data() {
    for direction in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        let mut window = Window::open(LabId::Pig, "");
        window.press(Key::E);
        window.click("Turn");
        let middle = window.app().screenshots.lab_rect.center();
        window.harness.hover_at(middle);
        window.harness.event(Event::Zoom(2.0));
        for _ in 0..12 {
            window.drag(middle, 300.0 * direction);
        }
        window.harness.hover_at(middle);
        window.harness.event(Event::Zoom(0.5));
        window.settle();
        // The axis labels show what is in view. These two are in the middle of the data.
        assert!(
            window.draws_exactly("10") && window.draws_exactly("30%"),
            "{direction}"
        );
    }
}
