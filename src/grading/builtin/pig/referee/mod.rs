//! The referee for Pig. It ignores the program's wording. Instead it rigs the die, and watches the
//! order in which the program draws random numbers, asks for input and exits.
//!
//! `keys`, `die` and `unused_rolls` learn how to play, and `driver` then plays a list of turns. A
//! score is measured by how many more points it takes to end the game.

mod computer;
mod die;
mod driver;
mod keys;
mod rolls;
mod rules;
mod scores;
mod unused_rolls;
mod winner;

use self::computer::{ComputerStrategy, require_no_roll_at_hold};
use self::driver::GameDriver;
use self::keys::Keys;
use self::scores::Scorer;
use crate::grading::referee::rule::{Rule, Rulebook};
use crate::grading::referee::rule_result::{RuleResult, require_discovered};
use crate::labs::pig::{GOAL, Seat};
use crate::runner::Games;

/// What an exercise's file states under `[interface]`. Whatever it leaves out is found by trying.
#[derive(Clone, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::grading) struct StatedInterface {}

pub(in crate::grading) const RULEBOOK: Rulebook<StatedInterface, DiscoveredInterface> = Rulebook {
    learn,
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

/// Each field can be discovered only if the earlier ones were.
pub(in crate::grading) struct DiscoveredInterface {
    keys: Keys,
    driver: RuleResult<GameDriver>,
    strategy: RuleResult<ComputerStrategy>,
    /// The score that wins, by seat.
    goals: [RuleResult<usize>; 2],
}

fn learn(_: &StatedInterface, games: &mut Games) -> RuleResult<DiscoveredInterface> {
    let keys = Keys::learn(games)?;
    let driver = keys
        .require_human_first(games)
        .and_then(|()| GameDriver::learn(keys.clone(), games))
        .and_then(|driver| require_no_roll_at_hold(&driver, games).map(|()| driver));
    let strategy =
        require_discovered(&driver).and_then(|driver| ComputerStrategy::learn(driver, games));
    let scorer = build_scorer(&driver, &strategy);
    let yours = scorer
        .clone()
        .and_then(|scorer| scorer.goal(games, Seat::You, GOAL));
    let expected = yours.clone().unwrap_or(GOAL);
    let rivals = scorer.and_then(|scorer| scorer.goal(games, Seat::Rival, expected));
    Ok(DiscoveredInterface {
        keys,
        driver,
        strategy,
        goals: [yours, rivals],
    })
}

fn build_scorer<'a>(
    driver: &'a RuleResult<GameDriver>,
    strategy: &RuleResult<ComputerStrategy>,
) -> RuleResult<Scorer<'a>> {
    Ok(Scorer {
        driver: require_discovered(driver)?,
        strategy: strategy.clone()?,
    })
}

impl DiscoveredInterface {
    fn scorer(&self) -> RuleResult<Scorer<'_>> {
        build_scorer(&self.driver, &self.strategy)
    }

    fn goal(&self, seat: Seat) -> RuleResult<usize> {
        self.goals[seat as usize].clone()
    }
}
