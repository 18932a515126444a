//! Finds out which card lies where, by starting the same deal again for each move.

use super::board::CARDS;
use super::observed::ObservedOutput;
use super::table::Table;
use crate::grading::referee::rule_result::{RuleResult, fault, require_no_crash, unsure};
use crate::runner::{Games, Log};

pub(super) const COORDINATES: &str = "coordinates";

#[derive(Clone, PartialEq)]
pub(super) struct Deck {
    pub seed: u64,
    /// `None` for a card that could not be turned up.
    pub values: Vec<Option<String>>,
}

impl Deck {
    pub(super) fn map(table: &Table, games: &mut Games, seed: u64) -> RuleResult<Self> {
        let mut deck = Self {
            seed,
            values: vec![None; CARDS],
        };
        for first in (0..CARDS).step_by(2) {
            deck.look_at(table, games, [first, first + 1])?;
        }
        // Where only a match is shown, each card is tried with every other.
        for first in 0..CARDS {
            let mut others: Vec<_> = (0..CARDS).filter(|&second| second != first).collect();
            others.sort_by_key(|&second| deck.values[second].is_some());
            for second in others {
                if deck.values[first].is_none() {
                    deck.look_at(table, games, [first, second])?;
                }
            }
        }
        Ok(deck)
    }

    /// Makes one move in a fresh game, and notes its cards.
    pub(super) fn look_at(
        &mut self,
        table: &Table,
        games: &mut Games,
        cards: [usize; 2],
    ) -> RuleResult<(Log, ObservedOutput)> {
        let mut game = table.begin(games, self.seed)?;
        let sight = table.type_move(&mut game, cards)?;
        require_no_crash(&game)?;
        for board in table.backs.boards_of_play(&sight) {
            for card in table.backs.cards_up(board) {
                let value = Some(board.cells[card].clone());
                if !cards.contains(&card) {
                    let [first, second] = cards.map(|card| table.name(card));
                    let explanation = format!(
                        "Typing {first} and {second} turns up the card at {}.",
                        table.name(card)
                    );
                    return fault(COORDINATES, &game, board.spot(), explanation);
                }
                if self.values[card].is_some() && self.values[card] != value {
                    return unsure(
                        "One place showed two different faces in the same deal, so the referee cannot read the table.",
                    );
                }
                self.values[card] = value;
            }
        }
        Ok((game.into_log(), sight))
    }

    /// The places of each value, in the order in which the values first come.
    pub(super) fn groups(&self) -> Vec<Vec<usize>> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for card in (0..CARDS).filter(|&card| self.values[card].is_some()) {
            match groups
                .iter_mut()
                .find(|group| self.values[group[0]] == self.values[card])
            {
                Some(group) => group.push(card),
                None => groups.push(vec![card]),
            }
        }
        groups
    }

    /// One of each value that has any.
    pub(super) fn pairs(&self) -> Vec<[usize; 2]> {
        let groups = self.groups();
        groups
            .iter()
            .filter_map(|group| group.first_chunk().copied())
            .collect()
    }

    pub(super) fn cast(&self) -> RuleResult<TestMoves> {
        match self.pairs()[..] {
            [pair, other_pair, third, fourth, ..] => Ok(TestMoves {
                pair,
                other_pair,
                mismatch: [third[0], fourth[0]],
                other_mismatch: [fourth[1], third[1]],
            }),
            _ => unsure("The referee found too few pairs on the table to test this."),
        }
    }
}

/// Moves that share no card.
#[derive(Clone, Copy)]
pub(super) struct TestMoves {
    pub pair: [usize; 2],
    pub other_pair: [usize; 2],
    pub mismatch: [usize; 2],
    pub other_mismatch: [usize; 2],
}
