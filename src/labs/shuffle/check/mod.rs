//! Judges a program from many of its shuffles, printed one a line.

mod causes;
mod evidence;
mod naive_pattern;
mod sample;
mod sensitivity;
mod statistics;
#[cfg(test)]
mod tests;

use self::sample::{FlawedLine, Sample};
use self::sensitivity::{detectable_bias, lines_needed};
use super::analysis::Tally;
use super::printed::ArrayReader;
use crate::labs::checker::{Checker, Judgement};
use crate::labs::verdict::{Finding, Verdict};
use crate::sim::Result;
use crate::sim::number::{counted, grouped};

#[derive(Clone, Debug, Default)]
pub(crate) struct OrderChecker {
    reader: ArrayReader,
    sample: Sample,
}

impl Checker for OrderChecker {
    fn clone_checker(&self) -> Box<dyn Checker> {
        Box::new(self.clone())
    }

    fn read_line(&mut self, number: usize, line: &str) -> Result {
        let mut add = |number, items: &[i64]| self.sample.add(number, items);
        self.reader.feed(number, line, &mut add)
    }

    /// The picture is the [`Tally`] of where each item ended, if any line was an order at all.
    fn finish(mut self: Box<Self>) -> Result<Judgement> {
        let mut add = |number, items: &[i64]| self.sample.add(number, items);
        self.reader.finish(&mut add)?;
        let finding = Finding {
            reading: format!(
                "{} of {} items",
                counted(self.sample.lines() as usize, "order"),
                self.sample.size()
            ),
            skipped: self.reader.skipped,
            ..judge(&self.sample)
        };
        let positions: Option<Tally> = (self.sample.lines() > 0).then_some(self.sample.positions);
        Ok(Judgement::new(finding, positions))
    }
}

fn judge(sample: &Sample) -> Finding {
    if let Some(FlawedLine { line, flaw }) = &sample.first_flaw {
        let evidence = format!("Line {line} is not an order of the same items: {flaw}.");
        return Finding::new(Verdict::Fault, vec![causes::LOSES_ITEMS], evidence);
    }
    let size = sample.size();
    let lines = sample.lines();
    let amount = format!("{} of {size} items", counted(lines as usize, "line"));

    if let Some(alarm) = evidence::first_alarm(sample) {
        let causes = causes::fitting(sample);
        let mut evidence = format!("In {amount}, {alarm}.");
        if causes.is_empty() {
            evidence += " No known mistake makes this pattern: compare the code with Fisher–Yates.";
        }
        return Finding::new(Verdict::Fault, causes, evidence);
    }

    let needed = lines_needed(size);
    if lines < needed {
        let evidence = format!(
            "No fault shows in {amount}, but so few could hide even the naive shuffle. Send at \
             least {} lines.",
            grouped(needed)
        );
        return Finding::new(Verdict::Unsure, Vec::new(), evidence);
    }

    let percent = (100.0 * detectable_bias(size, lines)).ceil();
    let evidence = format!(
        "No bias found in {amount}: positions, neighbours and repeats all look fair. An item that \
         lands in one row up to {percent:.0}% more often than it should could have been missed; \
         more lines narrow that."
    );
    Finding::new(Verdict::Pass, Vec::new(), evidence)
}
