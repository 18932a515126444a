//! Reaches a verdict on a printed flight, and gives the evidence for it.

use super::causes::{Mistake, fitting_mistakes};
use super::fit::Fit;
use super::model::{Assumptions, Units};
use super::points::{PrintedFlight, PrintedPoint};
use crate::labs::cannon::Vector;
use crate::labs::verdict::{Finding, Verdict};
use crate::sim::number::{counted, rounded};
use crate::sim::{Result, TICK_SECONDS, refuse};

/// With fewer points, a curve cannot be told from a line.
const FEWEST_POINTS: usize = 4;

/// The printed flight beside the nearest sound one, in metres.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Overlay {
    pub printed: Vec<Vector>,
    pub expected: Vec<Vector>,
    pub first_stray: Option<Vector>,
}

/// The printed points, set beside sound programs and mistaken ones.
pub(super) struct Comparison<'a> {
    degrees: f64,
    points: &'a [PrintedPoint],
    /// The sound program that comes nearest.
    sound: Fit,
    mistakes: Vec<Mistake>,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(flight: &PrintedFlight<'a>, degrees: f64) -> Result<Self> {
        let Some(sound) = Fit::best(flight, &Assumptions::sound(degrees)) else {
            refuse!("no flight to compare with")
        };
        Ok(Self {
            degrees,
            points: flight.points,
            sound,
            mistakes: fitting_mistakes(flight, degrees),
        })
    }

    pub(super) fn overlay(&self) -> Overlay {
        let units = self.units();
        let in_metres = |point: &PrintedPoint| units.to_metres(point.position);
        let length = self.points.len().max(FEWEST_POINTS);
        Overlay {
            printed: self.points.iter().map(in_metres).collect(),
            expected: self.sound.model.flight().take(length).collect(),
            first_stray: self.first_stray().map(in_metres),
        }
    }

    pub(super) fn finding(&self, overlay: &Overlay) -> Finding {
        if self.first_stray().is_some() {
            return self.fault(overlay);
        }
        let amount = counted(self.points.len(), "point");
        if self.points.len() < FEWEST_POINTS || !self.mistakes.is_empty() {
            let evidence = format!(
                "No fault shows in {amount}, but that is too little to rule one out. \
                 Print the whole flight."
            );
            return Finding::new(Verdict::Unsure, Vec::new(), evidence);
        }
        let evidence = format!("All {amount} fit {}.", self.sound.model.description());
        Finding::new(Verdict::Pass, Vec::new(), evidence)
    }

    fn first_stray(&self) -> Option<&PrintedPoint> {
        self.points.get(self.sound.agreeing)
    }

    /// The units of the model that explains the points best.
    fn units(&self) -> Units {
        match self.mistakes.first() {
            Some(mistake) if self.first_stray().is_some() => mistake.model.units,
            _ => self.sound.model.units,
        }
    }

    fn fault(&self, overlay: &Overlay) -> Finding {
        let stray = self.sound.agreeing;
        let remark = self.remark();
        let evidence = format!(
            "Point {} (line {}) is the first that strays: read in {}, it is at {} m, and a ball \
             fired at {}° is at {} m.{remark}",
            stray + 1,
            self.points[stray].line_number,
            self.units().name(),
            coordinates(overlay.printed[stray]),
            self.degrees,
            coordinates(overlay.expected[stray])
        );
        let causes = self.mistakes.iter().map(|mistake| mistake.cause).collect();
        Finding::new(Verdict::Fault, causes, evidence)
    }

    /// What there is to add about a fault's cause, with a space in front.
    fn remark(&self) -> String {
        if self.mistakes.is_empty() {
            return " No known mistake gives this flight.".to_owned();
        }
        for mistake in &self.mistakes {
            let step = mistake.model.assumptions.step;
            if step != TICK_SECONDS {
                return format!(" The points are {} s apart.", rounded(step, 3));
            }
        }
        String::new()
    }
}

fn coordinates(point: Vector) -> String {
    format!("({}, {})", rounded(point.x, 5), rounded(point.y, 5))
}
