//! One change to a program's state. A step is a list of them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::picture::FrameDiff;
use super::place::{Name, ObjectId, Place};
use super::value::Value;

/// The changes since the previous step. Any changes after the last `Line` were made by that line
/// itself, which has started to run and is waiting for input.
pub(crate) type Step = [Change];

/// `P` is a place, or where a recording is stored, the index of one in a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Change<P = Arc<Place>> {
    /// A function is called, in the file with this index.
    Call(Name, usize),
    /// The innermost call ends with this value. It stays on the stack until the next step.
    Returned(Value),
    /// Pops the call stack down to this depth.
    Return(usize),
    /// The call with this index is now at this line.
    Line(usize, usize),
    Set(P, Value),
    Splice(P, Box<Splice>),
    /// A variable no longer exists.
    Forget(P),
    Object(Box<NewObject>),
    /// A C or C++ object is freed, or goes out of scope.
    Free(ObjectId),
    Print(Name),
    Stderr(Name),
    /// In milliseconds.
    Sleep(u64),
    /// One iteration of a graphical program's main loop. The program can read a key after it.
    Frame(Option<Box<FrameDiff>>),
}

/// Replaces some neighbouring children of a list or a record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Splice {
    pub at: usize,
    pub removed: usize,
    /// A list or a record, whose children take their place.
    pub inserted: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct NewObject {
    pub id: ObjectId,
    /// The name of its type.
    pub kind: Name,
    pub value: Value,
}

impl<P> Change<P> {
    /// Returns `None` if `convert` does.
    pub(super) fn with_place<Q>(self, convert: impl FnOnce(P) -> Option<Q>) -> Option<Change<Q>> {
        Some(match self {
            Self::Set(place, value) => Change::Set(convert(place)?, value),
            Self::Splice(place, splice) => Change::Splice(convert(place)?, splice),
            Self::Forget(place) => Change::Forget(convert(place)?),
            Self::Call(function, file) => Change::Call(function, file),
            Self::Returned(value) => Change::Returned(value),
            Self::Return(depth) => Change::Return(depth),
            Self::Line(call, line) => Change::Line(call, line),
            Self::Object(object) => Change::Object(object),
            Self::Free(id) => Change::Free(id),
            Self::Print(text) => Change::Print(text),
            Self::Stderr(text) => Change::Stderr(text),
            Self::Sleep(length) => Change::Sleep(length),
            Self::Frame(diff) => Change::Frame(diff),
        })
    }
}

impl Change {
    /// The place whose value this changes.
    pub(crate) fn written(&self) -> Option<&Place> {
        match self {
            Self::Set(place, _) | Self::Splice(place, _) => Some(place),
            _ => None,
        }
    }
}
