//! Judges the sum that someone's program printed.
//!
//! `output` and `candidates` find the numbers that may be the sum, and `judge` gives a verdict on
//! one. To name a mistake, `suspects` runs the model in `program` with one or two `slips`.

mod candidates;
mod causes;
mod judge;
mod mutations;
mod nonsense;
mod output;
mod printed;
mod program;
mod suspects;
#[cfg(test)]
mod tests;
mod variable;

use self::candidates::{Candidate, Role, likeliest, numbers_in};
use self::causes::{LIBRARY_EXP, SUM_OVERWRITTEN};
use self::judge::Judge;
use self::output::Output;
use crate::grading::output::checker::{Checker, Judgement};
use crate::grading::verdict::{Finding, Verdict};
use crate::labs::exp::sum_of_series;
use crate::sim::number::{counted, excerpt};
use crate::sim::{Result, refuse};

/// With fewer, one of several numbers may look like a right or a faulty sum by chance.
const CONVINCING_DIGITS: u8 = 3;

/// Takes all that a program printed for x and n.
#[derive(Clone, Debug)]
pub(crate) struct SumChecker {
    x: f64,
    n: usize,
    output: Output,
}

/// What a program was asked, and what it answered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PrintedSum {
    pub x: f64,
    pub n: usize,
    pub sum: f64,
}

impl SumChecker {
    pub(crate) fn new(x: f64, n: usize) -> Self {
        let output = Output::new(sum_of_series(x, n));
        Self { x, n, output }
    }
}

impl Checker for SumChecker {
    fn clone_checker(&self) -> Box<dyn Checker> {
        Box::new(self.clone())
    }

    fn read_line(&mut self, number: usize, line: &str) -> Result {
        self.output.read_line(number, line);
        Ok(())
    }

    /// The picture is a [`PrintedSum`].
    fn finish(self: Box<Self>) -> Result<Judgement> {
        let Self { x, n, output } = *self;
        let numbers = numbers_in(&output.lines, x, n);
        let is_alone = numbers.len() == 1 && numbers[0].line.rows == 1;
        let judge = Judge::new(x, n);
        let trials: Vec<_> = likeliest(numbers)?
            .into_iter()
            .map(|candidate| Trial::new(&judge, candidate))
            .collect();
        let Some(chosen) = trials.iter().max_by_key(|trial| trial.weight) else {
            refuse!("no line holds a number: give the sum that the program printed, such as 7.389");
        };

        let mut finding = chosen.finding.clone();
        if let Some(doubt) = chosen.doubt(&trials, &output, is_alone) {
            finding.verdict = Verdict::Unsure;
            finding.evidence = format!("{doubt} Check the sum by itself. {}", finding.evidence);
        }
        finding.reading = chosen.reading(is_alone);
        finding.skipped = output.skipped.clone();
        let sum = chosen.candidate.printed.value;
        Ok(Judgement::new(finding, Some(PrintedSum { x, n, sum })))
    }
}

/// How strongly a number's own value says that it is the sum, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Unexplained,
    Vague,
    /// It is right, but it has few digits, or the library's exp gives it too.
    PerhapsRight,
    KnownMistake,
    Right,
}

/// One number, judged as if it were the sum.
struct Trial<'a> {
    candidate: Candidate<'a>,
    finding: Finding,
    weight: Weight,
}

impl<'a> Trial<'a> {
    fn new(judge: &Judge, candidate: Candidate<'a>) -> Self {
        let printed = candidate.printed;
        let finding = judge.finding(printed);
        let is_short = printed.has_fewer_digits_than(CONVINCING_DIGITS);
        // A correct program may well print e^x or the last term beside its sum.
        let is_mistake = |cause| ![LIBRARY_EXP, SUM_OVERWRITTEN].contains(cause);
        let is_explained = !finding.causes.is_empty() && finding.causes.iter().all(is_mistake);
        let weight = match finding.verdict {
            Verdict::Pass if is_short || judge.could_be_exp(printed) => Weight::PerhapsRight,
            Verdict::Pass => Weight::Right,
            Verdict::Fault if is_explained && !is_short => Weight::KnownMistake,
            Verdict::Fault if !is_explained => Weight::Unexplained,
            _ => Weight::Vague,
        };
        Self {
            candidate,
            finding,
            weight,
        }
    }

    /// Why a fault may lie in taking this number for the sum, and not in the program.
    fn doubt(&self, trials: &[Self], output: &Output, is_alone: bool) -> Option<String> {
        if self.finding.verdict != Verdict::Fault {
            return None;
        }
        let is_explained = self.weight == Weight::KnownMistake;
        let role = self.candidate.role;
        let has_rival = trials
            .iter()
            .any(|other| other.weight == Weight::PerhapsRight);
        if has_rival || (trials.len() > 1 && !is_explained) {
            Some("Several numbers could be the sum.".to_owned())
        } else if role == Role::SomethingElse || (role == Role::Input && !is_alone) {
            Some("No number looks like the sum.".to_owned())
        } else if is_explained {
            None
        } else {
            let line = output.line_with_right_sum?;
            Some(format!("Line {line} holds the right sum."))
        }
    }

    fn reading(&self, is_alone: bool) -> String {
        let Candidate { text, line, .. } = &self.candidate;
        let sum = format!("the sum {}", excerpt(text));
        if line.rows > 1 {
            let rows = counted(line.rows, "row");
            format!("{sum}, in the last of {rows}, on line {}", line.number)
        } else if is_alone && line.number == 1 {
            sum
        } else {
            format!("{sum}, on line {}", line.number)
        }
    }
}
