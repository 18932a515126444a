//! What marking a program comes to: a verdict on each rule, and a score.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::verdict::Verdict;
use crate::labs::program::Task;
use crate::sim::number::{counted, grouped};
use crate::sim::{Error, Named, Result, refuse};
use crate::trace::{FaultReport, Input, Sources, TracePosition};

pub(crate) const STALE: &str = "Stale: this student is no longer in the class that was marked.";

/// A class, or as much of it as has been marked.
#[derive(Clone, Debug, Default)]
pub(crate) struct ClassMarks {
    pub info: ClassInfo,
    pub students: Vec<Marks>,
}

/// What is known of a class before it is marked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ClassInfo {
    /// The name of its folder or zip.
    pub name: String,
    /// The full path of that.
    pub path: String,
    /// The number of its students.
    pub size: usize,
    /// The number of files that belong to a student.
    pub students_files: usize,
    pub passed_over: Vec<PassedOver>,
    /// How its layout was read, where that is not obvious. In whole sentences.
    pub notes: Vec<String>,
}

/// A file or a folder in a class that belongs to no student.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PassedOver {
    pub path: String,
    pub files: usize,
    pub reason: String,
}

/// Who handed a program in, and in which files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Submission {
    /// Identifies the student each time that the class is marked.
    pub key: String,
    /// The course system that named the files, such as `canvas`.
    pub system: Option<String>,
    /// The id by which that system knows the student.
    pub id: Option<String>,
    /// Any further ids that it gave, by their kind.
    pub other_ids: BTreeMap<String, String>,
    pub is_late: bool,
    /// When it was handed in, as the system wrote it.
    pub time: Option<String>,
    /// The paths of the student's files within the class.
    pub files: Vec<String>,
    /// Whether the student was missing when their class was last marked.
    pub is_stale: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Marks {
    pub student: String,
    /// Version 1 of the stored marks has none.
    #[serde(default)]
    pub submission: Submission,
    /// `None` if no program was found, or none could be run.
    pub sources: Option<Arc<Sources>>,
    /// Empty if it was not marked.
    pub rules: Vec<RuleMark>,
    /// Why it was not marked, or which of a student's programs was. In whole sentences.
    pub note: String,
    pub out_of: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RuleMark {
    pub id: String,
    /// The rule in a few words.
    pub title: String,
    pub outcome: Outcome,
    /// In whole sentences.
    pub explanation: String,
    /// The known mistakes that fit, by the names that `check` gives them.
    pub causes: Vec<String>,
    /// What it is worth in this program.
    pub points: f64,
    pub example: Option<Example>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Outcome {
    Kept,
    Broken,
    Unsure,
    /// A bonus that is not earned.
    NoBonus,
}

/// A game that shows a broken rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Example {
    pub seed: u64,
    pub input: Input,
    pub spot: TracePosition,
}

impl ClassInfo {
    /// Accounts for every file, as in `12 files: 11 from 5 students, and 1 passed over.`
    pub(crate) fn file_count_sentence(&self) -> String {
        let passed_over: usize = self.passed_over.iter().map(|it| it.files).sum();
        format!(
            "{}: {} from {}, and {} passed over.",
            counted(self.students_files + passed_over, "file"),
            grouped(self.students_files),
            counted(self.size, "student"),
            grouped(passed_over)
        )
    }
}

impl Display for PassedOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", as_one_line(&self.path))?;
        if self.files != 1 {
            write!(f, " ({})", counted(self.files, "file"))?;
        }
        write!(f, ": {}", self.reason)
    }
}

impl Outcome {
    /// A missing bonus is no fault.
    pub(crate) fn verdict(self) -> Verdict {
        match self {
            Self::Kept | Self::NoBonus => Verdict::Pass,
            Self::Broken => Verdict::Fault,
            Self::Unsure => Verdict::Unsure,
        }
    }

    pub(crate) fn needs_attention(self) -> bool {
        matches!(self, Self::Broken | Self::Unsure)
    }

    /// It is told by a sign as well as a colour.
    pub(crate) fn sign(self) -> &'static str {
        match self {
            Self::Kept => "✓",
            Self::Broken => "✗",
            Self::Unsure => "?",
            Self::NoBonus => "–",
        }
    }
}

impl Marks {
    pub(crate) fn of_error(student: String, error: &Error) -> Self {
        Self {
            student,
            note: format!("Not marked: {error}."),
            ..Self::default()
        }
    }

    /// It then takes little memory, however large the program.
    pub(crate) fn without_replays(mut self) -> Self {
        self.sources = None;
        for rule in &mut self.rules {
            rule.example = None;
        }
        self
    }

