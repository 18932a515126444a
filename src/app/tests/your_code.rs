//! The tab Your code, on stored recordings. Nothing here runs a program.

use std::path::PathBuf;

use egui::{Event, Key, vec2};
use egui_kittest::kittest::Queryable;

use super::Window;
use super::files::drop_files;
use crate::labs::LabId;
use crate::labs::program::Program;
use crate::platform::Host;
use crate::workbench::{Command, SlideCommand};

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
    for (button, line) in [("Over", 19), ("Step forward", 5), ("Out", 18)] {
        window.click(button);
        assert_eq!(window.line(), Some(line), "after {button}");
    }
    window.harness.get_by_label("Over").click_secondary();
    window.settle();
    assert_eq!(window.line(), Some(19));
    assert!(window.shows("x = {1, 2, 3, 4, 5, 6}") && window.shows("x[5] = 6"));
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
fn why_leads_from_output_to_the_line_that_overflowed() {
    let mut window = with_example("Java: a factorial");
    window.press(Key::Space);
    window.press(Key::D);
    assert!(window.shows("it has ended"));
    window.click("13! = 1932053504, but should be 6227020800");
    window.click_containing("Line 9: ");
    assert_eq!(window.line(), Some(9));
    window.click("Why: product = 1932053504");
    assert_eq!(window.line(), Some(7));
    assert!(window.shows("Why: product = 479001600") && window.shows("Why: n = 13"));
    window.click("Close Why");
    assert!(!window.shows("Why: ") && window.shows("Calls"));
}

#[test]
fn a_slide_keeps_the_chain_of_why() {
    let mut window = with_example("C++: a swap");
    window.press(Key::Space);
    window.click("x[0] = 6");
    window.click("View");
    window.click_containing("Add slide");
    window.press(Key::Escape);
    window.click("Close Why");
    let workbench = &mut window.app_mut().document.workbench;
    workbench
        .execute(Command::Slides(SlideCommand::Show(0)))
        .expect("a slide");
    window.settle();
    assert!(window.shows("Line 12: ") && window.shows("Why: "));
}

#[test]
fn a_click_in_the_call_tree_or_the_outline_goes_to_that_call() {
    // The calls that are listed lie beyond the last step that was taken.
    let mut window = Window::open(LabId::Program, "example fibonacci");
    window.click_containing(" fib(0)");
    assert!(window.shows("n = 0"));
    window.click("Go to fib(4)");
    assert!(window.shows("n = 4") && !window.shows("n = 3"));
    assert_eq!(window.line(), Some(5));
}

#[test]
fn the_diagram_can_be_dragged_zoomed_and_reset() {
    let mut window = with_example("Java: reversing");
    window.press(Key::Space);
    let start = window.place_of("head = ");
    let corner = window.place_of("The calls and the objects").left_bottom();
    window.drag(corner + vec2(20.0, -10.0), vec2(40.0, 0.0));
    window.settle();
    assert!((window.place_of("head = ").left() - start.left() - 40.0).abs() < 1.0);
    window.click("Zoom out");
    assert!(window.place_of("head = ").height() < 0.9 * start.height());
    window.press(Key::Z);
    assert_eq!(window.place_of("head = "), start);
}

#[test]
fn a_step_that_moves_an_arrow_is_animated_both_ways() {
    let mut window = Window::open(LabId::Program, "example reverse; line 36");
    for key in [Key::ArrowRight, Key::ArrowLeft] {
        window.press(key);
        assert_eq!(
            window.workbench().playback.motion.map(|it| it.step),
            Some(38)
        );
        window.wait_until(|window| window.workbench().playback.motion.is_none());
    }
}

#[test]
fn the_start_shows_the_program_and_the_end_says_that_it_has_ended() {
    let mut window = with_example("Python: three rows");
    window.press(Key::Home);
    assert!(window.shows("shared[0][0] = 7") && !window.shows("Step through your own"));
    window.press(Key::ArrowDown);
    assert_eq!(window.line(), Some(1));
    window.press(Key::End);
    window.press(Key::ArrowRight);
    assert!(window.shows("The program has ended"));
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
fn a_second_number_is_plotted_beside_the_first() {
    let mut window = with_example("Java: a factorial");
    for key in [Key::ArrowDown; 3].into_iter().chain([Key::E]) {
        window.press(key);
    }
    // The only variable cannot be removed.
    for (clicked, expected) in [
        ("product", ""),
        ("exact", "product exact"),
        ("product", "exact"),
    ] {
        window.click(clicked);
        let options = window.app().ui_state.panel_options().labs;
        assert_eq!(options.program.plotted.join(" "), expected);
    }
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
    assert!(window.shows("waits for input") && !window.shows("Input for the program"));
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
