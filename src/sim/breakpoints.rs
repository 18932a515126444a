//! Where the clock should stop.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::is_name;
use super::number::excerpt;
use super::{Event, Result, Trigger, refuse};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Breakpoints {
    /// The names of the [`Trigger`]s to stop at.
    pub events: BTreeSet<String>,
    /// Lines of source code, from 1. The clock stops before the line runs.
    pub lines: BTreeSet<usize>,
    /// If set, an event about values stops the clock only when it involves this value.
    pub value: Option<i64>,
    /// Line breakpoints by file name, for a program that has several files.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, BTreeSet<usize>>,
    /// Watched variables. The clock stops after any of them changes.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub variables: BTreeSet<String>,
}

impl Breakpoints {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn matches(&self, event: &dyn Event) -> bool {
        let is_wanted = event
            .trigger()
            .is_some_and(|trigger| self.events.contains(trigger.name));
        is_wanted && self.value.is_none_or(|value| event.concerns(value))
    }

    /// Returns a copy with the lab's own spelling of each trigger name. Fails on an unknown name.
    pub(crate) fn for_lab(&self, triggers: &[Trigger]) -> Result<Self> {
        let known: Vec<_> = triggers.iter().map(|trigger| trigger.name).collect();
        let mut events = BTreeSet::new();
        for typed in &self.events {
            let Some(&name) = known.iter().find(|name| is_name(typed, name)) else {
                refuse!(
                    "unknown breakpoint `{}`: choose from {}",
                    excerpt(typed),
                    known.join(", ")
                );
            };
            events.insert(name.to_owned());
        }
        Ok(Self {
            events,
            ..self.clone()
        })
    }
}
