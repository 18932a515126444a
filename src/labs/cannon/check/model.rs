//! The flights that a program, sound or mistaken, might have printed.

use std::ops::RangeInclusive;

use crate::labs::cannon::{FIELD, Integrator, Physics, Vector};
use crate::sim::{Named, TICK_SECONDS};

pub(super) const PIXELS_PER_METRE: f64 = 10.0;
/// A ball may start this far along the barrel.
const BARREL_METRES: RangeInclusive<f64> = 0.2..=8.0;
/// The values of g that are right, in m/s².
const SOUND_GRAVITIES: [f64; 2] = [9.8, 9.81];

/// What a program's x and y are measured in.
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

impl Assumptions {
    /// Those of the programs that make no mistake.
    pub(crate) fn sound(degrees: f64) -> [Self; 2] {
        SOUND_GRAVITIES.map(|gravity| Self {
            degrees,
            gravity,
            step: TICK_SECONDS,
        })
    }
}

/// One way to write the program, and so one flight that it might print.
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
    pub(crate) fn all(assumptions: Assumptions, first_point: Vector) -> Vec<Self> {
        let mut from_centre = Vec::new();
        for units in Units::ALL {
            for &integrator in Integrator::ALL {
                for skips_start in [false, true] {
                    from_centre.push(Self {
                        assumptions,
                        integrator,
                        units,
                        skips_start,
                        barrel: 0.0,
                    });
                }
            }
        }
        let mut from_muzzle = Vec::new();
        for model in &from_centre {
            if let Some(moved) = model.moved_to_muzzle(first_point) {
                from_muzzle.push(moved);
            }
        }
        [from_centre, from_muzzle].concat()
    }

    /// This model with the barrel that the first printed point suggests, if that is a likely one.
    fn moved_to_muzzle(self, first_point: Vector) -> Option<Self> {
        let ahead = self.units.to_metres(first_point) - self.flight().next()?;
        let barrel = ahead.dot(Vector::towards(self.assumptions.degrees));
        if BARREL_METRES.contains(&barrel) {
            Some(Self { barrel, ..self })
        } else {
            None
        }
    }

    pub(crate) fn starts_at_muzzle(self) -> bool {
        self.barrel > 0.0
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
        let unprinted = usize::from(self.skips_start);
        physics
            .flight(degrees, step)
            .skip(unprinted)
            .map(move |body| body.position + shift)
    }

    pub(crate) fn description(self) -> String {
        let method = match self.integrator {
            Integrator::Euler => "explicit Euler",
            Integrator::SemiImplicit => "semi-implicit Euler",
            Integrator::Rk4 => "the exact parabola (as RK4, Verlet or the formula give it)",
        };
        let start = if self.starts_at_muzzle() {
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
