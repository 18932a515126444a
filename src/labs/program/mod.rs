//! A student's own program, as it was recorded. Nothing here runs one: `programs/` does that.

pub(crate) mod arrays;
mod complaint;
mod event;
pub(crate) mod examples;
mod input;
mod inspect;
mod lab;
pub(crate) mod navigation;
mod picture;
mod recording;
mod rules;
mod snapshot;
mod sources;
mod task;
#[cfg(test)]
mod tests;
mod value;
mod value_format;

pub(crate) use self::complaint::{Complaint, Milestone, Spot};
pub(crate) use self::input::{Input, Key};
pub(crate) use self::lab::Action;
pub(crate) use self::picture::{Form, Picture, Shape};
pub(crate) use self::recording::{Answer, End, Failure, MOST_BYTES, Recording};
pub(crate) use self::rules::Program;
pub(crate) use self::snapshot::{Change, Place, Scope, Slot, Snapshot, Step};
pub(crate) use self::sources::{SourceFile, Sources};
pub(crate) use self::task::Task;
pub(crate) use self::value::{Name, Value};
