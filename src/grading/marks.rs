//! The result of marking a program or checking its output: a verdict on each rule, and a score.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::comment::Comment;
use super::failed_case::FailedCase;
use super::verdict::Verdict;
use crate::grading::verdict::Judgement;
use crate::labs::program::RecordingTask;
use crate::platform::ContentHash;
use crate::sim::number::{counted, grouped};
use crate::sim::{Error, Result, refuse};
use crate::trace::{Cause, FaultReport, Input, Sources, TracePosition};

/// What is known of a class before it is marked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ClassInfo {
    /// The name of the class's folder or zip.
    pub name: String,
    /// The full path of the folder or zip.
    pub path: String,
    /// The number of students.
    pub size: usize,
    /// The number of files that belong to a student.
    pub students_files: usize,
    pub passed_over: Vec<PassedOver>,
    /// Sentences that explain how the files were assigned to students, where that is not obvious.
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
    /// Identifies the student, and stays the same when the class is marked again.
    pub key: String,
    /// The course system that named the files, such as `canvas`.
    pub system: Option<String>,
    /// The student's id in the course system.
    pub id: Option<String>,
    /// Any other ids from the course system, keyed by kind, such as `email`.
    pub other_ids: BTreeMap<String, String>,
    pub is_late: bool,
    /// The submission time, in the course system's own format.
    pub time: Option<String>,
    /// The paths of the student's files within the class.
    pub files: Vec<String>,
    /// Whether the student was missing when their class was last marked.
    pub is_stale: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Marks {
    pub student: String,
    pub submission: Submission,
    /// `None` if no program was found, or none could be run.
    pub sources: Option<Arc<Sources>>,
    /// All the programs that were handed in, if there is more than one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub programs: Vec<NamedProgram>,
    /// Empty if the submission was not marked.
    pub rules: Vec<RuleMark>,
    /// Sentences that say why the submission was not marked, or which program was chosen.
    pub note: String,
    pub out_of: f64,
    #[serde(skip)]
    pub evidence: Evidence,
    #[serde(skip)]
    pub comments: Vec<Comment>,
    /// Whether a marker's decision or comment is about a program that has since changed.
    #[serde(skip)]
    pub has_outdated_decision: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct NamedProgram {
    /// The main file, with enough of its path to tell it from the student's other programs.
    pub name: String,
    pub sources: Arc<Sources>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Evidence {
    /// The program was built and run.
    #[default]
    Runs,
    /// Only the program's output was checked. Holds `None` if the output could not be read.
    Output(Option<Judgement>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RuleMark {
    pub id: String,
    pub title: String,
    pub verdict: Verdict,
    /// Whether the points are awarded. A bonus rule that is not met passes, but earns nothing.
    pub earned: bool,
    pub explanation: String,
    /// The names of the known mistakes that could explain the fault, as `check` reports them.
    pub causes: Vec<String>,
    /// The line behind a fault, once that has been searched for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// The points that the rule is worth for this program.
    pub points: f64,
    pub example: Option<Example>,
    /// The test case behind a fault or a doubt, in an exercise that has cases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<FailedCase>,
    /// Whether that case must be kept from the student.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_hidden: bool,
    /// The same for two programs that give the same wrong or doubtful answers on the same cases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<ContentHash>,
    /// The rule's own mark, if that is withheld because it needs a rule that does not hold.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Box<Self>>,
    /// If there is one, it has replaced `verdict` and `earned`.
    #[serde(skip)]
    pub ruling: Option<Ruling>,
}

/// A marker's decision on a rule, as it counts now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ruling {
    pub points: f64,
    /// The verdict that steplab gave.
    pub found: Verdict,
    pub is_outdated: bool,
}

/// A game that shows a broken rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Example {
    pub seed: u64,
    pub input: Input,
    #[serde(rename = "spot")]
    pub position: TracePosition,
    /// What was run, if that is the student's program with a driver, arguments or data files added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sources: Option<Arc<Sources>>,
    /// Whether it had to be stopped. The line that it had then reached says little.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_stopped: bool,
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

impl RuleMark {
    /// The title and the points are filled in later, by `Exercise::score`.
    pub(crate) fn new(id: &str, verdict: Verdict, explanation: String) -> Self {
        Self {
            id: id.to_owned(),
            title: String::new(),
            verdict,
            earned: verdict == Verdict::Pass,
            explanation,
            causes: Vec::new(),
            cause: None,
            points: 0.0,
            example: None,
            case: None,
            is_hidden: false,
            fingerprint: None,
            withheld: None,
            ruling: None,
        }
    }

    pub(crate) fn is_missing_bonus(&self) -> bool {
        self.verdict == Verdict::Pass && !self.earned && self.awarded() == 0.0
    }

    /// The points that count towards the score.
    pub(crate) fn awarded(&self) -> f64 {
        match self.ruling {
            Some(ruling) => ruling.points,
            None if self.earned => self.points,
            None => 0.0,
        }
    }

    /// Whether it has points that a person must still decide.
    pub(crate) fn is_undecided(&self) -> bool {
        self.verdict == Verdict::Unsure && self.points > 0.0
    }

    /// As in `2 of 4`, or `? of 4`. `None` if it is worth nothing.
    pub(crate) fn points_in_words(&self) -> Option<String> {
        let awarded = match self.verdict {
            Verdict::Unsure => "?".to_owned(),
            _ => points_text(self.awarded()),
        };
        (self.points > 0.0).then(|| format!("{awarded} of {}", points_text(self.points)))
    }

    /// The case, unless it must be kept from the student.
    pub(crate) fn visible_case(&self) -> Option<&FailedCase> {
        self.case.as_ref().filter(|_| !self.is_hidden)
    }

    /// The cause, unless it could tell the student about a hidden case.
    pub(crate) fn visible_cause(&self) -> Option<&Cause> {
        self.cause.as_ref().filter(|_| !self.is_hidden)
    }

    pub(crate) fn sign(&self) -> &'static str {
        if self.is_missing_bonus() {
            "–"
        } else {
            self.verdict.sign()
        }
    }
}

impl Marks {
    pub(crate) fn from_error(student: String, error: &Error) -> Self {
        Self {
            student,
            note: format!("Not marked: {error}."),
            ..Self::default()
        }
    }

    pub(crate) fn is_output_only(&self) -> bool {
        matches!(self.evidence, Evidence::Output(_))
    }

    pub(crate) fn judgement(&self) -> Option<&Judgement> {
        match &self.evidence {
            Evidence::Output(judgement) => judgement.as_ref(),
            Evidence::Runs => None,
        }
    }

    /// Drops the source code and the example games, to save memory.
    pub(crate) fn without_replays(mut self) -> Self {
        (self.sources, self.programs) = (None, Vec::new());
        for rule in &mut self.rules {
            (rule.example, rule.withheld) = (None, None);
        }
        self
    }

    /// Takes the causes that were found for a copy of these marks.
    pub(crate) fn copy_causes(&mut self, searched: &Self) {
        for rule in &mut self.rules {
            let is_same = |it: &&RuleMark| it.id == rule.id && it.explanation == rule.explanation;
            rule.cause = searched
                .rules
                .iter()
                .find(is_same)
                .and_then(|it| it.cause.clone());
        }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        if self.rules.is_empty() {
            return Verdict::Error;
        }
        Verdict::worst_of(&self.rules.iter().map(|rule| rule.verdict))
    }

    pub(crate) fn rules_that_are(&self, verdict: Verdict) -> impl Iterator<Item = &RuleMark> {
        self.rules
            .iter()
            .filter(move |rule| rule.verdict == verdict)
    }

    /// The ids of the rules with this verdict, as in `keys, fair-die`.
    pub(crate) fn ids_that_are(&self, verdict: Verdict) -> String {
        self.rules_that_are(verdict)
            .map(|rule| &*rule.id)
            .join(", ")
    }

    pub(crate) fn score(&self) -> f64 {
        to_hundredths(self.rules.iter().map(RuleMark::awarded).sum())
    }

    /// The name without what a gradebook adds in brackets to tell two namesakes apart.
    pub(crate) fn name_as_handed_in(&self) -> &str {
        let suffix = self.submission.id.as_ref().map(|id| format!(" ({id})"));
        suffix
            .and_then(|it| self.student.strip_suffix(&it))
            .unwrap_or(&self.student)
    }

    /// Why the score is not yet a grade. `None` once it is.
    pub(crate) fn why_not_final(&self) -> Option<&'static str> {
        if self.submission.is_stale {
            Some("they are no longer in the class")
        } else if self.rules.is_empty() || self.rules.iter().any(RuleMark::is_undecided) {
            Some("points are still undecided")
        } else {
            self.has_outdated_decision
                .then_some("the program has changed since it was decided")
        }
    }

    /// The points that are left for a person to decide.
    pub(crate) fn undecided(&self) -> f64 {
        if self.rules.is_empty() {
            return self.out_of;
        }
        to_hundredths(
            self.rules_that_are(Verdict::Unsure)
                .map(|it| it.points)
                .sum(),
        )
    }

    /// The known mistakes behind all the faults, each named once.
    pub(crate) fn causes(&self) -> Vec<&str> {
        let causes = self.rules.iter().flat_map(|rule| &rule.causes);
        causes.map(String::as_str).unique().collect()
    }

    /// The task that records a replay of the rule being broken.
    pub(crate) fn replay_of(&self, rule: &RuleMark) -> Result<RecordingTask> {
        let (
            Some(sources),
            Some(Example {
                seed,
                input,
                position,
                sources: as_run,
                ..
            }),
        ) = (&self.sources, rule.example.clone())
        else {
            refuse!("there is no game that shows {}", rule.id);
        };
        let text = format!("{}: {}", rule.title, rule.explanation);
        Ok(RecordingTask {
            fault_report: Some(FaultReport {
                text,
                position,
                cause: rule.cause.clone(),
            }),
            ..RecordingTask::start(as_run.unwrap_or_else(|| Arc::clone(sources)), seed, input)
        })
    }
}

/// Replaces control characters, so that a student's text cannot control the terminal or add lines.
pub(crate) fn as_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The sum of no numbers is −0. Adding 0 turns that into 0.
pub(crate) fn to_hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

pub(crate) fn points_text(points: f64) -> String {
    to_hundredths(points).to_string()
}
