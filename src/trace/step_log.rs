//! A recording's steps. There may be a million, so all their changes lie in one list.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::change::{Change, Step};
use super::place::Place;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct StepLog {
    changes: Vec<Change>,
    /// Where each step's changes end.
    ends: Vec<usize>,
    /// The steps that print something, in order.
    printing: Vec<usize>,
}

impl StepLog {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// A step that does not exist has no changes.
    pub(crate) fn get(&self, step: usize) -> &Step {
        let Some(&end) = self.ends.get(step) else {
            return &[];
        };
        &self.changes[step.checked_sub(1).map_or(0, |it| self.ends[it])..end]
    }

    pub(crate) fn last(&self) -> &Step {
        self.get(self.len().saturating_sub(1))
    }

    /// The steps before `end` that print something.
    pub(crate) fn printing_before(&self, end: usize) -> &[usize] {
        &self.printing[..self.printing.partition_point(|&step| step < end)]
    }

    pub(crate) fn push(&mut self, step: impl IntoIterator<Item = Change>) {
        self.ends.push(self.changes.len());
        self.extend_last(step);
    }

    pub(crate) fn extend_last(&mut self, changes: impl IntoIterator<Item = Change>) {
        let Some(step) = self.len().checked_sub(1) else {
            return;
        };
        self.changes.extend(changes);
        self.ends[step] = self.changes.len();
        self.note_printing(step);
    }

    fn note_printing(&mut self, step: usize) {
        let prints = |change: &Change| matches!(change, Change::Print(_) | Change::Stderr(_));
        if self.get(step).iter().any(prints) && self.printing.last() != Some(&step) {
            self.printing.push(step);
        }
    }

    pub(crate) fn truncate(&mut self, steps: usize) {
        self.printing.truncate(self.printing_before(steps).len());
        self.ends.truncate(steps);
        self.changes
            .truncate(self.ends.last().map_or(0, |&end| end));
    }
}

impl<S: IntoIterator<Item = Change>> FromIterator<S> for StepLog {
    fn from_iter<I: IntoIterator<Item = S>>(steps: I) -> Self {
        let mut log = Self::default();
        for step in steps {
            log.push(step);
        }
        log
    }
}

/// Each place is stored once, and the changes name it by its index.
#[derive(Serialize, Deserialize)]
struct Stored<Changes> {
    places: Vec<Arc<Place>>,
    /// How many changes each step has.
    lengths: Vec<usize>,
    changes: Changes,
}

/// Converts each change as it is written, so that they are never all in memory twice.
struct IndexedChanges<'a>(&'a [Change], FxHashMap<&'a Place, usize>);

impl Serialize for IndexedChanges<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(changes, indexes) = self;
        let convert = |change: &Change| change.clone().with_place(|it| indexes.get(&*it));
        to.collect_seq(changes.iter().map(convert))
    }
}

impl Serialize for StepLog {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (mut places, mut indexes) = (Vec::new(), FxHashMap::default());
        for change in &self.changes {
            if let Change::Set(place, _) | Change::Splice(place, _) | Change::Forget(place) = change
            {
                indexes.entry(&**place).or_insert_with(|| {
                    places.push(Arc::clone(place));
                    places.len() - 1
                });
            }
        }
        let bounds = [&0].into_iter().chain(&self.ends).tuple_windows();
        let stored = Stored {
            places,
            lengths: bounds.map(|(start, end)| end - start).collect(),
            changes: IndexedChanges(&self.changes, indexes),
        };
        stored.serialize(to)
    }
}

impl<'de> Deserialize<'de> for StepLog {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let stored = Stored::<Vec<Change<usize>>>::deserialize(from)?;
        let changes = stored.changes.into_iter();
        let changes = changes.map(|it| it.with_place(|index| stored.places.get(index).cloned()));
        let changes: Option<Vec<_>> = changes.collect();
        let (mut ends, mut total) = (stored.lengths, 0);
        for end in &mut ends {
            total = end.saturating_add(total);
            *end = total;
        }
        let Some(changes) = changes.filter(|changes| changes.len() == total) else {
            return Err(Error::custom("its steps do not fit their changes"));
        };
        let mut log = Self {
            changes,
            ends,
            printing: Vec::new(),
        };
        (0..log.len()).for_each(|step| log.note_printing(step));
        Ok(log)
    }
}
