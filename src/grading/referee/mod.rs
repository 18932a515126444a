//! The code that the five referees share. A referee judges a student's program by playing it.
//!
//! A referee first learns how to play the program by experiment. Then it plays a few short games
//! for each rule. It reports a fault only if a game shows one. When in doubt, it is unsure.

pub(super) mod opening;
pub(super) mod rule;
pub(super) mod rule_result;
pub(super) mod shapes;
pub(super) mod text;
pub(super) mod window;
