//! A branch's events. A long replay has millions, so they are stored in a `Vec` without boxing.

use std::any::Any;
use std::fmt::Debug;

use super::{AtStep, Event};

/// A `Vec` of one lab's events, with their type erased.
pub(crate) trait AnyEvents: Any + Debug + Send + Sync {
    fn count(&self) -> usize;
    fn at(&self, index: usize) -> &dyn Event;
    fn keep_first(&mut self, count: usize);
    /// Moves the other list's events to the end of this list. Both must belong to the same lab.
    fn take_from(&mut self, other: &mut dyn AnyEvents);
    fn clone_events(&self) -> Box<dyn AnyEvents>;
}

impl<E: Event + Clone> AnyEvents for Vec<E> {
    fn count(&self) -> usize {
        self.len()
    }

    fn at(&self, index: usize) -> &dyn Event {
        &self[index]
    }

    fn keep_first(&mut self, count: usize) {
        self.truncate(count);
    }

    fn take_from(&mut self, other: &mut dyn AnyEvents) {
        if let Some(other) = other.downcast() {
            self.append(other);
        }
    }

    fn clone_events(&self) -> Box<dyn AnyEvents> {
        Box::new(self.clone())
    }
}

impl dyn AnyEvents {
    pub(super) fn downcast<E: Event>(&mut self) -> Option<&mut Vec<E>> {
        let events: &mut dyn Any = self;
        events.downcast_mut()
    }
}

impl Clone for Box<dyn AnyEvents> {
    fn clone(&self) -> Self {
        self.clone_events()
    }
}

#[derive(Clone, Debug)]
pub(super) struct EventLog {
    events: Box<dyn AnyEvents>,
    /// The step of each event.
    steps: Vec<u32>,
}

impl EventLog {
    pub(super) fn new(new_event_list: Box<dyn AnyEvents>) -> Self {
        Self {
            events: new_event_list,
            steps: Vec::new(),
        }
    }

    /// Moves one step's events into the log. Steps must be added in order.
    pub(super) fn add(&mut self, step: usize, events: &mut dyn AnyEvents) {
        self.events.take_from(events);
        self.steps.resize(self.events.count(), step as u32);
    }

    /// How many events there are at or before `step`.
    pub(super) fn count_until(&self, step: usize) -> usize {
        self.steps
            .partition_point(|&logged| logged as usize <= step)
    }

    pub(super) fn at(&self, index: usize) -> AtStep<&dyn Event> {
        AtStep {
            step: self.steps[index] as usize,
            value: self.events.at(index),
        }
    }

    pub(super) fn until(&self, step: usize) -> impl DoubleEndedIterator<Item = AtStep<&dyn Event>> {
        (0..self.count_until(step)).map(|index| self.at(index))
    }

    /// Replaces the events after `step` with the events of `other`.
    pub(super) fn replace_after(&mut self, step: usize, mut other: Self) {
        let kept_count = self.count_until(step);
        self.steps.truncate(kept_count);
        self.steps.append(&mut other.steps);
        self.events.keep_first(kept_count);
        self.events.take_from(&mut *other.events);
    }
}
