//! The browser build cannot run programs, so it has only the parts that judge output.

pub(crate) mod builtin;
#[cfg(not(target_arch = "wasm32"))]
mod cases;
pub(crate) mod comment;
#[cfg(not(target_arch = "wasm32"))]
mod exercise;
pub(crate) mod failed_case;
#[cfg(not(target_arch = "wasm32"))]
mod feedback;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod gradebook;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod lms;
pub(crate) mod marks;
mod marks_text;
pub(crate) mod output;
#[cfg(not(target_arch = "wasm32"))]
mod parallel;
#[cfg(not(target_arch = "wasm32"))]
mod referee;
pub(crate) mod sheets;
#[cfg(not(target_arch = "wasm32"))]
mod submissions;
pub(crate) mod verdict;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::{
    exercise::{Draft, Exercise, ExerciseReport, Rubric, copy_of_built_in, write_exercise},
    submissions::{Class, Folders, SingleProgram},
};
