//! All that is known about one step, for the code that builds its scene.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scene::Fold;
use crate::labs::program::Program;
use crate::labs::program::arrays::{Indexes, Pointer};
use crate::labs::program::heap::Heap;
use crate::labs::program::structures::Structures;
use crate::sim::History;
use crate::trace::value::Shown;
use crate::trace::{Change, Notation, ObjectId, Place, Root, Scope, Snapshot, Value};

/// In a deeper call stack, the calls between these are folded.
const OUTERMOST_CALLS: usize = 2;
const INNERMOST_CALLS: usize = 4;

pub(super) struct Moment<'a> {
    pub program: &'a Program,
    pub now: &'a Snapshot,
    pub before: &'a Snapshot,
    pub notation: Notation,
    pub structures: &'a Structures,
    pub heap: Heap,
    pub indexes: &'a Indexes,
    pub unfolded: &'a BTreeSet<Fold>,
    pub folded_calls: Range<usize>,
    /// The objects that folding keeps in view: those that a variable refers to, or that just changed.
    pub focus: FxHashSet<ObjectId>,
    /// The C and C++ arrays and structs that are variables, with their names.
    pub owners: FxHashMap<ObjectId, &'a str>,
    /// By the place of a list, the names of the variables that refer to it.
    pub names: FxHashMap<Place, Vec<(Scope, &'a str)>>,
    /// By the place of an array, the C and C++ variables that point into it.
    pub pointers: FxHashMap<Place, Vec<Pointer>>,
}

impl<'a> Moment<'a> {
    pub(super) fn new(
        history: &History,
        [before, program]: [&'a Program; 2],
        structures: &'a Structures,
        indexes: &'a Indexes,
        unfolded: &'a BTreeSet<Fold>,
    ) -> Self {
        let now = &program.snapshot;
        let folded_calls = OUTERMOST_CALLS..now.calls.len().saturating_sub(INNERMOST_CALLS);
        let is_folded = folded_calls.len() > 1 && !Fold::Calls.is_in(unfolded);
        let mut moment = Self {
            program,
            now,
            before: &before.snapshot,
            notation: program.notation(),
            structures,
            heap: Heap::of(history, program, structures),
            indexes,
            unfolded,
            folded_calls: if is_folded { folded_calls } else { 0..0 },
            focus: FxHashSet::default(),
            owners: FxHashMap::default(),
            names: FxHashMap::default(),
            pointers: FxHashMap::default(),
        };
        moment.focus.extend(moment.changed_objects());
        for scope in now.scopes().rev() {
            if scope.is_none_or(|call| !moment.folded_calls.contains(&call)) {
                moment.note_variables(scope);
            }
        }
        moment
    }

    pub(super) fn changed_objects(&self) -> impl Iterator<Item = ObjectId> + use<'a> {
        let written = self.program.last_changes().iter();
        written
            .filter_map(Change::written)
            .filter_map(|place| match place.root {
                Root::Object(id) => Some(id),
                Root::Variable(..) => None,
            })
    }

    fn note_variables(&mut self, scope: Scope) {
        let now = self.now;
        for slot in now
            .variables(scope)
            .iter()
            .filter(|it| !it.value.is_plain())
        {
            if let Some(Root::Object(id)) = slot.value.referent() {
                self.focus.insert(id);
            }
            self.owners
                .extend(own_object(&slot.value).map(|id| (id, &*slot.name)));
            let target = now.follow(Place::variable(scope, &slot.name), &slot.value);
            if target.value.items().is_some() && target.first == 0 {
                self.names
                    .entry(target.place)
                    .or_default()
                    .push((scope, &slot.name));
            }
            if let Some(mut array) = target_of(&slot.value)
                && let Some(index) = array.path.pop()
            {
                let pointers = self.pointers.entry(array).or_default();
                pointers.retain(|other| other.name != slot.name || other.index != index);
                pointers.push(Pointer {
                    name: slot.name.clone(),
                    axis: 0,
                    index,
                });
            }
        }
    }

    pub(super) fn has_changed(&self, place: &Place, value: &Value) -> bool {
        // A map's entries shift when one is added or removed, so follow the key.
        let by_key = || {
            let (&index, path) = place.path.split_last()?;
            let [before, now] =
                [self.before, self.now].map(|it| it.slot(&place.root)?.value.at(path));
            let key = now?.key(index)?;
            before?
                .as_record()?
                .fields
                .iter()
                .find(|it| it.0 == *key)
                .map(|it| &it.1)
        };
        self.before.stored(place) != Some(value) && by_key() != Some(value)
    }

    /// Whether it is written in place of an arrow to it. Such an object can never change, so it does
    /// not matter who else refers to it.
    pub(super) fn is_inline(&self, id: ObjectId) -> bool {
        const MAX_TUPLE: usize = 4;
        let Some(object) = self.now.objects.get(id) else {
            return true;
        };
        object
            .value
            .items()
            .is_some_and(|items| match &*object.name {
                "tuple" => items.len() <= MAX_TUPLE && items.iter().all(Value::is_plain),
                kind => items.is_empty() && kind.ends_with("[]"),
            })
    }
}

/// The object that a C or C++ variable is.
pub(super) fn own_object(value: &Value) -> Option<ObjectId> {
    match (value, value.referent()?) {
        (Value::Link(link), Root::Object(id)) if link.shown == Shown::Itself => Some(id),
        _ => None,
    }
}

/// Where a reference's arrow leads.
pub(super) fn target_of(value: &Value) -> Option<Place> {
    match value {
        &Value::Ref(id) => Some(Place::object(id)),
        Value::Link(link) => {
            let mut place = link.place.clone();
            // An array that is passed to a function is the whole array, as its user sees it.
            if link.shown == Shown::Rest && place.path.last() == Some(&0) {
                place.path.pop();
            }
            Some(place)
        }
        _ => None,
    }
}
