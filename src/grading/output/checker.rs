//! The interface of the three checkers that judge a program's output.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use crate::grading::verdict::Finding;
use crate::sim::Result;

/// Judges a program by what it printed. Reads a line at a time, so that long output is no problem.
pub(crate) trait Checker: Debug + Send + Sync {
    /// Each file is checked by its own copy of the checker.
    fn clone_checker(&self) -> Box<dyn Checker>;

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
pub(crate) fn judge_text(checker: &dyn Checker, text: &str) -> Result<Finding> {
    Ok(judge_lines(checker.clone_checker(), text.lines())?.finding)
}

#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    pub finding: Finding,
    /// If the output was one run printed step by step, that run as a trace for the debugger.
    pub trace: Option<String>,
    /// Data that the lab's view draws to illustrate the finding. Each lab has its own type.
    picture: Option<Arc<dyn Any + Send + Sync>>,
}

/// Compares only the findings, since the picture and the trace come from the same output.
impl PartialEq for Judgement {
    fn eq(&self, other: &Self) -> bool {
        self.finding == other.finding
    }
}

impl Judgement {
    pub(crate) fn new(finding: Finding, picture: Option<impl Any + Send + Sync>) -> Self {
        let picture = picture.map(|picture| Arc::new(picture) as _);
        Self {
            finding,
            trace: None,
            picture,
        }
    }

    pub(crate) fn has_picture(&self) -> bool {
        self.picture.is_some()
    }

    pub(crate) fn picture<T: Any>(&self) -> Option<&T> {
        self.picture.as_ref()?.downcast_ref()
    }
}
