//! Checks the sum that a student's program printed.
//!
//! `output` and `candidates` find the numbers that may be the sum, and `judge` gives each a
//! verdict. To name a mistake, `diagnosis` runs the model in `program` with one or two `mutations`.

mod cancellation;
mod candidates;
pub(super) mod causes;
mod diagnosis;
mod judge;
mod mutations;
mod output;
mod printed;
mod program;
#[cfg(test)]
mod tests;
mod variable;

use self::candidates::{Candidate, Role, find_numbers, likeliest};
use self::causes::{LIBRARY_EXP, SUM_OVERWRITTEN};
use self::judge::Judge;
use self::output::Output;
use self::printed::CONVINCING_DIGITS;
use crate::grading::output::checker::Checker;
use crate::grading::verdict::Judgement;
use crate::grading::verdict::{Finding, Verdict};
use crate::labs::exp::sum_of_series;
use crate::sim::number::{counted, excerpt};
use crate::sim::{Result, refuse};

#[derive(Clone, Debug)]
pub(crate) struct SumChecker {
    x: f64,
    n: usize,
    output: Output,
}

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
        let numbers = find_numbers(&output.lines, x, n);
        let is_alone = numbers.len() == 1 && numbers[0].line.rows == 1;
        let judge = Judge::new(x, n);
        let judged: Vec<_> = likeliest(numbers)?
            .into_iter()
            .map(|candidate| JudgedNumber::new(&judge, candidate))
            .collect();
        let Some(chosen) = judged.iter().max_by_key(|number| number.confidence) else {
            refuse!("no line holds a number: give the sum that the program printed, such as 7.389");
        };

        let mut finding = chosen.finding.clone();
        if let Some(doubt) = chosen.doubt(&judged, &output, is_alone) {
            finding.verdict = Verdict::Unsure;
            finding.evidence = format!("{doubt} Check the sum on its own. {}", finding.evidence);
        }
        finding.reading = chosen.reading(is_alone);
        finding.skipped = output.skipped.clone();
        let sum = chosen.candidate.printed.value;
        Ok(Judgement::new(finding, Some(PrintedSum { x, n, sum })))
    }
}

/// How strongly a number's value suggests that it is the sum, from weakest to strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Confidence {
    Unexplained,
    Vague,
    /// The value is right, but has few digits or could also come from the library's exp.
    PerhapsRight,
    KnownMistake,
    Right,
}

/// One number, judged as if it were the sum.
struct JudgedNumber<'a> {
    candidate: Candidate<'a>,
    finding: Finding,
    confidence: Confidence,
}

impl<'a> JudgedNumber<'a> {
    fn new(judge: &Judge, candidate: Candidate<'a>) -> Self {
        let printed = candidate.printed;
        let finding = judge.finding(printed);
        let is_short = printed.has_fewer_digits_than(CONVINCING_DIGITS);
        // A correct program may print e^x or the last term next to its sum.
        let is_mistake = |cause| ![LIBRARY_EXP, SUM_OVERWRITTEN].contains(cause);
        let is_explained = !finding.causes.is_empty() && finding.causes.iter().all(is_mistake);
        let confidence = match finding.verdict {
            Verdict::Pass if is_short || judge.could_be_exp(printed) => Confidence::PerhapsRight,
            Verdict::Pass => Confidence::Right,
            Verdict::Fault if is_explained && !is_short => Confidence::KnownMistake,
            Verdict::Fault if !is_explained => Confidence::Unexplained,
            _ => Confidence::Vague,
        };
        Self {
            candidate,
            finding,
            confidence,
        }
    }

    /// A reason to suspect that the checker picked the wrong number, and the program is not faulty.
    fn doubt(&self, judged: &[Self], output: &Output, is_alone: bool) -> Option<String> {
        if self.finding.verdict != Verdict::Fault {
            return None;
        }
        let is_explained = self.confidence == Confidence::KnownMistake;
        let role = self.candidate.role;
        let other_may_be_right = judged
            .iter()
            .any(|other| other.confidence == Confidence::PerhapsRight);
        if other_may_be_right || (judged.len() > 1 && !is_explained) {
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
