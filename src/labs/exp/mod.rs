//! The series for e^x: 1 + x + x²/2! + … + xⁿ/n!.

pub(crate) mod analysis;
mod lab;
mod methods;
mod rules;
#[cfg(test)]
mod tests;
pub(crate) mod wide;

pub(crate) use lab::Action;
pub(crate) use methods::{Method, Partial};
pub(crate) use rules::{Exp, ExpLab, N_LIMITS, X_LIMITS, sum_of_series};
pub(crate) use wide::Wide;

use super::listings::Listings;

pub(crate) const LISTINGS: Listings = Listings {
    java: include_str!("listings/Series.java"),
    cpp: include_str!("listings/series.cpp"),
    python: include_str!("listings/series.py"),
};
