//! The verdicts, and what a checker finds in a program's output.

use std::any::Any;
use std::sync::Arc;

use itertools::Itertools;
use strum::{IntoStaticStr, VariantArray};

use crate::sim::number::{counted, grouped};
use crate::sim::{Named, stored_by_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Verdict {
    Pass,
    Fault,
    Unsure,
    /// The program could not be run, or its output could not be read, so nothing was judged.
    Error,
}

impl Named for Verdict {
    const KIND: &'static str = "verdict";
}

stored_by_name!(Verdict);

impl Verdict {
    /// A symbol for the verdict, so that it is not shown by colour alone.
    pub(crate) fn sign(self) -> &'static str {
        match self {
            Self::Pass => "✓",
            Self::Fault => "✗",
            Self::Unsure => "?",
            Self::Error => "!",
        }
    }

    pub(crate) fn worst_of(verdicts: &(impl Iterator<Item = Self> + Clone)) -> Self {
        let mut by_severity = [Self::Error, Self::Fault, Self::Unsure].into_iter();
        let worst = by_severity.find(|&worst| verdicts.clone().any(|it| it == worst));
        worst.unwrap_or(Self::Pass)
    }
}

/// A known mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cause {
    pub name: &'static str,
    /// What to look for in the code.
    pub advice: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub verdict: Verdict,
    pub kind: FindingKind,
    /// Every mistake that fits, the likeliest first.
    pub causes: Vec<Cause>,
    pub evidence: String,
    /// How the output was parsed, as in `500 orders of 8 items`, so the user can spot a misreading.
    pub reading: String,
    pub skipped: Skipped,
}

/// What a referee needs to know about a finding, besides its verdict and its causes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FindingKind {
    Other,
    /// More output is needed to reach a verdict.
    NeedsMoreData,
    /// A shuffle's result has the wrong items, as in `3 is there more than once and 5 is lost`.
    WrongItems(String),
}

impl Finding {
    pub(crate) fn new(verdict: Verdict, causes: Vec<Cause>, evidence: String) -> Self {
        Self {
            verdict,
            kind: FindingKind::Other,
            causes,
            evidence,
            reading: String::new(),
            skipped: Skipped::default(),
        }
    }

    pub(crate) fn cause_names(&self) -> Vec<&'static str> {
        self.causes.iter().map(|cause| cause.name).collect()
    }

    /// The evidence, the advice, the reading and the skipped lines, as one paragraph.
    pub(crate) fn explanation(&self) -> String {
        let mut sentences = vec![self.evidence.clone()];
        sentences.extend(self.causes.iter().map(|cause| cause.advice.to_owned()));
        sentences.push(format!("Read as {}.", self.reading));
        sentences.extend(self.skipped.sentence());
        sentences.join(" ")
    }
}

/// Lines that held text but no data.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Skipped {
    pub count: usize,
    /// The line numbers of the first few skipped lines, in order.
    first_lines: Vec<usize>,
}

impl Skipped {
    const MAX_LINES_NAMED: usize = 5;

    pub(crate) fn add(&mut self, line: usize) {
        self.count += 1;
        let index = self.first_lines.partition_point(|&earlier| earlier < line);
        self.first_lines.insert(index, line);
        self.first_lines.truncate(Self::MAX_LINES_NAMED);
    }

    pub(crate) fn sentence(&self) -> Option<String> {
        if self.count == 0 {
            return None;
        }
        let lines = self.first_lines.iter();
        let names = lines.map(|line| format!("line {line}")).join(", ");
        let unnamed = self.count - self.first_lines.len();
        let more = if unnamed > 0 {
            format!(" and {} more", grouped(unnamed))
        } else {
            String::new()
        };
        Some(format!(
            "Skipped {} with no data: {names}{more}.",
            counted(self.count, "line")
        ))
    }
}

/// A finding, with what the window needs to illustrate it.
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
