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

use self::field::WINDOW_SIZE;
use self::shot::Shot;
use crate::grading::referee::rule::{Rule, Rulebook};
use crate::grading::referee::rule_result::{CheckError, RUNS, RuleResult, require_discovered};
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

pub(in crate::grading) struct Survey {
    controls: Controls,
    /// A game in which no key is pressed. Whatever moves in it is not a ball.
    idle: CapturedFrames,
    /// The first two pictures for each of many seeds.
    layouts: Vec<CapturedFrames>,
    /// One for each of `FIRE_TICKS`, or only the first if that one failed.
    shots: Vec<RuleResult<Shot>>,
}

impl Survey {
    fn first_shot(&self) -> RuleResult<&Shot> {
        require_discovered(&self.shots[0])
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

fn learn(stated: &StatedInterface, games: &mut Games) -> RuleResult<Survey> {
    let layouts = (1..=LAYOUTS).map(|seed| watch(games, seed, 1));
    let mut survey = Survey {
        controls: Controls::new(stated.fire.as_ref(), stated.quit.as_ref(), stated.tolerance)?,
        layouts: layouts.collect::<RuleResult<_>>()?,
        idle: watch(games, 1, IDLE_TICKS)?,
        shots: Vec::new(),
    };
    for fire_tick in FIRE_TICKS {
        if survey.shots.first().is_none_or(Result::is_ok) {
            survey.shots.push(Shot::clearest(&survey, games, fire_tick));
        }
    }
    Ok(survey)
}
