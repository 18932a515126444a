//! Sets the three integrators beside the true flight.

use crate::labs::cannon::{Body, Ending, Integrator, Physics, Vector};
use crate::sim::number::rounded;
use crate::sim::{Named, TICK_SECONDS};

/// Errors below this many metres are rounding, not the method's.
pub(crate) const ROUNDING_LEVEL: f64 = 1e-11;
/// With drag there is no formula, so RK4 at this step, in seconds, stands for the truth.
const REFERENCE_STEP: f64 = 1e-4;
const LONGEST_STUDY_TICKS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Question {
    pub physics: Physics,
    pub aim: usize,
    /// In seconds.
    pub step: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub integrator: Integrator,
    /// At the chosen step, from time 0.
    pub flight: Vec<Body>,
    /// The distance from the truth at the end of that flight, in metres.
    pub error: f64,
    /// Step sizes, from large to small, each with its error at one and the same time.
    pub convergence: Vec<[f64; 2]>,
}

impl Trial {
    /// The power of the step size that the error follows. `None` where there is only rounding.
    pub(crate) fn order(&self) -> Option<f64> {
        let measurable = |pair: &&[[f64; 2]]| {
            pair.iter()
                .all(|point| point[1].is_finite() && point[1] > 100.0 * ROUNDING_LEVEL)
        };
        self.convergence
            .windows(2)
            .rfind(measurable)
            .map(|pair| libm::log2(pair[0][1] / pair[1][1]))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Study {
    pub question: Question,
    /// The true flight, with its times.
    pub truth: Vec<(f64, Body)>,
    pub trials: Vec<Trial>,
}

/// The true state `time` seconds after `body`.
fn truly(physics: Physics, body: Body, time: f64) -> Body {
    if physics.drag == 0.0 {
        let gained = Vector {
            x: 0.0,
            y: -physics.gravity * time,
        };
        return Body {
            position: body.position + (body.velocity + gained * 0.5) * time,
            velocity: body.velocity + gained,
        };
    }
    let steps = (time / REFERENCE_STEP).ceil();
    let fine = Physics {
        integrator: Integrator::Rk4,
        ..physics
    };
    (0..steps as usize).fold(body, |body, _| fine.step(body, time / steps))
}

impl Study {
    pub(crate) fn new(question: Question) -> Self {
        let Question { physics, aim, step } = question;
        let start = physics.launch(aim as f64);
        let by_tick = std::iter::successors(Some(start), |&body| {
            Some(truly(physics, body, TICK_SECONDS))
        });
        let in_field = by_tick
            .clone()
            .take(LONGEST_STUDY_TICKS)
            .take_while(|&body| Ending::of_free_flight(body, 0).is_none());
        let duration = in_field.count() as f64 * TICK_SECONDS;
        let steps = (duration / step).round().max(1.0) as usize;
        let ticks = (steps as f64 * step / TICK_SECONDS).ceil() as usize;
        let (at_last_step, at_duration) = (
            truly(physics, start, steps as f64 * step),
            truly(physics, start, duration),
        );

        let trials = Integrator::ALL.iter().map(|&integrator| {
            let flight = |step| {
                Physics {
                    integrator,
                    ..physics
                }
                .flight(aim as f64, step)
            };
            let error = |step, steps, truth: Body| {
                flight(step)
                    .nth(steps)
                    .map_or(0.0, |end| (end.position - truth.position).length())
            };
            let convergence = (2..=11).map(|halvings| {
                let step = duration / f64::from(1 << halvings);
                [step, error(step, 1 << halvings, at_duration)]
            });
            let chosen = flight(step).take(steps + 1).collect();
            Trial {
                integrator,
                flight: chosen,
                error: error(step, steps, at_last_step),
                convergence: convergence.collect(),
            }
        });
        let truth = by_tick
            .take(ticks + 1)
            .enumerate()
            .map(|(tick, body)| (tick as f64 * TICK_SECONDS, body));
        Self {
            question,
            truth: truth.collect(),
            trials: trials.collect(),
        }
    }

    pub(crate) fn explanation(&self) -> String {
        let Question { physics, step, .. } = self.question;
        let [euler, semi_implicit, rk4] =
            [0, 1, 2].map(|index| rounded(self.trials[index].error, 3));
        let time = rounded((self.trials[0].flight.len() - 1) as f64 * step, 3);
        if physics.drag > 0.0 {
            format!(
                "With drag there is no formula, so the truth is RK4 at a step of 0.1 ms. After {time} s Euler is \
                 {euler} m off, semi-implicit Euler {semi_implicit} m, and RK4 {rk4} m."
            )
        } else if physics.gravity == 0.0 {
            "With no force the flight is a straight line, and every method follows it exactly."
                .to_owned()
        } else {
            format!(
                "Euler moves by the velocity from the start of each step, so after {time} s it is g·t·dt/2 = {euler} m too \
                 high. Semi-implicit Euler is {semi_implicit} m too low. RK4 is exact on a parabola, but for rounding."
            )
        }
    }
}
