//! How a ball flies.

use std::ops::{Add, Mul, RangeInclusive, Sub};

use strum::{IntoStaticStr, VariantArray};

use super::CANNON;
use crate::sim::Named;

pub(crate) const GRAVITY_LIMITS: RangeInclusive<f64> = 0.0..=30.0;
pub(crate) const SPEED_LIMITS: RangeInclusive<f64> = 0.0..=100.0;
pub(crate) const DRAG_LIMITS: RangeInclusive<f64> = 0.0..=1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    /// One unit long, anticlockwise from the x axis.
    pub(crate) fn towards(degrees: f64) -> Self {
        // The standard library's sin and cos differ between platforms; a replay must not.
        Self {
            x: libm::cos(degrees.to_radians()),
            y: libm::sin(degrees.to_radians()),
        }
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            x: self.x + other.x,
            y: self.y + other.y,
        }
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self {
            x: self.x - other.x,
            y: self.y - other.y,
        }
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self {
            x: self.x * factor,
            y: self.y * factor,
        }
    }
}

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
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Physics {
    /// In m/s².
    pub gravity: f64,
    /// At the start of the flight, in m/s.
    pub speed: f64,
    /// The k in a deceleration of k·v², per metre.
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

    fn acceleration(&self, velocity: Vector) -> Vector {
        Vector {
            x: 0.0,
            y: -self.gravity,
        } - velocity * (self.drag * velocity.length())
    }

    /// The ball `dt` seconds later.
    pub(crate) fn step(&self, Body { position, velocity }: Body, dt: f64) -> Body {
        let acceleration = self.acceleration(velocity);
        match self.integrator {
            Integrator::Euler => Body {
                position: position + velocity * dt,
                velocity: velocity + acceleration * dt,
            },
            Integrator::SemiImplicit => {
                let velocity = velocity + acceleration * dt;
                Body {
                    position: position + velocity * dt,
                    velocity,
                }
            }
            Integrator::Rk4 => {
                let (v1, a1) = (velocity, acceleration);
                let v2 = velocity + a1 * (dt / 2.0);
                let a2 = self.acceleration(v2);
                let v3 = velocity + a2 * (dt / 2.0);
                let a3 = self.acceleration(v3);
                let v4 = velocity + a3 * dt;
                let a4 = self.acceleration(v4);
                Body {
                    position: position + (v1 + (v2 + v3) * 2.0 + v4) * (dt / 6.0),
                    velocity: velocity + (a1 + (a2 + a3) * 2.0 + a4) * (dt / 6.0),
                }
            }
        }
    }

    /// The ball at the start and after every step, without end.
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
