//! The rules about the ball itself: when one can be fired, how it looks, and its trail.

use itertools::Itertools;

use super::Survey;
use super::shot::{Ball, REACH, Shot};
use crate::grading::referee::rule_result::{RuleResult, no_bonus, unsure};
use crate::grading::referee::shapes::{DrawnShape, distance};
use crate::grading::referee::window::{CapturedFrames, Screen, Tick};
use crate::runner::Games;

pub(super) const ONE_BALL: &str = "one-ball";
pub(super) const BALL_COLOUR: &str = "ball-colour";

/// In pixels.
const DIAMETER: f32 = 10.0;
const DIAMETER_TOLERANCE: f32 = 1.5;
/// A program may wait until the whole ball is outside the field.
const TICKS_TO_RELOAD: usize = 12;
/// A dotted trail may mark only one position in this many.
const MAX_TRAIL_GAP: usize = 10;

pub(super) fn one_ball(survey: &Survey, games: &mut Games) -> RuleResult {
    let (shot, key) = (survey.first_shot()?, &survey.controls.action);
    let (twice, _) = survey.refire(games, shot, shot.balls[2].tick)?;
    let discs = |frames: &CapturedFrames, tick| {
        let discs = survey.new_discs(&frames.ticks, tick);
        discs.iter().map(|disc| disc.bounds).collect_vec()
    };
    let mut ticks = shot.balls.iter().map(|ball| ball.tick);
    if let Some(tick) = ticks.find(|&tick| discs(&twice, tick) != discs(&shot.game, tick)) {
        let problem = format!("{key} fires while a ball is in the air. It should do nothing then.");
        return twice.fault(ONE_BALL, tick, problem);
    }
    if misses(survey).next().is_none() {
        return unsure("The referee saw no ball leave the field, so it tried no second shot.");
    }
    // The lower shots leave by both edges, and take the least time to play.
    for shot in misses(survey).sorted_by_key(|it| it.balls.len()).take(3) {
        if let (frames, false) = survey.refire(games, shot, reload_tick(shot))? {
            let problem = format!("The ball has left the field, but {key} fires no new one.");
            return survey.measured(frames.fault(ONE_BALL, reload_tick(shot), problem));
        }
    }
    Ok(format!("{key} fires only once the last ball has gone."))
}

/// The shots that left the field without ending the game.
fn misses(survey: &Survey) -> impl Iterator<Item = &Shot> {
    let shots = survey.shots.iter().flatten();
    let leaving = shots.filter(|shot| !shot.last_ball().is_in_field(REACH));
    leaving.filter(|shot| !shot.reaches_target() && !survey.is_over(&shot.game))
}

fn reload_tick(miss: &Shot) -> usize {
    let last_inside = miss.balls.iter().rfind(|ball| ball.is_in_field(0.0));
    last_inside.map_or(miss.fired, |ball| ball.tick) + TICKS_TO_RELOAD
}

/// A ball may have an outline, a glow or a highlight, each with its own size and colour.
fn parts<'a>(survey: &Survey, ticks: &'a [Tick], ball: &Ball) -> Vec<&'a DrawnShape> {
    let mut discs = survey.new_discs(ticks, ball.tick);
    discs.retain(|disc| ball.disc.contains(disc.bounds.centre(), 0.5));
    discs
}

pub(super) fn look(survey: &Survey, games: &mut Games) -> RuleResult {
    let shot = survey.first_shot()?;
    let colours_of = |ticks, ball| parts(survey, ticks, ball).into_iter().map(|it| it.colour);
    let colours = (shot.balls.iter()).map(|it| colours_of(&shot.game.ticks, it).collect_vec());
    let colours = colours.collect_vec();
    let changes = colours.array_windows().filter(|[a, b]| a != b).count();
    let mut other = Screen::open(games, shot.game.log.seed + 1)?;
    let (draws, balls) = (other.game.draws(), survey.fire(&mut other)?);
    // The referee cannot see a home-made generator, but its colours differ in another game.
    let mut pairs = colours.iter().zip(&balls);
    let is_same = pairs.all(|(it, ball)| colours_of(&other.ticks, ball).eq(it.iter().copied()));
    let is_fixed = other.game.draws() == draws && balls.len() > 2 && is_same;
    let colour = match changes {
        0 => Some("keeps one colour for its whole flight"),
        _ if 2 * changes < colours.len() => Some("changes its colour in under half of the frames"),
        _ => is_fixed.then_some("goes through the same colours in every game"),
    };
    let advice = colour.map(|it| format!("The ball {it}. Each frame needs a new random colour."));

    let tolerance = survey.controls.tolerance_or(DIAMETER_TOLERANCE);
    let has_right_size = |ball: &&Ball| {
        let parts = parts(survey, &shot.game.ticks, ball);
        (parts.iter()).any(|it| tolerance.allows(it.bounds.longer_side() - DIAMETER))
    };
    let size = (2 * shot.balls.iter().filter(has_right_size).count() < colours.len()).then(|| {
        let radius = shot.balls[2].disc.longer_side().round() / 2.0;
        format!("The ball has a radius of {radius} px. It should be 5 px.")
    });
    // In a window of the wrong size, the ball may be right for that window.
    if advice.is_none() {
        survey.measured(shot.game.require_none(BALL_COLOUR, 3, [size.clone()]))?;
    }
    shot.game.require_none(BALL_COLOUR, 3, [size, advice])?;
    Ok(format!(
        "The ball is 10 px across, to within {tolerance}, and gets a new random colour in each frame. It may be round or square."
    ))
}

/// For each stretch of a shot's path that is in view, whether this picture marks it.
fn marked_stretches(shot: &Shot, tick: &Tick) -> Vec<bool> {
    let start = &shot.game.tick(0).figures;
    let added = tick.figures.iter().filter(|it| !start.contains(it));
    let marks = added.flat_map(|it| it.corners.iter().copied().chain([it.bounds.centre()]));
    let is_marked = |ball: &Ball| marks.clone().any(|it| distance(it, ball.centre) < 3.0);
    let is_in_view = |ball: &Ball| ball.centre[1] > 0.0 && ball.is_in_field(REACH);
    let stretches = shot.balls.chunks_exact(MAX_TRAIL_GAP);
    let in_view = stretches.filter(|balls| balls.iter().all(is_in_view));
    in_view.map(|balls| balls.iter().any(is_marked)).collect()
}

pub(super) fn trail(survey: &Survey, games: &mut Games) -> RuleResult {
    let first = survey.first_shot()?;
    let is_whole = |shot, tick| !marked_stretches(shot, tick).contains(&false);
    let marked = marked_stretches(first, first.game.tick(first.last_ball().tick));
    let problem = if marked.iter().filter(|&&it| it).count() < marked.len().clamp(1, 2) {
        "No trail is drawn along the ball's path"
    } else if !misses(survey).all(|shot| is_whole(shot, shot.game.tick(shot.last_ball().tick))) {
        "The trail shows only a part of the ball's path"
    } else if !misses(survey).all(|shot| is_whole(shot, shot.game.last())) {
        "The trail vanishes before the next shot"
    } else if let Some(shot) = misses(survey).find(|shot| shot.balls.len() > 3 * MAX_TRAIL_GAP)
        && let (frames, true) = survey.refire(games, shot, reload_tick(shot))?
        && is_whole(shot, frames.last())
    {
        "The old trail stays after the next shot"
    } else {
        return Ok("The ball's whole path is drawn, and stays until the next shot. Lines or dots of any colour are accepted.".to_owned());
    };
    no_bonus(problem)
}
