//! Tells rolls from the random numbers that a program draws for something else, such as a seed, a
//! pause or a taunt. Changing a roll changes when the next prompts come.

use itertools::Itertools;

use super::die::Die;
use super::driver::{GameDriver, Turn, count_rolls, name_of, seat_of, with_ones};
use super::rolls::{PlayedGame, first_line_of};
use crate::grading::referee::rule_result::RuleResult;
use crate::grading::referee::text::{whole_numbers, wording};
use crate::labs::pig::Seat;
use crate::runner::Games;

pub(super) const MAX_UNUSED_DRAWS: usize = 5;
/// Enough draws for the effect of a 1 to show in the next turn.
const DRAWS_TO_WATCH: usize = 16;

impl GameDriver {
    /// Each experiment needs the results of the earlier ones. The draws after the computer's hold
    /// are learned together with its threshold.
    pub(super) fn learn_unused_draws(&mut self, games: &mut Games) -> RuleResult<()> {
        self.skip_opening_turn(games)?;
        let turns = [vec![self.low], vec![self.low]];
        let first = self.play(games, &turns[..1])?;
        let asked = first.asked_at.first().copied().unwrap_or_default();
        self.draws_to_decision = asked as isize - self.start.values.len() as isize;
        self.unused[0].after_hold = self.count_unused(games, &turns[..1], Seat::Rival)?;
        let unused = self.count_unused(games, &turns, Seat::Rival)?;
        self.unused[1].within_turn = unused;
        let start = self.script(&turns[..1])?;
        if let Some(die) = Die::learn(&self.keys, games, start, unused)? {
            self.dice[1] = die;
        }
        let mut prompts = Vec::new();
        if self.dice.iter().all(|die| die.value_for(1).is_ok()) {
            self.unused[0].after_one = self.count_unused(games, &[vec![1]], Seat::Rival)?;
            let turns = [vec![self.low], vec![1], vec![self.low; 2]];
            self.unused[1].after_one = self.count_unused(games, &turns[..2], Seat::You)?;
            let played = self.play(games, &with_ones(&turns, 4))?;
            // The first turn of the game may begin differently from the later ones.
            let [one, next] = [2, 3].map(|roll| played.script.draws_before(roll));
            let mut asked_at = played.asked_at.iter().filter(|&&draws| draws > one);
            if let Some(&asked) = asked_at.find(|&&it| it <= next + self.keys.draws_per_roll) {
                self.draws_to_decision = asked as isize - next as isize;
            }
            prompts = played.prompts;
        }
        prompts.extend(self.trial(games, &[vec![self.low]], &[])?.played.prompts);
        self.keys.prompts_in_play = Some(prompts);
        Ok(())
    }

    /// If the computer goes first, gives it a 1, so that the other rules can still be tested.
    fn skip_opening_turn(&mut self, games: &mut Games) -> RuleResult<()> {
        let (keys, before) = (&self.keys, self.start.values.len());
        let one = self.dice[0].value_for(1).unwrap_or(keys.good_value);
        let mut play = |draws| keys.first_decision(games, keys.changed(draws, one));
        let usual = play(0..0)?.draws();
        for index in 0..before {
            if let saved @ 1.. = usual.saturating_sub(play(index..index + 1)?.draws()) {
                self.start.values[index] = one;
                self.start.values.truncate(before.saturating_sub(saved));
                return Ok(());
            }
        }
        if before > MAX_UNUSED_DRAWS {
            keys.require_human_first(games)?;
        }
        Ok(())
    }

    /// Counts the draws between the last roll of these turns and the next roll, which is `next`'s.
    fn count_unused(&self, games: &mut Games, turns: &[Turn], next: Seat) -> RuleResult<usize> {
        let mut script = self.script(turns)?;
        let first = script.draws_before(script.dice.len()) + 1;
        script.values.truncate(first);
        for _ in 0..DRAWS_TO_WATCH {
            script.add_roll(&self.keys, self.keys.good_value, 0);
        }
        let usual = script.clone().play(&self.keys, games)?;
        let values = [1, self.low, self.high].map(|face| self.die(next).value_for(face));
        for index in first..=first + MAX_UNUSED_DRAWS {
            // The human's roll is also known by its prompt, in case a 1 does not end the turn.
            let decision = index.saturating_add_signed(self.draws_to_decision);
            if next == Seat::You && usual.asked_at.contains(&decision) {
                return Ok(index - first);
            } else if decision > first && usual.asked_at.contains(&decision) {
                break;
            }
            for &value in values.iter().flatten() {
                let mut changed = script.clone();
                changed.values[index] = value;
                let changed = changed.play(&self.keys, games)?;
                if changed.draws_by_segment() != usual.draws_by_segment() {
                    return Ok(index - first);
                }
            }
        }
        Ok(self.keys.draws_per_roll - 1)
    }

    /// Checks that no draw after the last of these turns is one more roll. It is a roll if it
    /// changes the numbers printed in later turns, or, if `even_if_ignored`, is printed as a roll.
    pub(super) fn require_no_extra_roll(
        &self,
        games: &mut Games,
        turns: &[Turn],
        rule: &'static str,
        even_if_ignored: bool,
    ) -> RuleResult<()> {
        let (seat, roll) = (seat_of(turns.len() - 1), count_rolls(turns));
        // A die without a 1 cannot end the later turns, but its fault is reported anyway.
        let Ok(script) = self.script(&with_ones(turns, 3)) else {
            return Ok(());
        };
        let [last, next] = [roll, roll + 1].map(|roll| script.draws_before(roll) + 1);
        for draw in last + 1..next {
            let mut play = |face| {
                let mut changed = script.clone();
                changed.values[draw - 1] = self.die(seat).value_for(face)?;
                changed.play(&self.keys, games)
            };
            let (wasted, scored) = (play(1)?, play(self.low)?);
            let numbers = |game: &PlayedGame, draw| whole_numbers(&game.text_during(draw..));
            let differs_from = |draw| numbers(&wasted, draw) != numbers(&scored, draw);
            let first_line = |draw| wording(first_line_of(&scored.text_during(draw..)));
            let is_printed = differs_from(draw) && first_line(draw) == first_line(last);
            if differs_from(next) || (even_if_ignored && is_printed) {
                let explanation = format!(
                    "After the dice {}, the turn is over, but the die is rolled once more for {}.",
                    turns[turns.len() - 1].iter().join(" "),
                    name_of(seat)
                );
                return scored.fault(rule, roll + 1, explanation);
            }
        }
        Ok(())
    }
}
