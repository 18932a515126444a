//! Puts a student's marks into sentences.

use itertools::Itertools;

use super::marks::{Marks, RuleMark, as_one_line, points_text};
use super::verdict::Verdict;
use crate::sim::Named;

const STALE: &str = "Stale: this student is no longer in the class that was marked.";
const OUTDATED: &str = "The program has changed since the marker decided on it.";

impl Marks {
    /// The sentence that tells the student of a rule's cause.
    pub(crate) fn cause_in_words(&self, rule: &RuleMark) -> Option<String> {
        Some(rule.visible_cause()?.in_words(self.sources.as_deref()))
    }

    /// The note, with a warning before it for a marker where one is needed.
    pub(crate) fn flagged_note(&self) -> String {
        let flags = [
            (self.submission.is_stale, STALE),
            (self.has_outdated_decision, OUTDATED),
        ];
        let flags = flags
            .into_iter()
            .filter_map(|(is_set, text)| is_set.then_some(text));
        flags
            .chain([self.note.as_str()])
            .join(" ")
            .trim()
            .to_owned()
    }

    /// As in `22 of 30 points, and 4 for a person to decide`.
    pub(crate) fn score_in_words(&self) -> String {
        let score = format!(
            "{} of {} points",
            points_text(self.score()),
            points_text(self.out_of)
        );
        match self.undecided() {
            0.0 => score,
            points => format!(
                "{score}, and {} for a person to decide",
                points_text(points)
            ),
        }
    }

    /// The note, followed by the explanations of the broken and unsure rules. Consecutive rules
    /// with the same explanation are listed together.
    pub(crate) fn explanation(&self) -> String {
        if let Some(judgement) = self.judgement() {
            return judgement.finding.explanation();
        }
        let mut sentences = vec![self.flagged_note()];
        for verdict in [Verdict::Fault, Verdict::Unsure] {
            let rules: Vec<_> = self.rules_that_are(verdict).collect();
            for group in rules.chunk_by(|a, b| a.explanation == b.explanation) {
                let ids = group.iter().map(|rule| rule.id.as_str()).join(", ");
                sentences.push(format!("{ids}: {}", group[0].explanation));
            }
        }
        sentences.join(" ").trim().to_owned()
    }

    pub(super) fn headline(&self) -> String {
        if self.is_output_only() {
            return format!("{}: {}.", self.student, self.verdict().name());
        }
        format!(
            "{}: {}, {}.",
            self.student,
            self.verdict().name(),
            self.score_in_words()
        )
    }

    /// The verdict, the score and the rules to look at, in one line.
    pub(crate) fn summary(&self) -> String {
        let mut sentences = vec![self.headline()];
        for (verdict, lead) in [(Verdict::Fault, "Broken"), (Verdict::Unsure, "Unsure")] {
            let ids = self.ids_that_are(verdict);
            sentences.extend((!ids.is_empty()).then(|| format!("{lead}: {ids}.")));
        }
        sentences.extend(self.submission.is_late.then(|| "Late.".to_owned()));
        sentences.push(self.flagged_note());
        as_one_line(sentences.join(" ").trim())
    }

    /// The checklist for the student. Consecutive rules with the same explanation share a line.
    pub(crate) fn feedback(&self) -> String {
        if self.is_output_only() {
            return format!("{} {}", self.headline(), self.explanation());
        }
        let mut lines = vec![self.headline()];
        lines.extend((!self.note.is_empty()).then(|| self.note.clone()));
        lines.push(String::new());
        let width = self.rules.iter().map(|it| it.id.len()).max().unwrap_or(0);
        for group in self
            .rules
            .chunk_by(|a, b| (a.sign(), &a.explanation) == (b.sign(), &b.explanation))
        {
            let ids = group.iter().map(|rule| rule.id.as_str()).join(", ");
            let (sign, explanation) = (group[0].sign(), &group[0].explanation);
            lines.push(format!("{sign} {ids:width$}  {explanation}"));
            lines.extend(group[0].visible_case().iter().flat_map(|case| case.lines()));
        }
        lines.iter().map(|line| as_one_line(line) + "\n").collect()
    }
}
