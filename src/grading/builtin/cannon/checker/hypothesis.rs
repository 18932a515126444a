//! A possible explanation of a shot: a program that fits the shot, and that program's mistakes.

use super::causes as cause;
use super::fit::Fit;
use super::mutations::Mutation;
use crate::grading::verdict::Cause;
use crate::labs::cannon::{AIMS, CANNON, Vector};
use crate::sim::number::rounded;

/// A ball may start at the muzzle, which may be this far from the cannon's centre.
const MAX_BARREL_METRES: f64 = 8.0;
/// A ball may start this far from the barrel, for example when it is positioned by its corner.
const OFF_CENTRE_METRES: f64 = 1.0;
/// Using 3.14 for π changes the angle by up to this fraction.
const ROUNDED_PI_ERROR: f64 = 6e-4;
/// The barrel turns one degree per tick, so an aim this close to the right one is not a mistake.
const TURNING_DEGREES: f64 = 2.5;
/// Every angle is close to some whole number of radians, but rarely this close by chance.
const SAME_DEGREES: f64 = 3e-4;

/// An aiming mistake, and a function from the intended angle to the actual angle, in degrees.
struct AimMutation(Cause, fn(f64) -> f64);

const AIM_MUTATIONS: [AimMutation; 6] = [
    AimMutation(cause::FIRED_DOWNWARDS, |degrees| -degrees),
    AimMutation(cause::DEGREES_AS_RADIANS, f64::to_degrees),
    AimMutation(cause::SIN_COS_SWAPPED, |degrees| 90.0 - degrees),
    AimMutation(cause::INTEGER_TRUNCATION, |_| 0.0),
    AimMutation(cause::DEGREES_AS_RADIANS, f64::to_radians),
    AimMutation(cause::DEGREES_AS_RADIANS, |degrees| {
        degrees.to_degrees().to_degrees()
    }),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// The given angle or, if none was given, a whole number of degrees in the cannon's range.
    AsExpected,
    /// No angle was given, and the aim is in the cannon's range but not a whole number of degrees.
    Fractional,
    Mistaken(Cause),
    Unexplained,
}

#[derive(Clone, Debug)]
pub(super) struct Hypothesis {
    pub fit: Fit,
    pub mutations: Vec<Mutation>,
    pub aim: Aim,
}

impl Hypothesis {
    pub(super) fn new(fit: Fit, mutations: &[Mutation], given_degrees: Option<f64>) -> Self {
        let aim = match given_degrees {
            Some(degrees) => aim_given_angle(&fit, degrees),
            None => aim_without_angle(&fit),
        };
        let mutations = mutations.to_vec();
        Self {
            fit,
            mutations,
            aim,
        }
    }

    pub(super) fn causes(&self) -> Vec<Cause> {
        let mut causes: Vec<_> = self
            .mutations
            .iter()
            .map(|mutation| mutation.cause())
            .collect();
        if let Aim::Mistaken(cause) = self.aim {
            causes.push(cause);
        }
        if !self.starts_at_cannon() {
            causes.push(cause::WRONG_START);
        }
        causes
    }

    /// How unlikely this hypothesis is. A mistake costs 2, so that an odd aim can cost 1 or 3.
    pub(super) fn cost(&self) -> usize {
        let odd_aim = match self.aim {
            Aim::AsExpected | Aim::Mistaken(_) => 0,
            Aim::Fractional => 1,
            Aim::Unexplained => 3,
        };
        2 * self.causes().len() + odd_aim
    }

    /// The start's distance along the barrel and its distance from the barrel, in metres.
    fn place_on_barrel(&self) -> (f64, f64) {
        let offset = self.fit.start - CANNON;
        let direction = Vector::towards(self.fit.degrees);
        let along = offset.dot(direction).clamp(0.0, MAX_BARREL_METRES);
        (along, (offset - direction * along).length())
    }

    fn starts_at_cannon(&self) -> bool {
        let (_, beside) = self.place_on_barrel();
        beside <= OFF_CENTRE_METRES + self.fit.start_error
    }

    pub(super) fn starts_at_centre(&self) -> bool {
        (self.fit.start - CANNON).length() <= self.fit.start_error.min(OFF_CENTRE_METRES / 2.0)
    }

    pub(super) fn start_text(&self) -> String {
        let (along, beside) = self.place_on_barrel();
        let Vector { x, y } = self.fit.start;
        if self.starts_at_centre() {
            "(5, 5)".to_owned()
        } else if beside <= self.fit.start_error && along > OFF_CENTRE_METRES {
            format!("the muzzle, {along:.1} m along the barrel")
        } else {
            let distance = rounded((self.fit.start - CANNON).length(), 2);
            let (x, y) = (hundredths(x), hundredths(y));
            format!("({x}, {y}), which is {distance} m off the cannon's centre")
        }
    }

    pub(super) fn angle_text(&self) -> String {
        let whole = self.fit.degrees.round();
        let is_whole = points_at(&self.fit, whole);
        let degrees = if is_whole { whole } else { self.fit.degrees };
        format!("{}°", hundredths(degrees))
    }
}

fn hundredths(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 100.0).round() / 100.0 + 0.0
}

fn degrees_between(one: f64, other: f64) -> f64 {
    ((one - other + 180.0).rem_euclid(360.0) - 180.0).abs()
}

fn points_at(fit: &Fit, degrees: f64) -> bool {
    let tolerance = fit.degrees_error + ROUNDED_PI_ERROR * degrees.abs().min(90.0);
    degrees_between(fit.degrees, degrees) <= tolerance
}

fn aim_given_angle(fit: &Fit, degrees: f64) -> Aim {
    if points_at(fit, degrees) {
        return Aim::AsExpected;
    }
    let is_far_off = degrees_between(fit.degrees, degrees) > TURNING_DEGREES;
    let mutation = AIM_MUTATIONS
        .iter()
        .find(|AimMutation(_, fires_at)| is_far_off && points_at(fit, fires_at(degrees)));
    mutation.map_or(Aim::Unexplained, |mutation| Aim::Mistaken(mutation.0))
}

/// Without a given angle, an aiming mistake only shows if the cannon cannot aim at the result.
fn aim_without_angle(fit: &Fit) -> Aim {
    let cannon_angles = 0.0..=AIMS as f64;
    let whole = fit.degrees.round();
    if cannon_angles.contains(&whole) && points_at(fit, whole) {
        return Aim::AsExpected;
    }
    // Skip 1, because the student may really have meant one radian.
    let mut meant = (2..AIMS).map(|degrees| degrees as f64);
    if cannon_angles.contains(&fit.degrees) {
        let is_radians =
            |meant: f64| degrees_between(fit.degrees, meant.to_degrees()) < SAME_DEGREES;
        return if meant.any(is_radians) {
            Aim::Mistaken(cause::DEGREES_AS_RADIANS)
        } else {
            Aim::Fractional
        };
    }
    let mutation = AIM_MUTATIONS[..2].iter().find(|AimMutation(_, fires_at)| {
        meant.clone().any(|meant| points_at(fit, fires_at(meant)))
    });
    mutation.map_or(Aim::Unexplained, |mutation| Aim::Mistaken(mutation.0))
}
