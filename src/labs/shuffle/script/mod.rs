//! Users' own shuffles, written in Rhai.
//!
//! A script's calls can nest too deeply for an ordinary stack, so it runs only within a job or
//! under `platform::with_deep_stack`.

mod recorder;
mod sandbox;
#[cfg(test)]
mod tests;

pub(crate) use recorder::record;
pub(crate) use sandbox::{Chance, Sandbox, contain_panics};
