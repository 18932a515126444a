//! One way to account for a shot: a program that fits it, and all that is wrong with that program.

use super::causes as cause;
use super::fit::Fit;
use super::mutations::Mutation;

use crate::grading::verdict::Cause;
use crate::labs::cannon::{AIMS, CANNON, Vector};
use crate::sim::number::rounded;

/// A ball may start at the muzzle, which may be this far from the cannon's centre.
const LONGEST_BARREL_METRES: f64 = 8.0;
/// A ball may start this far off the barrel, as one does that is placed by its corner.
const OFF_CENTRE_METRES: f64 = 1.0;
/// Taking π for 3.14 turns the barrel by up to this part of its angle.
const SHORT_PI: f64 = 6e-4;
/// The barrel turns a degree a tick, so an aim this near the right one is no sign of a mistake.
const TURNING_DEGREES: f64 = 2.5;
/// Any angle lies near some whole number of radians, but hardly this near.
const SAME_DEGREES: f64 = 3e-4;

/// A mistake in aiming, and the degrees at which it fires when it is told some.
struct AimMutation(Cause, fn(f64) -> f64);

const AIM_SLIPS: [AimMutation; 6] = [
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
    /// At the angle that was given, or with none given, at a whole one that the cannon has.
    AsExpected,
    /// Between the cannon's whole angles, with none given.
    Between,
    Mistaken(Cause),
    /// Somewhere else, for no known reason.
    Elsewhere,
}

#[derive(Clone, Debug)]
pub(super) struct Account {
    pub fit: Fit,
    pub slips: Vec<Mutation>,
    pub aim: Aim,
}

impl Account {
    pub(super) fn new(fit: Fit, slips: &[Mutation], given_degrees: Option<f64>) -> Self {
        let aim = match given_degrees {
            Some(degrees) => aim_when_told(&fit, degrees),
            None => aim_when_untold(&fit),
        };
        let slips = slips.to_vec();
        Self { fit, slips, aim }
    }

    pub(super) fn causes(&self) -> Vec<Cause> {
        let mut causes: Vec<_> = self.slips.iter().map(|slip| slip.cause()).collect();
        if let Aim::Mistaken(cause) = self.aim {
            causes.push(cause);
        }
        if !self.starts_at_cannon() {
            causes.push(cause::WRONG_START);
        }
        causes
    }

    /// How far-fetched it is. A mistake counts 2, so that an odd aim can count a half or one and a half.
    pub(super) fn cost(&self) -> usize {
        let odd_aim = match self.aim {
            Aim::AsExpected | Aim::Mistaken(_) => 0,
            Aim::Between => 1,
            Aim::Elsewhere => 3,
        };
        2 * self.causes().len() + odd_aim
    }

    /// How far along the barrel the ball starts, and how far from it, in metres.
    fn place_on_barrel(&self) -> (f64, f64) {
        let offset = self.fit.start - CANNON;
        let direction = Vector::towards(self.fit.degrees);
        let along = offset.dot(direction).clamp(0.0, LONGEST_BARREL_METRES);
        (along, (offset - direction * along).length())
    }

    fn starts_at_cannon(&self) -> bool {
        let (_, beside) = self.place_on_barrel();
        beside <= OFF_CENTRE_METRES + self.fit.start_blur
    }

    pub(super) fn starts_at_centre(&self) -> bool {
        (self.fit.start - CANNON).length() <= self.fit.start_blur.min(OFF_CENTRE_METRES / 2.0)
    }

    pub(super) fn start_text(&self) -> String {
        let (along, beside) = self.place_on_barrel();
        let Vector { x, y } = self.fit.start;
        if self.starts_at_centre() {
            "(5, 5)".to_owned()
        } else if beside <= self.fit.start_blur && along > OFF_CENTRE_METRES {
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
    let slack = fit.degrees_blur + SHORT_PI * degrees.abs().min(90.0);
    degrees_between(fit.degrees, degrees) <= slack
}

fn aim_when_told(fit: &Fit, degrees: f64) -> Aim {
    if points_at(fit, degrees) {
        return Aim::AsExpected;
    }
    let is_far_off = degrees_between(fit.degrees, degrees) > TURNING_DEGREES;
    let slip = AIM_SLIPS
        .iter()
        .find(|AimMutation(_, fires_at)| is_far_off && points_at(fit, fires_at(degrees)));
    slip.map_or(Aim::Elsewhere, |slip| Aim::Mistaken(slip.0))
}

/// Most mistakes in aiming then look like another angle. Only one that the cannon lacks tells.
fn aim_when_untold(fit: &Fit) -> Aim {
    let cannon_angles = 0.0..=AIMS as f64;
    let whole = fit.degrees.round();
    if cannon_angles.contains(&whole) && points_at(fit, whole) {
        return Aim::AsExpected;
    }
    // An aim of one radian may well be meant.
    let mut told = (2..AIMS).map(|degrees| degrees as f64);
    if cannon_angles.contains(&fit.degrees) {
        let is_radians = |told: f64| degrees_between(fit.degrees, told.to_degrees()) < SAME_DEGREES;
        return if told.any(is_radians) {
            Aim::Mistaken(cause::DEGREES_AS_RADIANS)
        } else {
            Aim::Between
        };
    }
    let slip = AIM_SLIPS[..2]
        .iter()
        .find(|AimMutation(_, fires_at)| told.clone().any(|told| points_at(fit, fires_at(told))));
    slip.map_or(Aim::Elsewhere, |slip| Aim::Mistaken(slip.0))
}
