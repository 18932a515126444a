//! Finds idle rolls: random numbers that a program draws between two turns but does not play with,
//! for example to choose a taunt. They would otherwise be mistaken for rolls of the next turn.

use super::die::Die;
use super::keys::Keys;
use super::rolls::{Script, Until, play_script};
use crate::grading::referee::rule_result::RuleResult;
use crate::grading::referee::text::whole_numbers;
use crate::labs::pig::Seat;
use crate::runner::{Games, OutputSegment};

const MAX_IDLE_ROLLS: usize = 2;
/// Enough rolls for the effect of a 1 to show in the next turn.
const ROLLS_TO_WATCH: usize = 12;

/// The number of idle rolls after a turn, indexed by seat and then by whether the turn was lost.
#[derive(Clone, Copy, Default)]
pub(super) struct IdleRolls([[usize; 2]; 2]);

impl IdleRolls {
    pub(super) fn after(self, seat: Seat, has_lost: bool) -> usize {
        self.0[seat as usize][usize::from(has_lost)]
    }

    /// Keeps the highest count, because a test that stops in the middle of a turn always counts 0.
    pub(super) fn record(&mut self, seat: Seat, has_lost: bool, count: usize) {
        let highest = &mut self.0[seat as usize][usize::from(has_lost)];
        *highest = count.max(*highest);
    }
}

/// Counts the idle rolls that follow the script. A roll is idle if rigging it to be a 1 changes
/// neither the printed numbers nor the number of draws between prompts.
pub(super) fn count_after(
    script: &Script,
    keys: &Keys,
    next_die: &Die,
    games: &mut Games,
) -> RuleResult<usize> {
    let (Some(one), Some(other)) = (next_die.value_for(1), next_die.value_for(2)) else {
        return Ok(0);
    };
    for count in 0..MAX_IDLE_ROLLS {
        let mut game_with = |value| -> RuleResult<_> {
            let mut script = script.clone();
            let at = script.values.len() + count;
            script.values.extend([other; ROLLS_TO_WATCH]);
            script.values[at] = value;
            // Some programs show a score only when that player's next turn begins.
            script.values.extend([one, other, other]);
            let log = play_script(keys, games, &script, Until::OutOfDice, None)?.log;
            let draws: Vec<_> = log.segments.iter().map(OutputSegment::draws).collect();
            Ok((whole_numbers(&log.text()), draws))
        };
        if game_with(one)? != game_with(other)? {
            return Ok(count);
        }
    }
    Ok(MAX_IDLE_ROLLS)
}
