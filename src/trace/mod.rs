//! What a recorded program did: its sources, its steps, its values and its frames.
//!
//! Nothing here does any I/O. `runner/` records traces, and `labs/program/` plays them.

mod cause;
pub(crate) mod change;
mod fault_report;
pub(crate) mod input;
mod language;
mod migrations;
pub(crate) mod notation;
mod picture;
mod place;
pub(crate) mod recording;
mod references;
pub(crate) mod snapshot;
mod sources;
mod step_log;
pub(crate) mod syntax;
pub(crate) mod value;
mod value_format;

pub(crate) use self::cause::{Cause, LineEdit};
pub(crate) use self::change::{Change, Step};
pub(crate) use self::fault_report::{FaultReport, Milestone, TracePosition};
pub(crate) use self::input::{Input, Key};
pub(crate) use self::language::Language;
pub(crate) use self::notation::Notation;
pub(crate) use self::picture::{Form, Picture, Shape};
pub(crate) use self::place::{Name, ObjectId, Place, Root, Scope};
pub(crate) use self::recording::{Answer, CauseInRun, End, Failure, Recording};
pub(crate) use self::references::Target;
pub(crate) use self::snapshot::{Slot, Snapshot};
pub(crate) use self::sources::{Environment, LOST_LETTER, SourceFile, Sources};
pub(crate) use self::step_log::StepLog;
pub(crate) use self::value::Value;
