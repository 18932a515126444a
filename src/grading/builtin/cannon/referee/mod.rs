//! The referee for the cannon. It fires at chosen frames, and reads what is drawn.
//!
//! It first watches a game with no shots, and then fires at several angles. Most rules only read
//! those games. One long flight predicts any other, so it can also pick a seed where a shot hits.

mod aim;
mod ball;
mod field;
mod flight;
mod hits;
mod parabola;
mod rules;
mod shot;

use std::rc::Rc;

use itertools::Itertools;

use self::field::WINDOW_SIZE;
use self::shot::Shot;
use crate::grading::referee::rule::{Rule, Rulebook};
use crate::grading::referee::rule_result::{
    CheckError, RUNS, RuleResult, Violation, require_discovered,
};
use crate::grading::referee::window::{
    CapturedFrames, Controls, ESC, NamedKey, Tolerance, WINDOW, watch,
};
use crate::runner::Games;

/// These give 30°, 50°, 70°, 80°, 5° and 14°, so that a ball crosses each edge of the field.
const FIRE_TICKS: [usize; 6] = [1, 21, 41, 51, 66, 75];
const IDLE_TICKS: usize = 450;
const LAYOUTS: u64 = 80;

/// What an exercise's file states under `[interface]`.
#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::grading) struct StatedInterface {
    fire: Option<NamedKey>,
    quit: Option<NamedKey>,
    tolerance: Option<Tolerance>,
}

pub(in crate::grading) const RULEBOOK: Rulebook<StatedInterface, Survey> = Rulebook {
    learn,
    relearn,
    rules: &[
        Rule::new(WINDOW, |it, _| it.idle.has_size(WINDOW_SIZE)),
        Rule::new(aim::AIM, |it, _| it.measured(aim::aim(it))),
        Rule::new(shot::FLIGHT, |it, _| it.measured(flight::flight(it))),
        Rule::new(ball::ONE_BALL, ball::one_ball),
        Rule::new(ball::BALL_COLOUR, ball::look),
        Rule::new(rules::OBSTACLES, rules::obstacles),
        Rule::new(hits::DESTROYS, |it, games| {
            it.measured(hits::destroys(it, games))
        }),
        Rule::new(rules::TARGET, |it, _| it.measured(rules::target(it))),
        Rule::new(hits::WIN, |it, games| it.measured(hits::win(it, games))),
        Rule::new(rules::PACE, rules::pace),
        Rule::new(ESC, hits::esc),
        Rule::new("trail", ball::trail),
    ],
};

#[derive(Clone)]
pub(in crate::grading) struct Survey {
    controls: Controls,
    /// A game in which no key is pressed. Whatever moves in it is not a ball.
    idle: Rc<CapturedFrames>,
    /// The first two pictures for each of many seeds.
    layouts: Rc<[CapturedFrames]>,
    /// One for each of `FIRE_TICKS`, or only the first if that one failed.
    shots: Rc<[RuleResult<Shot>]>,
}

impl Survey {
    fn first_shot(&self) -> RuleResult<&Shot> {
        require_discovered(&self.shots[0])
    }

    /// Each is a tick to fire at, and the first seed to try.
    fn fire_each(&mut self, games: &mut Games, plan: impl IntoIterator<Item = (usize, u64)>) {
        let mut shots = Vec::new();
        for (fire_tick, seed) in plan {
            if shots.first().is_none_or(Result::is_ok) {
                shots.push(Shot::clearest(self, games, fire_tick, seed));
            }
        }
        self.shots = shots.into();
    }

    /// If the target stands still and no ball flies, the picture may be only a start screen.
    fn require_play(&self) -> RuleResult<()> {
        if field::is_still(self.idle.up_to(40)) {
            self.first_shot()?;
        }
        Ok(())
    }

    /// A window of the wrong size may be why a measurement is wrong, so it gets the blame.
    fn measured<T>(&self, result: RuleResult<T>) -> RuleResult<T> {
        if matches!(&result, Err(CheckError::Fault(violation)) if violation.rule != RUNS) {
            self.idle.has_size(WINDOW_SIZE)?;
        }
        result
    }
}

fn watch_layouts(games: &mut Games) -> RuleResult<Rc<[CapturedFrames]>> {
    (1..=LAYOUTS).map(|seed| watch(games, seed, 1)).collect()
}

fn learn(stated: &StatedInterface, games: &mut Games) -> RuleResult<Survey> {
    let mut survey = Survey {
        controls: Controls::new(stated.fire.as_ref(), stated.quit.as_ref(), stated.tolerance)?,
        layouts: watch_layouts(games)?,
        idle: watch(games, 1, IDLE_TICKS)?.into(),
        shots: Rc::default(),
    };
    survey.fire_each(games, FIRE_TICKS.map(|tick| (tick, 1)));
    Ok(survey)
}

/// Plays again the part of the survey that shows the violation, if any does.
fn relearn(
    _: &StatedInterface,
    known: &Survey,
    violation: &Violation,
    games: &mut Games,
) -> RuleResult<Survey> {
    let example = &violation.example;
    let is_example =
        |it: &CapturedFrames| it.log.seed == example.seed && it.log.input == example.input;
    let mut survey = known.clone();
    if is_example(&known.idle) || violation.rule == aim::AIM {
        survey.idle = watch(games, 1, IDLE_TICKS)?.into();
    } else if known.layouts.iter().any(is_example) {
        survey.layouts = watch_layouts(games)?;
    }
    // Other shots are measured against the first, and a win is planned from the first two.
    let needed = 1 + usize::from(violation.rule == hits::WIN);
    let shots = known.shots.iter().flatten();
    if let Some(Err(_)) = known.shots.first() {
        survey.fire_each(games, [(FIRE_TICKS[0], 1)]);
    } else if let Some(shot) = shots.clone().find(|it| is_example(&it.game)) {
        let plan = shots
            .take(needed)
            .chain([shot])
            .map(|it| (it.fired, it.game.log.seed));
        survey.fire_each(games, plan.unique());
    }
    Ok(survey)
}
