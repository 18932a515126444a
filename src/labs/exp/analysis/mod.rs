//! Analyses the error in the sum, and finds how many terms a given accuracy needs.

mod errors;
mod exact;
mod explanation;
mod tolerance;

pub(crate) use errors::{Analysis, Sizes};
pub(crate) use tolerance::explain_tolerance;
#[cfg(test)]
pub(super) use tolerance::terms_needed;
