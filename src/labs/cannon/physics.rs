//! How a ball flies.

use std::ops::RangeInclusive;

use strum::{IntoStaticStr, VariantArray};

use super::{CANNON, Vector};
use crate::sim::Named;

pub(crate) const GRAVITY_LIMITS: RangeInclusive<f64> = 0.0..=30.0;
pub(crate) const SPEED_LIMITS: RangeInclusive<f64> = 0.0..=100.0;
pub(crate) const DRAG_LIMITS: RangeInclusive<f64> = 0.0..=1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Body {
    pub position: Vector,
    pub velocity: Vector,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Integrator {
    /// Move by the old velocity, then change the velocity.
    Euler,
    /// Change the velocity, then move by the new one.
    SemiImplicit,
    /// The classic Runge–Kutta method, of fourth order.
    Rk4,
}

impl Named for Integrator {
    const KIND: &'static str = "integrator";

    fn label(self) -> String {
        let label = match self {
            Self::Euler => "Euler",
            Self::SemiImplicit => "Semi-implicit",
            Self::Rk4 => "RK4",
        };
        label.to_owned()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Physics {
    /// In m/s².
    pub gravity: f64,
    /// The launch speed, in m/s.
    pub speed: f64,
    /// The drag coefficient k, in 1/m. Drag slows the ball by k·v².
    pub drag: f64,
    pub integrator: Integrator,
}

impl Physics {
    pub(crate) const CLASSIC: Self = Self {
        gravity: 9.8,
        speed: 40.0,
        drag: 0.0,
        integrator: Integrator::Euler,
    };

    pub(crate) fn launch(&self, degrees: f64) -> Body {
        Body {
            position: CANNON,
            velocity: Vector::towards(degrees) * self.speed,
        }
    }

    /// The name of the code listing that shows a step with this integrator and drag.
    pub(crate) fn listing_name(&self) -> String {
        let name = self.integrator.name();
        if self.drag == 0.0 || self.integrator == Integrator::Rk4 {
            name.to_owned()
        } else {
            format!("{name}-drag")
        }
    }

    /// Gravity pulls down, and drag pulls against the motion.
    fn acceleration(&self, velocity: Vector) -> Vector {
        let gravity = Vector {
            x: 0.0,
            y: -self.gravity,
        };
        let drag = velocity * (self.drag * velocity.length());
        gravity - drag
    }

    /// Returns the ball's state `dt` seconds later.
    pub(crate) fn step(&self, body: Body, dt: f64) -> Body {
        match self.integrator {
            Integrator::Euler => self.euler_step(body, dt),
            Integrator::SemiImplicit => self.semi_implicit_euler_step(body, dt),
            Integrator::Rk4 => self.rk4_step(body, dt),
        }
    }

    fn euler_step(&self, body: Body, dt: f64) -> Body {
        let position = body.position + body.velocity * dt;
        let velocity = body.velocity + self.acceleration(body.velocity) * dt;
        Body { position, velocity }
    }

    fn semi_implicit_euler_step(&self, body: Body, dt: f64) -> Body {
        let velocity = body.velocity + self.acceleration(body.velocity) * dt;
        let position = body.position + velocity * dt;
        Body { position, velocity }
    }

    /// Samples the motion at the start of the step, twice in the middle and at the end. Then takes
    /// a weighted mean, in which the middle samples count double.
    fn rk4_step(&self, body: Body, dt: f64) -> Body {
        let v1 = body.velocity;
        let a1 = self.acceleration(v1);
        let v2 = body.velocity + a1 * (dt / 2.0);
        let a2 = self.acceleration(v2);
        let v3 = body.velocity + a2 * (dt / 2.0);
        let a3 = self.acceleration(v3);
        let v4 = body.velocity + a3 * dt;
        let a4 = self.acceleration(v4);
        let position = body.position + (v1 + (v2 + v3) * 2.0 + v4) * (dt / 6.0);
        let velocity = body.velocity + (a1 + (a2 + a3) * 2.0 + a4) * (dt / 6.0);
        Body { position, velocity }
    }

    /// An endless iterator over the ball's states: at launch, and then after every step.
    pub(crate) fn flight(self, degrees: f64, dt: f64) -> impl Iterator<Item = Body> + Clone {
        std::iter::successors(Some(self.launch(degrees)), move |&body| {
            Some(self.step(body, dt))
        })
    }

    /// Kinetic plus potential energy, in joules per kilogram.
    pub(crate) fn energy(&self, body: Body) -> f64 {
        body.velocity.dot(body.velocity) / 2.0 + self.gravity * body.position.y
    }
}
