//! Why the sum is as good or as bad as it is, and how many terms would make it good enough.

mod errors;
mod exact;
mod explanation;
mod tolerance;

pub(crate) use errors::{Analysis, Sizes};
pub(crate) use tolerance::explain_tolerance;
#[cfg(test)]
pub(super) use tolerance::terms_needed;
