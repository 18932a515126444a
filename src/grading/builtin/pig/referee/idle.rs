//! Finds the numbers that a program draws between two turns and does not play with: a roll before the
//! loop that rolls, or the choice of a taunt. They would pass for rolls of the next turn.

use super::die::Die;
use super::keys::Keys;
use super::rolls::{Script, Until, roll_through};
use crate::grading::referee::rule_result::RuleResult;
use crate::grading::referee::text::whole_numbers;
use crate::labs::pig::Seat;
use crate::runner::{Games, OutputSegment};

const MAX_IDLE_ROLLS: usize = 2;
/// Enough for the next turn to show what a 1 has changed.
const ROLLS_TO_WATCH: usize = 12;

/// How many follow a turn: by seat, after a hold and after a 1.
#[derive(Clone, Copy, Default)]
pub(super) struct IdleRolls([[usize; 2]; 2]);

impl IdleRolls {
    pub(super) fn after(self, seat: Seat, has_lost: bool) -> usize {
        self.0[seat as usize][usize::from(has_lost)]
    }

    /// A try in the middle of a turn finds none, so the most that any finds is kept.
    pub(super) fn note(&mut self, seat: Seat, has_lost: bool, count: usize) {
        let known = &mut self.0[seat as usize][usize::from(has_lost)];
        *known = count.max(*known);
    }
}

/// How many rolls after the script change no number and no turn, even as a 1 on the next player's die.
pub(super) fn count_after(
    script: &Script,
    keys: &Keys,
    next_die: &Die,
    games: &mut Games,
) -> RuleResult<usize> {
    let (Some(one), Some(other)) = (next_die.word_for(1), next_die.word_for(2)) else {
        return Ok(0);
    };
    for count in 0..MAX_IDLE_ROLLS {
        let mut game_with = |word| -> RuleResult<_> {
            let mut script = script.clone();
            let at = script.words.len() + count;
            script.words.extend([other; ROLLS_TO_WATCH]);
            script.words[at] = word;
            // A score may be shown only as its player's next turn begins.
            script.words.extend([one, other, other]);
            let log = roll_through(keys, games, &script, Until::NoDice, None)?.log;
            let draws: Vec<_> = log.segments.iter().map(OutputSegment::draws).collect();
            Ok((whole_numbers(&log.text()), draws))
        };
        if game_with(one)? != game_with(other)? {
            return Ok(count);
        }
    }
    Ok(MAX_IDLE_ROLLS)
}
