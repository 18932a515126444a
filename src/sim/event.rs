//! What a lab reports as it runs.

use std::any::Any;
use std::fmt::{Debug, Display};

use super::AtStep;

/// Something that happened in a lab. `Display` describes it in plain words.
pub(crate) trait Event: Any + Debug + Display + Send + Sync {
    /// The kind of breakpoint that this event sets off.
    fn trigger(&self) -> Option<Trigger>;

    /// Whether the event involves this value. See [`Breakpoints::value`](super::Breakpoints).
    fn concerns(&self, _value: i64) -> bool {
        true
    }

    /// The length of the event's animation.
    fn motion_ticks(&self) -> u32 {
        0
    }

    /// Whether this event starts a new game, so that earlier events belong to another game.
    fn starts_game(&self) -> bool;
}

impl dyn Event {
    pub(crate) fn downcast<E: Event>(&self) -> Option<&E> {
        let event: &dyn Any = self;
        event.downcast_ref()
    }
}

/// Events in the order of their steps.
pub(crate) type Events<'a, E> = Box<dyn DoubleEndedIterator<Item = AtStep<&'a E>> + 'a>;

/// A kind of event to break on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trigger {
    /// As stored in replay files.
    pub name: &'static str,
    pub label: &'static str,
}

impl Trigger {
    pub(crate) const fn new(name: &'static str, label: &'static str) -> Self {
        Self { name, label }
    }
}
