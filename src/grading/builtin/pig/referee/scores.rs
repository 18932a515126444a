//! Measures a player's score by finding how many more points it takes to end the game.

use itertools::Itertools;

use super::driver::{
    Finish, GameDriver, HOLD_BANKS, HOLDS_AT_20, Turn, count_rolls, name_of, score_of, seat_of,
    with_ones,
};
use super::keys::rigged_config;
use super::rolls::PlayedGame;
use super::unused_draws::MAX_UNUSED_DRAWS;
use super::winner::mentions_a_result;
use crate::grading::referee::opening::begin_with;
use crate::grading::referee::rule_result::{RuleResult, unsure};
use crate::grading::referee::text::{typed_lines, whole_numbers};
use crate::labs::pig::Seat;
use crate::runner::Games;

/// A new question ends the game only if it comes with a result, or the program exits on "no".
fn require_really_over(games: &mut Games, played: &PlayedGame) -> RuleResult<()> {
    let lines = [typed_lines(&played.log), vec!["n".into(), "no".into()]].concat();
    let game = begin_with(games, rigged_config(played.script.values.clone()), &lines)?;
    if game.wants_line() && !mentions_a_result(&played.log.last_text()) {
        return unsure("The referee cannot tell whether a new question means the game is over.");
    }
    Ok(())
}

impl GameDriver {
    /// A turn that banks these points. The computer must reach its threshold on the last roll.
    pub(super) fn turn(&self, seat: Seat, points: usize) -> RuleResult<Turn> {
        let die = self.die(seat);
        if seat == Seat::You {
            return die.faces_totalling(points);
        }
        let (threshold, mut faces) = (self.threshold.clone()?, die.scoring_faces().rev());
        let turn = faces.find_map(|last| {
            let before = points.checked_sub(last.into())?;
            let start = (before < threshold && points >= threshold).then_some(before)?;
            Some([die.faces_totalling(start).ok()?, vec![last]].concat())
        });
        let missing = || unsure(format!("The computer cannot be made to bank {points}."));
        turn.map_or_else(missing, Ok)
    }

    /// Adds a turn for `seat`. If it is the other player's turn, they first bank as little as they
    /// can. A computer that would win by that, or whose threshold is unknown, is given a 1.
    pub(super) fn then(&self, turns: &[Turn], seat: Seat, turn: Turn) -> Vec<Turn> {
        let (goal, score) = (self.keys.stated.goal, score_of(turns, Seat::Rival));
        let between = match (seat, &self.threshold) {
            _ if seat == seat_of(turns.len()) => return [turns, &[turn]].concat(),
            (Seat::Rival, _) => Some(vec![self.low]),
            (_, &Ok(points)) if score + points < goal => self.turn(Seat::Rival, points).ok(),
            _ => None,
        };
        [turns, &[between.unwrap_or(vec![1]), turn]].concat()
    }

    /// The fewest turns in which this player can bank exactly `points`.
    fn turns_totalling(&self, seat: Seat, points: usize) -> Option<Vec<Turn>> {
        (1..=points / 2).find_map(|count| {
            let shares = (0..count).map(|turn| (points + turn) / count);
            shares.map(|share| self.turn(seat, share).ok()).collect()
        })
    }

    /// The lowest total from `points` upwards that this player can bank exactly.
    fn next_total(&self, seat: Seat, points: usize) -> usize {
        let mut totals = points..=points + self.keys.stated.goal;
        (totals.find(|&it| self.turns_totalling(seat, it).is_some())).unwrap_or(points)
    }

    fn require_on_track(&self, turns: &[Turn], played: &PlayedGame) -> RuleResult<()> {
        let Some(index) = self.first_wrong_turn(turns, played) else {
            return Ok(());
        };
        let (who, dice) = (name_of(seat_of(index)), turns[index].iter().join(" "));
        unsure(format!(
            "The referee lost track of the game where it expected {who} to roll {dice}."
        ))
    }

    /// Plays the turns `before`, and then makes this player bank `points` more, or just over.
    pub(super) fn finish(
        &self,
        games: &mut Games,
        before: &[Turn],
        seat: Seat,
        points: usize,
    ) -> RuleResult<Finish> {
        let own = match self.turns_totalling(seat, self.next_total(seat, points)) {
            Some(own) => own,
            None => vec![self.turn(seat, points)?],
        };
        let add = |turns: Vec<Turn>, turn| self.then(&turns, seat, turn);
        let turns = own.into_iter().fold(before.to_vec(), add);
        let mut played = self.play(games, &with_ones(&turns, 2))?;
        let rolls = count_rolls(&turns);
        // Draws after the win may only choose a message. More play would change with the dice.
        let other_dice = [&turns[..], &[vec![self.low, 1]]].concat();
        let longer = with_ones(&other_dice, MAX_UNUSED_DRAWS);
        if played.is_over
            && (rolls + 1..=rolls + MAX_UNUSED_DRAWS).contains(&played.rolls)
            && self.play(games, &longer)?.rolls == played.rolls
        {
            played.rolls = rolls;
        }
        // The game must end at the hold, or after the other player's next turn.
        played.is_over &= played.rolls <= rolls + 1;
        self.require_on_track(&turns, &played)?;
        Ok(Finish { played, turns })
    }

