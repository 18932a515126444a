//! Plays a list of turns with rigged dice, and records after which rolls the program prompted.

use super::die::Die;
use super::keys::Keys;
use super::rolls::{PlayedGame, Script, Until, play_script};
use super::unused_rolls::{self, IdleRolls};
use crate::grading::referee::rule_result::{RuleResult, unsure};
use crate::labs::pig::Seat;
use crate::runner::Games;

pub(super) const ONE_LOSES_TURN: &str = "one-loses-turn";
pub(super) const HOLD_BANKS: &str = "hold-banks";
pub(super) const HOLDS_AT_20: &str = "holds-at-20";
pub(super) const WINS_AT_100: &str = "wins-at-100";

/// The faces of one turn. It ends with a hold unless the last face is 1. Turns alternate between
/// the players, and the human (`Seat::You`) goes first.
pub(super) type Turn = Vec<u8>;

#[derive(Clone)]
pub(super) struct GameDriver {
    pub keys: Keys,
    /// Indexed by seat, because each player may roll with different code.
    pub dice: [Die; 2],
    pub idle: IdleRolls,
    /// The prompts seen during play. Any other prompt means that the game is over.
    prompts: Vec<String>,
}

pub(super) fn seat_of(turn: usize) -> Seat {
    if turn.is_multiple_of(2) {
        Seat::You
    } else {
        Seat::Rival
    }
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

/// What the feedback calls this player.
pub(super) fn name_of(seat: Seat) -> &'static str {
    match seat {
        Seat::You => "the human",
        Seat::Rival => "your computer",
    }
}

impl GameDriver {
    pub(super) fn learn(keys: Keys, games: &mut Games) -> RuleResult<Self> {
        let yours = Die::of_human(&keys, games)?;
        let rivals = Die::of_computer(&keys, games)?.unwrap_or_else(|| yours.clone());
        let good = keys.good_value;
        let one = yours.value_for(1).unwrap_or(good);
        // Collect the prompts from a short game in which each player both holds and loses a turn.
        let mut values = vec![good; 12];
        values.extend([one, good, one, one, one, good, good, one, good]);
        let script = Script::new(values, vec![2, 19]);
        let prompts = play_script(&keys, games, &script, Until::OutOfDice, None)?.prompts;
        let mut driver = Self {
            keys,
            dice: [yours, rivals],
            idle: IdleRolls::default(),
            prompts,
        };
        driver.learn_idle_rolls(games)?;
        Ok(driver)
    }

    /// Tries each way for a turn to end. The human's are tried first, because the tests of the
    /// computer's turns need their result.
    fn learn_idle_rolls(&mut self, games: &mut Games) -> RuleResult<()> {
        let small = self.small_turn()?;
        let mut games_to_try = vec![
            vec![small.clone()],
            vec![vec![1]],
            vec![small.clone(), vec![1]],
        ];
        // It is not known yet after how many sixes the computer holds.
        games_to_try.extend((2..=6).map(|sixes| vec![small.clone(), vec![6; sixes]]));
        for turns in games_to_try {
            // A die may lack a face.
            let Ok(script) = self.build_script(&turns) else {
                continue;
            };
            let next_die = self.die(seat_of(turns.len()));
            let count = unused_rolls::count_after(&script, &self.keys, next_die, games)?;
            let last = turns.len() - 1;
            self.idle
                .record(seat_of(last), is_lost(&turns[last]), count);
        }
        Ok(())
    }

    pub(super) fn die(&self, seat: Seat) -> &Die {
        &self.dice[seat as usize]
    }

    /// A turn in which the human rolls the lowest scoring face and holds.
    pub(super) fn small_turn(&self) -> RuleResult<Turn> {
        match self.die(Seat::You).scoring_faces().next() {
            Some(face) => Ok(vec![face]),
            None => unsure("The die never shows a face that scores."),
        }
    }

    pub(super) fn play(
        &self,
        games: &mut Games,
        turns: &[Turn],
        until: Until,
    ) -> RuleResult<PlayedGame> {
        let script = self.build_script(turns)?;
        play_script(&self.keys, games, &script, until, Some(&self.prompts))
    }

    fn build_script(&self, turns: &[Turn]) -> RuleResult<Script> {
        let mut script = Script::default();
        for (index, faces) in turns.iter().enumerate() {
            let seat = seat_of(index);
            for &face in faces {
                let Some(value) = self.die(seat).value_for(face) else {
                    return unsure(format!(
                        "This test needs a {face}, but the die never shows that face."
                    ));
                };
                script.values.push(value);
            }
            let rolls = script.values.len();
            if seat == Seat::You && !is_lost(faces) {
                script.holds.push(rolls);
            }
            let idle = self.idle.after(seat, is_lost(faces));
            script.idle.extend(vec![rolls; idle]);
        }
        Ok(script)
    }
}
