//! The evidence against a shot that no sound program prints.

use super::account::{Account, Aim};
use super::mutations::Mutation;
use super::outcome::{Outcome, Overlay};
use super::program::Program;
use super::shot::{MIN_POINTS, Shot};
use super::suspects::Inquiry;
use super::units::Units;
use crate::grading::verdict::{Cause, Finding, Verdict};
use crate::labs::cannon::{AIMS, CANNON, Vector};
use crate::sim::TICK_SECONDS;
use crate::sim::number::rounded;

/// Numbers that start further off, and stray at once, may be a time, a velocity or another scale.
const AT_CANNON_METRES: f64 = 2.0;

pub(super) struct Fault<'a> {
    inquiry: Inquiry<'a>,
    /// The simplest, and of those the best first.
    accounts: Vec<Account>,
    units: Units,
}

/// The sound flight that a shot is set beside.
struct Reference {
    degrees: f64,
    flight: Vec<Vector>,
    /// The index of the first point that strays from it.
    stray: usize,
}

impl<'a> Fault<'a> {
    pub(super) fn new(inquiry: Inquiry<'a>) -> Self {
        let accounts = inquiry.simplest_mistakes();
        let units = match accounts.first() {
            Some(account) => account.fit.program.units,
            None => Units::likeliest(inquiry.shot.start()),
        };
        Self {
            inquiry,
            accounts,
            units,
        }
    }

    /// `very_first` is the first point of the first shot.
    pub(super) fn outcome(&self, very_first: Vector) -> Outcome {
        let shot = self.inquiry.shot;
        let printed = shot.in_metres(self.units);
        let Reference {
            degrees,
            flight,
            stray,
        } = self.reference();
        let mut sentences = vec![format!(
            "Point {} (line {}) is the first that strays: it is at {} m, and a ball fired at {}° \
             is at {} m.",
            stray + 1,
            shot.points[stray].line,
            coordinates(printed[stray]),
            rounded(degrees, 4),
            coordinates(flight[stray])
        )];
        sentences.extend(self.remarks());

        let starts_near_cannon =
            Units::likeliest(very_first).distance_from_cannon(very_first) <= AT_CANNON_METRES;
        let is_convincing = match self.accounts.first() {
            Some(_) if shot.points.len() >= MIN_POINTS => true,
            Some(account) => !account.slips.is_empty(),
            None => stray >= MIN_POINTS || (starts_near_cannon && shot.points.len() > 1),
        };
        let finding = if is_convincing {
            Finding::new(Verdict::Fault, self.causes(), sentences.join(" "))
        } else {
            let doubt = "These numbers may not be the ball's x and y: print those on each tick of \
                         a whole flight, below a line `x y`.";
            let evidence = format!("{doubt} {}", sentences.join(" "));
            Finding::new(Verdict::Unsure, Vec::new(), evidence)
        };
        let overlay = Overlay {
            first_stray: Some(printed[stray]),
            expected: flight,
            printed,
        };
        Outcome {
            finding,
            units: self.units,
            overlay,
        }
    }

    fn causes(&self) -> Vec<Cause> {
        let mut causes = Vec::new();
        for cause in self.accounts.iter().flat_map(Account::causes) {
            if !causes.contains(&cause) {
                causes.push(cause);
            }
        }
        causes
    }

    fn remarks(&self) -> Vec<String> {
        let Some(best) = self.accounts.first() else {
            let mut remarks = vec!["No known mistake gives this flight.".to_owned()];
            if let Some(motion) = self.inquiry.shot.motion(self.units)
                && self.inquiry.shot.points.len() >= MIN_POINTS
                && motion.fall.is_finite()
            {
                remarks.push(format!(
                    "It is nearest to a speed of {} m/s and a gravity of {} m/s².",
                    rounded(motion.first_move.length() / TICK_SECONDS, 2),
                    rounded(motion.fall / TICK_SECONDS.powi(2), 2)
                ));
            }
            return remarks;
        };
        let mut remarks = vec![format!(
            "It was fired at {} from {}.",
            best.angle_text(),
            best.start_text()
        )];
        if let Some(Mutation::Step(seconds)) = best.slips.first() {
            remarks.push(format!("The points are {} s apart.", rounded(*seconds, 3)));
        }
        if self.causes().len() > best.causes().len() {
            remarks.push("Not all of these mistakes need have been made.".to_owned());
        } else if best.causes().len() > 1 {
            remarks.push("These mistakes were made together.".to_owned());
        }
        remarks
    }

    /// The sound program that follows the points furthest, or the classic one if none gets far.
    fn reference(&self) -> Reference {
        let points = &self.inquiry.shot.points;
        let length = points.len().max(MIN_POINTS);
        let sound_until = |count: usize| {
            let shot = &Shot {
                points: points[..count].to_vec(),
            };
            let account = Inquiry {
                shot,
                ..self.inquiry
            }
            .sound_motion()?;
            (account.cost() <= 1).then_some(account.fit)
        };
        let counts: Vec<_> = (MIN_POINTS..points.len()).collect();
        let sound_counts = counts.partition_point(|&count| sound_until(count).is_some());
        if let Some(&stray) = counts[..sound_counts].last()
            && let Some(fit) = sound_until(stray)
        {
            return Reference {
                degrees: fit.degrees,
                flight: fit.flight().take(length).collect(),
                stray,
            };
        }

        let degrees = self.meant_degrees();
        let moves = Program::classic(self.units).moves(Vector::towards(degrees));
        let flight: Vec<_> = moves.map(|moved| CANNON + moved).take(length).collect();
        let stray = points.iter().zip(&flight).position(|(point, &expected)| {
            let gap = (self.units.to_metres(point.position) - expected).length();
            gap.is_nan() || gap > point.last_digit.length() * self.units.metres_each() + 1e-3
        });
        Reference {
            degrees,
            flight,
            stray: stray.unwrap_or(points.len() - 1),
        }
    }

    /// The given angle, or else the cannon's nearest to that of the shot.
    fn meant_degrees(&self) -> f64 {
        let fitted = self
            .accounts
            .first()
            .filter(|best| best.aim != Aim::Elsewhere);
        let measured = self
            .inquiry
            .shot
            .motion(self.units)
            .map(|motion| libm::atan2(motion.first_move.y, motion.first_move.x).to_degrees());
        let seen = fitted.map(|best| best.fit.degrees).or(measured);
        let nearest = seen.map_or(0.0, |seen| seen.abs().round().min((AIMS - 1) as f64));
        self.inquiry.given_degrees.unwrap_or(nearest)
    }
}

fn coordinates(point: Vector) -> String {
    format!("({}, {})", rounded(point.x, 5), rounded(point.y, 5))
}
