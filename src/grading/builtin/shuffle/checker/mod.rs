//! Decides whether a shuffle is fair, from many of the orders that it printed.

mod causes;
mod deck;
mod doubts;
mod evidence;
mod flaws;
mod naive_pattern;
pub(super) mod read;
mod sample;
mod sensitivity;
mod statistics;
#[cfg(test)]
mod tests;
mod transitions;

use self::flaws::FlawedLine;
use self::read::{OrderReader, Reading};
use self::sample::Sample;
use self::sensitivity::{detectable_bias, lines_needed};
use crate::grading::output::checker::Checker;
use crate::grading::verdict::Judgement;
use crate::grading::verdict::{Finding, FindingKind, Verdict};
use crate::labs::shuffle::analysis::Tally;
use crate::sim::Result;
use crate::sim::number::{counted, grouped};

#[derive(Clone, Debug, Default)]
pub(crate) struct OrderChecker {
    reader: OrderReader,
}

impl Checker for OrderChecker {
    fn clone_checker(&self) -> Box<dyn Checker> {
        Box::new(self.clone())
    }

    fn read_line(&mut self, number: usize, line: &str) -> Result {
        self.reader.feed(number, line)
    }

    /// The picture is the [`Tally`] of where each item ended, if there were results to count.
    fn finish(self: Box<Self>) -> Result<Judgement> {
        let reading = self.reader.finish()?;
        let are_all_valid = reading.has_common_items && reading.flaws.count == 0;
        let is_trace = are_all_valid && doubts::is_printed_after_each_swap(&reading.sample);
        let trace = is_trace.then(|| format_trace(&reading.sample));
        let mut finding = if is_trace {
            unsure(
                "Each line is one swap from the last, so this is the array printed after each \
                 swap, which cannot show a bias. Step through it from the window's Check panel, or \
                 shuffle many times and print only the results.",
            )
        } else {
            judge(&reading)
        };
        finding.reading = reading.in_words;
        finding.skipped = reading.skipped;

        let has_results = reading.has_common_items && !is_trace && reading.sample.lines() > 0;
        let positions: Option<Tally> = has_results.then_some(reading.sample.positions);
        let mut judgement = Judgement::new(finding, positions);
        judgement.trace = trace;
        Ok(judgement)
    }
}

fn unsure(evidence: impl Into<String>) -> Finding {
    Finding::new(Verdict::Unsure, Vec::new(), evidence.into())
}

fn judge(reading: &Reading) -> Finding {
    if !reading.has_common_items {
        return unsure(
            "The lines do not hold the same items as each other. If they are parts of an array, \
             or different arrays, print the same whole array each time. If the program already \
             does that, look for an index beyond the end of the array.",
        );
    }
    if let Some(first) = reading.flaws.examples.first() {
        return judge_flaws(reading, first);
    }
    let finding = judge_sample(&reading.sample);
    if finding.verdict == Verdict::Fault
        && let Some(doubt) = doubts::about_bias(reading)
    {
        return unsure(doubt);
    }
    finding
}

fn judge_flaws(reading: &Reading, FlawedLine { line, flaw }: &FlawedLine) -> Finding {
    let flaws = &reading.flaws;
    let mut evidence = format!("Line {line} is not an order of the same items: {flaw}.");
    if flaws.count > 1 {
        let lines = counted(flaws.count, "line");
        evidence = format!("{evidence} In all, {lines} are not.");
    }
    match doubts::about_flaws(flaws, &reading.sample) {
        Some(doubt) => unsure(format!("{evidence} {doubt}")),
        None => Finding {
            kind: FindingKind::WrongItems(flaw.clone()),
            ..Finding::new(Verdict::Fault, flaws.causes(), evidence)
        },
    }
}

fn judge_sample(sample: &Sample) -> Finding {
    let size = sample.size();
    let lines = sample.lines();
    let amount = format!("{} of {size} items", counted(lines as usize, "order"));
    if sample.deck.kinds() == 1 {
        return unsure(
            "All the items are the same, so every order looks the same. Shuffle different items.",
        );
    }

    if let Some(bias) = evidence::first_significant(sample) {
        let causes = causes::matching(sample);
        let mut evidence = format!("In {amount}, {bias}.");
        if causes.is_empty() && sample.deck.is_start_known {
            evidence += " No known mistake makes this pattern: compare the code with Fisher–Yates.";
        } else if causes.is_empty() {
            evidence += " To find out which mistake it is, shuffle the numbers 1, 2, 3 and so on.";
        }
        return Finding::new(Verdict::Fault, causes, evidence);
    }

    let needed = lines_needed(&sample.deck);
    if lines < needed {
        let evidence = format!(
            "No fault shows in {amount}, but that is too few to detect even the naive shuffle. \
             Send at least {} orders.",
            grouped(needed)
        );
        return Finding {
            kind: FindingKind::NeedsMoreData,
            ..unsure(evidence)
        };
    }

    let percent = (100.0 * detectable_bias(size, lines)).ceil();
    let evidence = format!(
        "No bias found in {amount}: positions, neighbours and repeats all look fair. An item that \
         lands in one row up to {percent:.0}% more often than it should could have been missed."
    );
    Finding::new(Verdict::Pass, Vec::new(), evidence)
}

/// Writes the first run as a debugger trace. Items that are not distinct integers are numbered.
fn format_trace(sample: &Sample) -> String {
    let deck = &sample.deck;
    let are_integers = (0..deck.size()).all(|row| deck.name(row).parse::<i64>().is_ok());
    let mut text = String::new();
    for order in &sample.transitions.first_run {
        let mut copies_seen = vec![0; deck.size()];
        let mut items = Vec::new();
        for row in order.iter().copied().map(usize::from) {
            copies_seen[row] += 1;
            items.push(if are_integers && !deck.has_copies() {
                deck.name(row).to_owned()
            } else {
                (row + copies_seen[row]).to_string()
            });
        }
        text += &(items.join(" ") + "\n");
    }
    text
}
