//! The cannonball game. Lengths are in metres, with the origin at the lower left.

pub(crate) mod analysis;
mod field;
mod json;
mod lab;
mod physics;
mod rules;
#[cfg(test)]
mod tests;
mod vector;

pub(crate) use field::{Area, CANNON, FIELD, MAX_OBSTACLES};
pub(crate) use lab::Action;
pub(crate) use physics::{Body, DRAG_LIMITS, GRAVITY_LIMITS, Integrator, Physics, SPEED_LIMITS};
pub(crate) use rules::{AIMS, Cannon, EXPLOSION_TICKS, Ending, Shot};
pub(crate) use vector::Vector;

use super::listings::Listings;

pub(crate) const LISTINGS: Listings = Listings {
    java: include_str!("listings/Flight.java"),
    cpp: include_str!("listings/flight.cpp"),
    python: include_str!("listings/flight.py"),
};
