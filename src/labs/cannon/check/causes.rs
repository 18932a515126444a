//! The known mistakes, and the numbers that each of them puts into a program's physics.

use super::fit::Fit;
use super::model::{Assumptions, Model, PIXELS_PER_METRE, Units};
use super::points::PrintedFlight;
use crate::labs::cannon::Physics;
use crate::labs::verdict::Cause;
use crate::sim::TICK_SECONDS;
use crate::sim::number::rounded;

const DEGREES_AS_RADIANS: Cause = Cause {
    name: "degrees-as-radians",
    advice: "sin and cos take radians: multiply the angle by π/180 first.",
};
const WRONG_TIME_STEP: Cause = Cause {
    name: "wrong-time-step",
    advice: "One tick is 0.025 s: multiply both the velocity and gravity by that, and print every \
             tick.",
};
const GRAVITY_IN_PIXELS: Cause = Cause {
    name: "gravity-in-pixels",
    advice: "Gravity is ten times off: 9.8 m/s² is 98 px/s². Work in metres, and convert only to \
             draw.",
};
const GRAVITY_UPWARDS: Cause = Cause {
    name: "gravity-upwards",
    advice: "Gravity has the wrong sign: y grows upwards on the field, but downwards in a window.",
};

/// Time steps that programs often use by mistake.
const COMMON_STEPS_SECONDS: [f64; 13] = [
    0.001,
    0.0025,
    0.01,
    0.016,
    1.0 / 60.0,
    0.02,
    1.0 / 30.0,
    0.04,
    0.05,
    0.1,
    0.25,
    1.0,
    25.0,
];
/// A step that differs from a tick by no more than this part of it is not called wrong.
const STEP_TOLERANCE: f64 = 0.05;

/// A mistake that accounts for every printed point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mistake {
    pub cause: Cause,
    pub model: Model,
}

pub(super) fn fitting_mistakes(flight: &PrintedFlight<'_>, degrees: f64) -> Vec<Mistake> {
    // One point shows no motion.
    if flight.points.len() < 2 {
        return Vec::new();
    }
    let gravity_in_pixels = [1.0 / PIXELS_PER_METRE, PIXELS_PER_METRE];
    let suspects = [
        (DEGREES_AS_RADIANS, with_degrees_as_radians(degrees)),
        (WRONG_TIME_STEP, with_wrong_step(degrees, flight)),
        (
            GRAVITY_IN_PIXELS,
            with_gravity_times(degrees, &gravity_in_pixels),
        ),
        (GRAVITY_UPWARDS, with_gravity_times(degrees, &[-1.0])),
    ];
    let mut mistakes = Vec::new();
    for (cause, candidates) in suspects {
        if let Some(fit) = Fit::best(flight, &candidates)
            && fit.agreeing == flight.points.len()
        {
            mistakes.push(Mistake {
                cause,
                model: fit.model,
            });
        }
    }
    mistakes
}

fn with_degrees_as_radians(degrees: f64) -> Vec<Assumptions> {
    // At 0° radians make no difference.
    if degrees == 0.0 {
        return Vec::new();
    }
    Assumptions::sound(degrees.to_degrees()).to_vec()
}

fn with_gravity_times(degrees: f64, factors: &[f64]) -> Vec<Assumptions> {
    let mut candidates = Vec::new();
    for factor in factors {
        for sound in Assumptions::sound(degrees) {
            let gravity = sound.gravity * factor;
            candidates.push(Assumptions { gravity, ..sound });
        }
    }
    candidates
}

fn with_wrong_step(degrees: f64, flight: &PrintedFlight<'_>) -> Vec<Assumptions> {
    let mut candidates = Vec::new();
    for step in likely_steps(degrees, flight) {
        let is_wrong = step > 0.0 && (step / TICK_SECONDS - 1.0).abs() > STEP_TOLERANCE;
        if is_wrong {
            for sound in Assumptions::sound(degrees) {
                candidates.push(Assumptions { step, ..sound });
            }
        }
    }
    // Another kind of program takes the whole of g off the velocity on each tick.
    candidates.extend(with_gravity_times(degrees, &[1.0 / TICK_SECONDS]));
    candidates
}

/// The common time steps, and those that the ball's progress to the right suggests.
fn likely_steps(degrees: f64, flight: &PrintedFlight<'_>) -> Vec<f64> {
    let last = flight.points.len() - 1;
    let across = flight.points[last].position.x - flight.points[0].position.x;
    let across_per_step = across / last as f64;
    let speed_across = Physics::CLASSIC.launch(degrees).velocity.x;
    let suggested = Units::ALL.map(|units| across_per_step * units.metres_each() / speed_across);
    // Whole pixels blur the estimate, and a programmer's step is a round number.
    let tidied = suggested.map(|step| rounded(step, 2).parse().unwrap_or(step));

    let mut steps = COMMON_STEPS_SECONDS.to_vec();
    steps.extend(tidied);
    steps.extend(suggested);
    steps
}
