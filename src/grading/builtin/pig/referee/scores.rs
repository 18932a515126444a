//! Measures a player's score by finding how many more points it takes to end the game.

use itertools::Itertools;

use super::computer::ComputerStrategy;
use super::driver::{GameDriver, HOLD_BANKS, Turn, WINS_AT_100, count_rolls, name_of, seat_of};
use super::rolls::{PlayedGame, Until};
use crate::grading::referee::rule_result::{RuleResult, after_printing, fault, unsure};
use crate::grading::referee::text::whole_numbers;
use crate::labs::pig::{GOAL, Seat};
use crate::runner::{Games, Log};
use crate::trace::TracePosition;

pub(super) const MAX_POINTS: usize = 260;
const MAX_COMPUTER_TURNS: usize = 16;
const HUMAN_TURN_POINTS: [usize; 3] = [17, 14, 2];

/// Knows how to make either player bank any number of points.
#[derive(Clone, Copy)]
pub(super) struct Scorer<'a> {
    pub driver: &'a GameDriver,
    pub strategy: ComputerStrategy,
}

/// A game played up to a hold that may win it. After that hold, each player is given a 1.
pub(super) struct Finish {
    pub played: PlayedGame,
    /// The number of rolls up to that hold.
    pub rolls: usize,
}

pub(super) struct HiddenScore {
    pub log: Log,
    /// Just after the score was banked.
    pub position: TracePosition,
    pub score: usize,
}

impl Finish {
    /// Whether the game ended at the hold, or after the other player's next turn.
    pub(super) fn is_over(&self) -> bool {
        self.played.is_over && self.played.rolls <= self.rolls + 1
    }

    pub(super) fn fault<T>(&self, rule: &'static str, explanation: String) -> RuleResult<T> {
        let position = if self.is_over() && self.played.rolls <= self.rolls {
            after_printing(&self.played.log)
        } else {
            self.played.at_roll(self.rolls + 1)
        };
        fault(rule, &self.played.log, position, explanation)
    }
}

