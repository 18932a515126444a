//! The rules of the cannon for the ball, one function each.

use super::DiscoveredInterface;
use super::field::{self, HEIGHT, MUZZLE, WIDTH, place, target_in};
use super::shot::{Ball, Parabola, Shot, distance, fire, new_discs};
use crate::grading::builtin::cannon::checker::FlightChecker;
use crate::grading::output::checker::judge_lines;
use crate::grading::referee::rule_result::{
    CheckError, RuleResult, checkers_fault, fault, learnt, unsure,
};
use crate::grading::referee::text::without_repeats;
use crate::grading::verdict::{Finding, Verdict};
use crate::labs::cannon::{AIMS, Physics};
use crate::runner::Games;
use crate::sim::TICK_SECONDS;

pub(super) const AIM: &str = "aim";
pub(super) const FLIGHT: &str = "flight";
pub(super) const ONE_BALL: &str = "one-ball";
pub(super) const BALL_COLOUR: &str = "ball-colour";

const FIRST_AIM: usize = 30;
/// A program may turn before or after it draws and fires, and go up to 89 or to 90.
const DEGREES_OF_LEEWAY: f32 = 3.5;
/// Pixels: the length of a barrel, from whose end a ball may leave.
const FARTHEST_START: f32 = 60.0;
/// Pixels that rounding may put a ball off its parabola.
const ROUNDING: f32 = 2.5;
/// With fewer, gravity cannot be told to within its leeway.
const POINTS_FOR_GRAVITY: usize = 30;

pub(super) fn degrees_of_shot(
    known: &DiscoveredInterface,
    games: &mut Games,
    fired_after: usize,
) -> RuleResult<(Shot, f32)> {
    let gravity = learnt(&known.shot)?.parabola(None).gravity;
    let shot = Shot::with_points(games, fired_after, 12)?;
    let degrees = shot.parabola(Some(gravity)).degrees();
    Ok((shot, degrees))
}

pub(super) fn aim(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    // A flight that is far off bends the angle too.
    let shot = learnt(&known.shot)?;
    if shot.parabola(None).usual_physics().1.abs() > 30.0 || !is_a_parabola(shot) {
        flight(known, games)?;
    }
    for frame in [1, 20, 50, 75] {
        let (shot, degrees) = degrees_of_shot(known, games, frame)?;
        let expected = (FIRST_AIM + frame - 1) % AIMS;
        let error = (degrees - expected as f32).abs();
        if error > DEGREES_OF_LEEWAY {
            // So does a flight that is cut to whole pixels, by a few degrees.
            if error < 3.0 * DEGREES_OF_LEEWAY {
                flight(known, games)?;
            }
            let explanation = format!(
                "Space at frame {frame} fires at {}°. It should be about {expected}°: the aim starts at 30°, turns 1° a frame, and goes from 89° to 0°.",
                degrees.round() as i32
            );
            return fault(AIM, &shot.film.log, shot.tick_of(0).spot(), explanation);
        }
    }
    Ok(
        "Shots at four frames leave along an aim that starts at 30° and turns 1° a frame."
            .to_owned(),
    )
}

fn is_a_parabola(shot: &Shot) -> bool {
    let parabola = shot.parabola(None);
    shot.balls
        .iter()
        .enumerate()
        .all(|(index, ball)| distance(ball.centre, parabola.at(index)) <= ROUNDING)
}

fn check(balls: &[Ball]) -> Option<Finding> {
    let lines = balls
        .iter()
        .map(|ball| format!("{:.0} {:.0}", ball.centre[0], ball.centre[1]));
    let judgement = judge_lines(Box::new(FlightChecker::new(None)), lines).ok()?;
    Some(judgement.finding)
}

