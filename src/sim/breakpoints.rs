//! Where the clock should stop.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Event;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Breakpoints {
    /// Names of triggers.
    pub events: BTreeSet<String>,
    /// Lines of source code, from 1. The clock stops before the line runs.
    pub lines: BTreeSet<usize>,
    /// Narrows events about values to this one.
    pub value: Option<i64>,
}

impl Breakpoints {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn matches(&self, event: &impl Event) -> bool {
        event
            .trigger()
            .is_some_and(|name| self.events.contains(name))
            && self.value.is_none_or(|value| event.concerns(value))
    }
}
