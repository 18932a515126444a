//! The rule about the cannon: where it stands, how it looks, and where it points.

use super::Survey;
use super::field::{CANNON_REACH, MUZZLE, PLACE_TOLERANCE, find_cannon, format_point, muzzles};
use super::flight::require_right_path;
use crate::grading::referee::rule_result::{RuleResult, require_discovered};
use crate::grading::referee::shapes::{Hue, distance};
use crate::grading::referee::window::Tick;
use crate::labs::cannon::AIMS;

pub(super) const AIM: &str = "aim";

const FIRST_AIM: usize = 30;
/// A program may turn the cannon before or after it draws and fires, and may stop at 89° or 90°.
const SHOT_TOLERANCE_DEGREES: f32 = 3.5;
/// A short barrel that is drawn in whole pixels shows its angle only roughly.
const BARREL_TOLERANCE_DEGREES: f32 = 12.0;
const MAX_GRAVITY_PIXELS: f32 = 0.2;

fn right_degrees(tick: usize) -> f32 {
    ((FIRST_AIM + tick) % AIMS) as f32
}

pub(super) fn aim(survey: &Survey) -> RuleResult {
    let (start, first) = (survey.idle.tick(0), survey.first_shot()?);
    let tolerance = survey.controls.tolerance_or(PLACE_TOLERANCE);
    let is_placed = |at: [f32; 2]| (0..2).all(|axis| tolerance.allows(at[axis] - MUZZLE[axis]));
    let look = match find_cannon(start).map(|it| (it.bounds.centre(), it.hue())) {
        None => Some("not drawn".to_owned()),
        Some((at, _)) if !is_placed(at) => Some(format!("centred on {}", format_point(at))),
        Some((_, hue)) => (hue != Hue::Blue).then(|| "not blue".to_owned()),
    };
    let look = look.map(|it| format!("The cannon is {it}. It should be a blue square at (5, 5)."));
    let gravity = first.parabola().gravity;
    for shot in survey.shots.iter() {
        let shot = require_discovered(shot)?;
        let degrees = shot.launch(gravity).degrees();
        let (tick, expected) = (shot.fired, right_degrees(shot.fired - 1));
        let error = (degrees - expected).abs();
        if error > SHOT_TOLERANCE_DEGREES {
            // A wrong flight distorts the measured angle, slightly unless it is very wrong.
            if error < 3.0 * SHOT_TOLERANCE_DEGREES || gravity.abs() > MAX_GRAVITY_PIXELS {
                require_right_path(first)?;
            }
            let problem = format!(
                "{} at picture {tick} fires at {}°. It should be about {expected}°: the aim starts at 30°, turns 1° a picture, and goes from 89° to 0°.",
                survey.controls.action,
                degrees.round() as i32
            );
            (shot.game).require_none(AIM, tick, [look.clone(), Some(problem)])?;
        }
    }
    survey.idle.require_none(AIM, 0, [look])?;
    for (frames, end) in [(&*survey.idle, AIMS), (&first.game, first.balls.len())] {
        // Near the jump from 89° to 0°, a difference of one tick changes the angle completely.
        let mut ticks = (0..end.min(AIMS)).filter(|&it| (4.0..86.0).contains(&right_degrees(it)));
        if let Some(tick) = ticks.find(|&it| !has_barrel(frames.tick(it), right_degrees(it))) {
            let degrees = right_degrees(tick);
            let problem = format!("No barrel shows the aim, which is {degrees}° at tick {tick}.");
            return frames.fault(AIM, tick, problem);
        }
    }
    Ok(format!(
        "A blue cannon stands within {tolerance} of (5, 5). Its barrel and its shots start at 30° and turn 1° a frame. Any shape and size of cannon is accepted, and the aim may reach 90°."
    ))
}

/// Whether the middle of some figure lies at this angle from the cannon, or from its own first end.
fn has_barrel(tick: &Tick, degrees: f32) -> bool {
    let [muzzle, cannon] = muzzles(tick);
    let figures = tick.figures.iter();
    let mut near = figures.filter(|it| it.bounds.contains(cannon, CANNON_REACH / 2.0));
    near.any(|figure| {
        let [x, y] = figure.bounds.centre();
        [muzzle, cannon, figure.corners[0]].iter().any(|&pivot| {
            let error = libm::atan2f(pivot[1] - y, x - pivot[0]).to_degrees() - degrees;
            distance(pivot, [x, y]) > 2.0
                && ((error + 90.0).rem_euclid(180.0) - 90.0).abs() < BARREL_TOLERANCE_DEGREES
        })
    })
}
