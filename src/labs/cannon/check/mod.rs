//! Judges a program from the flight that it printed.

mod model;
mod points;
#[cfg(test)]
mod tests;

use self::model::{Assumptions, Model, Units};
use self::points::PointReader;
use super::{Physics, Vector};
use crate::labs::checker::{Checker, Judgement};
use crate::labs::verdict::{Cause, Finding, Verdict};
use crate::sim::number::{counted, rounded};
use crate::sim::{Result, TICK_SECONDS};

/// With fewer points, a curve cannot be told from a line.
const FEWEST_POINTS: usize = 4;

const DEGREES_AS_RADIANS: Cause = Cause {
    name: "degrees-as-radians",
    advice: "sin and cos take radians: multiply the angle by π/180 first.",
};
const WRONG_TIME_STEP: Cause = Cause {
    name: "wrong-time-step",
    advice: "One tick is 0.025 s: multiply both the velocity and gravity by that, and print every tick.",
};
const GRAVITY_IN_PIXELS: Cause = Cause {
    name: "gravity-in-pixels",
    advice: "Gravity is ten times off: 9.8 m/s² is 98 px/s². Work in metres, and convert only to draw.",
};
const GRAVITY_UPWARDS: Cause = Cause {
    name: "gravity-upwards",
    advice: "Gravity has the wrong sign: y grows upwards on the field, but downwards in a window.",
};

/// The printed flight beside the nearest sound one, in metres.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Overlay {
    pub printed: Vec<Vector>,
    pub expected: Vec<Vector>,
    pub first_stray: Option<Vector>,
}

#[derive(Clone, Debug)]
pub(crate) struct FlightChecker {
    degrees: f64,
    reader: PointReader,
}

impl FlightChecker {
    pub(crate) fn new(degrees: f64) -> Self {
        Self {
            degrees,
            reader: PointReader::default(),
        }
    }

    /// The model that follows the points furthest, and how far. Of those that follow them all, the closest.
    fn best(&self, assumptions: impl IntoIterator<Item = Assumptions>) -> Option<(Model, usize)> {
        let (points, resolution) = (&self.reader.points, self.reader.resolution());
        let models = assumptions
            .into_iter()
            .flat_map(|assumptions| Model::all(assumptions, points[0].1));
        let scored = models.map(|model| {
            let agreeing = model.agreeing(points, resolution);
            // A muzzle is one more number to fit, so it must do clearly better to be believed.
            let handicap = if model.barrel > 0.0 {
                1e-6 + resolution.powi(2) * points.len() as f64
            } else {
                0.0
            };
            (
                model,
                agreeing,
                model.misfit(&points[..points.len().min(agreeing + 1)]) + handicap,
            )
        });
        scored
            .min_by(|a, b| b.1.cmp(&a.1).then(a.2.total_cmp(&b.2)))
            .map(|(model, agreeing, _)| (model, agreeing))
    }

    /// Time steps that programs use by mistake, and those that the points themselves suggest.
    fn wrong_steps(&self) -> Vec<f64> {
        let points = &self.reader.points;
        let across = (points[points.len() - 1].1.x - points[0].1.x) / (points.len() - 1) as f64;
        let suggested = Units::ALL.map(|units| {
            across * units.metres_each() / Physics::CLASSIC.launch(self.degrees).velocity.x
        });
        let steps = [
            0.001,
            0.0025,
            0.01,
            0.016,
            1.0 / 60.0,
            0.02,
            1.0 / 30.0,
            0.04,
            0.05,
            0.1,
            0.25,
            1.0,
            25.0,
        ];
        // Whole pixels blur the estimate, and a programmer's step is a round number.
        let tidied = suggested.map(|step| rounded(step, 2).parse().unwrap_or(step));
        steps
            .into_iter()
            .chain(tidied)
            .chain(suggested)
            .filter(|step| *step > 0.0 && (step / TICK_SECONDS - 1.0).abs() > 0.05)
            .collect()
    }

