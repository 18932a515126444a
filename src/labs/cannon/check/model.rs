//! The flights that a program, sound or mistaken, might have printed.

use crate::labs::cannon::{CANNON, FIELD, Integrator, Physics, Vector};
use crate::sim::{Named, TICK_SECONDS};

const PIXELS_PER_METRE: f64 = 10.0;
/// A ball may start this far along the barrel, in metres.
const LONGEST_BARREL: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Units {
    Metres,
    WindowPixels,
    UpwardPixels,
}

impl Units {
    pub(crate) const ALL: [Self; 3] = [Self::Metres, Self::WindowPixels, Self::UpwardPixels];

    pub(crate) fn metres_each(self) -> f64 {
        if self == Self::Metres {
            1.0
        } else {
            1.0 / PIXELS_PER_METRE
        }
    }

    pub(crate) fn to_metres(self, printed: Vector) -> Vector {
        let scaled = printed * self.metres_each();
        if self == Self::WindowPixels {
            Vector {
                y: FIELD.height - scaled.y,
                ..scaled
            }
        } else {
            scaled
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Metres => "metres",
            Self::WindowPixels => "window pixels",
            Self::UpwardPixels => "pixels with y upwards",
        }
    }
}

/// The numbers that a program put into its physics.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Assumptions {
    pub degrees: f64,
    pub gravity: f64,
    /// In seconds.
    pub step: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Model {
    pub assumptions: Assumptions,
    pub integrator: Integrator,
    pub units: Units,
    /// Whether the first line was printed after the first step.
    pub skips_start: bool,
    /// How far along the barrel the ball starts, in metres.
    pub barrel: f64,
}

impl Model {
    /// Every way to write a program with these assumptions, the plainest first.
    /// A start at the muzzle takes its length from the first point printed.
    pub(crate) fn all(assumptions: Assumptions, first_point: Vector) -> Vec<Self> {
        let mut models = Vec::new();
        for units in Units::ALL {
            for &integrator in Integrator::ALL {
                models.extend([false, true].map(|skips_start| Self {
                    assumptions,
                    integrator,
                    units,
                    skips_start,
                    barrel: 0.0,
                }));
            }
        }
        let from_muzzle = models.iter().filter_map(|&model| {
            let ahead = model.units.to_metres(first_point) - model.flight().next()?;
            let barrel = ahead.dot(Vector::towards(assumptions.degrees));
            (0.2..=LONGEST_BARREL)
                .contains(&barrel)
                .then_some(Self { barrel, ..model })
        });
        let from_muzzle: Vec<_> = from_muzzle.collect();
        [models, from_muzzle].concat()
    }

    /// In metres.
    pub(crate) fn flight(self) -> impl Iterator<Item = Vector> {
        let Assumptions {
            degrees,
            gravity,
            step,
        } = self.assumptions;
        let physics = Physics {
            gravity,
            integrator: self.integrator,
            ..Physics::CLASSIC
        };
        let shift = Vector::towards(degrees) * self.barrel;
        physics
            .flight(degrees, step)
            .skip(self.skips_start.into())
            .map(move |body| body.position + shift)
    }

    /// How many points agree with this model, from the first on. `resolution` is in printed units.
    pub(crate) fn agreeing(self, points: &[(usize, Vector)], resolution: f64) -> usize {
        // Printing may cut digits off. A muzzle was measured from a printed point, so it errs as much again.
        let printing =
            resolution * self.units.metres_each() * if self.barrel > 0.0 { 2.5 } else { 1.0 };
        let agrees = |((_, printed), expected): &(&(usize, Vector), Vector)| {
            let gap = self.units.to_metres(*printed) - *expected;
            // This much covers a program in single precision.
            gap.x.abs().max(gap.y.abs()) <= printing + 1e-3 + 3e-5 * (*expected - CANNON).length()
        };
        points.iter().zip(self.flight()).take_while(agrees).count()
    }

    /// The sum of squared distances from the points, in m².
    pub(crate) fn misfit(self, points: &[(usize, Vector)]) -> f64 {
        points
            .iter()
            .zip(self.flight())
            .map(|(point, expected)| (self.units.to_metres(point.1) - expected).length().powi(2))
            .sum()
    }

    pub(crate) fn description(self) -> String {
        let method = match self.integrator {
            Integrator::Euler => "explicit Euler",
            Integrator::SemiImplicit => "semi-implicit Euler",
            Integrator::Rk4 => "the exact parabola (as RK4, Verlet or the formula give it)",
        };
        let start = if self.barrel > 0.0 {
            format!("the muzzle, {:.1} m along the barrel", self.barrel)
        } else {
            "(5, 5)".into()
        };
        format!(
            "{method} with g = {}, from {start}, in {}",
            self.assumptions.gravity,
            self.units.name()
        )
    }
}

impl Assumptions {
    pub(crate) fn sound(degrees: f64) -> [Self; 2] {
        [9.8, 9.81].map(|gravity| Self {
            degrees,
            gravity,
            step: TICK_SECONDS,
        })
    }
}
