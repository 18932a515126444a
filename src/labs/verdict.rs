//! What a check of someone's program concludes.

use strum::{IntoStaticStr, VariantArray};

use crate::sim::Named;
use crate::sim::number::{counted, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Verdict {
    Pass,
    Fault,
    Unsure,
    /// The output could not be read, so nothing was judged.
    Error,
}

impl Named for Verdict {
    const KIND: &'static str = "verdict";
}

/// A known mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cause {
    pub name: &'static str,
    /// What to look for in the code.
    pub advice: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub verdict: Verdict,
    /// Every mistake that fits, the likeliest first.
    pub causes: Vec<Cause>,
    pub evidence: String,
    pub skipped: Skipped,
}

impl Finding {
    pub(crate) fn new(verdict: Verdict, causes: Vec<Cause>, evidence: String) -> Self {
        Self {
            verdict,
            causes,
            evidence,
            skipped: Skipped::default(),
        }
    }

    pub(crate) fn cause_names(&self) -> Vec<&'static str> {
        self.causes.iter().map(|cause| cause.name).collect()
    }

    /// The evidence, the advice and the skipped lines, as one paragraph.
    pub(crate) fn explanation(&self) -> String {
        let mut sentences = vec![self.evidence.clone()];
        sentences.extend(self.causes.iter().map(|cause| cause.advice.to_owned()));
        sentences.extend(self.skipped.sentence());
        sentences.join(" ")
    }
}

/// Lines that held text but no data.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Skipped {
    pub count: usize,
    first: Vec<usize>,
}

impl Skipped {
    const NAMED: usize = 5;

    pub(crate) fn add(&mut self, line: usize) {
        self.count += 1;
        self.first
            .insert(self.first.partition_point(|&earlier| earlier < line), line);
        self.first.truncate(Self::NAMED);
    }

    pub(crate) fn sentence(&self) -> Option<String> {
        let numbers: Vec<_> = self
            .first
            .iter()
            .map(|line| format!("line {line}"))
            .collect();
        let unnamed = self.count - numbers.len();
        let more = if unnamed > 0 {
            format!(" and {} more", grouped(unnamed))
        } else {
            String::new()
        };
        (self.count > 0).then(|| {
            format!(
                "Skipped {} with no data: {}{more}.",
                counted(self.count, "line"),
                numbers.join(", ")
            )
        })
    }
}
