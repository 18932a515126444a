//! What the five referees share. A referee judges a student's program by playing it.
//!
//! It first learns how to play the program, by trying. Then each rule plays a few short games. Only what
//! a game has shown is a fault, and everything else is unsure.

pub(super) mod opening;
pub(super) mod rule;
pub(super) mod rule_result;
pub(super) mod seeding;
pub(super) mod shapes;
pub(super) mod text;
pub(super) mod window;
