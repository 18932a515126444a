//! Finds out where each card is, by restarting the game with the same seed for each move.

use itertools::Itertools;

use super::driver::{MoveDriver, SEED};
use super::observed::ObservedOutput;
use super::table::{CARDS, SIDE};
use crate::grading::referee::opening::begin_with;
use crate::grading::referee::rule_result::{
    RuleResult, after_typing, fault, require_no_crash, unsure,
};
use crate::runner::{Games, Log, RunConfig};

pub(super) const COORDINATES: &str = "coordinates";

#[derive(Clone)]
pub(super) struct Deck {
    seed: u64,
    /// `None` for a card that could not be turned up.
    pub values: Vec<Option<String>>,
}

impl Deck {
    pub(super) fn map(driver: &MoveDriver, games: &mut Games, seed: u64) -> RuleResult<Self> {
        let values = vec![None; CARDS];
        let mut deck = Self { seed, values };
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

    /// Maps the usual deal, and turns up each card again to confirm that the deal repeats. A program
    /// that shows one mismatch must show them all, also within a row or a column.
    pub(super) fn confirmed(driver: &MoveDriver, games: &mut Games) -> RuleResult<Self> {
        let mut deck = Self::map(driver, games, SEED)?;
        let (mut shows_mismatches, mut not_shown) = (false, None);
        for first in 0..CARDS {
            let cards = [first, first ^ [1, SIDE, SIDE + 1][first % 3]];
            let (log, output) = deck.turn_up(driver, games, cards)?;
            let [value, other_value] = cards.map(|card| &deck.values[card]);
            if value.is_none() || value != other_value {
                let is_shown = output.cards_shown().len() == 2;
                shows_mismatches |= is_shown;
                not_shown = not_shown.or((!is_shown).then_some((log, cards)));
            }
        }
        let Some((log, cards)) = not_shown.filter(|_| shows_mismatches) else {
            return Ok(deck);
        };
        let typed = driver.name_move(cards);
        let explanation = format!("{typed} is a legal move, but it does not turn up both cards.");
        fault(COORDINATES, &log, after_typing(&log), explanation)
    }

    /// Makes one move in a new game, and records the values of the cards that it shows.
    pub(super) fn turn_up(
        &mut self,
        driver: &MoveDriver,
        games: &mut Games,
        cards: [usize; 2],
    ) -> RuleResult<(Log, ObservedOutput)> {
        let mut game = begin_with(games, RunConfig::seeded(self.seed), &driver.opening)?;
        let output = driver.play(&mut game, cards)?;
        require_no_crash(&game)?;
        for card in 0..CARDS {
            // Only the first look at a card counts, because a matched card may get a mark.
            let Some(board) = output.boards.iter().find(|board| board.is_up(card)) else {
                continue;
            };
            if !cards.contains(&card) {
                let (typed, shown) = (driver.name_move(cards), driver.name(card));
                let explanation = format!("Typing {typed} turns up the card at {shown}.");
                return fault(COORDINATES, &game, board.position(), explanation);
            }
            if self.values[card].is_some() && self.values[card] != board.faces[card] {
                return unsure("The referee saw two cards at one position of the same deal.");
            }
            self.values[card].clone_from(&board.faces[card]);
        }
        Ok((game.into_log(), output))
    }

    /// The cards grouped by value, in the order in which the values first appear.
    pub(super) fn groups(&self) -> Vec<Vec<usize>> {
        let values = self.values.iter().filter(|it| it.is_some()).unique();
        let cards_with = |value| self.values.iter().positions(|it| it == value).collect();
        values.map(cards_with).collect()
    }

    /// One pair for each value that appears at least twice.
    pub(super) fn pairs(&self) -> Vec<[usize; 2]> {
        let groups = self.groups().into_iter();
        groups.filter_map(|it| it.first_chunk().copied()).collect()
    }

    pub(super) fn test_moves(&self) -> RuleResult<TestMoves> {
        match self.pairs()[..] {
            [pair, other_pair, third, fourth, ..] => Ok(TestMoves {
                pair,
                other_pair,
                mismatch: [third[0], fourth[1]],
                other_mismatch: [fourth[0], third[1]],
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