    /// Finds, by binary search, the fewest points that end the game after the turns `before`. If
    /// the player cannot bank exactly `expected`, the next possible total counts as `expected`.
    pub(super) fn points_to_win(
        &self,
        games: &mut Games,
        before: &[Turn],
        seat: Seat,
        expected: usize,
    ) -> RuleResult<Option<usize>> {
        // The computer holds when it reaches the goal, so it cannot be made to bank much more.
        let max_points = match seat {
            Seat::You => 5 * self.keys.stated.goal / 2,
            Seat::Rival => self.next_total(seat, self.next_total(seat, expected) + 5),
        };
        let can_bank = |&points: &usize| self.turns_totalling(seat, points).is_some();
        let totals: Vec<_> = (2..=max_points).filter(can_bank).collect();
        let likeliest = totals.partition_point(|&points| points < expected);
        let (mut low, mut high) = (0, totals.len());
        let mut guesses = [likeliest, likeliest.saturating_sub(1), likeliest + 1].into_iter();
        while low < high {
            let guess = guesses.find(|guess| (low..high).contains(guess));
            let guess = guess.unwrap_or(low.midpoint(high));
            let played = self.finish(games, before, seat, totals[guess])?.played;
            if played.is_over && guess < likeliest {
                require_really_over(games, &played)?;
            }
            if played.is_over {
                high = guess;
            } else {
                low = guess + 1;
            }
        }
        let total = totals.get(low);
        Ok(total.map(|&points| if low == likeliest { expected } else { points }))
    }

    /// Banks two turns, and checks that their sum is printed. `explain` is given that sum.
    pub(super) fn require_score_shown(
        &self,
        games: &mut Games,
        seat: Seat,
        rule: &'static str,
        explain: impl Fn(usize) -> String,
    ) -> RuleResult<()> {
        let goal = self.keys.stated.goal;
        let [first, second, third] = match seat {
            Seat::You => [17.min(goal / 2 - 1), 14.min(goal / 2 - 4), 2],
            Seat::Rival => self.threshold.clone().map(|it| [it + 3, it + 4, it])?,
        };
        let mut turns = self.then(&[], seat, self.turn(seat, first)?);
        if first + second < goal {
            turns = self.then(&turns, seat, self.turn(seat, second)?);
        }
        let (score, roll) = (score_of(&turns, seat), count_rolls(&turns));
        // Some programs show a score only as that player's next turn begins or ends.
        turns = self.then(&turns, seat, self.turn(seat, third)?);
        let played = self.play(games, &with_ones(&turns, 1))?;
        let printed = whole_numbers(&played.log.text());
        if printed.contains(&score) || printed.contains(&(score + third)) {
            return Ok(());
        }
        self.require_on_track(&turns[..turns.len() - 2], &played)?;
        played.fault(rule, roll + 1, explain(score))
    }

    /// Measures the winning score. A wrong result may really be a bug in banking. That bug is
    /// recognised because the sum of two holds is never printed.
    pub(super) fn measure_goal(&self, games: &mut Games, seat: Seat) -> RuleResult<usize> {
        let (stated, who) = (self.keys.stated.goal, name_of(seat));
        let (mut turns, mut rule, mut expected) = (vec![vec![self.low]], HOLD_BANKS, stated);
        if seat == Seat::Rival {
            turns.push(self.turn(seat, self.threshold.clone()?)?);
            self.require_fresh_turn(games, &[&turns[..], &turns[..1]].concat(), HOLD_BANKS)?;
            (rule, expected) = (HOLDS_AT_20, self.goals[0].clone().unwrap_or(stated));
        }
        self.require_no_extra_roll(games, &turns, rule, false)?;
        let goal = self.points_to_win(games, &[], seat, expected)?;
        let ending = match goal {
            Some(goal) if [expected, stated, stated + 1].contains(&goal) => return Ok(goal),
            Some(goal) => format!("the game ends when the holds add up to {goal}"),
            None => format!("the game does not end when the holds add up to {stated}"),
        };
        self.require_score_shown(games, seat, HOLD_BANKS, |score| {
            format!("After holding, {who} should have {score} points, but that score is never shown. Also, {ending}. A hold should add the turn's points to the score exactly once.")
        })?;
        match goal {
            Some(goal) => Ok(goal),
            None => self.finish(games, &[], seat, expected.max(stated))?.fault(format!(
                "The game should end when {who} has banked {stated} points, but it continues, even with a higher score."
            )),
        }
    }
}
