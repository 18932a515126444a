//! The ways to get the ball's motion wrong. Mistakes in its aim and start are in `account`.

use super::causes as cause;
use super::program::{Program, Whole};
use super::shot::Shot;
use super::units::{PIXELS_PER_METRE, Units};
use crate::grading::verdict::Cause;
use crate::labs::cannon::Physics;
use crate::sim::TICK_SECONDS;
use crate::sim::number::rounded;

/// A step that differs from a tick by no more than this part of it is not called wrong.
const STEP_TOLERANCE: f64 = 0.05;

/// One wrong choice.
#[derive(Clone, Copy, Debug)]
pub(super) enum Mutation {
    /// A time step of so many seconds.
    Step(f64),
    /// `x += vx`, with no time step.
    MovesWithoutStep,
    /// `vy -= g`, with no time step.
    PullsWithoutStep,
    SpeedTimes(f64),
    GravityTimes(f64),
    GravityDoubled,
    GravityUpwards,
    NoGravity,
    GravityGrows,
    Whole(Whole),
}

impl Mutation {
    /// The slips, grouped by the choice that they get wrong. The wrong steps are measured.
    pub(super) fn choices(shot: &Shot, units: Units) -> [Vec<Self>; 5] {
        let mut steps = vec![Self::MovesWithoutStep, Self::PullsWithoutStep];
        steps.extend(likely_steps(shot, units).into_iter().map(Self::Step));
        let wrong_scales = [1.0 / PIXELS_PER_METRE, PIXELS_PER_METRE];
        let mut strengths = wrong_scales.map(Self::GravityTimes).to_vec();
        strengths.extend([Self::NoGravity, Self::GravityDoubled, Self::GravityGrows]);
        let wholes = [
            Whole::Position(f64::floor),
            Whole::Position(f64::trunc),
            Whole::Position(f64::round),
            Whole::LaunchVelocity,
            Whole::Velocity,
        ];
        [
            steps,
            vec![Self::GravityUpwards],
            strengths,
            wrong_scales.map(Self::SpeedTimes).to_vec(),
            wholes.map(Self::Whole).to_vec(),
        ]
    }

    pub(super) fn make(self, program: &mut Program) {
        match self {
            Self::Step(seconds) => {
                program.moving_step = seconds;
                program.pulling_step = seconds;
            }
            Self::MovesWithoutStep => program.moving_step = 1.0,
            Self::PullsWithoutStep => program.pulling_step = 1.0,
            Self::SpeedTimes(factor) => program.speed *= factor,
            Self::GravityTimes(factor) => program.gravity *= factor,
            Self::GravityDoubled => program.gravity *= 2.0,
            Self::GravityUpwards => program.gravity *= -1.0,
            Self::NoGravity => program.gravity = 0.0,
            Self::GravityGrows => program.gravity_grows = true,
            Self::Whole(whole) => program.whole = Some(whole),
        }
    }

    pub(super) fn cause(self) -> Cause {
        match self {
            Self::Step(_) | Self::MovesWithoutStep | Self::PullsWithoutStep => {
                cause::WRONG_TIME_STEP
            }
            Self::SpeedTimes(_) => cause::SPEED_IN_PIXELS,
            Self::GravityTimes(_) => cause::GRAVITY_IN_PIXELS,
            Self::GravityDoubled => cause::GRAVITY_DOUBLED,
            Self::GravityUpwards => cause::GRAVITY_UPWARDS,
            Self::NoGravity => cause::NO_GRAVITY,
            Self::GravityGrows => cause::GRAVITY_GROWS,
            Self::Whole(_) => cause::INTEGER_TRUNCATION,
        }
    }
}

/// The time steps that the ball's first move suggests, by each integrator.
fn likely_steps(shot: &Shot, units: Units) -> Vec<f64> {
    let Some(motion) = shot.motion(units) else {
        return Vec::new();
    };
    let mut steps = Vec::new();
    for lead in [-0.5, 0.0, 0.5] {
        let mut first_move = motion.first_move;
        first_move.y += lead * motion.fall;
        let measured = first_move.length() / Physics::CLASSIC.speed;
        // Whole pixels blur the measure, and a programmer picks a round step or a round frame rate.
        let round = rounded(measured, 2).parse().unwrap_or(measured);
        for step in [round, 1.0 / (1.0 / measured).round(), measured] {
            let is_wrong = (step / TICK_SECONDS - 1.0).abs() > STEP_TOLERANCE;
            if is_wrong && step.is_normal() && !steps.contains(&step) {
                steps.push(step);
            }
        }
    }
    steps
}
