//! The five classic exercises, whose rules are written in Rust.

pub(crate) mod cannon;
pub(crate) mod exp;
mod memory;
mod pig;
#[cfg(not(target_arch = "wasm32"))]
mod rulebooks;
pub(crate) mod shuffle;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::rulebooks::{judge, keywords, rules_of};
