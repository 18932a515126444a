//! Making a lecture, and giving it.

use std::time::Duration;

use egui::{Key, Modifiers, ViewportId};
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::labs::LabId;
use crate::views::shell::Screen;
use crate::workbench::lecture::{Answer, Shown};
use crate::workbench::{Command, Replay};

impl Window {
    pub(super) fn add_slide(&mut self, note: &str) {
        self.press(Key::A);
        self.enter(note);
    }

    pub(super) fn notes(&self) -> Vec<&str> {
        self.workbench()
            .lecture
            .slides()
            .iter()
            .map(|slide| slide.note.as_str())
            .collect()
    }

    /// Goes past any open question to the next slide.
    pub(super) fn next_slide(&mut self) {
        if self.workbench().lecture.open_question().is_some() {
            self.press_page_down();
        }
        self.press_page_down();
    }

    /// Also waits until playback has reached the slide.
    pub(super) fn press_page_down(&mut self) {
        self.press(Key::PageDown);
        self.wait_until(|window| !window.workbench().playback.is_travelling());
        self.settle();
    }

    /// The current slide, counting from 1, and the step of its lab.
    fn place(&self) -> (usize, usize) {
        (
            self.workbench().lecture.index() + 1,
            self.workbench().history().step(),
        )
    }
}

/// Two slides of the shuffle, and then a chart of the series.
pub(super) fn lecture() -> Window {
    let mut window = Window::open(LabId::Shuffle, "swap");
    window.add_slide("one");
    window.press(Key::Space);
    window.press(Key::Space);
    window.add_slide("two");
    window.press(Key::Num1);
    window.press(Key::E);
    window.click("Sums");
    window.add_slide("three");
    window
}

#[test]
fn one_key_adds_the_current_view_as_a_slide_with_its_note() {
    let window = lecture();
    assert_eq!(window.notes(), ["one", "two", "three"]);
    let slides = window.workbench().lecture.slides();
    assert_eq!((slides[1].lab, slides[1].step), (LabId::Shuffle, 6));
    assert_eq!(
        slides[1].show,
        [Shown::Game, Shown::Code, Shown::Numbers].into()
    );
    assert_eq!(
        (slides[2].shows(Shown::Chart), slides[2].chart.as_str()),
        (true, "Sums")
    );
}

#[test]
fn page_down_alone_gives_a_lecture_and_plays_the_steps_between_its_slides() {
    let mut window = lecture();
    window.press(Key::F5);
    assert!(window.shows("one") && window.shows("1 of 3") && !window.shows("File"));
    window.press(Key::PageDown);
    assert_eq!(window.place(), (2, 2));
    window.wait_until(|window| window.place() == (2, 4));
    window.wait_until(|window| !window.workbench().needs_time());
    assert_eq!(window.place(), (2, 6));
    window.next_slide();
    assert!(window.shows("three") && window.shows("x = 1, n = 5") && window.shows("sum: 2.71667"));
    window.next_slide();
    window.next_slide();
    assert!(window.shows("That was the last slide"));
    window.press(Key::PageUp);
    assert!(window.shows("3 of 3"));
}

#[test]
fn no_key_of_a_clicker_quits_or_changes_the_lecture() {
    const KEYS: [(Modifiers, Key); 5] = [
        (Modifiers::NONE, Key::F5),
        (Modifiers::SHIFT, Key::F5),
        (Modifiers::NONE, Key::Escape),
        (Modifiers::NONE, Key::B),
        (Modifiers::NONE, Key::Period),
    ];
    let mut window = lecture();
    // This clicker is out of step.
    window.press(Key::Escape);
    window.press(Key::F5);
    window.next_slide();
    let before = Replay::of(window.workbench());
    for first in KEYS {
        for (modifiers, key) in KEYS.into_iter().flat_map(|second| [first, second]) {
            window.press_with(modifiers, key);
            assert!(
                window.app().closing.is_none() && !window.app().has_dialog(),
                "{key:?}"
            );
            assert_eq!(Replay::of(window.workbench()), before, "{key:?}");
        }
    }
}

#[test]
fn a_blanked_slide_shows_nothing_and_any_key_only_brings_it_back() {
    let mut window = lecture();
    window.press(Key::F5);
    for key in [Key::B, Key::Period] {
        window.press(key);
        assert!(!window.shows("one") && !window.shows("of 3"));
        window.press(Key::PageDown);
        assert!(window.shows("one") && window.shows("1 of 3"));
    }
}

