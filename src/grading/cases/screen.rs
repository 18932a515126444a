//! The quick test that rules out nearly all of the edits that might mend a fault.

use super::player::Player;
use crate::runner::Log;
use crate::sim::Result;

/// The original program's loops are given the first of these that is enough. An edit gets more.
const TURNS: [usize; 4] = [300, 3_000, 30_000, 300_000];
const SPARE_TURNS: usize = 8;

/// How far an edit came. A later one is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::grading) enum Outcome {
    Fails,
    /// The rule is still broken, but the referee measures something else than before.
    Shifts,
    /// It mends the rule, and leaves only this many rules earned, since it breaks another.
    Trades(usize),
    /// It does better than the original on this many of the cases.
    Helps(usize),
    /// Other rules are still broken.
    MendsRule,
    MendsAll,
}

pub(in crate::grading) trait Screen {
    /// Runs the original program. This comes first.
    fn study(&mut self, player: &mut Player) -> Result;

    /// A first look at the edit that is switched on, for a screen whose `outcome` is costly. 0 rules
    /// the edit out, and less than 1 makes it wait for others.
    fn promise(&mut self, _: &mut Player) -> Result<f32> {
        Ok(1.0)
    }

    /// Tries the edit that is switched on.
    fn outcome(&mut self, player: &mut Player) -> Result<Outcome>;
}

/// How many rounds of its loops an edit may take, where `play` runs the original with a limit.
pub(in crate::grading) fn turns_for(mut play: impl FnMut(usize) -> Result<Log>) -> Result<usize> {
    for turns in TURNS {
        if !play(turns)?.was_stopped() {
            return Ok(SPARE_TURNS * turns);
        }
    }
    // The original never ends, so it says nothing of what is needed.
    Ok(SPARE_TURNS * TURNS[1])
}

/// The most that the original program is given.
pub(super) const ORIGINAL_TURNS: usize = TURNS[3];
/// For the runs after the first, which only a few edits reach.
pub(in crate::grading) const MOST_TURNS: usize = SPARE_TURNS * ORIGINAL_TURNS;
