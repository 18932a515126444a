//! The interface of the three checkers that judge a program's output.

use std::fmt::Debug;

use crate::grading::verdict::Judgement;
use crate::sim::Result;

/// Judges a program by what it printed. Reads a line at a time, so that long output is no problem.
pub(crate) trait Checker: Debug + Send + Sync {
    /// Each file is checked by its own copy of the checker.
    fn clone_checker(&self) -> Box<dyn Checker>;

    /// The values, other than the output, that the verdict depends on, as in `x = 2 and n = 5`.
    fn settings(&self) -> String {
        String::new()
    }

    /// `number` counts from 1. An error means that the output cannot be read.
    fn read_line(&mut self, number: usize, line: &str) -> Result;

    fn finish(self: Box<Self>) -> Result<Judgement>;
}

/// Judges output that is already in memory.
pub(crate) fn judge_lines(
    mut checker: Box<dyn Checker>,
    lines: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Judgement> {
    for (line, number) in lines.into_iter().zip(1..) {
        checker.read_line(number, line.as_ref())?;
    }
    checker.finish()
}

#[cfg(test)]
pub(crate) fn judge_text(
    checker: &dyn Checker,
    text: &str,
) -> Result<crate::grading::verdict::Finding> {
    Ok(judge_lines(checker.clone_checker(), text.lines())?.finding)
}
