//! An array shuffled one swap at a time.

mod algorithm;
pub(crate) mod analysis;
pub(crate) mod check;

mod lab;
mod printed;
mod rules;
mod run;
mod script;
#[cfg(test)]
mod tests;
mod trace;

pub(crate) use algorithm::Algorithm;
pub(crate) use lab::{Action, MOVE};
pub(crate) use rules::{Program, SIZE_LIMITS, Shuffle};
