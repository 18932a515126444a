//! The rules of Pig: whose move it is, and what they may do.

use std::sync::Arc;

use super::position::FACES;
use super::{Opponent, Position, Seat, Strategy};
use crate::sim::{Result, Rng, refuse};

const TICKS_PER_COMPUTER_MOVE: u32 = 24;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Rolled {
        who: &'static str,
        from: Position,
        face: u8,
    },
    Held {
        who: &'static str,
        from: Position,
    },
    Won {
        who: &'static str,
    },
    DiceLoaded(Arc<[u8]>),
    OpponentChosen(Opponent),
    NewGame,
}

/// A fair die, unless a teacher has chosen its next faces.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Die {
    rng: Rng,
    loaded_faces: Arc<[u8]>,
    /// How many of the loaded faces have already been rolled.
    faces_used: usize,
}

impl Die {
    pub(super) fn fair(rng: Rng) -> Self {
        Self {
            rng,
            loaded_faces: Arc::default(),
            faces_used: 0,
        }
    }

    fn remaining_faces(&self) -> &[u8] {
        &self.loaded_faces[self.faces_used..]
    }

    fn roll(&mut self) -> u8 {
        if let Some(&face) = self.remaining_faces().first() {
            self.faces_used += 1;
            face
        } else {
            1 + self.rng.below(FACES as u64) as u8
        }
    }
}

/// Plays a whole turn in one loop. [`Pig`] makes the same moves one at a time, so that each move
/// can be watched and undone. A test checks that the two versions agree.
#[cfg(test)]
pub(super) fn play_turn(mut position: Position, strategy: Strategy, die: &mut Die) -> Position {
    loop {
        let face = die.roll();
        position = position.after_roll(face);
        if face == 1 {
            return position;
        }
        if strategy.should_hold(position) {
            return position.after_hold();
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pig {
    pub position: Position,
    pub opponent: Opponent,
    /// The rolls of the most recent turn. They stay on screen until the next turn's first roll.
    pub rolls: Vec<u8>,
    /// Who made those rolls.
    pub roller: Seat,
    ticks_waited: u32,
    die: Die,
}

impl Pig {
    pub(super) fn start(die: Die, opponent: Opponent) -> Self {
        Self {
            position: Position::START,
            opponent,
            rolls: Vec::new(),
            roller: Seat::You,
            ticks_waited: 0,
            die,
        }
    }

    pub(super) fn restart(&mut self) {
        *self = Self::start(self.die.clone(), self.opponent);
    }

    pub(super) fn load_dice(&mut self, faces: Arc<[u8]>) {
        self.die.loaded_faces = faces;
        self.die.faces_used = 0;
    }

    /// The faces that a teacher has chosen and that have not been rolled yet.
    pub(crate) fn loaded_dice(&self) -> &[u8] {
        self.die.remaining_faces()
    }

    pub(crate) fn name(&self, seat: Seat) -> &'static str {
        match (seat, self.opponent) {
            (Seat::You, _) => "You",
            (Seat::Rival, Opponent::Computer(_)) => "Computer",
            (Seat::Rival, Opponent::Person) => "Player 2",
        }
    }

    /// Returns the computer's strategy if it is the computer's turn, and `None` otherwise.
    pub(crate) fn computer_to_move(&self) -> Option<Strategy> {
        if self.position.player == Seat::You || self.position.winner().is_some() {
            return None;
        }
        match self.opponent {
            Opponent::Computer(strategy) => Some(strategy),
            Opponent::Person => None,
        }
    }

    pub(crate) fn may_roll(&self) -> Result {
        if self.position.winner().is_some() {
            refuse!("the game is over: start a new one");
        }
        if self.computer_to_move().is_some() {
            refuse!("it is the computer's turn: wait for it to end");
        }
        Ok(())
    }

    pub(crate) fn may_hold(&self) -> Result {
        self.may_roll()?;
        if self.position.turn_total == 0 {
            refuse!("a turn starts with a roll: roll before you hold");
        }
        Ok(())
    }

    pub(super) fn roll(&mut self, events: &mut Vec<Event>) {
        let face = self.die.roll();
        let from = self.position;
        if from.turn_total == 0 {
            self.rolls.clear();
            self.roller = from.player;
        }
        self.rolls.push(face);
        self.position = from.after_roll(face);
        events.push(Event::Rolled {
            who: self.name(from.player),
            from,
            face,
        });
    }

    pub(super) fn hold(&mut self, events: &mut Vec<Event>) {
        let from = self.position;
        self.position = from.after_hold();
        events.push(Event::Held {
            who: self.name(from.player),
            from,
        });
        if let Some(winner) = self.position.winner() {
            events.push(Event::Won {
                who: self.name(winner),
            });
        }
    }

    /// Runs one tick. The computer pauses between its moves, so that the user can follow them.
    pub(super) fn tick_computer(&mut self, events: &mut Vec<Event>) {
        let Some(strategy) = self.computer_to_move() else {
            return;
        };
        self.ticks_waited += 1;
        if self.ticks_waited < TICKS_PER_COMPUTER_MOVE {
            return;
        }
        self.ticks_waited = 0;
        if strategy.should_hold(self.position) {
            self.hold(events);
        } else {
            self.roll(events);
        }
    }
}
