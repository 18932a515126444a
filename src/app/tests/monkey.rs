//! Random use of the whole interface. `STEPLAB_MONKEY_EVENTS` makes the run longer.

use egui::{Event, Key, Modifiers, pos2, vec2};

use super::Window;
use crate::labs::LabId;
use crate::sim::Rng;

use crate::workbench::Replay;
use crate::workbench::tests::reopen;

#[rustfmt::skip]
const KEYS: [&str; 34] = [
    "Space", "Space", "Space", "R", "H", "N", "P", "T", "B", "D", "E", "C", "S", "F", "1", "2", "3",
    "4", "5", "Left", "Right", "Up", "Down", "Home", "End", "PageUp", "PageDown", "Tab", "Tab",
    "Enter", "Escape", "Backspace", "F1", "F5",
];
const TEXTS: [&str; 8] = ["7", "-", "1e3", ",5", "swap(0, 1);", "}", "3 1 2", "é"];

fn misbehave(window: &mut Window, rng: &mut Rng) {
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
    match rng.below(40) {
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
    window.wait_until(|window| !window.app().jobs.is_busy());
    // A monkey must not write wherever it likes.
    if let Some(app) = window.harness.state_mut() {
        app.file_dialog = None;
    }
}

#[test]
fn random_use_never_panics_and_what_it_leaves_can_be_saved() {
    const EVENTS_PER_WINDOW: u64 = 1_000;
    let events = std::env::var("STEPLAB_MONKEY_EVENTS")
        .map_or(3_000, |events| events.parse().expect("a count"));
    for seed in 0..events / EVENTS_PER_WINDOW {
        let (mut window, mut rng) = (Window::open(LabId::Shuffle, ""), Rng::new(seed, "monkey"));
        for event in 1..=EVENTS_PER_WINDOW {
            misbehave(&mut window, &mut rng);
            if event % 100 == 0 {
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
        }
    }
}