#[test]
fn acting_on_a_slide_loses_none_and_next_goes_on() {
    let mut window = lecture();
    window.press(Key::F5);
    window.press(Key::N);
    window.press(Key::Space);
    assert_eq!(window.workbench().history().tree().current(), 1);
    assert!(window.shows("one"));
    window.next_slide();
    assert_eq!(
        (
            window.place(),
            window.workbench().history().tree().current()
        ),
        ((2, 6), 0)
    );
    window.press(Key::Escape);
    window.click("Workbench");
    window.press(Key::Num2);
    window.next_slide();
    assert!(window.shows("3 of 3"));
}

#[test]
fn the_list_edits_reorders_and_deletes_with_undo() {
    let mut window = lecture();
    window.click("Slides");
    window.click("Slide 1: one");
    window.type_into("Note", "first");
    window.click("Move down");
    assert_eq!(window.notes(), ["two", "first", "three"]);
    let centre = |window: &Window, label| window.harness.get_by_label(label).rect().center();
    let (from, to) = (
        centre(&window, "Slide 3: three"),
        centre(&window, "Slide 1: two"),
    );
    window.drag(from, to - from);
    window.settle();
    assert_eq!(window.notes(), ["three", "two", "first"]);
    window.click("Delete");
    assert_eq!(window.notes(), ["two", "first"]);
    for _ in 0..4 {
        window.press_with(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(window.notes(), ["one", "two", "three"]);
    window.click("Redo");
    assert_eq!(window.notes()[0], "first");
}

#[test]
fn a_question_is_set_in_the_list_and_its_answer_is_kept_in_the_replay() {
    let mut window = lecture();
    window.click("Slides");
    window.click("A number");
    window.type_into("Question", "What is e?");
    window.type_into("Answer value", "2,72");
    window.type_into("Leeway value", "0.01");
    window.type_into("Explanation, after the answer", "Euler knew.");
    window.click("Show slide");
    assert!(window.shows("What is e?") && !window.shows("2.72") && !window.shows("Euler knew"));
    window.enter("3");
    assert!(
        window.shows("3 is too high") && window.shows("It is 2.72") && window.shows("Euler knew")
    );
    let saved = Replay::of(window.workbench()).text().expect("a replay");
    assert_eq!(
        Replay::parse(&saved).expect("a replay").slides[2].answer,
        Some(Answer::Number(3.0))
    );
}

#[test]
fn undo_brings_back_the_choices_that_another_kind_of_question_replaced() {
    let mut window = lecture();
    window.click("Slides");
    window.click("A choice");
    window.type_into("Choice 1", "Yes");
    let typed = window.workbench().lecture.slides().to_vec();
    window.click("A number");
    window.click("Undo");
    assert_eq!(window.workbench().lecture.slides(), typed);
}

#[test]
fn a_branch_that_holds_a_slide_is_not_deleted() {
    let mut window = lecture();
    window.press(Key::Num4);
    window.press(Key::Home);
    window.press(Key::N);
    let workbench = &mut window.app_mut().document.workbench;
    let refusal = workbench.execute(Command::DeleteBranch(0));
    assert!(refusal.is_err_and(|error| error.to_string().contains("slide 1 is on this branch")));
}

#[test]
fn with_no_slides_the_current_view_is_presented() {
    let mut window = Window::open(LabId::Shuffle, "");
    window.press(Key::F5);
    window.press(Key::PageDown);
    window.press(Key::Space);
    assert!(window.shows("swaps: 1") && window.shows("swap(") && !window.shows("File"));
    window.press(Key::Escape);
    assert_eq!(window.screen(), Screen::Lab);
    assert_eq!(window.app().ctx.zoom_factor(), 1.0);
}

#[test]
fn the_home_page_the_list_and_a_slide_stop_repainting() {
    let mut window = lecture();
    let is_idle = |window: &Window| {
        window.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay == Duration::MAX
    };
    window.press(Key::Num5);
    let step = window.workbench().history().step();
    for label in ["Home", "Slides", "Show slide"] {
        window.click(label);
        window.wait_until(is_idle);
    }
    assert!(window.workbench().history_of(LabId::Cannon).step() <= step + 3);
}

#[test]
fn the_home_page_leads_to_the_labs_and_to_recent_work() {
    let mut window = Window::open(LabId::Pig, "roll");
    window.click("Home");
    window.press(Key::Space);
    window.click("The card game Memory");
    assert_eq!(
        (window.screen(), window.workbench().lab),
        (Screen::Lab, LabId::Memory)
    );
    assert_eq!(window.workbench().history_of(LabId::Pig).step(), 1);

    let mut window = Window::open_in(window.close(), LabId::Exp, "");
    window.click("Home");
    window.wait_until(|window| window.shows("Just now"));
    window.click_containing("Just now");
    assert_eq!(
        (window.screen(), window.workbench().lab),
        (Screen::Lab, LabId::Memory)
    );
}
