//! The card game Memory: turn up two cards at a time, and find all the pairs.

pub(crate) mod analysis;
mod lab;
mod rules;
#[cfg(test)]
mod tests;

pub(crate) use lab::Action;
pub(crate) use rules::{Event, Memory, PAIR_LIMITS, Place};

use super::listings::Listings;

pub(crate) const LISTINGS: Listings = Listings {
    java: include_str!("listings/Memory.java"),
    cpp: include_str!("listings/memory.cpp"),
    python: include_str!("listings/memory.py"),
};
