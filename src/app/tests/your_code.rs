//! The tab Your code, on stored recordings. Nothing here runs a program.

use std::path::PathBuf;

use egui::{Event, Key, vec2};

use super::Window;
use super::files::drop_files;
use crate::labs::LabId;
use crate::labs::program::Program;
use crate::platform::Host;

pub(super) fn data(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/data", name]
        .iter()
        .collect()
}

impl Window {
    pub(super) fn program(&self) -> &Program {
        self.workbench().state()
    }

    /// The line that is about to run.
    pub(super) fn line(&self) -> Option<usize> {
        Some(self.program().running_call()?.line)
    }

    pub(super) fn type_line(&mut self, text: &str) {
        self.type_into("Input for the program", text);
        self.press(Key::Enter);
    }

    pub(super) fn branches(&self) -> usize {
        self.workbench().history().tree().branches().len()
    }
}

fn with_example(title: &str) -> Window {
    let mut window = Window::open(LabId::Program, "");
    window.click_containing(title);
    window
}

/// Opens a stored recording at its first prompt, which was answered with 21.
fn with_stored_guess(host: Host) -> Window {
    let home = tempfile::tempdir().expect("a folder");
    let mut window = Window::open_as(host, home, LabId::Exp, "");
    drop_files(&mut window, &[data("format-3/guess.steplab")]);
    window.click("Number? 21");
    window
}

#[test]
fn keys_and_buttons_step_into_over_and_out() {
    let mut window = with_example("C++: a swap");
    assert_eq!(window.line(), Some(17));
    assert!(!window.shows("x = "));
    for (key, line) in [
        (Key::ArrowRight, 18),
        (Key::ArrowDown, 19),
        (Key::ArrowRight, 5),
        (Key::O, 18),
        (Key::ArrowLeft, 8),
        (Key::U, 19),
        (Key::ArrowUp, 18),
    ] {
        window.press(key);
        assert_eq!(window.line(), Some(line), "after {key:?}");
    }
    for (button, line) in [("Forward over", 19), ("Forward into", 5), ("Back out", 19)] {
        window.click(button);
        assert_eq!(window.line(), Some(line), "after {button}");
    }
    assert!(window.shows("x = [1, 2, 3, 4, 5, 6]") && window.shows("The array x"));
    assert_eq!(window.branches(), 1);
}

#[test]
fn a_run_stops_at_a_line_and_at_a_variables_change() {
    let mut window = with_example("C++: a swap");
    window.click("Breakpoint on line 21");
    window.press(Key::Space);
    assert_eq!(window.line(), Some(21));
    window.press(Key::D);
    window.click("Stop when x changes");
    window.press(Key::Space);
    assert_eq!(window.line(), Some(13));
    assert!(window.shows("[0] was set last"));
    window.press(Key::Space);
    assert!(window.shows("[0] and [5] were swapped"));
}

#[test]
fn a_click_on_output_or_on_a_value_goes_to_its_line() {
    let mut window = with_example("Java: a factorial");
    window.press(Key::Space);
    assert!(window.shows("it has ended"));
    window.click_containing("13! = 1932053504");
    assert_eq!(window.line(), Some(9));
    window.click("product = 1932053504");
    assert_eq!(window.line(), Some(7));
    assert!(window.shows("product = 479001600") && window.shows("n = 13"));
}

#[test]
fn a_click_on_a_bar_goes_to_the_line_that_set_it() {
    let mut window = with_example("C++: a swap");
    window.press(Key::Space);
    let first_bar = window.place_of("The array x").center_top() + vec2(0.0, 8.0);
    window.harness.hover_at(first_bar);
    for pressed in [true, false] {
        window.settle();
        window.button(first_bar, pressed);
    }
    window.settle();
    assert_eq!(window.line(), Some(12));
}

#[test]
fn n_starts_the_program_again() {
    let mut window = with_example("C++: a swap");
    window.press(Key::Space);
    window.press(Key::N);
    assert_eq!(window.line(), Some(17));
    assert_eq!(window.program().output(), "");
}

#[test]
fn a_click_in_explain_plots_a_number_but_the_default_chip_does_nothing() {
    let mut window = with_example("Java: a factorial");
    for key in [Key::ArrowDown; 3].into_iter().chain([Key::E]) {
        window.press(key);
    }
    // The default variable cannot be removed, so a click on its chip must not select it.
    window.click("product");
    let options = window.app().ui_state.panel_options().labs;
    assert_eq!(options.program.plotted, [""; 0]);
    window.click("exact = 1");
    let options = window.app().ui_state.panel_options().labs;
    assert_eq!(options.program.plotted, ["exact"]);
}

#[test]
fn the_source_in_a_replay_runs_only_if_the_user_agrees() {
    let mut window = with_stored_guess(Host::Desktop);
    assert!(window.program().wants_line());
    let branches = window.branches();
    window.type_line("5");
    assert!(window.shows("Run the program in this replay?"));
    // Enter, held a little too long, must not agree.
    window.press(Key::Enter);
    assert!(!window.shows("Run the program in this replay?"));
    assert_eq!(window.branches(), branches);
    assert!(window.program().wants_line());
}

#[test]
fn an_earlier_question_takes_the_keyboard_only_when_asked() {
    let mut window = with_stored_guess(Host::Desktop);
    window.press(Key::ArrowRight);
    assert!(!window.program().wants_line());
    window.press(Key::ArrowLeft);
    window.press(Key::K);
    window.enter("5");
    assert!(window.shows("Run the program in this replay?"));
}

#[test]
fn a_browser_shows_a_recording_and_says_why_it_cannot_make_one() {
    let mut window = with_stored_guess(Host::Browser);
    assert!(window.shows("it waits for input") && !window.shows("Input for the program"));
    window.harness.event(Event::Text("5".to_owned()));
    drop_files(&mut window, &[data("programs/talk/Guess.java")]);
    assert!(window.shows("takes steplab on the desktop"));
}

#[test]
fn no_panel_shows_a_recordings_packed_text() {
    let mut window = with_stored_guess(Host::Desktop);
    window.press(Key::D);
    window.click_containing("Compare");
    assert!(window.shows("Branch 1") && !window.shows("recording e"));
}
