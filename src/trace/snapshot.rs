//! A program's calls, variables and picture at one moment, and the changes that lead to the next.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::picture::{FrameDiff, Picture};
use super::value::{MAX_CHILDREN, Name, Value};

/// A recording is untrusted input, so a change that would exceed these limits is ignored.
const MAX_CALLS: usize = 1_100;
const MAX_PATH_DEPTH: usize = 32;

/// An index into the call stack (0 is the outermost call), or `None` for globals and statics.
pub(crate) type Scope = Option<usize>;

/// A variable, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Place {
    #[serde(rename = "call")]
    pub scope: Scope,
    pub name: Name,
    /// The index of an item or a field at each level.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<usize>,
}

impl Place {
    pub(crate) fn new(scope: Scope, name: &Name) -> Self {
        Self {
            scope,
            name: Arc::clone(name),
            path: Vec::new(),
        }
    }

    pub(crate) fn child(&self, index: usize) -> Self {
        let mut child = self.clone();
        child.path.push(index);
        child
    }

    /// Whether the two places are the same, or one contains the other.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.scope == other.scope
            && self.name == other.name
            && self.path.iter().zip(&other.path).all(|(a, b)| a == b)
    }
}

/// The changes since the previous step. Any changes after the last `Line` were made by that line
/// itself, which has started to run and is waiting for input.
pub(crate) type Step = Vec<Change>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Change {
    Call {
        function: Name,
        file: usize,
    },
    /// Pops the call stack down to this depth.
    Return(usize),
    Line {
        call: usize,
        line: usize,
    },
    Set(Arc<Place>, Value),
    Forget(Scope, Name),
    Print(Name),
    Stderr(Name),
    /// In milliseconds.
    Sleep(u64),
    /// One iteration of a graphical program's main loop. The program can read a key after it.
    Frame(Option<Box<FrameDiff>>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Snapshot {
    /// The outermost first.
    pub calls: Vec<Arc<Call>>,
    globals: Arc<Vec<Slot>>,
    pub picture: Option<Arc<Picture>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Call {
    pub function: Name,
    /// An index into the sources.
    pub file: usize,
    pub line: usize,
    variables: Vec<Slot>,
}

/// A variable and its current value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Slot {
    pub name: Name,
    pub value: Value,
    /// The last two writes to this variable or its parts, latest first. They reveal a swap.
    pub(crate) writes: [Option<Write>; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Write {
    pub step: usize,
    pub place: Arc<Place>,
    pub old: Value,
}

impl Snapshot {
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

    pub(crate) fn slot(&self, scope: Scope, name: &str) -> Option<&Slot> {
        self.variables(scope)
            .iter()
            .find(|slot| &*slot.name == name)
    }

    pub(crate) fn value_at(&self, place: &Place) -> Option<&Value> {
        self.slot(place.scope, &place.name)?.value.at(&place.path)
    }

    /// The expression that names a place, such as `players[1].score`.
    pub(crate) fn full_name(&self, place: &Place) -> String {
        let mut expression = place.name.to_string();
        let mut value = self.slot(place.scope, &place.name).map(|slot| &slot.value);
        for &index in &place.path {
            expression.extend(value.map(|value| value.suffix_of(index)));
            value = value.and_then(|value| value.child(index));
        }
        expression
    }

    /// Looks up a label such as `players[1].score`, starting from the innermost scope.
    pub(crate) fn value_named(&self, expression: &str) -> Option<&Value> {
        let mut slots = self.scopes().flat_map(|scope| self.variables(scope));
        slots.find_map(|slot| part_labelled(&slot.value, expression.strip_prefix(&*slot.name)?))
    }

    pub(crate) fn apply(&mut self, change: &Change, step: usize) {
        match change {
            Change::Call { function, file } if self.calls.len() < MAX_CALLS => {
                self.calls.push(Arc::new(Call {
                    function: Arc::clone(function),
                    file: *file,
                    line: 0,
                    variables: Vec::new(),
                }));
            }
            &Change::Return(depth) => self.calls.truncate(depth),
            &Change::Line { call, line } => {
                if let Some(call) = self.calls.get_mut(call) {
                    Arc::make_mut(call).line = line;
                }
            }
            Change::Set(place, value) if place.path.len() <= MAX_PATH_DEPTH => {
                if let Some(variables) = self.variables_mut(place.scope) {
                    set(variables, place, value.clone(), step);
                }
            }
            Change::Forget(scope, name) => {
                if let Some(variables) = self.variables_mut(*scope) {
                    variables.retain(|slot| slot.name != *name);
                }
            }
            Change::Frame(Some(diff)) => {
                Arc::make_mut(self.picture.get_or_insert_default()).redraw(diff);
            }
            _ => {}
        }
    }

    fn variables_mut(&mut self, scope: Scope) -> Option<&mut Vec<Slot>> {
        match scope {
            Some(call) => Some(&mut Arc::make_mut(self.calls.get_mut(call)?).variables),
            None => Some(Arc::make_mut(&mut self.globals)),
        }
    }
}

fn set(variables: &mut Vec<Slot>, place: &Arc<Place>, value: Value, step: usize) {
    let has_room = variables.len() < MAX_CHILDREN;
    match variables.iter_mut().find(|slot| slot.name == place.name) {
        Some(slot) => {
            if let Some(old) = slot.value.set_at(&place.path, value) {
                let place = Arc::clone(place);
                slot.writes.rotate_right(1);
                slot.writes[0] = Some(Write { step, place, old });
            }
        }
        None if has_room => variables.push(Slot {
            name: Arc::clone(&place.name),
            value,
            writes: [None, None],
        }),
        None => {}
    }
}

/// Follows the remaining part of a label, such as `[1].score`, starting from `value`.
fn part_labelled<'a>(value: &'a Value, rest: &str) -> Option<&'a Value> {
    match value {
        _ if rest.is_empty() => Some(value),
        Value::List(items) => {
            let (index, rest) = rest.strip_prefix('[')?.split_once(']')?;
            part_labelled(items.get(index.parse::<usize>().ok()?)?, rest)
        }
        Value::Object(object) => {
            let rest = rest.strip_prefix('.')?;
            let mut fields = object.fields.iter();
            fields.find_map(|(name, field)| part_labelled(field, rest.strip_prefix(&**name)?))
        }
        _ => None,
    }
}