    pub(crate) fn verdict(&self) -> Verdict {
        let has = |outcome| self.rules_that_are(outcome).next().is_some();
        if self.rules.is_empty() {
            Verdict::Error
        } else if has(Outcome::Broken) {
            Verdict::Fault
        } else if has(Outcome::Unsure) {
            Verdict::Unsure
        } else {
            Verdict::Pass
        }
    }

    pub(crate) fn rules_that_are(&self, outcome: Outcome) -> impl Iterator<Item = &RuleMark> {
        self.rules
            .iter()
            .filter(move |rule| rule.outcome == outcome)
    }

    /// As in `keys, fair-die`.
    pub(crate) fn ids_that_are(&self, outcome: Outcome) -> String {
        let rules = self.rules_that_are(outcome);
        let ids: Vec<_> = rules.map(|rule| rule.id.as_str()).collect();
        ids.join(", ")
    }

    pub(crate) fn score(&self) -> f64 {
        self.points_that_are(Outcome::Kept)
    }

    /// The points that are left to a person.
    pub(crate) fn undecided(&self) -> f64 {
        if self.rules.is_empty() {
            self.out_of
        } else {
            self.points_that_are(Outcome::Unsure)
        }
    }

    fn points_that_are(&self, outcome: Outcome) -> f64 {
        to_hundredths(self.rules_that_are(outcome).map(|rule| rule.points).sum())
    }

    /// Those of every rule, each once.
    pub(crate) fn causes(&self) -> Vec<&str> {
        let mut causes = Vec::new();
        for cause in self.rules.iter().flat_map(|rule| &rule.causes) {
            if !causes.contains(&cause.as_str()) {
                causes.push(cause.as_str());
            }
        }
        causes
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

    /// The note, and what there is to say of the rules that are broken or unsure. Unsure rules with
    /// the same reason share it.
    pub(crate) fn explanation(&self) -> String {
        let mut sentences = vec![self.note.clone()];
        if self.submission.is_stale {
            sentences.insert(0, STALE.to_owned());
        }
        for outcome in [Outcome::Broken, Outcome::Unsure] {
            let rules: Vec<_> = self.rules_that_are(outcome).collect();
            for alike in rules.chunk_by(|a, b| a.explanation == b.explanation) {
                let ids: Vec<_> = alike.iter().map(|rule| rule.id.as_str()).collect();
                sentences.push(format!("{}: {}", ids.join(", "), alike[0].explanation));
            }
        }
        sentences.join(" ").trim().to_owned()
    }

    fn headline(&self) -> String {
        format!(
            "{}: {}, {}.",
            self.student,
            self.verdict().name(),
            self.score_in_words()
        )
    }

    /// One line.
    pub(crate) fn summary(&self) -> String {
        let mut sentences = vec![self.headline()];
        for (outcome, lead) in [(Outcome::Broken, "Broken"), (Outcome::Unsure, "Unsure")] {
            let ids = self.ids_that_are(outcome);
            sentences.extend((!ids.is_empty()).then(|| format!("{lead}: {ids}.")));
        }
        sentences.extend(self.submission.is_late.then(|| "Late.".to_owned()));
        sentences.push(self.note.clone());
        as_one_line(sentences.join(" ").trim())
    }

    /// The checklist, for the student.
    pub(crate) fn feedback(&self) -> String {
        let mut lines = vec![self.headline()];
        lines.extend((!self.note.is_empty()).then(|| self.note.clone()));
        lines.push(String::new());
        let width = self
            .rules
            .iter()
            .map(|rule| rule.id.len())
            .max()
            .unwrap_or(0);
        let mut last_explanation = "";
        for rule in &self.rules {
            let explanation = if rule.explanation == last_explanation {
                "The same."
            } else {
                &rule.explanation
            };
            lines.push(format!(
                "{} {:width$}  {explanation}",
                rule.outcome.sign(),
                rule.id
            ));
            last_explanation = &rule.explanation;
        }
        lines.iter().map(|line| as_one_line(line) + "\n").collect()
    }

    /// The recording that shows a rule being broken.
    pub(crate) fn replay_of(&self, rule: &RuleMark) -> Result<Task> {
        let (Some(sources), Some(Example { seed, input, spot })) =
            (&self.sources, rule.example.clone())
        else {
            refuse!("there is no game that shows {}", rule.id);
        };
        let text = format!("{}: {}", rule.id, rule.explanation);
        Ok(Task {
            complaint: Some(FaultReport { text, spot }),
            ..Task::start(Arc::clone(sources), seed, input)
        })
    }
}

/// A student's name or output must not steer a terminal, or pass for a line of its own.
fn as_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Adding 0 turns an empty sum's −0 into 0.
pub(crate) fn to_hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

pub(crate) fn points_text(points: f64) -> String {
    to_hundredths(points).to_string()
}
