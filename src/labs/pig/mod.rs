//! The dice game Pig: roll as often as you dare, but a 1 loses the turn's points.

pub(crate) mod analysis;
mod lab;
mod position;
mod rules;
pub(crate) mod solver;
mod strategy;
#[cfg(test)]
mod tests;

pub(crate) use lab::Action;
pub(crate) use position::{FACES, GOAL, Position, Seat};
pub(crate) use rules::{Event, Pig};
pub(crate) use strategy::{Opponent, Strategy};

use super::listings::Listings;

pub(crate) const LISTINGS: Listings = Listings {
    java: include_str!("listings/Pig.java"),
    cpp: include_str!("listings/pig.cpp"),
    python: include_str!("listings/pig.py"),
};
