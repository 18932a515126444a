//! Everything that a program did during one game played by a referee.

use std::mem::discriminant;
use std::sync::Arc;
use std::time::Duration;

use super::problem::{Problem, ProblemKind};
use crate::trace::{Input, Picture};

#[derive(Clone, Debug)]
pub(crate) struct Log {
    pub seed: u64,
    /// The input given so far. The input and the seed are enough to replay the game.
    pub input: Input,
    /// The first segment begins when the program starts, and each input begins another.
    pub segments: Vec<OutputSegment>,
    pub state: State,
}

/// What the program did until it next asked for input.
#[derive(Clone, Debug, Default)]
pub(crate) struct OutputSegment {
    pub events: Vec<Event>,
    /// The error output, if [`RunConfig`](super::RunConfig) keeps it apart from the events.
    pub errors: String,
    /// The frame that the program drew, if it drew a new one.
    pub picture: Option<Arc<Picture>>,
    /// The program's own working and waiting time. Its sleeps are simulated, so they add nothing.
    pub took: Duration,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// Text written to stdout or stderr.
    Printed(String),
    /// A number from the random generator, before any rigged value replaced it.
    Drew(u32),
    /// A pause, in milliseconds. Waiting in a loop that reads the clock also counts.
    Slept(u64),
    /// The program's first call to this maths library function.
    Called(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum State {
    WantsLine,
    WantsKey,
    Ended,
    /// The program crashed, or had to be stopped.
    Broken(Problem),
    /// Python reports a syntax error only when the program starts.
    DoesNotCompile(Problem),
}

impl OutputSegment {
    pub(super) fn add(&mut self, event: Event) {
        match (self.events.last_mut(), event) {
            (Some(Event::Printed(earlier)), Event::Printed(text)) => earlier.push_str(&text),
            (Some(Event::Slept(earlier)), Event::Slept(more)) => {
                *earlier = earlier.saturating_add(more);
            }
            (_, event) => self.events.push(event),
        }
    }

    pub(crate) fn text(&self) -> String {
        self.events.iter().map(Event::text).collect()
    }

    pub(crate) fn draws(&self) -> usize {
        self.events.iter().filter_map(Event::drawn).count()
    }

    pub(crate) fn milliseconds_slept(&self) -> u64 {
        let lengths = self.events.iter().map(Event::milliseconds);
        lengths.fold(0, u64::saturating_add)
    }
}

impl Event {
    pub(crate) fn text(&self) -> &str {
        match self {
            Self::Printed(text) => text,
            _ => "",
        }
    }

    pub(crate) fn drawn(&self) -> Option<u32> {
        match self {
            &Self::Drew(number) => Some(number),
            _ => None,
        }
    }

    pub(crate) fn milliseconds(&self) -> u64 {
        match self {
            &Self::Slept(length) => length,
            _ => 0,
        }
    }
}

impl Log {
    pub(crate) fn events(&self) -> impl Iterator<Item = &Event> {
        self.segments.iter().flat_map(|segment| &segment.events)
    }

    pub(crate) fn text(&self) -> String {
        self.events().map(Event::text).collect()
    }

    /// What the program has printed since its last input.
    pub(crate) fn last_text(&self) -> String {
        self.segments
            .last()
            .map(OutputSegment::text)
            .unwrap_or_default()
    }

    pub(crate) fn draws(&self) -> usize {
        self.segments.iter().map(OutputSegment::draws).sum()
    }

    /// Whether a person could tell this game, by its latest segment, from one with the same input.
    pub(crate) fn has_parted_from(&self, other: &Self) -> bool {
        let index = self.segments.len().saturating_sub(1);
        let pair = self.segments.last().zip(other.segments.get(index));
        let goes_on_alike = if index + 1 < other.segments.len() {
            self.wants_line() || self.is_waiting_for_key()
        } else {
            discriminant(&self.state) == discriminant(&other.state)
        };
        !goes_on_alike || pair.is_none_or(|(a, b)| a.events != b.events || a.picture != b.picture)
    }

    pub(crate) fn problem(&self) -> Option<&Problem> {
        match &self.state {
            State::Broken(problem) | State::DoesNotCompile(problem) => Some(problem),
            _ => None,
        }
    }

    /// Whether it hung, or went past a limit.
    pub(crate) fn was_stopped(&self) -> bool {
        let kind = self.problem().map(|it| it.kind);
        matches!(kind, Some(ProblemKind::Stopped | ProblemKind::Stalled))
    }

    pub(crate) fn wants_line(&self) -> bool {
        self.state == State::WantsLine
    }

    pub(crate) fn is_waiting_for_key(&self) -> bool {
        self.state == State::WantsKey
    }
}
