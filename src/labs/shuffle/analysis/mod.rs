//! Tests whether a shuffle is fair: exactly where that is feasible, and otherwise by random trials.

mod batched;
pub(crate) mod exact;
mod rounds;
pub(crate) mod tally;
mod trials;

pub(crate) use tally::Tally;
pub(crate) use trials::{MAX_TRIALS, Trials};
