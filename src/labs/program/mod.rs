//! Plays back a recording of a student's program. Only `runner/` actually runs programs.

pub(crate) mod arrays;
mod event;
pub(crate) mod examples;
mod inspect;
mod lab;
pub(crate) mod navigation;
mod rules;
mod state_json;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use self::lab::Action;
pub(crate) use self::rules::Program;
pub(crate) use self::task::RecordingTask;
