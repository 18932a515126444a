//! Measures a score by the points that it still takes to end the game.

use super::computer::ComputerStrategy;
use super::play::{HOLD_BANKS, Table, Turn, WINS_AT_100, name_of, rolls_in, seat_of};
use super::rolls::{Played, Until};
use crate::grading::referee::rule_result::{RuleResult, after_printing, fault, unsure};
use crate::grading::referee::text::{spaced, whole_numbers};
use crate::labs::pig::{GOAL, Seat};
use crate::runner::{Games, Log};
use crate::trace::TracePosition;

pub(super) const MAX_POINTS: usize = 260;

/// Knows how to make either player bank any number of points.
#[derive(Clone, Copy)]
pub(super) struct Scorer<'a> {
    pub table: &'a Table,
    pub habit: ComputerStrategy,
}

/// A game up to a hold, after which each player is given a 1.
pub(super) struct Finish {
    pub played: Played,
    /// Up to that hold.
    pub rolls: usize,
}

/// A score that is never printed.
pub(super) struct Hidden {
    pub log: Log,
    /// Just after it was banked.
    pub spot: TracePosition,
    pub score: usize,
}

impl Finish {
    /// At once, or by the end of the round.
    pub(super) fn is_over(&self) -> bool {
        self.played.is_over && self.played.rolls <= self.rolls + 1
    }

    pub(super) fn fault<T>(&self, rule: &'static str, explanation: String) -> RuleResult<T> {
        let spot = if self.is_over() && self.played.rolls <= self.rolls {
            after_printing(&self.played.log)
        } else {
            self.played.at_roll(self.rolls + 1)
        };
        fault(rule, &self.played.log, spot, explanation)
    }
}

