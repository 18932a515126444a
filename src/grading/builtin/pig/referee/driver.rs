//! Plays a list of turns with rigged dice, and checks that the prompts come where they should.

use itertools::Itertools;

use super::die::{Die, find_die_in_roll};
use super::keys::Keys;
use super::rolls::{PlayedGame, Script};
use crate::grading::referee::rule_result::{RuleResult, after_printing, fault, unsure};
use crate::labs::pig::Seat;
use crate::runner::Games;

pub(super) const ONE_LOSES_TURN: &str = "one-loses-turn";
pub(super) const HOLD_BANKS: &str = "hold-banks";
pub(super) const HOLDS_AT_20: &str = "holds-at-20";
pub(super) const WINS_AT_100: &str = "wins-at-100";
pub(super) const SEATS: [Seat; 2] = [Seat::You, Seat::Rival];

/// The faces of one turn. It ends with a hold unless the last face is 1. Turns alternate between
/// the players, and the human (`Seat::You`) goes first.
pub(super) type Turn = Vec<u8>;

#[derive(Clone)]
pub(super) struct GameDriver {
    pub keys: Keys,
    /// Indexed by seat, because each player may roll with different code.
    pub dice: [Die; 2],
    /// The lowest and the highest scoring face on the human's die.
    pub low: u8,
    pub high: u8,
    /// The draws before the human's first roll.
    pub start: Script,
    pub unused: [UnusedDraws; 2],
    /// The number of draws from the human's first roll of a turn to the turn's first decision. It
    /// is positive if the program makes that roll without asking.
    pub draws_to_decision: isize,
    /// The turn total at which the computer really holds.
    pub threshold: RuleResult<usize>,
    /// The score that really wins, by seat.
    pub goals: [RuleResult<usize>; 2],
}

/// How many random numbers are drawn between one player's roll and the next roll of the game.
#[derive(Clone, Copy, Default)]
pub(super) struct UnusedDraws {
    pub within_turn: usize,
    pub after_hold: usize,
    pub after_one: usize,
}

/// A game played up to a hold that may win it. After that hold, each player is given a 1.
pub(super) struct Finish {
    pub played: PlayedGame,
    /// The turns up to that hold.
    pub turns: Vec<Turn>,
}

impl Finish {
    pub(super) fn fault<T>(&self, explanation: String) -> RuleResult<T> {
        let rolls = count_rolls(&self.turns);
        let position = if self.played.is_over && self.played.rolls <= rolls {
            after_printing(&self.played.log)
        } else {
            self.played.at_roll(rolls + 1)
        };
        fault(WINS_AT_100, &self.played.log, position, explanation)
    }
}

pub(super) fn seat_of(turn: usize) -> Seat {
    SEATS[turn % 2]
}

pub(super) fn count_rolls(turns: &[Turn]) -> usize {
    turns.iter().map(Vec::len).sum()
}

pub(super) fn is_lost(faces: &[u8]) -> bool {
    faces.last() == Some(&1)
}

pub(super) fn points_of(faces: &[u8]) -> usize {
    faces.iter().copied().map(usize::from).sum()
}

pub(super) fn score_of(turns: &[Turn], seat: Seat) -> usize {
    let own = turns.iter().skip(seat as usize).step_by(2);
    own.filter(|it| !is_lost(it)).map(|it| points_of(it)).sum()
}

/// What the feedback calls this player.
pub(super) fn name_of(seat: Seat) -> &'static str {
    ["the human", "your computer"][seat as usize]
}

/// The turns, followed by `count` turns in which the first roll is a 1.
pub(super) fn with_ones(turns: &[Turn], count: usize) -> Vec<Turn> {
    [turns, &vec![vec![1]; count]].concat()
}

impl GameDriver {
    pub(super) fn learn(keys: Keys, games: &mut Games) -> RuleResult<Self> {
        let (mut start, before) = (Script::default(), find_die_in_roll(&keys, games)?);
        start.values.resize(before, keys.good_value);
        let usual = keys.draws_per_roll - 1;
        let Some(yours) = Die::learn(&keys, games, start.clone(), usual)? else {
            keys.require_human_first(games)?;
            return unsure("The referee could not find the rolled number in the output.");
        };
        let Some((low, high)) = yours.scoring_faces().minmax().into_option() else {
            return unsure("The die never shows a face that scores.");
        };
        let mut driver = Self {
            threshold: Ok(keys.stated.computer_holds_at),
            goals: [Ok(keys.stated.goal), Ok(keys.stated.goal)],
            keys,
            dice: [yours.clone(), yours],
            low,
            high,
            start,
            unused: Default::default(),
            draws_to_decision: 0,
        };
        driver.unused[0].within_turn = usual;
        driver.learn_unused_draws(games)?;
        driver.measure(games);
        Ok(driver)
    }

    /// Measures the threshold and the goals. Each is taken to be as stated until then.
    pub(super) fn measure(&mut self, games: &mut Games) {
        let stated = &self.keys.stated;
        (self.threshold, self.goals) = (
            Ok(stated.computer_holds_at),
            [Ok(stated.goal), Ok(stated.goal)],
        );
        self.threshold = self.learn_threshold(games);
        for seat in SEATS {
            self.goals[seat as usize] = self.measure_goal(games, seat);
        }
    }

    pub(super) fn die(&self, seat: Seat) -> &Die {
        &self.dice[seat as usize]
    }

    pub(super) fn script(&self, turns: &[Turn]) -> RuleResult<Script> {
        let mut script = self.start.clone();
        for (index, faces) in turns.iter().enumerate() {
            let seat = seat_of(index);
            let unused = self.unused[seat as usize];
            for (&face, roll) in faces.iter().zip(1..) {
                let unused = match face {
                    1 => unused.after_one,
                    _ if roll == faces.len() => unused.after_hold,
                    _ => unused.within_turn,
                };
                script.add_roll(&self.keys, self.die(seat).value_for(face)?, unused);
            }
            if seat == Seat::You && !is_lost(faces) {
                script.holds.push(script.dice.len());
            }
        }
        Ok(script)
    }

    pub(super) fn play(&self, games: &mut Games, turns: &[Turn]) -> RuleResult<PlayedGame> {
        self.script(turns)?.play(&self.keys, games)
    }

    /// The index of the first turn in which the prompts did not come where the rules say they
    /// should. Rolls that the game never reached are ignored.
    pub(super) fn first_wrong_turn(&self, turns: &[Turn], played: &PlayedGame) -> Option<usize> {
        let was_asked = |rolls| played.was_asked_after(rolls);
        let is_reached =
            |&rolls: &usize| rolls < played.rolls || (rolls == played.rolls && !played.is_over);
        (0..turns.len()).find(|&index| {
            let end = count_rolls(&turns[..=index]);
            let mut within = (count_rolls(&turns[..index]) + 1..end).filter(is_reached);
            if seat_of(index) == Seat::Rival {
                let asks_first = self.draws_to_decision <= 0;
                return within.any(was_asked) || (is_reached(&end) && was_asked(end) != asks_first);
            }
            // A program may hold automatically when that wins the game.
            let wins = score_of(&turns[..=index], Seat::You) >= self.keys.stated.goal;
            let must_ask = !is_lost(&turns[index]) && !wins && is_reached(&end);
            !within.all(was_asked) || (must_ask && !was_asked(end))
        })
    }
}
