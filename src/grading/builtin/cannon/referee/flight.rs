//! The rule about the ball's flight: where it starts, the path that it takes, and where it ends.

use super::Survey;
use super::field::{
    CANNON_REACH, HEIGHT, PLACE_TOLERANCE, WIDTH, find_obstacles, format_point, muzzles,
};
use super::parabola::Parabola;
use super::shot::{FLIGHT, MAX_FLIGHT_TICKS, REACH, Shot};
use crate::grading::builtin::cannon::checker::FlightChecker;
use crate::grading::builtin::cannon::checker::causes::INTEGER_TRUNCATION;
use crate::grading::output::checker::judge_lines;
use crate::grading::referee::rule_result::{RuleResult, checker_fault, unsure};
use crate::grading::referee::shapes::distance;
use crate::grading::verdict::Verdict;
use crate::labs::cannon::Physics;
use crate::sim::TICK_SECONDS;

/// How many pixels rounding may move a ball away from its parabola.
const ROUNDING: f32 = 2.5;
/// With fewer points, gravity cannot be measured accurately enough.
const POINTS_FOR_GRAVITY: usize = 30;

pub(super) fn flight(survey: &Survey) -> RuleResult {
    let first = survey.first_shot()?;
    require_right_path(first)?;
    for shot in survey.shots.iter().flatten() {
        require_right_start(survey, shot, shot.launch(first.parabola().gravity))?;
        if !shot.ends_at_obstacle() && !shot.reaches_target() && !survey.is_over(&shot.game) {
            require_right_end(survey, shot)?;
        }
    }
    if first.balls.len() < POINTS_FOR_GRAVITY {
        return unsure("The longest flight was too short to measure gravity.");
    }
    Ok("The ball follows the path for 40 m/s and a gravity of 9.8 m/s², also above the top. It may start at the end of the barrel, and move by either form of Euler's method or by the formula.".to_owned())
}

/// The seconds in a tick for which the flight is right. A program may use its own frame's length,
/// and one that measures this finds it slightly longer than its sleep.
pub(super) fn time_step(shot: &Shot) -> Option<f64> {
    let slept = shot.game.tick(shot.balls[2].tick).milliseconds_slept as f64;
    let own = (0..4).map(|extra| (slept + f64::from(extra)) / 1000.0);
    let is_short = shot.balls.len() < POINTS_FOR_GRAVITY;
    [TICK_SECONDS].into_iter().chain(own).find(|&seconds| {
        let (speed, gravity) = shot.parabola().physics(seconds);
        (speed - Physics::CLASSIC.speed).abs() < 1.5
            && (gravity - Physics::CLASSIC.gravity).abs() < if is_short { 4.0 } else { 0.4 }
    })
}

/// How many of the ball's positions are more than `pixels` away from the best parabola.
fn count_strays(shot: &Shot, pixels: f32) -> usize {
    let (parabola, points) = (shot.parabola(), shot.points().into_iter().enumerate());
    let strays = points.filter(|&(index, point)| distance(point, parabola.at(index)) > pixels);
    strays.count()
}

/// The flight checker assumes that each point is exact to the pixel, but the centre of a drawn disc
/// may not be. So a flight that it rejects is a fault only if the fitted parabola is wrong too, or
/// if the cause is integer truncation.
pub(super) fn require_right_path(shot: &Shot) -> RuleResult<()> {
    let lines = (shot.points().into_iter()).map(|[x, y]| format!("{x:.0} {y:.0}"));
    let judgement = judge_lines(Box::new(FlightChecker::new(None)), lines);
    let finding = judgement.ok().map(|it| it.finding);
    let (speed, gravity) = shot.parabola().physics(TICK_SECONDS);
    let problem = match &finding {
        Some(finding) if finding.verdict == Verdict::Pass => return Ok(()),
        Some(finding) if finding.causes == [INTEGER_TRUNCATION] => {
            "The ball drifts from its course by a fraction of a pixel in every frame.".to_owned()
        }
        _ if count_strays(shot, ROUNDING) > 0 => {
            "The ball does not follow a parabola. Only gravity should act on it.".to_owned()
        }
        _ if time_step(shot).is_some() => return Ok(()),
        _ => format!(
            "The ball flies as if it were fired at {speed:.0} m/s under a gravity of {gravity:.1} m/s². The values should be 40 m/s and 9.8 m/s², with a time step of 0.025 s a frame."
        ),
    };
    let tick = shot.balls[shot.balls.len() / 2].tick;
    let Some(mut finding) = finding.filter(|it| it.verdict == Verdict::Fault) else {
        return shot.game.fault(FLIGHT, tick, problem);
    };
    // The advice for these two causes is about printed points.
    (finding.causes).retain(|cause| !["wrong-start", "wrong-time-step"].contains(&cause.name));
    let position = shot.game.tick(tick).position();
    checker_fault(FLIGHT, &shot.game.log, position, &problem, &finding)
}

/// The ball may first appear anywhere along the barrel's line.
fn require_right_start(survey: &Survey, shot: &Shot, launch: Parabola) -> RuleResult<()> {
    let margin = survey.controls.tolerance_or(PLACE_TOLERANCE).pixels() + 2.0 * ROUNDING;
    let (sine, cosine) = libm::sincosf(launch.degrees().to_radians());
    let starts_at = |[x, y]: [f32; 2]| {
        let (right, up) = (launch.start[0] - x, y - launch.start[1]);
        (-margin..CANNON_REACH + margin).contains(&(right * cosine + up * sine))
            && (up * cosine - right * sine).abs() <= margin
    };
    if muzzles(survey.idle.tick(0)).into_iter().any(starts_at) {
        return Ok(());
    }
    let start = format_point(launch.start);
    let problem = format!("The ball is first seen at {start}. It should start at (5, 5).");
    shot.game.fault(FLIGHT, shot.balls[0].tick, problem)
}

/// A ball that hits nothing must keep to its path until it is below or to the right of the field.
fn require_right_end(survey: &Survey, shot: &Shot) -> RuleResult<()> {
    let (last, frames, parabola) = (shot.last_ball(), &shot.game, shot.parabola());
    let is_in_view = |[x, y]: [f32; 2]| x < WIDTH - REACH && (REACH..HEIGHT - REACH).contains(&y);
    let is_due = (shot.balls.len()..MAX_FLIGHT_TICKS).any(|it| is_in_view(parabola.at(it)));
    let is_seen_again = (last.tick + 1..frames.ticks.len())
        .flat_map(|tick| survey.new_discs(&frames.ticks, tick))
        .any(|disc| last.is_as_large_as(disc.bounds));
    let has_hit = find_obstacles(frames.tick(0)) != find_obstacles(frames.last());
    let problem = if count_strays(shot, REACH / 2.0) > 10 {
        "The ball leaves its parabola".to_owned()
    } else if is_due && !is_seen_again && !has_hit {
        format!("The ball vanishes at {}", format_point(last.centre))
    } else {
        return Ok(());
    };
    let rule = "It should fly on, even above the top, until y < 0 or x > 80.";
    frames.fault(FLIGHT, last.tick, format!("{problem}. {rule}"))
}
