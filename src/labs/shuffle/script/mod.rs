//! Users' own shuffles, written in Rhai.
//!
//! A script's calls can nest too deeply for an ordinary stack, so it runs only within a job or
//! under `platform::with_deep_stack`.

mod chance;
mod compare;
mod error;
mod items;
mod limits;
mod pad;
mod portable;
#[cfg(test)]
mod properties;
mod recorder;
mod sandbox;
mod sort;
#[cfg(test)]
mod tests;

pub(crate) use chance::{Chance, ChoicePath};
pub(crate) use error::{UNKNOWN_LINE, contain_panics};
pub(crate) use recorder::record;
pub(crate) use sandbox::Sandbox;
