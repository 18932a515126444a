//! The referee for the cannon. It presses Space at chosen frames, and reads what is drawn.
//!
//! `field` finds the obstacles and the target in a picture, and `shot` follows the ball. One long
//! flight is enough to predict any other, so the referee can pick a seed in which a shot hits.

mod field;
mod flight;
mod hits;
mod rules;
mod shot;

use self::shot::Shot;
use crate::grading::referee::rule::{Rule, Rulebook};
use crate::grading::referee::rule_result::{RuleResult, require_discovered};
use crate::grading::referee::window::{ESC, Screen, WINDOW, ends_on_esc, has_size};
use crate::runner::Games;

const MOMENTS: [(&str, usize); 2] = [("at the start", 0), ("during a flight", 1)];

/// What an exercise's file states under `[interface]`. Whatever it leaves out is found by trying.
#[derive(Clone, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::grading) struct StatedInterface {}

pub(in crate::grading) const RULEBOOK: Rulebook<StatedInterface, DiscoveredInterface> = Rulebook {
    learn,
    rules: &[
        Rule::new(WINDOW, |_, games| has_size(games, field::WINDOW_SIZE)),
        Rule::new(flight::AIM, flight::aim),
        Rule::new(flight::FLIGHT, flight::flight),
        Rule::new(flight::ONE_BALL, flight::one_ball),
        Rule::new(flight::BALL_COLOUR, flight::ball_colour),
        Rule::new(rules::OBSTACLES, |interface, games| {
            interface.in_play(games, rules::obstacles)
        }),
        Rule::new(hits::DESTROYS, hits::destroys),
        Rule::new(rules::TARGET, |interface, games| {
            interface.in_play(games, rules::target)
        }),
        Rule::new(hits::WIN, hits::win),
        Rule::new(rules::PACE, |interface, games| {
            interface.in_play(games, rules::pace)
        }),
        Rule::new(ESC, |_, games| ends_on_esc(games, &MOMENTS)),
        Rule::new("trail", flight::trail),
    ],
};

pub(in crate::grading) struct DiscoveredInterface {
    /// A shot fired at the start of a game, in the layout where the ball flew the longest.
    shot: RuleResult<Shot>,
}

impl DiscoveredInterface {
    /// Checks a rule only if a ball was seen to fly. Otherwise the picture may be a start screen.
    fn in_play(&self, games: &mut Games, rule: fn(&mut Games) -> RuleResult) -> RuleResult {
        require_discovered(&self.shot)?;
        rule(games)
    }
}

fn learn(_: &StatedInterface, games: &mut Games) -> RuleResult<DiscoveredInterface> {
    Screen::open(games, 1)?;
    Ok(DiscoveredInterface {
        shot: Shot::longest(games, 1),
    })
}
