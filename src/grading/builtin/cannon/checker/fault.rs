//! Builds the finding for a shot that no correct program would print.

use super::diagnosis::Diagnoser;
use super::hypothesis::{Aim, Hypothesis};
use super::mutations::Mutation;
use super::program::FlightProgram;
use super::shot::{MIN_POINTS, Shot};
use super::units::Units;
use super::{FlightResult, Overlay};
use crate::grading::verdict::{Cause, Finding, Verdict};
use crate::labs::cannon::{AIMS, CANNON, Vector};
use crate::sim::TICK_SECONDS;
use crate::sim::number::rounded;

/// Numbers that start further away and never fit may be a time, a velocity or in other units.
const AT_CANNON_METRES: f64 = 2.0;
const SLACK_METRES: f64 = 1e-3;

pub(super) struct Fault<'a> {
    diagnoser: Diagnoser<'a>,
    /// The simplest hypotheses, best fit first.
    hypotheses: Vec<Hypothesis>,
    units: Units,
}

/// The correct flight with which a shot is compared.
struct Reference {
    degrees: f64,
    flight: Vec<Vector>,
    /// The index of the first printed point that deviates from `flight`.
    stray: usize,
}

impl<'a> Fault<'a> {
    pub(super) fn new(diagnoser: Diagnoser<'a>) -> Self {
        let hypotheses = diagnoser.simplest_mistakes();
        let units = match hypotheses.first() {
            Some(best) => best.fit.program.units,
            None => Units::likeliest(diagnoser.shot.start()),
        };
        Self {
            diagnoser,
            hypotheses,
            units,
        }
    }

    /// `first_point` is the first point of the first shot.
    pub(super) fn result(&self, first_point: Vector) -> FlightResult {
        let shot = self.diagnoser.shot;
        let printed = shot.in_metres(self.units);
        let Reference {
            degrees,
            flight,
            stray,
        } = self.reference();
        let mut sentences = vec![format!(
            "Point {} (line {}) is the first that is off course: it is at {} m, but a ball fired \
             at {}° would be at {} m.",
            stray + 1,
            shot.points[stray].line,
            coordinates(printed[stray]),
            rounded(degrees, 4),
            coordinates(flight[stray])
        )];
        sentences.extend(self.remarks());

        let starts_near_cannon =
            Units::likeliest(first_point).distance_from_cannon(first_point) <= AT_CANNON_METRES;
        let is_convincing = match self.hypotheses.first() {
            Some(_) if shot.points.len() >= MIN_POINTS => true,
            Some(best) => !best.mutations.is_empty(),
            None => stray >= MIN_POINTS || (starts_near_cannon && shot.points.len() > 1),
        };
        let finding = if is_convincing {
            Finding::new(Verdict::Fault, self.causes(), sentences.join(" "))
        } else {
            let doubt = "These numbers may not be the ball's x and y: print a heading `x y`, then \
                         x and y on every tick of a whole flight.";
            let evidence = format!("{doubt} {}", sentences.join(" "));
            Finding::new(Verdict::Unsure, Vec::new(), evidence)
        };
        let overlay = Overlay {
            first_stray: Some(printed[stray]),
            expected: flight,
            printed,
        };
        FlightResult {
            finding,
            units: self.units,
            overlay,
        }
    }

    fn causes(&self) -> Vec<Cause> {
        let mut causes = Vec::new();
        for cause in self.hypotheses.iter().flat_map(Hypothesis::causes) {
            if !causes.contains(&cause) {
                causes.push(cause);
            }
        }
        causes
    }

    fn remarks(&self) -> Vec<String> {
        let Some(best) = self.hypotheses.first() else {
            let mut remarks = vec!["No known mistake gives this flight.".to_owned()];
            if let Some(motion) = self.diagnoser.shot.motion(self.units)
                && self.diagnoser.shot.points.len() >= MIN_POINTS
                && motion.fall.is_finite()
            {
                remarks.push(format!(
                    "The closest match is a speed of {} m/s and a gravity of {} m/s².",
                    rounded(motion.first_move.length() / TICK_SECONDS, 2),
                    rounded(motion.fall / TICK_SECONDS.powi(2), 2)
                ));
            }
            return remarks;
        };
        let mut remarks = vec![format!(
            "The ball was fired at {} from {}.",
            best.angle_text(),
            best.start_text()
        )];
        if let Some(Mutation::Step(seconds)) = best.mutations.first() {
            remarks.push(format!("The points are {} s apart.", rounded(*seconds, 3)));
        }
        if self.causes().len() > best.causes().len() {
            remarks.push("The program may have only some of these mistakes.".to_owned());
        } else if best.causes().len() > 1 {
            remarks.push("The program has all of these mistakes.".to_owned());
        }
        remarks
    }

    /// Uses the correct program that matches the most points, or the classic one if none matches.
    fn reference(&self) -> Reference {
        let points = &self.diagnoser.shot.points;
        let length = points.len().max(MIN_POINTS);
        let correct_until = |count: usize| {
            let shot = &Shot {
                points: points[..count].to_vec(),
            };
            let best = Diagnoser::new(shot, self.diagnoser.given_degrees).correct_motion()?;
            (best.cost() <= 1).then_some(best.fit)
        };
        let counts: Vec<_> = (MIN_POINTS..points.len()).collect();
        let correct_counts = counts.partition_point(|&count| correct_until(count).is_some());
        if let Some(&stray) = counts[..correct_counts].last()
            && let Some(fit) = correct_until(stray)
        {
            return Reference {
                degrees: fit.degrees,
                flight: fit.flight().take(length).collect(),
                stray,
            };
        }

        let degrees = self.meant_degrees();
        let moves = FlightProgram::classic(self.units).moves(Vector::towards(degrees));
        let flight: Vec<_> = moves.map(|moved| CANNON + moved).take(length).collect();
        let stray = points.iter().zip(&flight).position(|(point, &expected)| {
            let gap = (self.units.to_metres(point.position) - expected).length();
            gap.is_nan()
                || gap > point.last_digit.length() * self.units.metres_per_unit() + SLACK_METRES
        });
        Reference {
            degrees,
            flight,
            stray: stray.unwrap_or(points.len() - 1),
        }
    }

    /// The given angle, or else the valid cannon angle that is closest to the shot's angle.
    fn meant_degrees(&self) -> f64 {
        let fitted = self
            .hypotheses
            .first()
            .filter(|best| best.aim != Aim::Unexplained);
        let measured = self
            .diagnoser
            .shot
            .motion(self.units)
            .map(|motion| libm::atan2(motion.first_move.y, motion.first_move.x).to_degrees());
        let seen = fitted.map(|best| best.fit.degrees).or(measured);
        let nearest = seen.map_or(0.0, |seen| seen.abs().round().min((AIMS - 1) as f64));
        self.diagnoser.given_degrees.unwrap_or(nearest)
    }
}

fn coordinates(point: Vector) -> String {
    format!("({}, {})", rounded(point.x, 5), rounded(point.y, 5))
}
