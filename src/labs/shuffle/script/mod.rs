//! Users' own shuffles, written in Rhai.

mod recorder;
mod sandbox;
#[cfg(test)]
mod tests;

pub(crate) use recorder::record;
pub(crate) use sandbox::{Chance, Sandbox, on_deep_stack};
