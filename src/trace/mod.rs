//! What a recorded program did: its sources, its steps, its values and its frames.
//!
//! Nothing here does any I/O. `runner/` records traces, and `labs/program/` plays them.

mod fault_report;
pub(crate) mod input;
mod language;
mod picture;
pub(crate) mod recording;
pub(crate) mod snapshot;
mod sources;
pub(crate) mod syntax;
pub(crate) mod value;
mod value_format;

pub(crate) use self::fault_report::{FaultReport, Milestone, TracePosition};
pub(crate) use self::input::{Input, Key};
pub(crate) use self::language::Language;
pub(crate) use self::picture::{Form, Picture, Shape};
pub(crate) use self::recording::{Answer, End, Failure, MAX_BYTES, Recording};
pub(crate) use self::snapshot::{Change, Place, Scope, Slot, Snapshot, Step};
pub(crate) use self::sources::{Environment, SourceFile, Sources};
pub(crate) use self::value::{Name, Value};
