//! The referee for the cannon. It presses Space at chosen frames, and reads what is drawn.
//!
//! `field` finds the obstacles and the target in a picture, and `shot` follows the ball. From one
//! long flight it can tell where any other will go, and so picks a seed in which that one hits.

mod field;
mod flying;
mod hits;
mod rules;
mod shot;

use self::shot::Shot;
use crate::grading::referee::rule::{Kind, Rule, Rulebook};
use crate::grading::referee::rule_result::{RuleResult, learnt};
use crate::grading::referee::window::{ESC, Screen, WINDOW, ends_on_esc, has_size};
use crate::runner::Games;

const MOMENTS: [(&str, usize); 2] = [("at the start", 0), ("during a flight", 1)];

pub(in crate::grading) const RULEBOOK: Rulebook<DiscoveredInterface> = Rulebook {
    keywords: &[
        "cannon",
        "obstacle",
        "target",
        "ball",
        "gravity",
        "artillery",
    ],
    learn,
    points_for_running: 5.0,
    rules: &[
        Rule::new(WINDOW, "The window is 800 × 600", 3.0, |_, games| {
            has_size(games, field::WINDOW_SIZE)
        }),
        Rule::new(flying::AIM, "The aim turns 1° a frame", 7.0, flying::aim),
        Rule::new(
            flying::FLIGHT,
            "The ball flies as it should",
            10.0,
            flying::flight,
        ),
        Rule::new(
            flying::ONE_BALL,
            "One ball at a time",
            5.0,
            flying::one_ball,
        ),
        Rule::new(
            flying::BALL_COLOUR,
            "The ball changes colour",
            4.0,
            flying::ball_colour,
        ),
        Rule::new(
            rules::OBSTACLES,
            "Five random obstacles",
            8.0,
            |known, games| known.in_play(games, rules::obstacles),
        ),
        Rule::new(
            hits::DESTROYS,
            "A hit destroys an obstacle",
            8.0,
            hits::destroys,
        ),
        Rule::new(rules::TARGET, "The target falls", 7.0, |known, games| {
            known.in_play(games, rules::target)
        }),
        Rule::new(hits::WIN, "Hitting the target wins", 7.0, hits::win),
        Rule::new(rules::PACE, "A frame takes 25 ms", 3.0, |known, games| {
            known.in_play(games, rules::pace)
        }),
        Rule::new(ESC, "Esc ends it", 3.0, |_, games| {
            ends_on_esc(games, &MOMENTS)
        }),
        Rule::new("trail", "Bonus: the ball has a trail", 0.0, flying::trail).of_kind(Kind::Bonus),
    ],
};

pub(in crate::grading) struct DiscoveredInterface {
    /// Fired at once, in the field where it flew the longest.
    shot: RuleResult<Shot>,
}

impl DiscoveredInterface {
    /// Until a ball has flown, what is drawn may be a start screen and not the field.
    fn in_play(&self, games: &mut Games, rule: fn(&mut Games) -> RuleResult) -> RuleResult {
        learnt(&self.shot)?;
        rule(games)
    }
}

fn learn(games: &mut Games) -> RuleResult<DiscoveredInterface> {
    Screen::open(games, 1)?;
    Ok(DiscoveredInterface {
        shot: Shot::longest(games, 1),
    })
}
