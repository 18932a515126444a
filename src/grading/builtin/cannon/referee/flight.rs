//! The cannon's rules about aiming and the ball's flight, one function each.

use itertools::Itertools;

use super::DiscoveredInterface;
use super::field::{self, HEIGHT, MUZZLE, WIDTH, find_target, format_point};
use super::shot::{Ball, Parabola, Shot, distance, fire, fire_once, new_discs};
use crate::grading::builtin::cannon::checker::FlightChecker;
use crate::grading::builtin::cannon::checker::causes::INTEGER_TRUNCATION;
use crate::grading::output::checker::judge_lines;
use crate::grading::referee::rule_result::{
    CheckError, RuleResult, checker_fault, fault, require_discovered, unsure,
};
use crate::grading::verdict::{Finding, Verdict};
use crate::labs::cannon::{AIMS, Physics};
use crate::runner::Games;
use crate::sim::TICK_SECONDS;

pub(super) const AIM: &str = "aim";
pub(super) const FLIGHT: &str = "flight";
pub(super) const ONE_BALL: &str = "one-ball";
pub(super) const BALL_COLOUR: &str = "ball-colour";

const FIRST_AIM: usize = 30;
/// A program may turn the cannon before or after it draws and fires, and may stop at 89° or 90°.
const ANGLE_TOLERANCE: f32 = 3.5;
/// In pixels. The ball may start at the end of the barrel, and not at the cannon's centre.
const MAX_START_DISTANCE: f32 = 60.0;
/// How many pixels rounding may move a ball away from its parabola.
const ROUNDING: f32 = 2.5;
/// With fewer points, gravity cannot be measured accurately enough.
const POINTS_FOR_GRAVITY: usize = 30;
const POINTS_FOR_ANGLE: usize = 12;
const AIM_TEST_TICKS: [usize; 4] = [1, 20, 50, 75];
const MAX_PLAUSIBLE_GRAVITY: f64 = 30.0;
const VISIBLE_PIXELS: f32 = 15.0;

pub(super) fn measure_angle(
    interface: &DiscoveredInterface,
    games: &mut Games,
    fire_tick: usize,
) -> RuleResult<(Shot, f32)> {
    let gravity = require_discovered(&interface.shot)?.fit_parabola().gravity;
    let shot = Shot::with_points(games, fire_tick, POINTS_FOR_ANGLE)?;
    let degrees = shot.fit_with_gravity(Some(gravity)).degrees();
    Ok((shot, degrees))
}

pub(super) fn aim(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    // A very wrong flight also distorts the measured angle, so report that fault first.
    let shot = require_discovered(&interface.shot)?;
    let (_, gravity) = shot.fit_parabola().usual_physics();
    if gravity.abs() > MAX_PLAUSIBLE_GRAVITY || !is_a_parabola(shot) {
        flight(interface, games)?;
    }
    for fire_tick in AIM_TEST_TICKS {
        let (shot, degrees) = measure_angle(interface, games, fire_tick)?;
        let expected = (FIRST_AIM + fire_tick - 1) % AIMS;
        let error = (degrees - expected as f32).abs();
        if error > ANGLE_TOLERANCE {
            // Truncating the flight to whole pixels also changes the angle by a few degrees.
            if error < 3.0 * ANGLE_TOLERANCE {
                flight(interface, games)?;
            }
            // The aim turns once for each picture, so give that count too if it differs.
            let moment = match shot.frames.ticks[fire_tick - 1].frame {
                frame if frame == fire_tick => format!("frame {frame}"),
                frame => format!("frame {frame} (picture {fire_tick})"),
            };
            let explanation = format!(
                "Space at {moment} fires at {}°. It should be about {expected}°: the aim starts at 30°, turns 1° a frame, and goes from 89° to 0°.",
                degrees.round() as i32
            );
            let position = shot.tick_of(0).position();
            return fault(AIM, &shot.frames.log, position, explanation);
        }
    }
    Ok(
        "Shots fired at four different frames show that the aim starts at 30° and turns 1° a frame."
            .to_owned(),
    )
}

fn is_a_parabola(shot: &Shot) -> bool {
    let parabola = shot.fit_parabola();
    shot.balls
        .iter()
        .enumerate()
        .all(|(index, ball)| distance(ball.centre, parabola.at(index)) <= ROUNDING)
}