impl Scorer<'_> {
    /// A turn that banks these points.
    pub(super) fn turn(self, seat: Seat, points: usize) -> RuleResult<Turn> {
        let turn = match seat {
            Seat::You => self.table.die(seat).faces_totalling(points),
            Seat::Rival => self.habit.turn_of(self.table, points),
        };
        turn.map_or_else(
            || {
                unsure(format!(
                    "The die lacks the faces for a turn of {points} points."
                ))
            },
            Ok,
        )
    }

    /// Adds a turn of this player's. If it is not theirs next, the other first banks a little.
    pub(super) fn add(self, turns: &mut Vec<Turn>, seat: Seat, turn: Turn) -> RuleResult<()> {
        match seat_of(turns.len()) {
            next if next == seat => {}
            Seat::You => turns.push(self.table.small_turn()?),
            Seat::Rival => turns.push(self.turn(Seat::Rival, self.habit.threshold)?),
        }
        turns.push(turn);
        Ok(())
    }

    /// In as few turns as the player can.
    fn turns_totalling(self, seat: Seat, points: usize) -> Option<Vec<Turn>> {
        (1..=points / 2)
            .take(if seat == Seat::You { 1 } else { 16 })
            .find_map(|count| {
                let shares = (0..count).map(|turn| (points + turn) / count);
                shares.map(|share| self.turn(seat, share).ok()).collect()
            })
    }

    pub(super) fn play_in_step(
        self,
        games: &mut Games,
        turns: &[Turn],
        checked: usize,
    ) -> RuleResult<Played> {
        let played = self.table.play(games, turns, Until::NoDice)?;
        match self.habit.first_stray_turn(&turns[..checked], &played) {
            None => Ok(played),
            Some(index) => unsure(format!(
                "The referee lost track of the game in turn {}, where {} was to roll {}.",
                index + 1,
                name_of(seat_of(index)),
                spaced(&turns[index])
            )),
        }
    }

    /// After the turns `before`, this player banks so many more points.
    pub(super) fn finish(
        self,
        games: &mut Games,
        before: &[Turn],
        seat: Seat,
        points: usize,
    ) -> RuleResult<Finish> {
        let Some(own) = self.turns_totalling(seat, points) else {
            return unsure(format!(
                "The referee cannot make {} bank just {points} points.",
                name_of(seat)
            ));
        };
        let mut turns = before.to_vec();
        for turn in own {
            self.add(&mut turns, seat, turn)?;
        }
        let (rolls, checked) = (rolls_in(&turns), turns.len());
        turns.extend([vec![1], vec![1]]);
        let played = self.play_in_step(games, &turns, checked)?;
        Ok(Finish { played, rolls })
    }

    /// The fewest points that end the game after the turns `before`. Where the player cannot bank
    /// just the `expected` points, the next total that they can counts as that.
    pub(super) fn points_to_win(
        self,
        games: &mut Games,
        before: &[Turn],
        seat: Seat,
        expected: usize,
    ) -> RuleResult<Option<usize>> {
        let can_bank = |points: &usize| self.turns_totalling(seat, *points).is_some();
        // The computer holds once it has the goal, so it cannot be made to bank far more.
        let most = match seat {
            Seat::You => MAX_POINTS,
            Seat::Rival => (expected..MAX_POINTS).find(can_bank).unwrap_or(expected) + 5,
        };
        let totals: Vec<_> = (2..=most).filter(can_bank).collect();
        let likeliest = totals.partition_point(|&points| points < expected);
        let (mut low, mut high) = (0, totals.len());
        let mut guesses = [likeliest, likeliest.saturating_sub(1), likeliest + 1].into_iter();
        while low < high {
            let guess = guesses
                .find(|guess| (low..high).contains(guess))
                .unwrap_or(low.midpoint(high));
            if self.finish(games, before, seat, totals[guess])?.is_over() {
                high = guess;
            } else {
                low = guess + 1;
            }
        }
        Ok(totals
            .get(low)
            .map(|&points| if low == likeliest { expected } else { points }))
    }

    /// Banks two turns whose sum no turn has. `None` if that sum is printed.
    pub(super) fn hidden_score(self, games: &mut Games, seat: Seat) -> RuleResult<Option<Hidden>> {
        let least = self.habit.threshold;
        let points = if seat == Seat::You {
            [17, 14, 2]
        } else {
            [least + 3, least + 4, least]
        };
        let mut turns = Vec::new();
        for points in points {
            self.add(&mut turns, seat, self.turn(seat, points)?)?;
        }
        // Some programs show a score only as that player's next turn begins.
        let checked = turns.len() - 2;
        turns.push(vec![1]);
        let played = self.play_in_step(games, &turns, checked)?;
        let printed = whole_numbers(&played.log.text());
        let score = points[0] + points[1];
        let is_shown = printed.contains(&score) || printed.contains(&(score + points[2]));
        let spot = played.at_roll(rolls_in(&turns[..checked]) + 1);
        Ok((!is_shown).then_some(Hidden {
            log: played.log,
            spot,
            score,
        }))
    }

    /// The score that wins. A wrong one may come from the banking, and then the sum is not shown.
    pub(super) fn goal(self, games: &mut Games, seat: Seat, expected: usize) -> RuleResult<usize> {
        if seat == Seat::Rival {
            let first = self.turn(seat, self.habit.threshold)?;
            self.habit
                .require_same_after(self.table, games, &first, HOLD_BANKS)?;
        }
        let goal = self.points_to_win(games, &[], seat, expected)?;
        if let Some(goal @ (GOAL | 101)) = goal {
            return Ok(goal);
        }
        let who = name_of(seat);
        match (self.hidden_score(games, seat)?, goal) {
            (None, Some(goal)) => Ok(goal),
            (None, None) => {
                let finish = self.finish(games, &[], seat, expected.max(GOAL))?;
                finish.fault(WINS_AT_100, format!("When {who} has banked 100 points the game should end. It goes on, with more points too."))
            }
            (Some(Hidden { log, spot, score }), _) => {
                let ending = match goal {
                    Some(goal) => format!("holds that should add up to {goal} end the game"),
                    None => format!("holds that should add up to {GOAL} do not end the game"),
                };
                let explanation = format!(
                    "After two holds {who} should have {score} points, but that score is never shown, and {ending}. A hold should add the turn's points to the score, once."
                );
                fault(HOLD_BANKS, &log, spot, explanation)
            }
        }
    }
}
