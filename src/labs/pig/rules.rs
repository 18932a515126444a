//! The rules of Pig.

use std::sync::Arc;

use super::{Opponent, Strategy};
use crate::sim::{Result, Rng, refuse};

/// The first to bank this many points wins.
pub(crate) const GOAL: usize = 100;
const TICKS_PER_COMPUTER_MOVE: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    You,
    Rival,
}

impl Seat {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::You => Self::Rival,
            Self::Rival => Self::You,
        }
    }
}

/// Everything that a decision can depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    /// Banked points, by seat.
    pub scores: [usize; 2],
    pub player: Seat,
    pub turn_total: usize,
}

impl Position {
    pub(crate) const START: Self = Self {
        scores: [0, 0],
        player: Seat::You,
        turn_total: 0,
    };

    pub(crate) fn score(&self, seat: Seat) -> usize {
        self.scores[seat as usize]
    }

    pub(crate) fn winner(&self) -> Option<Seat> {
        [Seat::You, Seat::Rival]
            .into_iter()
            .find(|&seat| self.score(seat) >= GOAL)
    }

    pub(crate) fn after_roll(self, face: u8) -> Self {
        if face == 1 {
            Self {
                player: self.player.other(),
                turn_total: 0,
                ..self
            }
        } else {
            Self {
                turn_total: self.turn_total + usize::from(face),
                ..self
            }
        }
    }

    pub(crate) fn after_hold(mut self) -> Self {
        self.scores[self.player as usize] += self.turn_total;
        self.turn_total = 0;
        if self.winner().is_none() {
            self.player = self.player.other();
        }
        self
    }
}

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

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pig {
    pub position: Position,
    pub opponent: Opponent,
    /// The rolls of the latest turn that has any. They stay on show until the next turn's first roll.
    pub rolls: Vec<u8>,
    pub roller: Seat,
    /// Faces that a teacher chose, and how many of them have come up.
    loaded: (Arc<[u8]>, usize),
    ticks_waited: u32,
    dice: Rng,
}

impl Pig {
    pub(super) fn with_dice(dice: Rng, opponent: Opponent) -> Self {
        let position = Position::START;
        Self {
            position,
            opponent,
            rolls: Vec::new(),
            roller: Seat::You,
            loaded: Default::default(),
            ticks_waited: 0,
            dice,
        }
    }

    pub(super) fn restart(&mut self) {
        *self = Self {
            loaded: self.loaded.clone(),
            ..Self::with_dice(self.dice.clone(), self.opponent)
        };
    }

    pub(super) fn load_dice(&mut self, faces: Arc<[u8]>) {
        self.loaded = (faces, 0);
    }

    pub(crate) fn loaded_dice(&self) -> &[u8] {
        &self.loaded.0[self.loaded.1..]
    }

    pub(crate) fn name(&self, seat: Seat) -> &'static str {
        match (seat, self.opponent) {
            (Seat::You, _) => "You",
            (Seat::Rival, Opponent::Computer(_)) => "Computer",
            (Seat::Rival, Opponent::Person) => "Player 2",
        }
    }

    /// The computer's strategy, while it is the computer's turn.
    pub(crate) fn computer_to_move(&self) -> Option<Strategy> {
        match self.opponent {
            Opponent::Computer(strategy)
                if self.position.player == Seat::Rival && self.position.winner().is_none() =>
            {
                Some(strategy)
            }
            _ => None,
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
        let face = match self.loaded_dice().first() {
            Some(&face) => {
                self.loaded.1 += 1;
                face
            }
            None => 1 + self.dice.below(6) as u8,
        };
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
        events.extend(self.position.winner().map(|seat| Event::Won {
            who: self.name(seat),
        }));
    }

    pub(super) fn let_computer_think(&mut self, events: &mut Vec<Event>) {
        let Some(strategy) = self.computer_to_move() else {
            return;
        };
        self.ticks_waited = (self.ticks_waited + 1) % TICKS_PER_COMPUTER_MOVE;
        if self.ticks_waited == 0 {
            let Position {
                scores: [theirs, mine],
                turn_total,
                ..
            } = self.position;
            if strategy.holds(mine, theirs, turn_total) {
                self.hold(events);
            } else {
                self.roll(events);
            }
        }
    }
}
