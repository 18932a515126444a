//! Judges a program from the flight that it printed.

mod causes;
mod fit;
mod judge;
mod line;
mod model;
mod points;
#[cfg(test)]
mod tests;

use self::judge::Comparison;
pub(crate) use self::judge::Overlay;
use self::points::PointReader;
use crate::labs::checker::{Checker, Judgement};
use crate::sim::Result;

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
        let flight = self.reader.printed_flight()?;
        let comparison = Comparison::new(&flight, self.degrees)?;
        let overlay = comparison.overlay();
        let mut finding = comparison.finding(&overlay);
        finding.reading = String::from("one flight");
        finding.skipped = self.reader.skipped;
        Ok(Judgement::new(finding, Some(overlay)))
    }
}
