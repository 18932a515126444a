//! What makes a lecture safe to give: the clicker, answers, tasks, layouts and slides that fit.

use egui::{Event, Key, Modifiers, vec2};

use super::Window;
use super::lessons::open;
use super::slides::lecture;
use crate::labs::LabId;
use crate::sim::Named;
use crate::workbench::SlideCommand;
use crate::workbench::lecture::{Answer, Expected};
use crate::workbench::lessons::Lesson;

impl Window {
    fn show_slide(&mut self, index: usize) {
        let workbench = &mut self.app_mut().document.workbench;
        workbench
            .lecture_command(SlideCommand::Show(index))
            .expect("a slide");
        self.settle();
    }

    fn answer_given(&self) -> Option<Answer> {
        self.workbench().lecture.current()?.answer
    }
}

#[test]
fn page_down_and_page_up_alone_give_every_lesson_with_its_answers() {
    for &lesson in Lesson::ALL {
        let mut window = open(lesson);
        window.press(Key::F5);
        let slides = window.workbench().lecture.slides().to_vec();
        for slide in &slides {
            assert!(window.shows(&slide.title));
            if let Some(question) = &slide.question {
                for key in [Key::PageDown, Key::PageUp, Key::PageDown] {
                    assert_eq!(window.shows(&question.explanation), key == Key::PageUp);
                    window.press(key);
                }
                assert!(window.shows(&slide.title) && window.shows(&question.explanation));
            }
            window.press_page_down();
        }
        assert!(window.shows("That was the last slide"));
        for slide in slides.iter().rev() {
            window.press(Key::PageUp);
            assert!(window.shows(&slide.title));
        }
        assert_eq!(window.workbench().lecture.answer_count(), 0);
    }
}

#[test]
fn a_press_too_many_during_playback_shows_the_question_and_not_its_answer() {
    let mut window = open(Lesson::Forgotten);
    for _ in 0..3 {
        window.press(Key::PageDown);
    }
    let lecture = &window.workbench().lecture;
    assert!(lecture.index() == 1 && lecture.open_question().is_some());
    assert!(!window.shows("Watch closely"));
}

#[test]
fn a_number_that_starts_with_its_point_is_read_whole() {
    for is_presenting in [false, true] {
        let mut window = open(Lesson::Euler);
        window.show_slide(3);
        if is_presenting {
            window.press(Key::F5);
        }
        for (key, text) in [(Key::Period, "."), (Key::Num1, "1"), (Key::Num7, "7")] {
            let (modifiers, physical_key) = (Modifiers::NONE, None);
            let press = Event::Key {
                key,
                physical_key,
                pressed: true,
                repeat: false,
                modifiers,
            };
            window
                .harness
                .input_mut()
                .events
                .extend([press, Event::Text(text.to_owned())]);
            window.settle();
        }
        window.press(Key::Enter);
        assert_eq!(
            window.answer_given(),
            Some(Answer::Number(0.17)),
            "{is_presenting}"
        );
    }
}

#[test]
fn playing_the_recorded_solution_does_not_earn_a_task() {
    for (lesson, index) in [(Lesson::Forgotten, 3), (Lesson::Factorial, 4)] {
        let mut window = open(lesson);
        window.show_slide(index);
        for key in [Key::F, Key::F, Key::F, Key::P] {
            window.press(key);
        }
        window.harness.run_steps(60);
        assert_eq!(window.answer_given(), None, "{lesson:?}");
    }
}

#[test]
fn a_goal_has_its_unit_and_does_not_outlive_its_lab() {
    let mut window = open(Lesson::Euler);
    window.show_slide(4);
    window.click("How am I doing?");
    assert!(window.shows("should be at most 0.001 m."));
    window.click("Workbench");
    window.click("Pig");
    window.click("Slides");
    window.click("Replace with the lab's view");
    let question = window.workbench().lecture.slides()[4].question.clone();
    let Some(Expected::Task { goals, .. }) = question.map(|it| it.expects) else {
        panic!("the task is gone");
    };
    assert_eq!(
        goals.iter().map(|it| &*it.number).collect::<Vec<_>>(),
        ["your score"]
    );
}

#[test]
fn a_new_or_duplicated_slide_comes_after_the_current_one_and_a_drop_below_moves_one_last() {
    let mut window = lecture();
    window.click("Slides");
    window.click("Slide 1: one");
    window.click("Duplicate");
    window.click("New slide");
    window.click("A title");
    window.type_into("Note", "By **me**, in `Java`");
    assert_eq!(
        window.notes(),
        ["one", "one", "By **me**, in `Java`", "two", "three"]
    );
    let first = window.place_of("Slide 1: one").center();
    window.drag(first, vec2(0.0, 700.0));
    window.settle();
    assert_eq!(window.notes()[3..], ["three", "one"]);
    window.show_slide(1);
    assert!(window.shows("By me, in Java"));
}

#[test]
fn six_long_choices_are_shrunk_to_fit_and_the_editor_says_when_they_cannot_be() {
    let mut window = Window::open(LabId::Cannon, "");
    window.click("Slides");
    window.click("New slide");
    window.click("A question");
    for _ in 0..4 {
        window.click("Add a choice");
    }
    for number in 1..=6 {
        let text = format!("{} end of {number}", "a long choice, ".repeat(8));
        window.type_into(&format!("Choice {number}"), &text);
    }
    window.harness.set_size(vec2(960.0, 540.0));
    window.show_slide(0);
    assert!(window.draws_whole("end of 6"));

    window.harness.set_size(vec2(1280.0, 1000.0));
    window.settle();
    window.click("Workbench");
    window.click("Slides");
    window.type_into("Explanation, after the answer", &"More.\n".repeat(40));
    window.wait_until(|window| window.shows("Not all of this fits"));
    window.type_into("Explanation, after the answer", "Less.");
    window.wait_until(|window| !window.shows("Not all of this fits"));
}

#[test]
fn what_check_shows_is_not_added_as_a_slide_of_the_game() {
    let mut window = Window::open(LabId::Exp, "x 2");
    window.press(Key::C);
    window.paste_link("6.2");
    window.press(Key::A);
    assert!(window.shows("cannot hold what Check shows") && window.notes().is_empty());
}
