//! The state of a game of Pig, and how a roll or a hold changes it.

/// The first player to bank this many points wins.
pub(crate) const GOAL: usize = 100;
pub(crate) const FACES: usize = 6;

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
    /// Each player's banked points, indexed by [`Seat`].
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

    /// A 1 loses the turn's points and ends the turn. Any other face adds to them.
    pub(crate) fn after_roll(mut self, face: u8) -> Self {
        if face == 1 {
            self.turn_total = 0;
            self.player = self.player.other();
        } else {
            self.turn_total += usize::from(face);
        }
        self
    }

    /// Holding banks the turn's points and ends the turn, unless it has won the game.
    pub(crate) fn after_hold(mut self) -> Self {
        self.scores[self.player as usize] += self.turn_total;
        self.turn_total = 0;
        if self.winner().is_none() {
            self.player = self.player.other();
        }
        self
    }
}
