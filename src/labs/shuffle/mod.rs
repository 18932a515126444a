//! An array shuffled one swap at a time.

mod algorithm;
pub(crate) mod analysis;
pub(crate) mod array;
mod event;
mod lab;
mod program;
mod rules;
mod run;
mod script;
mod statement;
mod statement_log;
#[cfg(test)]
mod tests;
mod trace;
mod trace_text;

pub(crate) use algorithm::Algorithm;
pub(crate) use array::SIZE_LIMITS;
pub(crate) use event::MOVE_TRIGGER;
pub(crate) use lab::Action;
pub(crate) use program::Shuffler;
pub(crate) use rules::Shuffle;

use super::listings::Listings;

pub(crate) const LISTINGS: Listings = Listings {
    java: include_str!("listings/Shuffle.java"),
    cpp: include_str!("listings/shuffle.cpp"),
    python: include_str!("listings/shuffle.py"),
};
