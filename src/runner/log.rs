//! All that a program did in one of a referee's games.

use std::sync::Arc;
use std::time::Duration;

use super::failure::Problem;
use crate::trace::{Input, Picture};

#[derive(Clone, Debug)]
pub(crate) struct Log {
    pub seed: u64,
    /// What it has been given. With the seed, this plays the game again.
    pub input: Input,
    /// The first is from its start, and each other from one answer.
    pub segments: Vec<OutputSegment>,
    pub state: State,
}

/// What it did up to its next question.
#[derive(Clone, Debug, Default)]
pub(crate) struct OutputSegment {
    pub events: Vec<Event>,
    /// The new picture of a frame.
    pub picture: Option<Arc<Picture>>,
    /// By the real clock, on which the program's sleeps take no time.
    pub took: Duration,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// Error messages too.
    Printed(String),
    /// What its generator gave, before any rigging.
    Drew(u32),
    /// In milliseconds. Watching the clock counts too.
    Slept(u64),
    /// Its first call of this function of the library's maths.
    Called(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum State {
    WantsLine,
    WantsKey,
    Ended,
    /// It has crashed, or had to be stopped.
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

    /// What it has printed since its last answer.
    pub(crate) fn last_text(&self) -> String {
        self.segments
            .last()
            .map(OutputSegment::text)
            .unwrap_or_default()
    }

    pub(crate) fn draws(&self) -> usize {
        self.segments.iter().map(OutputSegment::draws).sum()
    }

    pub(crate) fn wants_line(&self) -> bool {
        self.state == State::WantsLine
    }

    pub(crate) fn wants_key(&self) -> bool {
        self.state == State::WantsKey
    }
}
