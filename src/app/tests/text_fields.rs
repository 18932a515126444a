//! A half-typed field is committed before any other action takes effect.

use egui::{Event, Key, Modifiers, PointerButton, vec2};

use super::Window;
use super::leaving::press_close_button;
use crate::labs::LabId;
use crate::workbench::lecture::Expected;

impl Window {
    /// Presses and releases within one frame, as a quick tap does.
    fn tap(&mut self, label: &str) {
        let pos = self.place_of(label).center();
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let events = [Event::PointerMoved(pos), button(true), button(false)];
        self.harness.input_mut().events.extend(events);
        self.settle();
    }

    /// The number that each slide asks for.
    fn answers(&self) -> Vec<Option<f64>> {
        let slides = self.workbench().lecture.slides().iter();
        let value = |expected: &Expected| match expected {
            Expected::Number { value, .. } => Some(*value),
            _ => None,
        };
        slides
            .map(|slide| value(&slide.question.as_ref()?.expects))
            .collect()
    }
}

/// Three slides in the editor, with the second one chosen.
fn editing() -> Window {
    let mut window = Window::open(LabId::Shuffle, "");
    for note in ["one", "two", "three"] {
        window.press(Key::Space);
        window.add_slide(note);
    }
    window.click("Slides");
    window.click("Slide 2: two");
    window
}

fn with_42_half_typed() -> Window {
    let mut window = editing();
    window.click("A number");
    window.type_into("Answer value", "42");
    window
}

#[test]
fn a_typed_number_stays_with_its_own_slide_whatever_comes_next() {
    type Then = fn(&mut Window);
    let cases: [(Then, &[&str]); 9] = [
        (|window| window.click("Move up"), &["two", "one", "three"]),
        (|window| window.tap("Move up"), &["two", "one", "three"]),
        (|window| window.click("Move down"), &["one", "three", "two"]),
        (|window| window.tap("Delete"), &["one", "three"]),
        (
            |window| window.tap("Slide 3: three"),
            &["one", "two", "three"],
        ),
        (|window| window.tap("Cannon"), &["one", "two", "three"]),
        (|window| window.press(Key::F5), &["one", "two", "three"]),
        (press_close_button, &["one", "two", "three"]),
        (
            |window| {
                let from = window.place_of("Slide 3: three").center();
                let to = window.place_of("Slide 1: one").center();
                window.drag(from, vec2(0.0, to.y - from.y));
                window.settle();
            },
            &["three", "one", "two"],
        ),
    ];
    for (index, (then, notes)) in cases.into_iter().enumerate() {
        let mut window = with_42_half_typed();
        then(&mut window);
        assert_eq!(window.notes(), notes, "case {index}");
        let answers: Vec<_> = notes
            .iter()
            .map(|&note| (note == "two").then_some(42.0))
            .collect();
        assert_eq!(window.answers(), answers, "case {index}");
    }
}

#[test]
fn a_letter_typed_in_the_frame_of_a_click_goes_to_its_own_slide() {
    let mut window = editing();
    window.type_into("Note", "2");
    window
        .harness
        .input_mut()
        .events
        .push(Event::Text("!".to_owned()));
    window.tap("Move up");
    assert_eq!(window.notes(), ["2!", "one", "three"]);
}

#[test]
fn a_labs_setting_is_committed_before_a_button_a_tab_or_save() {
    let mut window = Window::open(LabId::Shuffle, "");
    window.type_into("Items value", "5");
    window.tap("Swap");
    assert_eq!(
        window.workbench().history().tree().transcript(0),
        ["size 5", "line 2"]
    );

    let mut window = Window::open(LabId::Exp, "");
    window.type_into("n value", "17");
    window.tap("Pig");
    assert_eq!(
        window.workbench().history_of(LabId::Exp).lab().json()["n"],
        17
    );

    window.press(Key::Num1);
    window.type_into("n value", "18");
    assert!(window.save_as("a.steplab").contains("n 18"));
}

#[test]
fn removing_the_right_choice_asks_which_is_right() {
    let mut window = editing();
    window.click("A choice");
    window.click("Add a choice");
    window.click("Choice 2 is right");
    let choices = |window: &Window| {
        let slide = window.workbench().lecture.current().expect("a slide");
        match slide.question.as_ref().map(|question| &question.expects) {
            Some(Expected::Choice { choices, right }) => (choices.len(), *right),
            other => panic!("{other:?}"),
        }
    };
    window.click("Remove choice 2");
    assert!(window.shows("Which is right without it?"));
    window.click("Keep it");
    assert_eq!(choices(&window), (3, 2));
    window.click("Remove choice 2");
    window.click("Make choice 3 right");
    assert_eq!(choices(&window), (2, 2));
    assert!(!window.shows("Which is right"));
}
