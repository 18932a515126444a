//! A program's calls, variables, objects and picture at one moment.

use std::sync::Arc;

use rpds::VectorSync;

use super::change::{Change, NewObject};
use super::picture::Picture;
use super::place::{Name, Place, Root, Scope};
use super::value::{MAX_CHILDREN, Value};

/// A recording is untrusted input, so a change that would exceed these limits is ignored.
const MAX_CALLS: usize = 1_100;
const MAX_PATH_DEPTH: usize = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Snapshot {
    /// The outermost first.
    pub calls: Vec<Arc<Call>>,
    globals: Arc<Vec<Slot>>,
    /// By id. Copies of a snapshot share all the objects that have not changed between them.
    pub objects: VectorSync<Slot>,
    pub picture: Option<Arc<Picture>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Call {
    pub function: Name,
    /// An index into the sources.
    pub file: usize,
    pub line: usize,
    /// The step at which it began.
    pub began: usize,
    variables: Vec<Slot>,
}

/// A variable or an object, and its current value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Slot {
    /// For an object, the name of its type.
    pub name: Name,
    pub value: Value,
    pub is_freed: bool,
    /// The last two writes to it or its parts, latest first. They reveal a swap.
    pub(crate) writes: [Option<Write>; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Write {
    pub step: usize,
    pub place: Arc<Place>,
    pub old: Value,
}

impl Slot {
    fn new(name: &Name, value: &Value) -> Self {
        Self {
            name: Arc::clone(name),
            value: value.clone(),
            is_freed: false,
            writes: [None, None],
        }
    }

    fn note(&mut self, write: Write) {
        self.writes[1] = self.writes[0].replace(write);
    }
}

impl Snapshot {
    /// Plays a run from its start, and gives the file and the line that it is at after each step.
    pub(crate) fn lines_of<'a>(
        steps: impl Iterator<Item = &'a [Change]>,
    ) -> impl Iterator<Item = Option<(usize, usize)>> {
        let mut snapshot = Self::default();
        steps.enumerate().map(move |(index, step)| {
            for change in step {
                snapshot.apply(change, index);
            }
            snapshot.calls.last().map(|call| (call.file, call.line))
        })
    }

    pub(crate) fn variables(&self, scope: Scope) -> &[Slot] {
        match scope {
            Some(call) => self.calls.get(call).map_or(&[], |call| &call.variables),
            None => &self.globals,
        }
    }

    /// From the innermost call outwards, and then the globals.
    pub(crate) fn scopes(&self) -> impl DoubleEndedIterator<Item = Scope> + use<> {
        (0..self.calls.len()).rev().map(Some).chain([None])
    }

    pub(crate) fn slot(&self, root: &Root) -> Option<&Slot> {
        match root {
            Root::Variable(scope, name) => {
                self.variables(*scope).iter().find(|it| it.name == *name)
            }
            Root::Object(id) => self.objects.get(*id),
        }
    }

    /// The value in that very place. No reference on the way is followed.
    pub(crate) fn stored(&self, place: &Place) -> Option<&Value> {
        self.slot(&place.root)?.value.at(&place.path)
    }

    pub(crate) fn apply(&mut self, change: &Change, step: usize) {
        match change {
            Change::Call(function, file) if self.calls.len() < MAX_CALLS => {
                self.calls.push(Arc::new(Call {
                    function: Arc::clone(function),
                    file: *file,
                    line: 0,
                    began: step,
                    variables: Vec::new(),
                }));
            }
            &Change::Return(depth) => self.calls.truncate(depth),
            &Change::Line(call, line) => {
                if let Some(call) = self.calls.get_mut(call) {
                    Arc::make_mut(call).line = line;
                }
            }
            Change::Set(place, value) if place.path.len() <= MAX_PATH_DEPTH => {
                self.set(place, value, step);
            }
            Change::Splice(place, splice) if place.path.len() <= MAX_PATH_DEPTH => {
                if let Some(slot) = self.slot_mut(&place.root)
                    && let Some(value) = slot.value.at_mut(&place.path)
                {
                    value.splice(splice.at, splice.removed, &splice.inserted);
                    let (place, old) = (Arc::clone(place), Value::Unset);
                    slot.note(Write { step, place, old });
                }
            }
            Change::Forget(place) => {
                if let Root::Variable(scope, name) = &place.root
                    && let Some(variables) = self.variables_mut(*scope)
                {
                    variables.retain(|slot| slot.name != *name);
                }
            }
            Change::Object(object) => {
                let NewObject { id, kind, value } = &**object;
                if *id == self.objects.len() {
                    self.objects.push_back_mut(Slot::new(kind, value));
                } else {
                    self.objects.set_mut(*id, Slot::new(kind, value));
                }
            }
            &Change::Free(id) => {
                if let Some(object) = self.objects.get_mut(id) {
                    object.is_freed = true;
                }
            }
            Change::Frame(Some(diff)) => {
                Arc::make_mut(self.picture.get_or_insert_default()).redraw(diff);
            }
            _ => {}
        }
    }

    fn set(&mut self, place: &Arc<Place>, value: &Value, step: usize) {
        if let Some(slot) = self.slot_mut(&place.root) {
            if let Some(stored) = slot.value.at_mut(&place.path) {
                let (place, old) = (Arc::clone(place), std::mem::replace(stored, value.clone()));
                slot.note(Write { step, place, old });
            }
        } else if let Root::Variable(scope, name) = &place.root
            && let Some(variables) = self.variables_mut(*scope)
            && variables.len() < MAX_CHILDREN
        {
            variables.push(Slot::new(name, value));
        }
    }

    fn slot_mut(&mut self, root: &Root) -> Option<&mut Slot> {
        match root {
            Root::Variable(scope, name) => {
                (self.variables_mut(*scope)?.iter_mut()).find(|it| it.name == *name)
            }
            Root::Object(id) => self.objects.get_mut(*id),
        }
    }

    fn variables_mut(&mut self, scope: Scope) -> Option<&mut Vec<Slot>> {
        match scope {
            Some(call) => Some(&mut Arc::make_mut(self.calls.get_mut(call)?).variables),
            None => Some(Arc::make_mut(&mut self.globals)),
        }
    }
}