fn run_flight_checker(balls: &[Ball]) -> Option<Finding> {
    let lines = balls
        .iter()
        .map(|ball| format!("{:.0} {:.0}", ball.centre[0], ball.centre[1]));
    let judgement = judge_lines(Box::new(FlightChecker::new(None)), lines).ok()?;
    Some(judgement.finding)
}

/// The flight checker assumes that each point is exact to the pixel, but the centre of a drawn disc
/// may not be. So a flight that it rejects is a fault only if the fitted parabola is wrong too, or
/// if the cause is integer truncation.
pub(super) fn flight(interface: &DiscoveredInterface, _: &mut Games) -> RuleResult {
    let shot = require_discovered(&interface.shot)?;
    let parabola = shot.fit_parabola();
    let (speed, gravity) = parabola.usual_physics();
    let measured = format!("{speed:.0} m/s under a gravity of {gravity:.1} m/s²");
    let finding = run_flight_checker(&shot.balls);
    let is_short = shot.balls.len() < POINTS_FOR_GRAVITY;
    let is_classic = |(speed, gravity): (f64, f64)| {
        let tolerance = if is_short { 4.0 } else { 0.4 };
        (speed - Physics::CLASSIC.speed).abs() < 1.5
            && (gravity - Physics::CLASSIC.gravity).abs() < tolerance
    };
    // A program whose frames have a different length may correctly use that as its time step.
    let frame_seconds = shot.tick_of(2).milliseconds_slept as f64 / 1000.0;
    let is_right = [TICK_SECONDS, frame_seconds]
        .into_iter()
        .any(|seconds| is_classic(parabola.physics(seconds)));
    let starts_right = distance(parabola.start, MUZZLE) <= MAX_START_DISTANCE;
    let is_passed = matches!(&finding, Some(finding) if finding.verdict == Verdict::Pass);
    let truncates = matches!(&finding, Some(finding) if finding.causes == [INTEGER_TRUNCATION]);
    if is_passed || (is_right && starts_right && is_a_parabola(shot) && !truncates) {
        if is_short {
            return unsure(format!(
                "The longest flight had only {} frames, which is too few to measure gravity.",
                shot.balls.len()
            ));
        }
        return Ok(format!(
            "Over {} frames the ball follows the right path for a speed of 40 m/s and a gravity of 9.8 m/s².",
            shot.balls.len()
        ));
    }
    let intro = if !starts_right {
        format!(
            "The ball is first seen at {}. It should start at the cannon, at (5, 5).",
            format_point(parabola.start)
        )
    } else if truncates {
        "The ball drifts from its course by a fraction of a pixel in every frame.".to_owned()
    } else if is_a_parabola(shot) {
        format!(
            "The ball flies as if it were fired at {measured}. The values should be 40 m/s and 9.8 m/s², with a time step of 0.025 s a frame."
        )
    } else {
        "The ball does not follow a parabola. Only gravity should act on it.".to_owned()
    };
    let classic = Parabola::classic(parabola.degrees());
    let first_wrong = shot
        .balls
        .iter()
        .enumerate()
        .position(|(index, ball)| distance(ball.centre, classic.at(index)) > VISIBLE_PIXELS);
    let position = shot.tick_of(first_wrong.unwrap_or(0)).position();
    match finding.filter(|finding| finding.verdict == Verdict::Fault) {
        Some(mut finding) => {
            // The advice for these two causes is about printed points, and the intro already says
            // it.
            finding
                .causes
                .retain(|cause| !["wrong-start", "wrong-time-step"].contains(&cause.name));
            checker_fault(FLIGHT, &shot.frames.log, position, &intro, &finding)
        }
        None => fault(FLIGHT, &shot.frames.log, position, intro),
    }
}

