//! The questions that a slide can ask, and how their answers are checked.

use std::fmt::{self, Display};
use std::mem::{Discriminant, discriminant};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::text_limits::{MAX_LINE_CHARS, MAX_NOTE_CHARS, check_length};
use crate::sim::number::exact;
use crate::sim::{Named, Result, refuse, stored_by_name};

pub(crate) const CHOICE_LIMITS: RangeInclusive<usize> = 2..=6;
pub(crate) const GOAL_LIMITS: RangeInclusive<usize> = 1..=4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Question {
    pub text: String,
    pub expects: Expected,
    /// Shown after any answer. For a task, it is shown only once the task is done.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub explanation: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Expected {
    Choice {
        choices: Vec<Choice>,
        /// The number of the right choice, counting from 1.
        right: usize,
    },
    Number {
        value: f64,
        #[serde(default)]
        within: f64,
    },
    /// Something to do in the lab, which is done once all its goals are met.
    Task {
        goals: Vec<Goal>,
        /// Shown to a user who asks for help before the task is done.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        hint: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Choice {
    pub text: String,
    /// Shown to a user who picks this choice.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub feedback: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Goal {
    /// The name of one of the lab's numbers.
    pub number: String,
    pub is: Bound,
    pub value: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub(crate) enum Bound {
    #[strum(serialize = "at least")]
    AtLeast,
    #[strum(serialize = "at most")]
    AtMost,
    #[strum(serialize = "exactly")]
    Exactly,
}

impl Named for Bound {
    const KIND: &'static str = "bound";
}

stored_by_name!(Bound);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Answer {
    /// The number of the chosen choice, counting from 1.
    Choice(usize),
    Number(f64),
    /// Whether the task is done. `false` means that the user has asked for a progress report.
    Done(bool),
}

impl Goal {
    pub(crate) fn is_met_by(&self, value: f64) -> bool {
        match self.is {
            Bound::AtLeast => value >= self.value,
            Bound::AtMost => value <= self.value,
            Bound::Exactly => value == self.value,
        }
    }
}

impl Display for Goal {
    /// Writes the condition on the number, such as `at least 3`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", <&str>::from(self.is), exact(self.value))
    }
}

impl Question {
    pub(crate) fn is_task(&self) -> bool {
        matches!(self.expects, Expected::Task { .. })
    }

    pub(crate) fn accepts(&self, answer: Answer) -> bool {
        match (&self.expects, answer) {
            (&Expected::Choice { right, .. }, Answer::Choice(chosen)) => chosen == right,
            (&Expected::Number { value, within }, Answer::Number(given)) => {
                // In doubles, 0.4 − 0.3 is a little more than 0.1.
                let rounding = 4.0 * f64::EPSILON * value.abs().max(within);
                (given - value).abs() <= within + rounding
            }
            (Expected::Task { .. }, Answer::Done(is_done)) => is_done,
            _ => false,
        }
    }

    pub(super) fn check(&self, answer: Option<Answer>) -> Result {
        check_length(&self.text, "a question", MAX_NOTE_CHARS)?;
        check_length(&self.explanation, "an explanation", MAX_NOTE_CHARS)?;
        self.expects.check()?;
        match (&self.expects, answer) {
            (Expected::Choice { choices, .. }, Some(Answer::Choice(chosen))) => {
                check_choice(chosen, choices)
            }
            (Expected::Number { .. }, Some(Answer::Number(_)))
            | (Expected::Task { .. }, Some(Answer::Done(_)))
            | (_, None) => Ok(()),
            (_, Some(_)) => refuse!("its answer is the wrong kind for its question"),
        }
    }
}

impl Expected {
    /// The kind of question, and how many choices or goals it has.
    pub(super) fn form(&self) -> (Discriminant<Self>, usize) {
        let parts = match self {
            Self::Choice { choices, .. } => choices.len(),
            Self::Number { .. } => 1,
            Self::Task { goals, .. } => goals.len(),
        };
        (discriminant(self), parts)
    }

    fn check(&self) -> Result {
        match self {
            Self::Choice { choices, right } => {
                check_count(choices.len(), "a question", "choices", &CHOICE_LIMITS)?;
                for choice in choices {
                    check_length(&choice.text, "a choice", MAX_LINE_CHARS)?;
                    check_length(&choice.feedback, "feedback", MAX_NOTE_CHARS)?;
                }
                check_choice(*right, choices)
            }
            Self::Number { within, .. } if *within < 0.0 => {
                refuse!("an answer's tolerance cannot be less than 0")
            }
            Self::Number { .. } => Ok(()),
            Self::Task { goals, hint } => {
                check_count(goals.len(), "a task", "goals", &GOAL_LIMITS)?;
                for goal in goals {
                    check_length(&goal.number, "a number's name", MAX_LINE_CHARS)?;
                }
                check_length(hint, "a hint", MAX_NOTE_CHARS)
            }
        }
    }
}

fn check_count(count: usize, owner: &str, noun: &str, limits: &RangeInclusive<usize>) -> Result {
    if !limits.contains(&count) {
        refuse!(
            "{owner} has from {} to {} {noun}",
            limits.start(),
            limits.end()
        );
    }
    Ok(())
}

fn check_choice(number: usize, choices: &[Choice]) -> Result {
    if !(1..=choices.len()).contains(&number) {
        refuse!(
            "there is no choice {number}: they count from 1 to {}",
            choices.len()
        );
    }
    Ok(())
}
