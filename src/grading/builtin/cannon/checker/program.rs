//! A model of a student's program: the choices that the student made, and how the ball then moves.

use super::units::Units;
use crate::labs::cannon::{Integrator, Physics, Vector};
use crate::sim::{Named, TICK_SECONDS};

/// In m/s².
const VALID_GRAVITIES: [f64; 3] = [9.8, 9.81, 9.806_65];

/// Which quantity is stored as an integer, in the program's own units.
#[derive(Clone, Copy, Debug)]
pub(super) enum Truncation {
    /// Each move is rounded to an integer by this function.
    Position(fn(f64) -> f64),
    LaunchVelocity,
    Velocity,
}

/// A model of a student's program. It has no start position or aim, because `Fit` estimates them.
#[derive(Clone, Copy, Debug)]
pub(super) struct FlightProgram {
    pub units: Units,
    pub integrator: Integrator,
    /// In m/s.
    pub speed: f64,
    /// Downwards, in m/s².
    pub gravity: f64,
    /// The time steps, in seconds, with which the position and the velocity are updated.
    pub position_step: f64,
    pub velocity_step: f64,
    /// Whether each tick applies gravity for the whole time since the launch.
    pub gravity_grows: bool,
    pub truncation: Option<Truncation>,
    /// The first tick that is printed, and the ticks from one printed point to the next.
    pub first_tick: usize,
    pub ticks_per_point: usize,
}

impl FlightProgram {
    pub(super) fn classic(units: Units) -> Self {
        Self {
            units,
            integrator: Integrator::Euler,
            speed: Physics::CLASSIC.speed,
            gravity: Physics::CLASSIC.gravity,
            position_step: TICK_SECONDS,
            velocity_step: TICK_SECONDS,
            gravity_grows: false,
            truncation: None,
            first_tick: 0,
            ticks_per_point: 1,
        }
    }

    /// Every program that makes no mistake and prints each tick, the simplest first.
    pub(super) fn all_correct(units: Units) -> Vec<Self> {
        let mut programs = Vec::new();
        for gravity in VALID_GRAVITIES {
            for &integrator in Integrator::ALL {
                for first_tick in [0, 1] {
                    programs.push(Self {
                        integrator,
                        gravity,
                        first_tick,
                        ..Self::classic(units)
                    });
                }
            }
        }
        programs
    }

    /// The ball's displacement from its start at each printed point, in metres. `direction` is a
    /// unit vector, or zero for a ball that is only dropped.
    pub(super) fn moves(self, direction: Vector) -> impl Iterator<Item = Vector> {
        let mut position = Vector::default();
        let mut velocity = direction * self.speed;
        if let Some(Truncation::LaunchVelocity | Truncation::Velocity) = self.truncation {
            velocity = self.rounded_by(velocity, f64::trunc);
        }
        let every_tick = (1..).map(move |tick| {
            let before = position;
            let new_velocity = self.accelerated(velocity, tick);
            position = position + self.one_move(velocity, new_velocity);
            velocity = new_velocity;
            before
        });
        every_tick
            .skip(self.first_tick)
            .step_by(self.ticks_per_point)
    }

    fn accelerated(&self, mut velocity: Vector, tick: u32) -> Vector {
        let ticks = if self.gravity_grows { tick } else { 1 };
        velocity.y -= self.gravity * self.velocity_step * f64::from(ticks);
        match self.truncation {
            Some(Truncation::Velocity) => self.rounded_by(velocity, f64::trunc),
            _ => velocity,
        }
    }

    fn one_move(&self, old_velocity: Vector, new_velocity: Vector) -> Vector {
        let velocity = match self.integrator {
            Integrator::Euler => old_velocity,
            Integrator::SemiImplicit => new_velocity,
            // Without drag, every exact method moves the ball by the mean velocity.
            Integrator::Rk4 => (old_velocity + new_velocity) * 0.5,
        };
        match self.truncation {
            Some(Truncation::Position(round)) => {
                self.rounded_by(velocity * self.position_step, round)
            }
            _ => velocity * self.position_step,
        }
    }

    /// Applies `round` in the program's own units, and converts the result back to metres.
    fn rounded_by(&self, metres: Vector, round: fn(f64) -> f64) -> Vector {
        let scale = self.units.metres_per_unit();
        let scale_y = scale * self.units.y_sign();
        Vector {
            x: round(metres.x / scale) * scale,
            y: round(metres.y / scale_y) * scale_y,
        }
    }

    pub(super) fn description(&self) -> String {
        let method = match self.integrator {
            Integrator::Euler => "explicit Euler",
            Integrator::SemiImplicit => "semi-implicit Euler",
            Integrator::Rk4 => "the exact parabola (as RK4, Verlet or the formula give it)",
        };
        format!("{method} with g = {}", self.gravity)
    }
}
