//! The referee for Memory. It reads the table that the program prints, and none of its sentences.
//!
//! `table` learns how to make a move, and `deck` where the pairs are. `rules` has the rules of fair
//! play, `pause` that for the 2 s, and `refusals` those for moves that are not allowed.

mod board;
mod deck;
mod notation;
mod observed;
mod pause;
mod refusals;
mod rules;
mod table;

use self::deck::{COORDINATES, Deck};
use self::table::{SEED, Table};
use crate::grading::referee::rule::{Kind, Rule, Rulebook};
use crate::grading::referee::rule_result::{RuleResult, learnt};
use crate::runner::Games;

pub(in crate::grading) const RULEBOOK: Rulebook<DiscoveredInterface> = Rulebook {
    keywords: &["memory", "match", "pair", "flip", "board"],
    learn,
    points_for_running: 6.0,
    rules: &[
        Rule::new(
            rules::HIDDEN_START,
            "The cards start face down",
            4.0,
            rules::hidden_start,
        ),
        Rule::new(
            rules::EIGHT_PAIRS,
            "There are eight pairs",
            6.0,
            rules::eight_pairs,
        ),
        Rule::new(
            COORDINATES,
            "A position turns up its card",
            6.0,
            rules::coordinates,
        ),
        Rule::new(
            refusals::OUTSIDE,
            "A position outside is refused",
            5.0,
            refusals::outside,
        ),
        Rule::new(
            refusals::FACE_UP,
            "A card that is up is refused",
            5.0,
            refusals::face_up,
        ),
        Rule::new(
            refusals::SAME_CARD,
            "The same card twice is refused",
            5.0,
            refusals::same_card,
        ),
        Rule::new(
            pause::SHOWS_TWO_SECONDS,
            "A mismatch shows for 2 s",
            5.0,
            pause::shows_two_seconds,
        ),
        Rule::new(rules::MATCH_STAYS, "A match stays up", 6.0, |known, _| {
            known.match_stays.clone()
        }),
        Rule::new(
            rules::MISMATCH_HIDES,
            "A mismatch turns back",
            6.0,
            |known, _| known.mismatch_hides.clone(),
        ),
        Rule::new(rules::ENDS, "It ends when all are up", 6.0, rules::ends),
        Rule::new(
            "random-table",
            "Bonus: the deal is random",
            0.0,
            rules::random_table,
        )
        .of_kind(Kind::Bonus),
    ],
};

pub(in crate::grading) struct DiscoveredInterface {
    table: Table,
    deck: RuleResult<Deck>,
    /// Other rules build on these two.
    match_stays: RuleResult,
    mismatch_hides: RuleResult,
}

fn learn(games: &mut Games) -> RuleResult<DiscoveredInterface> {
    let table = Table::learn(games)?;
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
