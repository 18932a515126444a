//! An array shuffled one swap at a time.

mod algorithm;
pub(crate) mod analysis;
pub(crate) mod array;
mod event;
mod lab;
mod printed;
mod program;
mod rules;
mod run;
mod script;
mod statement;
mod statements;
#[cfg(test)]
mod tests;
mod trace;

pub(crate) use algorithm::Algorithm;
pub(crate) use array::SIZE_LIMITS;
pub(crate) use event::MOVE;
pub(crate) use lab::Action;
pub(crate) use program::Program;
pub(crate) use rules::Shuffle;

use super::listings::Programs;

pub(crate) const PROGRAMS: Programs = Programs {
    java: include_str!("listings/Shuffle.java"),
    cpp: include_str!("listings/shuffle.cpp"),
    python: include_str!("listings/shuffle.py"),
};
