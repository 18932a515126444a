//! The referee for Memory. It parses the board that the program prints, and ignores its wording.
//!
//! `first_move` learns how to make a move, `deck` where the pairs are, and `between_moves` how to
//! get to the next move. `rules` checks legal moves, `pause` the delay, and `illegal_moves` the rest.

mod between_moves;
mod cells;
mod deck;
mod driver;
mod first_move;
mod illegal_moves;
mod notation;
mod observed;
mod pause;
mod position;
mod refusal;
mod rules;
mod stated;
mod table;

use itertools::Itertools;

use self::deck::{COORDINATES, Deck, TestMoves};
use self::driver::MoveDriver;
use self::illegal_moves::check;
use self::refusal::{FACE_UP, OUTSIDE, SAME_CARD};
use self::stated::StatedInterface;
use crate::grading::referee::rule::{Rule, Rulebook};
use crate::grading::referee::rule_result::{RuleResult, Violation, require_discovered, unsure};
use crate::runner::Games;

pub(in crate::grading) const RULEBOOK: Rulebook<StatedInterface, DiscoveredInterface> = Rulebook {
    learn,
    relearn,
    rules: &[
        Rule::new(rules::HIDDEN_START, rules::hidden_start),
        Rule::new(rules::EIGHT_PAIRS, rules::eight_pairs),
        Rule::new(COORDINATES, rules::coordinates),
        Rule::new(OUTSIDE, |it, games| check(OUTSIDE, it, games)),
        Rule::new(FACE_UP, |it, games| check(FACE_UP, it, games)),
        Rule::new(SAME_CARD, |it, games| check(SAME_CARD, it, games)),
        Rule::new(pause::SHOWS_TWO_SECONDS, pause::shows_two_seconds),
        Rule::new(rules::MATCH_STAYS, |it, _| it.match_stays.clone()),
        Rule::new(rules::MISMATCH_HIDES, |it, _| it.mismatch_hides.clone()),
        Rule::new(rules::ENDS, rules::ends),
        Rule::new("random-table", rules::random_table),
    ],
};

#[derive(Clone)]
pub(in crate::grading) struct DiscoveredInterface {
    driver: MoveDriver,
    deck: RuleResult<Deck>,
    pause_seconds: f64,
    /// These two rules are checked early, because other rules depend on them.
    match_stays: RuleResult,
    mismatch_hides: RuleResult,
}

impl DiscoveredInterface {
    fn test_moves(&self) -> RuleResult<TestMoves> {
        require_discovered(&self.deck)?.test_moves()
    }
}

fn learn(stated: &StatedInterface, games: &mut Games) -> RuleResult<DiscoveredInterface> {
    let drivers = first_move::learn(stated, games)?.into_iter();
    let readings = drivers.map(|driver| (Deck::confirmed(&driver, games), driver));
    // What looks like a fault may be a misreading of the table, so prefer a reading with none.
    let Some((deck, mut driver)) = readings.find_or_first(|(deck, _)| deck.is_ok()) else {
        return unsure("The referee found no way to read the table.");
    };
    // If the board's labels are wrong, the referee may have typed positions that do not exist.
    let deck = deck.or_else(|error| rules::require_true_labels(&driver, games).and(Err(error)));
    if let Ok(deck) = &deck {
        between_moves::learn(&mut driver, deck, games)?;
    }
    Ok(DiscoveredInterface {
        match_stays: require_discovered(&deck)
            .and_then(|deck| rules::match_stays(&driver, deck, games)),
        mismatch_hides: require_discovered(&deck)
            .and_then(|deck| rules::mismatch_hides(&driver, deck, games)),
        pause_seconds: stated.pause_seconds.unwrap_or(pause::CLASSIC_SECONDS),
        driver,
        deck,
    })
}

fn relearn(
    stated: &StatedInterface,
    known: &DiscoveredInterface,
    violation: &Violation,
    games: &mut Games,
) -> RuleResult<DiscoveredInterface> {
    let (mut interface, driver) = (known.clone(), &known.driver);
    let Some(deck) = known
        .deck
        .as_ref()
        .ok()
        .filter(|_| violation.rule != COORDINATES)
    else {
        return learn(stated, games);
    };
    if known.match_stays.is_err() {
        interface.match_stays = rules::match_stays(driver, deck, games);
    }
    if known.mismatch_hides.is_err() {
        interface.mismatch_hides = rules::mismatch_hides(driver, deck, games);
    }
    Ok(interface)
}
