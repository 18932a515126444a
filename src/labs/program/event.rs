//! What a recorded program reports to the debugger.

use std::fmt::{self, Display};
use std::sync::Arc;

use crate::sim::number::excerpt;
use crate::sim::{self, Trigger};
use crate::trace::{Answer, End, Name, Recording};

pub(super) const OUTPUT: Trigger = Trigger::new("output", "It prints");
pub(super) const INPUT: Trigger = Trigger::new("input", "It gets input");

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// The program started or received input, and this recording of what it did next began.
    Answered(Arc<Recording>),
    Printed(Name),
    Slept {
        milliseconds: u64,
    },
    /// The program ended. This is the last recording of the run.
    Ended(Arc<Recording>),
}

impl sim::Event for Event {
    fn trigger(&self) -> Option<Trigger> {
        match self {
            Self::Printed(_) => Some(OUTPUT),
            Self::Answered(_) if !self.starts_game() => Some(INPUT),
            _ => None,
        }
    }

    fn starts_game(&self) -> bool {
        matches!(self, Self::Answered(recording) if matches!(recording.answer, Answer::Start { .. }))
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answered(recording) => match &recording.answer {
                Answer::Start { sources, .. } => write!(f, "{} starts", sources.title()),
                Answer::Line(Some(line)) => write!(f, "You type “{}”", excerpt(line)),
                Answer::Line(None) => write!(f, "The input ends"),
                Answer::Key(Some(key)) => write!(f, "You press {key}"),
                Answer::Key(None) => write!(f, "Time passes"),
            },
            Self::Printed(text) => match text.trim().lines().next() {
                Some(line) => write!(f, "It prints “{}”", excerpt(line)),
                None => write!(f, "It prints a space or a new line"),
            },
            Self::Slept { milliseconds } => {
                write!(f, "It sleeps for {} s", *milliseconds as f64 / 1000.0)
            }
            Self::Ended(recording) => match &recording.end {
                End::Failed(failure) => write!(f, "{}", failure.message),
                End::Exited(code) if *code != 0 => write!(f, "It ends, with exit code {code}"),
                _ => write!(f, "It ends"),
            },
        }
    }
}
