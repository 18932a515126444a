//! The referee for Pig. It rigs the die, and watches the order in which the program draws random
//! numbers, asks for input and exits.
//!
//! `keys`, `die`, `unused_draws` and `computer` learn how to play, and `driver` then plays a list
//! of turns. A score is measured by how many more points it takes to end the game.

mod computer;
mod die;
mod driver;
mod keys;
mod rolls;
mod rules;
mod scores;
mod stated;
mod unused_draws;
mod winner;

use self::driver::GameDriver;
use self::keys::Keys;
use self::stated::StatedInterface;
use crate::grading::referee::rule::{Rule, Rulebook};
use crate::grading::referee::rule_result::{RuleResult, Violation};
use crate::runner::Games;

pub(in crate::grading) const RULEBOOK: Rulebook<StatedInterface, DiscoveredInterface> = Rulebook {
    learn,
    relearn,
    rules: &[
        Rule::new(keys::HUMAN_FIRST, rules::human_first),
        Rule::new(keys::KEYS, rules::keys),
        Rule::new(die::FAIR_DIE, rules::fair_die),
        Rule::new(driver::ONE_LOSES_TURN, rules::one_loses_turn),
        Rule::new(driver::HOLD_BANKS, rules::hold_banks),
        Rule::new(driver::HOLDS_AT_20, rules::holds_at_20),
        Rule::new(driver::WINS_AT_100, rules::wins_at_100),
        Rule::new(rules::SHOWS_SCORES, rules::shows_scores),
    ],
};

pub(in crate::grading) struct DiscoveredInterface {
    keys: Keys,
    driver: RuleResult<GameDriver>,
}

fn learn(stated: &StatedInterface, games: &mut Games) -> RuleResult<DiscoveredInterface> {
    let keys = Keys::learn(&stated.0, games)?;
    let driver = GameDriver::learn(keys.clone(), games);
    Ok(DiscoveredInterface { keys, driver })
}

fn relearn(
    stated: &StatedInterface,
    known: &DiscoveredInterface,
    violation: &Violation,
    games: &mut Games,
) -> RuleResult<DiscoveredInterface> {
    let (mut keys, mut driver) = (known.keys.clone(), known.driver.clone());
    match (violation.rule, &mut driver) {
        (keys::KEYS | keys::HUMAN_FIRST, _) => keys = Keys::learn(&stated.0, games)?,
        (die::FAIR_DIE, _) | (_, Err(_)) => driver = GameDriver::learn(keys.clone(), games),
        (_, Ok(driver)) => driver.measure(games),
    }
    Ok(DiscoveredInterface { keys, driver })
}
