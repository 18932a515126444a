//! The referee for Memory. It parses the board that the program prints, and ignores its wording.
//!
//! `driver` learns how to make a move, and `deck` learns where the pairs are. `rules` checks legal
//! moves, `pause` checks the 2 s delay, and `illegal_moves` checks moves that must be refused.

mod board;
mod deck;
mod driver;
mod illegal_moves;
mod notation;
mod observed;
mod pause;
mod rules;

use self::deck::{COORDINATES, Deck, TestMoves};
use self::driver::{MoveDriver, SEED};
use crate::grading::referee::rule::{Rule, Rulebook};
use crate::grading::referee::rule_result::{RuleResult, require_discovered};
use crate::runner::Games;

/// What an exercise's file states under `[interface]`. Whatever it leaves out is found by trying.
#[derive(Clone, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::grading) struct StatedInterface {}

pub(in crate::grading) const RULEBOOK: Rulebook<StatedInterface, DiscoveredInterface> = Rulebook {
    learn,
    rules: &[
        Rule::new(rules::HIDDEN_START, rules::hidden_start),
        Rule::new(rules::EIGHT_PAIRS, rules::eight_pairs),
        Rule::new(COORDINATES, rules::coordinates),
        Rule::new(illegal_moves::OUTSIDE, illegal_moves::outside),
        Rule::new(illegal_moves::FACE_UP, illegal_moves::face_up),
        Rule::new(illegal_moves::SAME_CARD, illegal_moves::same_card),
        Rule::new(pause::SHOWS_TWO_SECONDS, pause::shows_two_seconds),
        Rule::new(rules::MATCH_STAYS, |interface, _| {
            interface.match_stays.clone()
        }),
        Rule::new(rules::MISMATCH_HIDES, |interface, _| {
            interface.mismatch_hides.clone()
        }),
        Rule::new(rules::ENDS, rules::ends),
        Rule::new("random-table", rules::random_table),
    ],
};

pub(in crate::grading) struct DiscoveredInterface {
    driver: MoveDriver,
    deck: RuleResult<Deck>,
    /// These two rules are checked early, because other rules depend on them.
    match_stays: RuleResult,
    mismatch_hides: RuleResult,
}

impl DiscoveredInterface {
    fn test_moves(&self) -> RuleResult<TestMoves> {
        require_discovered(&self.deck)?.test_moves()
    }
}

fn learn(_: &StatedInterface, games: &mut Games) -> RuleResult<DiscoveredInterface> {
    let driver = MoveDriver::learn(games)?;
    let mut deck = Deck::map(&driver, games, SEED);
    // If the board's labels are wrong, the referee may have typed positions that do not exist.
    if !deck
        .as_ref()
        .is_ok_and(|deck| deck.values.iter().all(Option::is_some))
    {
        deck = rules::require_true_labels(&driver, games).and(deck);
    }
    Ok(DiscoveredInterface {
        match_stays: require_discovered(&deck)
            .and_then(|deck| rules::match_stays(&driver, deck, games)),
        mismatch_hides: require_discovered(&deck)
            .and_then(|deck| rules::mismatch_hides(&driver, deck, games)),
        driver,
        deck,
    })
}
