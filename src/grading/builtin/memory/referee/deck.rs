//! Finds out where each card is, by restarting the game with the same seed for each move.

use itertools::Itertools;

use super::board::CARDS;
use super::driver::MoveDriver;
use super::observed::ObservedOutput;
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
    pub(super) fn map(driver: &MoveDriver, games: &mut Games, seed: u64) -> RuleResult<Self> {
        let mut deck = Self {
            seed,
            values: vec![None; CARDS],
        };
        for first in (0..CARDS).step_by(2) {
            deck.turn_up(driver, games, [first, first + 1])?;
        }
        // Some programs show cards only when they match, so try each unseen card with every other.
        for first in 0..CARDS {
            let others = (0..CARDS).filter(|&second| second != first);
            for second in others.sorted_by_key(|&second| deck.values[second].is_some()) {
                if deck.values[first].is_none() {
                    deck.turn_up(driver, games, [first, second])?;
                }
            }
        }
        Ok(deck)
    }

    /// Makes one move in a new game, and records the values of the cards that it shows.
    pub(super) fn turn_up(
        &mut self,
        driver: &MoveDriver,
        games: &mut Games,
        cards: [usize; 2],
    ) -> RuleResult<(Log, ObservedOutput)> {
        let mut game = driver.begin(games, self.seed)?;
        let output = driver.type_move(&mut game, cards)?;
        require_no_crash(&game)?;
        for board in driver.backs.real_boards(&output) {
            for card in driver.backs.cards_up(board) {
                let value = Some(board.cells[card].clone());
                if !cards.contains(&card) {
                    let [first, second] = cards.map(|card| driver.name(card));
                    let explanation = format!(
                        "Typing {first} and {second} turns up the card at {}.",
                        driver.name(card)
                    );
                    return fault(COORDINATES, &game, board.position(), explanation);
                }
                if self.values[card].is_some() && self.values[card] != value {
                    return unsure(
                        "The same position showed two different cards in the same deal, so the referee cannot read the table.",
                    );
                }
                self.values[card] = value;
            }
        }
        Ok((game.into_log(), output))
    }

    /// The cards grouped by value, in the order in which the values first appear.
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

    /// One pair for each value that appears at least twice.
    pub(super) fn pairs(&self) -> Vec<[usize; 2]> {
        let groups = self.groups();
        groups
            .iter()
            .filter_map(|group| group.first_chunk().copied())
            .collect()
    }

    pub(super) fn test_moves(&self) -> RuleResult<TestMoves> {
        match self.pairs()[..] {
            [pair, other_pair, third, fourth, ..] => Ok(TestMoves {
                pair,
                other_pair,
                mismatch: [third[0], fourth[0]],
                other_mismatch: [fourth[1], third[1]],
            }),
            _ => unsure("The referee found too few pairs on the table to test this rule."),
        }
    }
}

/// Four moves for the rules to test with. No card is in more than one of them.
#[derive(Clone, Copy)]
pub(super) struct TestMoves {
    pub pair: [usize; 2],
    pub other_pair: [usize; 2],
    pub mismatch: [usize; 2],
    pub other_mismatch: [usize; 2],
}
