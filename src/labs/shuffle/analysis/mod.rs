//! Is a shuffle fair? Its exact chances where they can be had, and trials everywhere.

mod batched;
pub(crate) mod exact;
mod rounds;
pub(crate) mod tally;
mod trials;

pub(crate) use tally::Tally;
pub(crate) use trials::{MAX_TRIALS, Trials};
