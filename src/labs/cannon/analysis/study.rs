//! Compares the three integrators with the true flight.

use std::ops::RangeInclusive;

use crate::labs::cannon::{Body, Ending, Integrator, Physics, Vector};
use crate::sim::number::rounded;
use crate::sim::{Named, TICK_SECONDS};

/// An error below this many metres comes from floating-point rounding, not from the integrator.
pub(crate) const ROUNDING_METRES: f64 = 1e-11;
/// An integrator's order can only be measured from errors that are much larger than rounding.
const MEASURABLE_METRES: f64 = 100.0 * ROUNDING_METRES;
/// With drag there is no exact formula, so RK4 with this tiny step is used as the true flight.
const REFERENCE_STEP_SECONDS: f64 = 1e-4;
const MAX_STUDY_TICKS: usize = 400;
/// To show how the error converges, the flight is divided into 2², 2³, … 2¹¹ steps.
const HALVINGS: RangeInclusive<u32> = 2..=11;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StudyInput {
    pub physics: Physics,
    pub aim: usize,
    /// The time step, in seconds.
    pub step: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub integrator: Integrator,
    /// The flight that this integrator computes with the chosen time step.
    pub flight: Vec<Body>,
    /// The distance from the true position at the end of that flight, in metres.
    pub error: f64,
    /// Pairs of `[time step, error]`, largest step first. All errors are measured at the same time.
    pub convergence: Vec<[f64; 2]>,
}

impl Trial {
    /// The order p, where the error is proportional to stepᵖ. `None` if rounding hides the error.
    pub(crate) fn order(&self) -> Option<f64> {
        let is_measurable = |error: f64| error.is_finite() && error > MEASURABLE_METRES;
        // Halving the step divides the error by 2ᵖ. The smallest steps give the best estimate.
        for &[[_, coarse_error], [_, fine_error]] in self.convergence.array_windows().rev() {
            if is_measurable(coarse_error) && is_measurable(fine_error) {
                return Some(libm::log2(coarse_error / fine_error));
            }
        }
        None
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Study {
    pub input: StudyInput,
    /// The true flight, as pairs of a time in seconds and the ball's state.
    pub truth: Vec<(f64, Body)>,
    /// One for each integrator, in the order of [`Integrator::ALL`].
    pub trials: Vec<Trial>,
}

/// The true state `time` seconds after `body`.
fn true_state(physics: Physics, mut body: Body, time: f64) -> Body {
    if physics.drag == 0.0 {
        let gained = Vector {
            x: 0.0,
            y: -physics.gravity * time,
        };
        let mean_velocity = body.velocity + gained * 0.5;
        return Body {
            position: body.position + mean_velocity * time,
            velocity: body.velocity + gained,
        };
    }
    let steps = (time / REFERENCE_STEP_SECONDS).ceil();
    let reference = Physics {
        integrator: Integrator::Rk4,
        ..physics
    };
    for _ in 0..steps as usize {
        body = reference.step(body, time / steps);
    }
    body
}

fn true_flight(physics: Physics, mut body: Body, last_tick: usize) -> Vec<(f64, Body)> {
    let mut flight = vec![(0.0, body)];
    for tick in 1..=last_tick {
        body = true_state(physics, body, TICK_SECONDS);
        flight.push((tick as f64 * TICK_SECONDS, body));
    }
    flight
}

/// How long the true flight stays in the field, limited to [`MAX_STUDY_TICKS`].
fn seconds_in_field(physics: Physics, mut body: Body) -> f64 {
    let mut ticks = 0;
    while ticks < MAX_STUDY_TICKS && Ending::of_free_flight(body, 0).is_none() {
        body = true_state(physics, body, TICK_SECONDS);
        ticks += 1;
    }
    ticks as f64 * TICK_SECONDS
}

/// The flight that every integrator must compute, and the true positions to compare it with.
struct Experiment {
    input: StudyInput,
    /// How long the true flight stays in the field, in seconds, and where it is by then.
    duration: f64,
    true_end: Vector,
    /// The number of time steps that is closest to `duration`, and the true position after them.
    steps: usize,
    true_after_steps: Vector,
}

impl Experiment {
    fn new(input: StudyInput) -> Self {
        let StudyInput { physics, aim, step } = input;
        let start = physics.launch(aim as f64);
        let duration = seconds_in_field(physics, start);
        let steps = (duration / step).round().max(1.0) as usize;
        Self {
            input,
            duration,
            true_end: true_state(physics, start, duration).position,
            steps,
            true_after_steps: true_state(physics, start, steps as f64 * step).position,
        }
    }

    fn trial(&self, integrator: Integrator) -> Trial {
        let StudyInput { physics, aim, step } = self.input;
        let physics = Physics {
            integrator,
            ..physics
        };
        let flight: Vec<_> = physics
            .flight(aim as f64, step)
            .take(self.steps + 1)
            .collect();
        let error = (flight[self.steps].position - self.true_after_steps).length();
        Trial {
            integrator,
            flight,
            error,
            convergence: self.convergence(physics),
        }
    }

    fn convergence(&self, physics: Physics) -> Vec<[f64; 2]> {
        let mut points = Vec::new();
        for halvings in HALVINGS {
            let steps = 2_u32.pow(halvings);
            let step = self.duration / f64::from(steps);
            let mut body = physics.launch(self.input.aim as f64);
            for _ in 0..steps {
                body = physics.step(body, step);
            }
            let error = (body.position - self.true_end).length();
            points.push([step, error]);
        }
        points
    }
}

impl Study {
    pub(crate) fn new(input: StudyInput) -> Self {
        let StudyInput { physics, aim, step } = input;
        let experiment = Experiment::new(input);
        let mut trials = Vec::new();
        for &integrator in Integrator::ALL {
            trials.push(experiment.trial(integrator));
        }
        let last_tick = (experiment.steps as f64 * step / TICK_SECONDS).ceil() as usize;
        let truth = true_flight(physics, physics.launch(aim as f64), last_tick);
        Self {
            input,
            truth,
            trials,
        }
    }

    fn trial(&self, integrator: Integrator) -> &Trial {
        &self.trials[integrator as usize]
    }

    pub(crate) fn explanation(&self) -> String {
        let StudyInput { physics, step, .. } = self.input;
        let euler = rounded(self.trial(Integrator::Euler).error, 3);
        let semi_implicit = rounded(self.trial(Integrator::SemiImplicit).error, 3);
        let rk4 = rounded(self.trial(Integrator::Rk4).error, 3);
        let steps = self.trial(Integrator::Euler).flight.len() - 1;
        let time = rounded(steps as f64 * step, 3);
        if physics.drag > 0.0 {
            format!(
                "With drag there is no formula, so the truth is RK4 at a step of 0.1 ms. After \
                 {time} s Euler is {euler} m off, semi-implicit Euler {semi_implicit} m, and RK4 \
                 {rk4} m."
            )
        } else if physics.gravity == 0.0 {
            "With no force the flight is a straight line, and every method follows it exactly."
                .to_owned()
        } else {
            format!(
                "Euler moves by the velocity from the start of each step, so after {time} s it is \
                 g·t·dt/2 = {euler} m too high. Semi-implicit Euler is {semi_implicit} m too low. \
                 RK4 is exact on a parabola, but for rounding."
            )
        }
    }
}
