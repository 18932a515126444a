//! Users' own shuffles, written in Rhai.
//!
//! A script's calls can nest deeply enough to overflow a normal stack. So only run a script inside
//! a job, or through `platform::with_deep_stack`.

mod compare;
mod error;
#[cfg(test)]
mod fuzz_tests;
mod items;
mod limits;
mod pad;
mod portable;
mod random_source;
mod recorder;
mod sandbox;
mod sort;
#[cfg(test)]
mod tests;

pub(crate) use error::{UNKNOWN_LINE, catch_panics};
pub(crate) use random_source::{ChoicePath, RandomSource};
pub(crate) use recorder::record;
pub(crate) use sandbox::Sandbox;