/// The checker takes each point to be right to the pixel, which the centre of a drawn disc need not
/// be. So what it does not pass is a fault only if it is also well off as a whole.
pub(super) fn flight(known: &DiscoveredInterface, _: &mut Games) -> RuleResult {
    let shot = learnt(&known.shot)?;
    let parabola = shot.parabola(None);
    let (speed, gravity) = parabola.usual_physics();
    let measured = format!("{speed:.0} m/s under a gravity of {gravity:.1} m/s²");
    let finding = check(&shot.balls);
    let is_classic = |(speed, gravity): (f64, f64)| {
        let leeway = if shot.balls.len() < POINTS_FOR_GRAVITY {
            4.0
        } else {
            0.4
        };
        (speed - Physics::CLASSIC.speed).abs() < 1.5
            && (gravity - Physics::CLASSIC.gravity).abs() < leeway
    };
    // A program with a frame of another length may rightly take that for its time step.
    let own_tick = shot.tick_of(2).milliseconds_slept as f64 / 1000.0;
    let is_right = [TICK_SECONDS, own_tick]
        .into_iter()
        .any(|seconds| is_classic(parabola.physics(seconds)));
    let starts_right = distance(parabola.start, MUZZLE) <= FARTHEST_START;
    let is_passed = finding
        .as_ref()
        .is_some_and(|finding| finding.verdict == Verdict::Pass);
    let loses_fractions = finding
        .as_ref()
        .is_some_and(|finding| finding.cause_names() == ["integer-truncation"]);
    if is_passed || (is_right && starts_right && is_a_parabola(shot) && !loses_fractions) {
        if shot.balls.len() < POINTS_FOR_GRAVITY {
            return unsure(format!(
                "The longest flight had only {} frames, too few to measure gravity by.",
                shot.balls.len()
            ));
        }
        return Ok(format!(
            "Over {} frames the ball follows the flight that 40 m/s and 9.8 m/s² give.",
            shot.balls.len()
        ));
    }
    let lead = if !starts_right {
        format!(
            "The ball is first seen at {}. It should leave the cannon, at (5, 5).",
            place(parabola.start)
        )
    } else if loses_fractions {
        "The ball drifts from its course by a part of a pixel in every frame.".to_owned()
    } else if is_a_parabola(shot) {
        format!(
            "The ball flies as if at {measured}. It should be 40 m/s and 9.8 m/s², with 0.025 s a frame."
        )
    } else {
        "The ball does not follow a parabola. Only gravity should act on it.".to_owned()
    };
    let classic = Parabola::classic(parabola.degrees());
    let stray = shot
        .balls
        .iter()
        .enumerate()
        .position(|(index, ball)| distance(ball.centre, classic.at(index)) > 15.0);
    let moment = shot.tick_of(stray.unwrap_or(0)).spot();
    match finding.filter(|finding| finding.verdict == Verdict::Fault) {
        Some(mut finding) => {
            // These two are worded for printed points, and the lead has said what they would.
            finding
                .causes
                .retain(|cause| !["wrong-start", "wrong-time-step"].contains(&cause.name));
            checkers_fault(FLIGHT, &shot.film.log, moment, &lead, &finding)
        }
        None => fault(FLIGHT, &shot.film.log, moment, lead),
    }
}

pub(super) fn one_ball(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    const SECOND_PRESS: usize = 3;
    let shot = learnt(&known.shot)?;
    let mut screen = field::open(games, shot.film.log.seed)?;
    fire(&mut screen, Some(SECOND_PRESS))?;
    let discs = |ticks, tick| {
        new_discs(ticks, tick)
            .map(|disc| disc.bounds)
            .collect::<Vec<_>>()
    };
    if let Some(ball) = shot
        .balls
        .iter()
        .find(|ball| discs(&screen.ticks, ball.tick) != discs(&shot.film.ticks, ball.tick))
    {
        let moment = screen.ticks.get(ball.tick).unwrap_or(screen.last()).spot();
        return fault(
            ONE_BALL,
            &screen.game,
            moment,
            "Space during a flight fires again. It should do nothing until the ball is gone.",
        );
    }
    require_shot_after_miss(games)?;
    Ok("Space does nothing during a flight, and fires again after a miss.".to_owned())
}

fn require_shot_after_miss(games: &mut Games) -> RuleResult<()> {
    // By then even a ball that flies on unseen has come down.
    const PATIENCE: usize = 200;
    let mut failures = 0;
    for (seed, fired_after) in (1..=10).flat_map(|seed| [(seed, 64), (seed, 1)]) {
        let mut screen = field::open(games, seed)?;
        screen.wait(fired_after - 1)?;
        let balls = fire(&mut screen, None)?;
        let is_out = |ball: &Ball| ball.centre[0] > WIDTH - 15.0 || ball.centre[1] > HEIGHT - 15.0;
        if !balls.last().is_some_and(is_out) {
            continue;
        }
        screen.wait(PATIENCE)?;
        let is_in_play = screen.game.wants_key()
            && screen.ticks.last_chunk().is_some_and(|[before, last]| {
                target_in(before) != target_in(last)
                    || target_in(&screen.ticks[0]) == target_in(last)
            });
        if is_in_play {
            let moment = screen.last().spot();
            if !fire(&mut screen, None)?.is_empty() {
                return Ok(());
            }
            failures += 1;
            if failures == 3 {
                return fault(
                    ONE_BALL,
                    &screen.game,
                    moment,
                    "After the ball has left the field, Space fires no other. It should.",
                );
            }
        }
    }
    unsure("The referee saw too few balls leave the field to try a second shot.")
}

pub(super) fn ball_colour(known: &DiscoveredInterface, _: &mut Games) -> RuleResult {
    let shot = learnt(&known.shot)?;
    let colours: Vec<_> = shot.balls.iter().map(|ball| ball.colours).collect();
    let changes = colours.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let explanation = match changes {
        _ if 2 * changes >= colours.len() => {
            return Ok(format!(
                "It had {} colours in {} frames.",
                without_repeats(&colours).len(),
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
        &shot.film.log,
        shot.tick_of(2).spot(),
        format!("{explanation} It should have a new random one in every frame."),
    )
}

pub(super) fn trail(known: &DiscoveredInterface, _: &mut Games) -> RuleResult {
    let shot = learnt(&known.shot)?;
    let newest = shot.balls.len() - 1;
    let (late, start) = (shot.tick_of(newest), &shot.film.ticks[0]);
    let is_drawn_at = |ball: &Ball| {
        let mut new = late.figures.iter().filter(|figure| {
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
    if shot.balls[2..newest]
        .iter()
        .filter(|ball| is_drawn_at(ball))
        .count()
        >= 2
    {
        return Ok("The ball's path is drawn behind it.".to_owned());
    }
    Err(CheckError::NoBonus(
        "No trail is drawn, so there is no bonus. That is no fault.".to_owned(),
    ))
}
