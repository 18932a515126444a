//! The rules of Memory.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use crate::sim::{Result, Rng, refuse};

pub(crate) const PAIR_LIMITS: RangeInclusive<usize> = 1..=32;
/// A mismatch stays up for two seconds.
pub(super) const REVEAL_TICKS: u32 = 80;

/// The classic table has this many rows, and as many columns.
pub(super) const CLASSIC_SIDE: usize = 4;

#[rustfmt::skip]
const FIXED_TABLE: [u8; 16] = [
    3, 7, 1, 5,
    8, 2, 6, 4,
    5, 1, 4, 7,
    6, 3, 8, 2,
];

/// Returns two cards of each value from 1 to `pairs`, in a random order.
fn shuffled_pairs(pairs: usize, rng: &mut Rng) -> Vec<u8> {
    let mut cards = Vec::new();
    for value in 1..=pairs as u8 {
        cards.push(value);
        cards.push(value);
    }
    fisher_yates(&mut cards, rng);
    cards
}

/// Makes every order equally likely: each place in turn gets one of the cards not yet placed.
fn fisher_yates(cards: &mut [u8], rng: &mut Rng) {
    for i in 0..cards.len() {
        let j = rng.index(i, cards.len());
        cards.swap(i, j);
    }
}

/// How a new game's cards are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deal {
    /// The same classic table every time.
    Fixed,
    Random {
        rows: usize,
        columns: usize,
    },
}

/// A position on the table, counted from 1 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub row: usize,
    pub column: usize,
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}; {})", self.row, self.column)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Flipped(Place),
    /// The second card of a move is up.
    Moved {
        places: [Place; 2],
        cards: [u8; 2],
    },
    TurnedBack,
    Won {
        moves: usize,
    },
    Dealt(Deal),
}

/// How far the current move has progressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Ready,
    OneUp(Place),
    Mismatch { places: [Place; 2], ticks_left: u32 },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Memory {
    pub rows: usize,
    pub columns: usize,
    /// The value of each card, row by row.
    pub cards: Vec<u8>,
    pub is_fixed: bool,
    pub moves: usize,
    matched: Vec<bool>,
    pub(super) phase: Phase,
    rng: Rng,
}

impl Memory {
    pub(super) fn start(deal: Deal, mut rng: Rng) -> Self {
        let (rows, columns) = match deal {
            Deal::Fixed => (CLASSIC_SIDE, CLASSIC_SIDE),
            Deal::Random { rows, columns } => (rows, columns),
        };
        let cards = match deal {
            Deal::Fixed => FIXED_TABLE.to_vec(),
            Deal::Random { .. } => shuffled_pairs(rows * columns / 2, &mut rng),
        };
        Self {
            rows,
            columns,
            cards,
            is_fixed: deal == Deal::Fixed,
            moves: 0,
            matched: vec![false; rows * columns],
            phase: Phase::Ready,
            rng,
        }
    }

    pub(super) fn deal_again(&mut self, deal: Deal, events: &mut Vec<Event>) {
        *self = Self::start(deal, self.rng.clone());
        events.push(Event::Dealt(deal));
    }

    /// Every place, in reading order.
    pub(crate) fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let columns = self.columns;
        (0..self.cards.len()).map(move |index| Place {
            row: index / columns + 1,
            column: index % columns + 1,
        })
    }

    fn index(&self, place: Place) -> usize {
        (place.row - 1) * self.columns + place.column - 1
    }

    pub(crate) fn card(&self, place: Place) -> u8 {
        self.cards[self.index(place)]
    }

    pub(crate) fn is_matched(&self, place: Place) -> bool {
        self.matched[self.index(place)]
    }

    pub(crate) fn is_up(&self, place: Place) -> bool {
        let is_in_this_move = match self.phase {
            Phase::Ready => false,
            Phase::OneUp(first) => first == place,
            Phase::Mismatch { places, .. } => places.contains(&place),
        };
        self.is_matched(place) || is_in_this_move
    }

    /// While a mismatch is showing, the fraction of its time that is left, from 1 down to 0.
    pub(crate) fn reveal_fraction_left(&self) -> Option<f32> {
        match self.phase {
            Phase::Mismatch { ticks_left, .. } => Some(ticks_left as f32 / REVEAL_TICKS as f32),
            _ => None,
        }
    }

    /// The first card of the current move, while the player has yet to pick the second.
    pub(crate) fn first_card(&self) -> Option<Place> {
        if let Phase::OneUp(first) = self.phase {
            Some(first)
        } else {
            None
        }
    }

    pub(crate) fn pairs(&self) -> usize {
        self.cards.len() / 2
    }

    pub(crate) fn pairs_found(&self) -> usize {
        self.matched.iter().filter(|&&matched| matched).count() / 2
    }

    pub(crate) fn is_won(&self) -> bool {
        self.pairs_found() == self.pairs()
    }

    fn may_flip(&self, place: Place) -> Result {
        if !(1..=self.rows).contains(&place.row) || !(1..=self.columns).contains(&place.column) {
            refuse!(
                "{place} is outside the table: rows go from 1 to {}, and columns from 1 to {}",
                self.rows,
                self.columns
            );
        }
        if matches!(self.phase, Phase::Mismatch { .. }) {
            refuse!("a mismatch is showing: wait until it turns back");
        }
        if self.phase == Phase::OneUp(place) {
            refuse!("{place} is the same card twice: pick another");
        }
        if self.is_won() {
            refuse!("the game is over: start a new one");
        }
        if self.is_matched(place) {
            refuse!("{place} is already up: pick a card that is face down");
        }
        Ok(())
    }

    pub(super) fn flip(&mut self, place: Place, events: &mut Vec<Event>) -> Result {
        self.may_flip(place)?;
        if let Some(first) = self.first_card() {
            self.finish_move([first, place], events);
        } else {
            self.phase = Phase::OneUp(place);
            events.push(Event::Flipped(place));
        }
        Ok(())
    }

    /// A match stays face up for the rest of the game, and a mismatch only for [`REVEAL_TICKS`].
    fn finish_move(&mut self, places: [Place; 2], events: &mut Vec<Event>) {
        let cards = places.map(|place| self.card(place));
        self.moves += 1;
        events.push(Event::Moved { places, cards });
        if cards[0] == cards[1] {
            for place in places {
                let index = self.index(place);
                self.matched[index] = true;
            }
            self.phase = Phase::Ready;
        } else {
            self.phase = Phase::Mismatch {
                places,
                ticks_left: REVEAL_TICKS,
            };
        }
        if self.is_won() {
            events.push(Event::Won { moves: self.moves });
        }
    }

    /// Runs one tick. A mismatch turns face down again when its time is up.
    pub(super) fn count_down(&mut self, events: &mut Vec<Event>) {
        if let Phase::Mismatch { ticks_left, .. } = &mut self.phase {
            *ticks_left -= 1;
            if *ticks_left == 0 {
                self.phase = Phase::Ready;
                events.push(Event::TurnedBack);
            }
        }
    }
}
