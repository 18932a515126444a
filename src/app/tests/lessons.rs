//! Every lesson, taken as a student takes it.

use egui::{Event, Key, Modifiers};

use super::Window;
use crate::labs::LabId;
use crate::labs::pig::Pig;
use crate::sim::number::exact;
use crate::sim::{Named, Watchdog};
use crate::views::labs::LabViews;
use crate::workbench::lecture::{Answer, Expected, Question};
use crate::workbench::lessons::Lesson;

const DIGITS: [Key; 4] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4];

pub(super) fn open(lesson: Lesson) -> Window {
    let mut window = Window::open(LabId::Pig, "");
    window.click("Home");
    window.click_containing(lesson.title());
    window
}

impl Window {
    fn pick(&mut self, menu: &str, choice: &str) {
        self.click(menu);
        self.click(choice);
    }

    fn fix_script(&mut self, draw: &str) {
        self.click("Edit");
        self.type_into("Script", &format!("for i in 0..n {{ swap(i, {draw}); }}"));
        self.press_with(Modifiers::COMMAND, Key::Enter);
    }

    fn do_task(&mut self, lesson: Lesson) {
        match lesson {
            Lesson::Cancellation => self.pick("Method", "Reciprocal"),
            Lesson::Factorial => self.pick("Method", "Running term"),
            Lesson::Naive | Lesson::Sattolo => {
                // This one reaches every order too, but is not fair.
                self.fix_script("random(0, n)");
                self.wait_until(|window| {
                    window.shows("“rarest order” is") && window.shows("%, and should be")
                });
                self.fix_script("random(i, n)");
            }
            Lesson::Euler => {
                self.pick("Integrator", "RK4");
                self.click("Fire");
            }
            Lesson::Hold => {
                while self
                    .workbench()
                    .state::<Pig>()
                    .position
                    .after_hold()
                    .winner()
                    .is_none()
                {
                    self.click("Roll");
                }
                self.click("Hold");
            }
            Lesson::Forgotten => {
                for flip in "34 12 11 42 13 32 14 31 21 43 22 44 23 41 24 33".split(' ') {
                    let action = format!("flip {} {}", &flip[..1], &flip[1..]);
                    let workbench = &mut self.app_mut().document.workbench;
                    workbench
                        .record_text(&action, &Watchdog::default())
                        .expect("a card");
                }
            }
        }
    }

    fn answer(&mut self, lesson: Lesson, question: &Question, is_right: bool) {
        match question.expects {
            Expected::Choice { ref choices, right } => {
                self.press(
                    DIGITS[if is_right {
                        right - 1
                    } else {
                        right % choices.len()
                    }],
                );
            }
            Expected::Number { value, .. } => {
                self.harness.event(Event::Text(exact(if is_right {
                    value
                } else {
                    value + 5.0
                })));
                self.settle();
                self.press(Key::Enter);
            }
            Expected::Task { ref hint, .. } => {
                self.click("How am I doing?");
                assert!(self.shows(hint) && self.shows("should be"));
                if is_right {
                    self.do_task(lesson);
                    self.wait_until(|window| window.shows("Done."));
                }
            }
        }
    }
}

fn take(lesson: Lesson, is_right: bool) {
    let mut window = open(lesson);
    let slides = window.workbench().lecture.slides().to_vec();
    for (index, slide) in slides.iter().enumerate() {
        assert!(
            window.shows(&slide.title)
                && window.shows(&format!("{} of {}", index + 1, slides.len()))
        );
        assert!(!window.shows("`") && !window.shows("f64"));
        if let Some(question) = &slide.question {
            assert!(
                !window.shows(&question.explanation) && !window.shows("✓"),
                "{}",
                slide.title
            );
            window.answer(lesson, question, is_right);
            let answer = window.workbench().lecture.slides()[index]
                .answer
                .expect(&slide.title);
            assert_eq!(question.accepts(answer), is_right, "{}", slide.title);
            assert_eq!(window.shows("✗"), !is_right, "{}", slide.title);
            assert_eq!(
                window.shows(&question.explanation),
                answer != Answer::Done(false)
            );
        }
        window.next_slide();
    }
    let asked = slides
        .iter()
        .filter(|slide| slide.question.is_some())
        .count();
    assert!(window.shows(&format!(
        "Right: {} of {asked}",
        if is_right { asked } else { 0 }
    )));
    window.click_containing("Back to slide");
    assert!(
        window
            .workbench()
            .lecture
            .current()
            .is_some_and(|slide| slide.answer.is_some())
    );
    assert!(!window.shows("That was the last slide"));
}

#[test]
fn every_lesson_can_be_taken_with_right_answers() {
    for &lesson in Lesson::ALL {
        take(lesson, true);
    }
}

#[test]
fn every_lesson_goes_on_after_wrong_answers() {
    for &lesson in Lesson::ALL {
        take(lesson, false);
    }
}

#[test]
fn the_home_page_leads_back_into_a_lesson_now_and_later() {
    let mut window = open(Lesson::Naive);
    window.next_slide();
    window.press(Key::Num1);
    window.pick("Menu", "Home");
    window.click_containing("Go on with: Is this shuffle fair?");
    assert!(window.shows("2 of 7"));

    let mut window = Window::open_in(window.close(), LabId::Exp, "");
    window.click("Home");
    window.wait_until(|window| window.shows("Just now: Is this shuffle fair?"));
    window.click_containing("Just now");
    assert!(window.shows("2 of 7") && window.shows("✗"));
}

/// A slide silently falls back to the defaults, so a misspelt name would otherwise go unnoticed.
#[test]
fn the_lessons_name_only_charts_and_numbers_that_their_labs_have() {
    for &lesson in Lesson::ALL {
        let mut views = LabViews::default();
        let view = views.get_mut(lesson.lab());
        for slide in open(lesson).workbench().lecture.slides() {
            view.choose_chart(&slide.chart).expect("a chart");
            assert!(
                slide
                    .numbers
                    .iter()
                    .all(|name| view.number_names().contains(&name.as_str())),
                "{}",
                slide.title
            );
        }
    }
}
