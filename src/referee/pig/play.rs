//! Plays a list of turns with rigged dice, and notes after which rolls the program asked.

use super::die::Die;
use super::keys::Keys;
use super::rolls::{Played, Until, roll_through};
use crate::labs::pig::Seat;
use crate::programs::Games;
use crate::referee::ruling::{Ruling, unsure};
use crate::referee::text::spaced;

pub(super) const ONE_LOSES_TURN: &str = "one-loses-turn";
pub(super) const HOLD_BANKS: &str = "hold-banks";
pub(super) const HOLDS_AT_20: &str = "holds-at-20";
pub(super) const WINS_AT_100: &str = "wins-at-100";

/// The faces of one turn. It ends with a hold, unless its last is 1. Turns alternate, yours first.
pub(super) type Turn = Vec<u8>;

pub(super) struct Table {
    pub keys: Keys,
    /// By seat: each player may have code of their own.
    pub dice: [Die; 2],
    /// Those of a game that goes on. Any other means that it is over.
    prompts: Vec<String>,
}

pub(super) fn seat_of(turn: usize) -> Seat {
    if turn.is_multiple_of(2) {
        Seat::You
    } else {
        Seat::Rival
    }
}

pub(super) fn rolls_in(turns: &[Turn]) -> usize {
    turns.iter().map(Vec::len).sum()
}

pub(super) fn points_of(faces: &[u8]) -> usize {
    faces.iter().copied().map(usize::from).sum()
}

/// As the subject of a sentence about the student's program.
pub(super) fn name_of(seat: Seat) -> &'static str {
    match seat {
        Seat::You => "the human",
        Seat::Rival => "your computer",
    }
}

impl Table {
    pub(super) fn learn(keys: Keys, games: &mut Games) -> Ruling<Self> {
        let yours = Die::of_human(&keys, games)?;
        let rivals = Die::of_computer(&keys, games)?.unwrap_or_else(|| yours.clone());
        let (good, one) = (keys.good_word, yours.word_for(1).unwrap_or(keys.good_word));
        // Each player holds, and loses a turn, and nobody comes near winning.
        let mut words = vec![good; 12];
        words.extend([one, good, one, one, one, good, good, one, good]);
        let prompts = roll_through(&keys, games, &words, &[2, 19], Until::NoDice, None)?.prompts;
        Ok(Self {
            keys,
            dice: [yours, rivals],
            prompts,
        })
    }

    pub(super) fn die(&self, seat: Seat) -> &Die {
        &self.dice[seat as usize]
    }

    /// The shortest turn that holds.
    pub(super) fn small_turn(&self) -> Ruling<Turn> {
        match self.die(Seat::You).scoring_faces().next() {
            Some(face) => Ok(vec![face]),
            None => unsure("The die never shows a face that scores."),
        }
    }

    pub(super) fn play(&self, games: &mut Games, turns: &[Turn], until: Until) -> Ruling<Played> {
        let mut words = Vec::new();
        let mut holds = Vec::new();
        for (index, faces) in turns.iter().enumerate() {
            for &face in faces {
                let Some(word) = self.die(seat_of(index)).word_for(face) else {
                    return unsure(format!(
                        "The test needs the dice {}, and the die never shows a {face}.",
                        spaced(faces)
                    ));
                };
                words.push(word);
            }
            if seat_of(index) == Seat::You && faces.last() != Some(&1) {
                holds.push(words.len());
            }
        }
        roll_through(
            &self.keys,
            games,
            &words,
            &holds,
            until,
            Some(&self.prompts),
        )
    }
}