    /// The mistakes that account for every point.
    fn fitting_mistakes(&self) -> Vec<(Cause, Model)> {
        let sound = Assumptions::sound(self.degrees);
        let gravity_times = |factor: f64| {
            sound
                .map(|it| Assumptions {
                    gravity: it.gravity * factor,
                    ..it
                })
                .to_vec()
        };
        let steps = self
            .wrong_steps()
            .into_iter()
            .flat_map(|step| sound.map(|it| Assumptions { step, ..it }));
        // At 0° radians make no difference.
        let in_radians = sound
            .into_iter()
            .filter(|it| it.degrees != 0.0)
            .map(|it| Assumptions {
                degrees: it.degrees.to_degrees(),
                ..it
            });
        let mistakes = [
            (DEGREES_AS_RADIANS, in_radians.collect()),
            // The second kind takes the whole of g off the velocity on each tick.
            (
                WRONG_TIME_STEP,
                steps.chain(gravity_times(1.0 / TICK_SECONDS)).collect(),
            ),
            (
                GRAVITY_IN_PIXELS,
                [gravity_times(0.1), gravity_times(10.0)].concat(),
            ),
            (GRAVITY_UPWARDS, gravity_times(-1.0)),
        ];
        let best = mistakes
            .into_iter()
            .filter_map(|(cause, assumptions)| Some((cause, self.best(assumptions)?)));
        best.filter(|(_, best)| best.1 == self.reader.points.len())
            .map(|(cause, best)| (cause, best.0))
            .collect()
    }
}

impl Checker for FlightChecker {
    fn clone_checker(&self) -> Box<dyn Checker> {
        Box::new(self.clone())
    }

    fn read_line(&mut self, number: usize, line: &str) -> Result {
        self.reader.feed(number, line)
    }

    /// The picture is an [`Overlay`].
    fn finish(self: Box<Self>) -> Result<Judgement> {
        self.reader.check_some_were_read()?;
        let points = &self.reader.points;
        let Some((sound, agreeing)) = self.best(Assumptions::sound(self.degrees)) else {
            crate::sim::refuse!("no flight to compare with")
        };
        let mistakes = if points.len() < 2 {
            Vec::new()
        } else {
            self.fitting_mistakes()
        };
        let units = mistakes
            .first()
            .filter(|_| agreeing < points.len())
            .map_or(sound.units, |mistake| mistake.1.units);
        let overlay = Overlay {
            printed: points
                .iter()
                .map(|point| units.to_metres(point.1))
                .collect(),
            expected: sound
                .flight()
                .take(points.len().max(FEWEST_POINTS))
                .collect(),
            first_stray: points.get(agreeing).map(|point| units.to_metres(point.1)),
        };
        let amount = counted(points.len(), "point");
        let finding = if let Some(stray) = overlay.first_stray {
            let shown =
                |point: Vector| format!("({}, {})", rounded(point.x, 5), rounded(point.y, 5));
            let step = mistakes
                .iter()
                .map(|it| it.1.assumptions.step)
                .find(|&step| step != TICK_SECONDS);
            let remark = match step {
                Some(step) => format!(" The points are {} s apart.", rounded(step, 3)),
                None if mistakes.is_empty() => " No known mistake gives this flight.".to_owned(),
                None => String::new(),
            };
            let evidence = format!(
                "Point {} (line {}) is the first that strays: read in {}, it is at {} m, and a ball fired at {}° is at {} m.{remark}",
                agreeing + 1,
                points[agreeing].0,
                units.name(),
                shown(stray),
                self.degrees,
                shown(overlay.expected[agreeing])
            );
            Finding::new(
                Verdict::Fault,
                mistakes.into_iter().map(|mistake| mistake.0).collect(),
                evidence,
            )
        } else if points.len() < FEWEST_POINTS || !mistakes.is_empty() {
            let evidence = format!(
                "No fault shows in {amount}, but that is too little to rule one out. Print the whole flight."
            );
            Finding::new(Verdict::Unsure, Vec::new(), evidence)
        } else {
            Finding::new(
                Verdict::Pass,
                Vec::new(),
                format!("All {amount} fit {}.", sound.description()),
            )
        };
        let finding = Finding {
            skipped: self.reader.skipped,
            ..finding
        };
        Ok(Judgement::new(finding, Some(overlay)))
    }
}
