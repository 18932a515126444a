//! The quick test that rules out nearly all of the edits that might mend a fault.

use crate::runner::{Games, Log};
use crate::sim::Result;

/// The original program's loops are given the first of these that is enough. An edit gets more.
const TURNS: [usize; 4] = [300, 3_000, 30_000, 300_000];
const SPARE_TURNS: usize = 8;

/// How far an edit came. A later one is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outcome {
    Fails,
    /// It does better than the original on this many of the runs.
    Helps(usize),
    /// Other rules are still broken.
    MendsRule,
    MendsAll,
}

pub(super) trait Screen {
    /// The calls that the program must be built with, if the rule tests a function.
    fn calls(&self) -> Option<Vec<String>>;

    /// Takes a new build. The first is the original program, until an edit is switched on.
    fn start(&mut self, games: Games) -> Result;

    fn games(&mut self) -> Option<&mut Games>;

    /// Tries the edit that is switched on.
    fn outcome(&mut self) -> Result<Outcome>;
}

/// How many rounds of its loops an edit may take, where `play` runs the original with a limit.
pub(super) fn turns_for(mut play: impl FnMut(usize) -> Result<Log>) -> Result<usize> {
    for turns in TURNS {
        if !play(turns)?.was_stopped() {
            return Ok(SPARE_TURNS * turns);
        }
    }
    // The original never ends, so it says nothing of what is needed.
    Ok(SPARE_TURNS * TURNS[1])
}

/// For the runs after the first, which only a few edits reach.
pub(super) const MOST_TURNS: usize = SPARE_TURNS * TURNS[3];