impl Scorer<'_> {
    /// A turn that banks these points.
    pub(super) fn turn(self, seat: Seat, points: usize) -> RuleResult<Turn> {
        let turn = match seat {
            Seat::You => self.driver.die(seat).faces_totalling(points),
            Seat::Rival => self.strategy.plan_turn(self.driver, points),
        };
        match turn {
            Some(turn) => Ok(turn),
            None => unsure(format!(
                "The die never shows the faces needed for a turn of {points} points."
            )),
        }
    }

    /// Adds a turn for `seat`. If it is the other player's turn, they first bank a few points.
    pub(super) fn add(self, turns: &mut Vec<Turn>, seat: Seat, turn: Turn) -> RuleResult<()> {
        match seat_of(turns.len()) {
            next if next == seat => {}
            Seat::You => turns.push(self.driver.small_turn()?),
            Seat::Rival => turns.push(self.turn(Seat::Rival, self.strategy.threshold)?),
        }
        turns.push(turn);
        Ok(())
    }

    /// The fewest turns in which this player can bank exactly `points`.
    fn turns_totalling(self, seat: Seat, points: usize) -> Option<Vec<Turn>> {
        let max_turns = match seat {
            Seat::You => 1,
            Seat::Rival => MAX_COMPUTER_TURNS,
        };
        (1..=points / 2).take(max_turns).find_map(|count| {
            let shares = (0..count).map(|turn| (points + turn) / count);
            shares.map(|share| self.turn(seat, share).ok()).collect()
        })
    }

    /// Plays the turns, and gives up as unsure if one of the first `checked` turns goes wrong.
    pub(super) fn play_checked(
        self,
        games: &mut Games,
        turns: &[Turn],
        checked: usize,
    ) -> RuleResult<PlayedGame> {
        let played = self.driver.play(games, turns, Until::OutOfDice)?;
        match self.strategy.first_wrong_turn(&turns[..checked], &played) {
            None => Ok(played),
            Some(index) => unsure(format!(
                "The referee lost track of the game in turn {}, where it expected {} to roll {}.",
                index + 1,
                name_of(seat_of(index)),
                turns[index].iter().join(" ")
            )),
        }
    }

    /// Plays the turns `before`, and then makes this player bank `points` more.
    pub(super) fn finish(
        self,
        games: &mut Games,
        before: &[Turn],
        seat: Seat,
        points: usize,
    ) -> RuleResult<Finish> {
        let Some(own) = self.turns_totalling(seat, points) else {
            return unsure(format!(
                "The referee cannot make {} bank exactly {points} points.",
                name_of(seat)
            ));
        };
        let mut turns = before.to_vec();
        for turn in own {
            self.add(&mut turns, seat, turn)?;
        }
        let (rolls, checked) = (count_rolls(&turns), turns.len());
        turns.extend([vec![1], vec![1]]);
        let played = self.play_checked(games, &turns, checked)?;
        Ok(Finish { played, rolls })
    }

    /// Finds, by binary search, the fewest points that end the game after the turns `before`. If
    /// the player cannot bank exactly `expected`, the next possible total counts as `expected`.
    pub(super) fn points_to_win(
        self,
        games: &mut Games,
        before: &[Turn],
        seat: Seat,
        expected: usize,
    ) -> RuleResult<Option<usize>> {
        let can_bank = |points: &usize| self.turns_totalling(seat, *points).is_some();
        // The computer holds when it reaches the goal, so it cannot be made to bank much more.
        let max_points = match seat {
            Seat::You => MAX_POINTS,
            Seat::Rival => (expected..MAX_POINTS).find(can_bank).unwrap_or(expected) + 5,
        };
        let totals: Vec<_> = (2..=max_points).filter(can_bank).collect();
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

    /// Banks two turns, and returns their sum if the program never prints it.
    pub(super) fn hidden_score(
        self,
        games: &mut Games,
        seat: Seat,
    ) -> RuleResult<Option<HiddenScore>> {
        let threshold = self.strategy.threshold;
        let points = if seat == Seat::You {
            HUMAN_TURN_POINTS
        } else {
            [threshold + 3, threshold + 4, threshold]
        };
        let mut turns = Vec::new();
        for points in points {
            self.add(&mut turns, seat, self.turn(seat, points)?)?;
        }
        // Some programs show a score only as that player's next turn begins.
        let checked = turns.len() - 2;
        turns.push(vec![1]);
        let played = self.play_checked(games, &turns, checked)?;
        let printed = whole_numbers(&played.log.text());
        let score = points[0] + points[1];
        let is_shown = printed.contains(&score) || printed.contains(&(score + points[2]));
        let position = played.at_roll(count_rolls(&turns[..checked]) + 1);
        Ok((!is_shown).then_some(HiddenScore {
            log: played.log,
            position,
            score,
        }))
    }

    /// Measures the winning score. A wrong result may really be a bug in banking. That bug is
    /// recognised because the sum of two holds is never printed.
    pub(super) fn goal(self, games: &mut Games, seat: Seat, expected: usize) -> RuleResult<usize> {
        if seat == Seat::Rival {
            let first = self.turn(seat, self.strategy.threshold)?;
            self.strategy
                .require_fresh_turn(self.driver, games, &first, HOLD_BANKS)?;
        }
        let goal = self.points_to_win(games, &[], seat, expected)?;
        if let Some(goal) = goal.filter(|&goal| goal == GOAL || goal == GOAL + 1) {
            return Ok(goal);
        }
        let who = name_of(seat);
        match (self.hidden_score(games, seat)?, goal) {
            (None, Some(goal)) => Ok(goal),
            (None, None) => {
                let finish = self.finish(games, &[], seat, expected.max(GOAL))?;
                finish.fault(WINS_AT_100, format!("The game should end when {who} has banked 100 points, but it continues, even with a higher score."))
            }
            (
                Some(HiddenScore {
                    log,
                    position,
                    score,
                }),
                _,
            ) => {
                let ending = match goal {
                    Some(goal) => format!("the game ends when the holds add up to {goal}"),
                    None => format!("the game does not end when the holds add up to {GOAL}"),
                };
                let explanation = format!(
                    "After two holds {who} should have {score} points, but that score is never shown. Also, {ending}. A hold should add the turn's points to the score exactly once."
                );
                fault(HOLD_BANKS, &log, position, explanation)
            }
        }
    }
}
