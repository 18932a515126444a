//! Finds the model that follows a printed flight best.

use super::model::{Assumptions, Model};
use super::points::PrintedFlight;
use crate::labs::cannon::{CANNON, Vector};

/// What a program in single precision may be off by: so much, and more for each metre flown.
const SINGLE_PRECISION_METRES: f64 = 1e-3;
const SINGLE_PRECISION_PER_METRE: f64 = 3e-5;
/// A muzzle is measured from a printed point, so a flight from it has that point's error too.
const MUZZLE_ERROR_FACTOR: f64 = 2.5;
/// In m².
const LEAST_MUZZLE_HANDICAP: f64 = 1e-6;

/// How well one model follows the printed points.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    pub model: Model,
    /// How many points agree with the model, from the first on.
    pub agreeing: usize,
    /// In m². It decides between models that follow the points equally far.
    misfit: f64,
}

impl Fit {
    /// The model that follows the points furthest, and of several that do, the closest.
    pub(super) fn best(flight: &PrintedFlight<'_>, candidates: &[Assumptions]) -> Option<Self> {
        let mut best = None;
        for &assumptions in candidates {
            for model in Model::all(assumptions, flight.points[0].position) {
                let fit = Self::new(model, flight);
                if best.is_none_or(|best| fit.beats(best)) {
                    best = Some(fit);
                }
            }
        }
        best
    }

    /// Follows the points up to and including the first that strays.
    fn new(model: Model, flight: &PrintedFlight<'_>) -> Self {
        let mut agreeing = 0;
        let mut misfit = 0.0;
        for (point, expected) in flight.points.iter().zip(model.flight()) {
            let gap = model.units.to_metres(point.position) - expected;
            misfit += gap.length().powi(2);
            let agrees = gap.x.abs().max(gap.y.abs()) <= tolerance(model, flight, expected);
            if !agrees {
                break;
            }
            agreeing += 1;
        }
        // A muzzle is one more number to fit, so it must do clearly better to be believed.
        if model.starts_at_muzzle() {
            let points = flight.points.len() as f64;
            misfit += LEAST_MUZZLE_HANDICAP + flight.resolution.powi(2) * points;
        }
        Self {
            model,
            agreeing,
            misfit,
        }
    }

    fn beats(self, other: Self) -> bool {
        if self.agreeing == other.agreeing {
            self.misfit.total_cmp(&other.misfit).is_lt()
        } else {
            self.agreeing > other.agreeing
        }
    }
}

/// How far, in metres, a point may be from where the model expects it.
fn tolerance(model: Model, flight: &PrintedFlight<'_>, expected: Vector) -> f64 {
    // Printing may cut digits off.
    let mut printing = flight.resolution * model.units.metres_each();
    if model.starts_at_muzzle() {
        printing *= MUZZLE_ERROR_FACTOR;
    }
    let flown = (expected - CANNON).length();
    printing + SINGLE_PRECISION_METRES + SINGLE_PRECISION_PER_METRE * flown
}