pub(super) fn one_ball(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    const SECOND_PRESS: usize = 3;
    let shot = require_discovered(&interface.shot)?;
    let mut screen = field::open(games, shot.frames.log.seed)?;
    fire(&mut screen, Some(SECOND_PRESS))?;
    let discs = |ticks, tick| {
        new_discs(ticks, tick)
            .map(|disc| disc.bounds)
            .collect::<Vec<_>>()
    };
    if let Some(ball) = shot
        .balls
        .iter()
        .find(|ball| discs(&screen.ticks, ball.tick) != discs(&shot.frames.ticks, ball.tick))
    {
        let tick = screen.ticks.get(ball.tick).unwrap_or(screen.last());
        let explanation = "Pressing Space while a ball is in the air fires again. It should do nothing until that ball is gone.";
        return fault(ONE_BALL, &screen.game, tick.position(), explanation);
    }
    require_shot_after_miss(games)?;
    Ok("Space does nothing during a flight, and fires again after a miss.".to_owned())
}

fn require_shot_after_miss(games: &mut Games) -> RuleResult<()> {
    // After this many ticks, even a ball that keeps flying outside the window has landed.
    const TICKS_TO_LAND: usize = 200;
    const LOW_SHOT_TICK: usize = 64;
    const EDGE_PIXELS: f32 = 15.0;
    let mut failures = 0;
    for (seed, fire_tick) in (1..=10).flat_map(|seed| [(seed, LOW_SHOT_TICK), (seed, 1)]) {
        let mut screen = field::open(games, seed)?;
        screen.wait(fire_tick - 1)?;
        let balls = fire_once(&mut screen)?;
        let is_out = |[x, y]: [f32; 2]| x > WIDTH - EDGE_PIXELS || y > HEIGHT - EDGE_PIXELS;
        if !balls.last().is_some_and(|ball| is_out(ball.centre)) {
            continue;
        }
        screen.wait(TICKS_TO_LAND)?;
        let is_in_play = screen.game.is_waiting_for_key()
            && screen.ticks.last_chunk().is_some_and(|[before, last]| {
                find_target(before) != find_target(last)
                    || find_target(&screen.ticks[0]) == find_target(last)
            });
        if is_in_play {
            let position = screen.last().position();
            if !fire_once(&mut screen)?.is_empty() {
                return Ok(());
            }
            failures += 1;
            if failures == 3 {
                let explanation = "After the ball has left the field, Space should fire a new ball, but it does not.";
                return fault(ONE_BALL, &screen.game, position, explanation);
            }
        }
    }
    unsure("The referee saw too few balls leave the field to try a second shot.")
}

pub(super) fn ball_colour(interface: &DiscoveredInterface, _: &mut Games) -> RuleResult {
    let shot = require_discovered(&interface.shot)?;
    let colours: Vec<_> = shot.balls.iter().map(|ball| ball.colours).collect();
    let changes = colours.array_windows().filter(|[a, b]| a != b).count();
    let explanation = match changes {
        _ if 2 * changes >= colours.len() => {
            return Ok(format!(
                "The ball had {} colours in {} frames.",
                colours.iter().unique().count(),
                colours.len()
            ));
        }
        0 => "The ball keeps one colour for its whole flight.".to_owned(),
        _ => format!(
            "The ball changes its colour in only {changes} of {} frames.",
            colours.len()
        ),
    };
    fault(
        BALL_COLOUR,
        &shot.frames.log,
        shot.tick_of(2).position(),
        format!("{explanation} It should get a new random colour in every frame."),
    )
}

pub(super) fn trail(interface: &DiscoveredInterface, _: &mut Games) -> RuleResult {
    let shot = require_discovered(&interface.shot)?;
    let newest = shot.balls.len() - 1;
    let (last_tick, start) = (shot.tick_of(newest), &shot.frames.ticks[0]);
    let is_drawn_at = |ball: &Ball| {
        let mut new = last_tick.figures.iter().filter(|figure| {
            !start.figures.contains(figure) && figure.bounds.centre() != shot.balls[newest].centre
        });
        new.any(|figure| {
            figure
                .corners
                .iter()
                .chain([&figure.bounds.centre()])
                .any(|&corner| distance(corner, ball.centre) < 3.0)
        })
    };
    let earlier = &shot.balls[2..newest];
    if earlier.iter().filter(|ball| is_drawn_at(ball)).count() >= 2 {
        return Ok("The ball's path is drawn behind it.".to_owned());
    }
    Err(CheckError::NoBonus(
        "No trail is drawn, so there is no bonus. This does not lose any marks.".to_owned(),
    ))
}
