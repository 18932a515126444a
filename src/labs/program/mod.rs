//! Plays back a recording of a student's program. Only `runner/` actually runs programs.

pub(crate) mod arrays;
mod assignments;
mod bookmark;
pub(crate) mod call_tree;
mod conditions;
mod event;
pub(crate) mod examples;
pub(crate) mod heap;
mod inspect;
mod lab;
pub(crate) mod navigation;
mod reads;
mod rules;
pub(crate) mod slice;
mod state_json;
pub(crate) mod structures;
mod task;
#[cfg(test)]
mod tests;
pub(crate) mod why;

pub(crate) use self::bookmark::Bookmark;
pub(crate) use self::lab::Action;
pub(crate) use self::rules::Program;
pub(crate) use self::task::{RecordingTask, history_of};
