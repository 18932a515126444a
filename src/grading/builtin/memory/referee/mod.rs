//! The referee for Memory. It reads the table that the program prints, and none of its sentences.
//!
//! `table` learns how to make a move, and `deck` where the pairs are. `rules` has the rules of fair
//! play, `pause` that for the 2 s, and `refusals` those for moves that are not allowed.

mod board;
mod deck;
mod driver;
mod illegal_moves;
mod notation;
mod observed;
mod pause;
mod rules;

use self::deck::{COORDINATES, Deck};
use self::driver::{MoveDriver, SEED};
use crate::grading::referee::rule::{Rule, Rulebook};
use crate::grading::referee::rule_result::{RuleResult, learnt};
use crate::runner::Games;

pub(in crate::grading) const RULEBOOK: Rulebook<DiscoveredInterface> = Rulebook {
    learn,
    rules: &[
        Rule::new(rules::HIDDEN_START, rules::hidden_start),
        Rule::new(rules::EIGHT_PAIRS, rules::eight_pairs),
        Rule::new(COORDINATES, rules::coordinates),
        Rule::new(illegal_moves::OUTSIDE, illegal_moves::outside),
        Rule::new(illegal_moves::FACE_UP, illegal_moves::face_up),
        Rule::new(illegal_moves::SAME_CARD, illegal_moves::same_card),
        Rule::new(pause::SHOWS_TWO_SECONDS, pause::shows_two_seconds),
        Rule::new(rules::MATCH_STAYS, |known, _| known.match_stays.clone()),
        Rule::new(rules::MISMATCH_HIDES, |known, _| {
            known.mismatch_hides.clone()
        }),
        Rule::new(rules::ENDS, rules::ends),
        Rule::new("random-table", rules::random_table),
    ],
};

pub(in crate::grading) struct DiscoveredInterface {
    table: MoveDriver,
    deck: RuleResult<Deck>,
    /// Other rules build on these two.
    match_stays: RuleResult,
    mismatch_hides: RuleResult,
}

fn learn(games: &mut Games) -> RuleResult<DiscoveredInterface> {
    let table = MoveDriver::learn(games)?;
    let mut deck = Deck::map(&table, games, SEED);
    // With labels that mislead, the referee too has typed positions that the program does not have.
    if !deck
        .as_ref()
        .is_ok_and(|deck| deck.values.iter().all(Option::is_some))
    {
        deck = rules::require_true_labels(&table, games).and(deck);
    }
    Ok(DiscoveredInterface {
        match_stays: learnt(&deck).and_then(|deck| rules::match_stays(&table, deck, games)),
        mismatch_hides: learnt(&deck).and_then(|deck| rules::mismatch_hides(&table, deck, games)),
        table,
        deck,
    })
}
