//! Reads the recordings of replay versions 3 and 4. They are JSON, and have no objects: a variable
//! holds a copy of all that it refers to, which is still a valid value.

use std::sync::Arc;

use serde::Deserialize;

use super::change::Change;
use super::picture::FrameDiff;
use super::place::{Name, Place, Root, Scope};
use super::step_log::StepLog;
use super::value::Value;

#[derive(Deserialize)]
pub(super) struct OldSteps(Vec<Vec<OldChange>>);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum OldChange {
    Call { function: Name, file: usize },
    Return(usize),
    Line { call: usize, line: usize },
    Set(OldPlace, Value),
    Forget(Scope, Name),
    Print(Name),
    Stderr(Name),
    Sleep(u64),
    Frame(Option<Box<FrameDiff>>),
}

#[derive(Deserialize)]
struct OldPlace {
    call: Scope,
    name: Name,
    #[serde(default)]
    path: Vec<usize>,
}

impl From<OldChange> for Change {
    fn from(old: OldChange) -> Self {
        match old {
            OldChange::Call { function, file } => Self::Call(function, file),
            OldChange::Return(depth) => Self::Return(depth),
            OldChange::Line { call, line } => Self::Line(call, line),
            OldChange::Set(OldPlace { call, name, path }, value) => {
                let root = Root::Variable(call, name);
                Self::Set(Arc::new(Place { root, path }), value)
            }
            OldChange::Forget(scope, name) => Self::Forget(Arc::new(Place::variable(scope, &name))),
            OldChange::Print(text) => Self::Print(text),
            OldChange::Stderr(text) => Self::Stderr(text),
            OldChange::Sleep(length) => Self::Sleep(length),
            OldChange::Frame(diff) => Self::Frame(diff),
        }
    }
}

impl From<OldSteps> for StepLog {
    fn from(OldSteps(steps): OldSteps) -> Self {
        let steps = steps.into_iter();
        steps
            .map(|step| step.into_iter().map(Change::from))
            .collect()
    }
}
