//! Checks the sum that a student's program printed.
//!
//! `output` and `candidates` find the numbers that may be the sum, and `judge` gives each a
//! verdict. To name a mistake, `diagnosis` runs the model in `program` with one or two `mutations`.

mod cancellation;
mod candidates;
pub(super) mod causes;
mod diagnosis;
mod inputs;
mod judge;
mod mutations;
pub(super) mod notation;
mod output;
mod printed;
mod program;
#[cfg(test)]
mod tests;
mod variable;

use self::candidates::{Candidate, Role, find_numbers, likeliest};
use self::causes::{LIBRARY_EXP, SUM_OVERWRITTEN};
use self::inputs::Inputs;
use self::judge::Judge;
use self::output::Output;
use self::printed::CONVINCING_DIGITS;
use crate::grading::output::checker::Checker;
use crate::grading::verdict::Judgement;
use crate::grading::verdict::{Finding, Verdict};
use crate::labs::exp::sum_of_series;
use crate::sim::number::{counted, exact, excerpt};
use crate::sim::{Result, refuse};

#[derive(Clone, Debug)]
pub(crate) struct SumChecker {
    x: f64,
    n: usize,
    output: Output,
    /// `None` if x and n are certain, whatever the output says.
    inputs: Option<Inputs>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PrintedSum {
    pub x: f64,
    pub n: usize,
    pub sum: f64,
}

impl SumChecker {
    /// If the output gives another x or n, those are used instead.
    pub(crate) fn new(x: f64, n: usize) -> Self {
        Self {
            inputs: Some(Inputs::new(x, n)),
            ..Self::for_typed(x, n)
        }
    }

    /// For a referee, which has typed x and n itself.
    pub(crate) fn for_typed(x: f64, n: usize) -> Self {
        Self {
            x,
            n,
            output: Output::new(sum_of_series(x, n)),
            inputs: None,
        }
    }
}

impl Checker for SumChecker {
    fn clone_checker(&self) -> Box<dyn Checker> {
        Box::new(self.clone())
    }

    fn settings(&self) -> String {
        x_and_n(self.x, self.n)
    }

    fn read_line(&mut self, number: usize, line: &str) -> Result {
        let line = notation::with_plain_numbers(line);
        self.output.read_line(number, &line);
        if let Some(inputs) = &mut self.inputs {
            inputs.read_line(&line);
        }
        Ok(())
    }

    /// The picture is a [`PrintedSum`].
    fn finish(mut self: Box<Self>) -> Result<Judgement> {
        let given = judge_output(&self.output, self.x, self.n)?;
        let Some(Inputs { x, n }) = self.inputs.take() else {
            return Ok(given.into_judgement());
        };
        // In `e to the x = 7.39`, the number after x is the sum.
        let is_the_sum = given.confidence == Confidence::KnownMistake
            && [x.printed, n.printed].contains(&Some(given.sum.sum));
        let differs = x.is_contradicted() || n.is_contradicted();
        if !differs || is_the_sum || given.finding.verdict == Verdict::Pass {
            return Ok(given.into_judgement());
        }
        self.output.line_with_right_sum = None;
        let other_x = x.printed.filter(|_| x.is_contradicted()).unwrap_or(self.x);
        let other_n = n.printed.map_or(self.n, |n| n as usize);
        let mut other = judge_output(&self.output, other_x, other_n)?;
        if other.role == Role::Input {
            return Ok(given.into_judgement());
        }
        let mut note = format!(
            "The output is for {}, and not for {}.",
            x_and_n(other_x, other_n),
            self.settings()
        );
        if other.finding.verdict == Verdict::Fault && (x.printed.is_none() || n.printed.is_none()) {
            other.finding.verdict = Verdict::Unsure;
            other.finding.causes.clear();
            note += " Check it again with the x and the n that the program was given.";
        }
        other.finding.evidence = format!("{note} {}", other.finding.evidence);
        Ok(other.into_judgement())
    }
}

fn x_and_n(x: f64, n: usize) -> String {
    format!("x = {} and n = {n}", exact(x))
}

/// The verdict on the number that is most likely to be the sum.
struct JudgedOutput {
    finding: Finding,
    sum: PrintedSum,
    role: Role,
    confidence: Confidence,
}

impl JudgedOutput {
    fn into_judgement(self) -> Judgement {
        Judgement::new(self.finding, Some(self.sum))
    }
}

fn judge_output(output: &Output, x: f64, n: usize) -> Result<JudgedOutput> {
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
    if let Some(doubt) = chosen.doubt(&judged, output, is_alone) {
        finding.verdict = Verdict::Unsure;
        finding.evidence = format!("{doubt} Check the sum on its own. {}", finding.evidence);
    }
    finding.reading = format!("{}, for {}", chosen.reading(is_alone), x_and_n(x, n));
    finding.skipped = output.skipped.clone();
    let sum = chosen.candidate.printed.value;
    Ok(JudgedOutput {
        finding,
        sum: PrintedSum { x, n, sum },
        role: chosen.candidate.role,
        confidence: chosen.confidence,
    })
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
