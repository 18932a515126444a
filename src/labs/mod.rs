//! The five exercises: their rules, the analyses that explain them, and the checks of other programs.
//!
//! Nothing here draws, reads a file or looks at the wall clock.

pub(crate) mod cannon;
pub(crate) mod exp;
pub(crate) mod memory;
pub(crate) mod pig;
pub(crate) mod shuffle;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod verdict;
