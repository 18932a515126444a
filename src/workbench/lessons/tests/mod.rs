//! Checks every number in a lesson's text against what the lab computes.

mod flight;
mod games;
mod series;
mod shuffles;

use itertools::Itertools;

use super::Lesson;
use crate::labs::Listed;
use crate::platform::{Progress, run_now};
use crate::sim::{Named, Watchdog};
use crate::workbench::lecture::{Expected, Slide};
use crate::workbench::{SlideCommand, Workbench};

/// A lesson on one of its slides.
struct Moment {
    workbench: Workbench,
    slide: Slide,
}

fn open(lesson: Lesson) -> Workbench {
    let opened = run_now(lesson.open(&Progress::default())).expect("a lesson");
    assert_eq!(opened.warning, None);
    opened.workbench
}

fn moments<const COUNT: usize>(lesson: Lesson) -> [Moment; COUNT] {
    let opened = open(lesson);
    assert_eq!(opened.lecture.slides().len(), COUNT);
    std::array::from_fn(|index| {
        let mut workbench = opened.clone();
        workbench
            .lecture_command(SlideCommand::Show(index))
            .expect("a slide");
        let slide = Slide::clone(&opened.lecture.slides()[index]);
        Moment { workbench, slide }
    })
}

impl Moment {
    fn lab<L: Listed>(&self) -> &L {
        self.workbench.state()
    }

    fn play(&mut self, action: &str) {
        self.workbench
            .record_text(action, &Watchdog::default())
            .expect(action);
    }

    fn expects(&self) -> &Expected {
        &self.slide.question.as_ref().expect("a question").expects
    }

    fn all_words(&self) -> String {
        let mut texts = vec![&self.slide.title, &self.slide.note];
        if let Some(question) = &self.slide.question {
            texts.extend([&question.text, &question.explanation]);
            match &question.expects {
                Expected::Choice { choices, .. } => {
                    texts.extend(
                        choices
                            .iter()
                            .flat_map(|choice| [&choice.text, &choice.feedback]),
                    );
                }
                Expected::Task { hint, .. } => texts.push(hint),
                Expected::Number { .. } => {}
            }
        }
        texts.into_iter().join("\n")
    }

    /// Asserts that the slide's text contains each phrase, and no number outside those phrases.
    #[track_caller]
    fn says(&self, phrases: &[String]) {
        let mut rest = self.all_words();
        for phrase in phrases {
            assert!(rest.contains(phrase), "`{phrase}` is not in: {rest}");
            rest = rest.replace(phrase, "");
        }
        assert!(
            !rest.contains(char::is_numeric),
            "a figure is unchecked: {rest}"
        );
    }

    fn right_number(&self) -> f64 {
        match self.expects() {
            Expected::Number { value, .. } => *value,
            other => panic!("{other:?} asks for no number"),
        }
    }

    fn right_choice(&self) -> &str {
        match self.expects() {
            Expected::Choice { choices, right } => &choices[right - 1].text,
            other => panic!("{other:?} offers no choice"),
        }
    }

    /// The target value of the task's goal for the number called `name`.
    fn goal(&self, name: &str) -> f64 {
        match self.expects() {
            Expected::Task { goals, .. } => {
                goals
                    .iter()
                    .find(|goal| goal.number == name)
                    .expect(name)
                    .value
            }
            other => panic!("{other:?} is no task"),
        }
    }
}

#[test]
fn every_lesson_opens_on_its_first_slide_asks_something_and_ends_in_a_recap() {
    assert_eq!(
        Lesson::ALL.len(),
        7,
        "a new lesson needs a test of its figures"
    );
    for &lesson in Lesson::ALL {
        let workbench = open(lesson);
        let slides = workbench.lecture.slides();
        assert!(workbench.lecture.is_shown() && workbench.is_at(&slides[0]));
        assert_eq!(
            (workbench.lab, slides[0].title.as_str()),
            (lesson.lab(), lesson.title())
        );
        assert!(slides.len() >= 5 && slides.iter().any(|slide| slide.question.is_some()));
        assert_eq!(slides[slides.len() - 1].title, "Recap");
    }
}
