//! A student's program, as the choices that went into it, and how it moves the ball.

use super::units::Units;
use crate::labs::cannon::{Integrator, Physics, Vector};
use crate::sim::{Named, TICK_SECONDS};

/// The values of g that are right, in m/s².
const SOUND_GRAVITIES: [f64; 3] = [9.8, 9.81, 9.806_65];

/// What is kept in whole numbers of the program's own units.
#[derive(Clone, Copy, Debug)]
pub(super) enum Whole {
    /// Each move is made whole by this function.
    Position(fn(f64) -> f64),
    LaunchVelocity,
    Velocity,
}

/// Where the ball starts and where it is aimed are left out: those are fitted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Program {
    pub units: Units,
    pub integrator: Integrator,
    /// In m/s.
    pub speed: f64,
    /// Downwards, in m/s².
    pub gravity: f64,
    /// The seconds for which a tick moves the ball, and for which it pulls on it.
    pub moving_step: f64,
    pub pulling_step: f64,
    /// Whether a tick pulls for the whole time since the launch.
    pub gravity_grows: bool,
    pub whole: Option<Whole>,
    /// The first tick that is printed, and the ticks from one printed point to the next.
    pub first_tick: usize,
    pub ticks_per_point: usize,
}

impl Program {
    pub(super) fn classic(units: Units) -> Self {
        Self {
            units,
            integrator: Integrator::Euler,
            speed: Physics::CLASSIC.speed,
            gravity: Physics::CLASSIC.gravity,
            moving_step: TICK_SECONDS,
            pulling_step: TICK_SECONDS,
            gravity_grows: false,
            whole: None,
            first_tick: 0,
            ticks_per_point: 1,
        }
    }

    /// Every program that makes no mistake and prints each tick, the plainest first.
    pub(super) fn all_sound(units: Units) -> Vec<Self> {
        let mut programs = Vec::new();
        for gravity in SOUND_GRAVITIES {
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

    /// How far from its start the ball is at each printed point, in metres.
    /// `direction` is one unit long, or zero for a ball that is only dropped.
    pub(super) fn moves(self, direction: Vector) -> impl Iterator<Item = Vector> {
        let mut position = Vector::default();
        let mut velocity = direction * self.speed;
        if let Some(Whole::LaunchVelocity | Whole::Velocity) = self.whole {
            velocity = self.made_whole(velocity, f64::trunc);
        }
        let every_tick = (1..).map(move |tick| {
            let before = position;
            let new_velocity = self.pulled(velocity, tick);
            position = position + self.one_move(velocity, new_velocity);
            velocity = new_velocity;
            before
        });
        every_tick
            .skip(self.first_tick)
            .step_by(self.ticks_per_point)
    }

    fn pulled(&self, mut velocity: Vector, tick: u32) -> Vector {
        let ticks = if self.gravity_grows { tick } else { 1 };
        velocity.y -= self.gravity * self.pulling_step * f64::from(ticks);
        match self.whole {
            Some(Whole::Velocity) => self.made_whole(velocity, f64::trunc),
            _ => velocity,
        }
    }

    fn one_move(&self, old_velocity: Vector, new_velocity: Vector) -> Vector {
        let velocity = match self.integrator {
            Integrator::Euler => old_velocity,
            Integrator::SemiImplicit => new_velocity,
            // With no drag, every exact method moves by the mean.
            Integrator::Rk4 => (old_velocity + new_velocity) * 0.5,
        };
        match self.whole {
            Some(Whole::Position(to_whole)) => {
                self.made_whole(velocity * self.moving_step, to_whole)
            }
            _ => velocity * self.moving_step,
        }
    }

    /// Applies `to_whole` in the program's own units.
    fn made_whole(&self, metres: Vector, to_whole: fn(f64) -> f64) -> Vector {
        let each = self.units.metres_each();
        let each_y = each * self.units.y_sign();
        Vector {
            x: to_whole(metres.x / each) * each,
            y: to_whole(metres.y / each_y) * each_y,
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
