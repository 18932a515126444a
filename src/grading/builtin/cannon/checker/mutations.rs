//! Mistakes in the ball's motion. Mistakes in the aim and the start are in `hypothesis`.

use super::causes as cause;
use super::program::{FlightProgram, Truncation};
use super::shot::Shot;
use super::units::{PIXELS_PER_METRE, Units};
use crate::grading::verdict::Cause;
use crate::labs::cannon::Physics;
use crate::sim::TICK_SECONDS;
use crate::sim::number::rounded;

/// A time step within this fraction of a tick is accepted.
const STEP_TOLERANCE: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub(super) enum Mutation {
    /// A wrong time step, in seconds.
    Step(f64),
    /// `x += vx`, with no time step.
    PositionWithoutStep,
    /// `vy -= g`, with no time step.
    VelocityWithoutStep,
    SpeedTimes(f64),
    GravityTimes(f64),
    GravityDoubled,
    GravityUpwards,
    NoGravity,
    GravityGrows,
    Truncation(Truncation),
}

impl Mutation {
    /// Groups of mutations that exclude each other. The wrong time steps are measured from `shot`.
    pub(super) fn choices(shot: &Shot, units: Units) -> [Vec<Self>; 5] {
        let mut steps = vec![Self::PositionWithoutStep, Self::VelocityWithoutStep];
        steps.extend(likely_steps(shot, units).into_iter().map(Self::Step));
        let wrong_scales = [1.0 / PIXELS_PER_METRE, PIXELS_PER_METRE];
        let mut strengths = wrong_scales.map(Self::GravityTimes).to_vec();
        strengths.extend([Self::NoGravity, Self::GravityDoubled, Self::GravityGrows]);
        let truncations = [
            Truncation::Position(f64::floor),
            Truncation::Position(f64::trunc),
            Truncation::Position(f64::round),
            Truncation::LaunchVelocity,
            Truncation::Velocity,
        ];
        [
            steps,
            vec![Self::GravityUpwards],
            strengths,
            wrong_scales.map(Self::SpeedTimes).to_vec(),
            truncations.map(Self::Truncation).to_vec(),
        ]
    }

    pub(super) fn apply(self, program: &mut FlightProgram) {
        match self {
            Self::Step(seconds) => {
                program.position_step = seconds;
                program.velocity_step = seconds;
            }
            Self::PositionWithoutStep => program.position_step = 1.0,
            Self::VelocityWithoutStep => program.velocity_step = 1.0,
            Self::SpeedTimes(factor) => program.speed *= factor,
            Self::GravityTimes(factor) => program.gravity *= factor,
            Self::GravityDoubled => program.gravity *= 2.0,
            Self::GravityUpwards => program.gravity *= -1.0,
            Self::NoGravity => program.gravity = 0.0,
            Self::GravityGrows => program.gravity_grows = true,
            Self::Truncation(truncation) => program.truncation = Some(truncation),
        }
    }

    pub(super) fn cause(self) -> Cause {
        match self {
            Self::Step(_) | Self::PositionWithoutStep | Self::VelocityWithoutStep => {
                cause::WRONG_TIME_STEP
            }
            Self::SpeedTimes(_) => cause::SPEED_IN_PIXELS,
            Self::GravityTimes(_) => cause::GRAVITY_IN_PIXELS,
            Self::GravityDoubled => cause::GRAVITY_DOUBLED,
            Self::GravityUpwards => cause::GRAVITY_UPWARDS,
            Self::NoGravity => cause::NO_GRAVITY,
            Self::GravityGrows => cause::GRAVITY_GROWS,
            Self::Truncation(_) => cause::INTEGER_TRUNCATION,
        }
    }
}

/// Estimates the time step from the ball's first move, once for each integrator.
fn likely_steps(shot: &Shot, units: Units) -> Vec<f64> {
    let Some(motion) = shot.motion(units) else {
        return Vec::new();
    };
    let mut steps = Vec::new();
    for lead in [-0.5, 0.0, 0.5] {
        let mut first_move = motion.first_move;
        first_move.y += lead * motion.fall;
        let measured = first_move.length() / Physics::CLASSIC.speed;
        // Whole pixels make the estimate rough, so also try a round step and a round frame rate.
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
