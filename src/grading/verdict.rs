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
    /// How the input was read, as in `500 orders of 8 items`, so that a misreading shows.
    pub reading: String,
    pub skipped: Skipped,
}

impl Finding {
    pub(crate) fn new(verdict: Verdict, causes: Vec<Cause>, evidence: String) -> Self {
        Self {
            verdict,
            causes,
            evidence,
            reading: String::new(),
            skipped: Skipped::default(),
        }
    }

    pub(crate) fn cause_names(&self) -> Vec<&'static str> {
        self.causes.iter().map(|cause| cause.name).collect()
    }

    pub(crate) fn reading_sentence(&self) -> String {
        format!("Read as {}.", self.reading)
    }

    /// The evidence, the advice, the reading and the skipped lines, as one paragraph.
    pub(crate) fn explanation(&self) -> String {
        let mut sentences = vec![self.evidence.clone()];
        for cause in &self.causes {
            sentences.push(cause.advice.to_owned());
        }
        sentences.push(self.reading_sentence());
        if let Some(skipped) = self.skipped.sentence() {
            sentences.push(skipped);
        }
        sentences.join(" ")
    }
}

/// Lines that held text but no data.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Skipped {
    pub count: usize,
    /// The numbers of the earliest few, in order.
    first_lines: Vec<usize>,
}

impl Skipped {
    const MAX_LINES_NAMED: usize = 5;

    pub(crate) fn add(&mut self, line: usize) {
        self.count += 1;
        let place = self.first_lines.partition_point(|&earlier| earlier < line);
        self.first_lines.insert(place, line);
        self.first_lines.truncate(Self::MAX_LINES_NAMED);
    }

    pub(crate) fn sentence(&self) -> Option<String> {
        if self.count == 0 {
            return None;
        }
        let names: Vec<_> = self
            .first_lines
            .iter()
            .map(|line| format!("line {line}"))
            .collect();
        let unnamed = self.count - names.len();
        let more = if unnamed > 0 {
            format!(" and {} more", grouped(unnamed))
        } else {
            String::new()
        };
        Some(format!(
            "Skipped {} with no data: {}{more}.",
            counted(self.count, "line"),
            names.join(", ")
        ))
    }
}
