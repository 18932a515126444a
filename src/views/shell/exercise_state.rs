//! The exercise that is open in a Check panel, and the draft of a new one.

use crate::platform::File;

#[derive(Default)]
pub(crate) struct ExerciseState {
    pub opened: Option<OpenedExercise>,
    /// It is kept while another exercise is open.
    pub draft: Option<DraftForm>,
    pub shows_draft: bool,
    /// The name of the program that one key press marks.
    pub program: Option<String>,
}

/// What the window shows of an exercise. The app holds the exercise itself.
pub(crate) struct OpenedExercise {
    pub name: String,
    pub path: File,
    pub title: String,
    pub statement: String,
    pub rules: Vec<RuleSummary>,
    /// A student's copy has none, so it can be neither tested nor packed.
    pub has_solution: bool,
    pub trial: Option<Trial>,
}

pub(crate) struct RuleSummary {
    pub title: String,
    pub points: f64,
    pub is_bonus: bool,
    /// Sentences that say how the rule is judged.
    pub details: String,
}

pub(crate) struct DraftForm {
    /// The files that the user named. They are read again for each trial.
    pub solution: Vec<File>,
    pub solution_name: String,
    /// The key in the exercise's file that holds the pattern.
    pub key: &'static str,
    pub texts: DraftTexts,
    /// The texts as steplab drafted them.
    pub drafted: DraftTexts,
    /// The texts that `trial` was made with.
    pub tried: DraftTexts,
    pub trial: Trial,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct DraftTexts {
    pub title: String,
    pub statement: String,
    pub pattern: String,
    /// The pattern of the command line, for a solution that reads input too.
    pub arguments: String,
}

/// What came of running an exercise's solution.
pub(crate) struct Trial {
    pub outcome: Outcome,
    /// Set until the result has been scrolled into view.
    pub is_new: bool,
}

pub(crate) enum Outcome {
    Report {
        rules: Vec<RuleSamples>,
        /// `None` if only the cases were made.
        changes: Option<Changes>,
    },
    Mistake {
        message: String,
        /// The exercise's file, because the message may name one of its lines.
        file: String,
    },
}

pub(crate) struct RuleSamples {
    pub id: String,
    pub case_count: usize,
    /// What the solution was given, and what it gave back.
    pub samples: Vec<[String; 2]>,
}

/// The small changes to the solution that were marked as if they were students' programs.
pub(crate) struct Changes {
    pub tried: usize,
    pub missed: Vec<MissedChange>,
}

pub(crate) struct MissedChange {
    pub place: String,
    pub before: String,
    pub after: String,
}

impl ExerciseState {
    pub(crate) fn shown_draft(&self) -> Option<&DraftForm> {
        self.draft.as_ref().filter(|_| self.shows_draft)
    }

    /// Whether the Check panel has an exercise to mark against.
    pub(crate) fn is_ready_to_mark(&self) -> bool {
        self.opened.is_some() && self.shown_draft().is_none()
    }

    /// Whether dropping the draft would lose something that the user typed.
    pub(crate) fn has_edited_draft(&self) -> bool {
        self.draft.as_ref().is_some_and(|it| it.texts != it.drafted)
    }

    /// The name of the exercise or draft that is shown, for use in a file's name.
    pub(crate) fn shown_name(&self) -> Option<String> {
        match self.shown_draft() {
            Some(draft) => Some(draft.texts.name()),
            None => Some(self.opened.as_ref()?.name.clone()),
        }
    }
}

impl DraftTexts {
    /// `Making change` becomes `making-change`.
    pub(crate) fn name(&self) -> String {
        const MAX_CHARS: usize = 40;
        let start: String = self.title.to_lowercase().chars().take(MAX_CHARS).collect();
        let words = start.split(|it: char| !it.is_alphanumeric());
        let words: Vec<_> = words.filter(|it| !it.is_empty()).collect();
        if words.is_empty() {
            "exercise".to_owned()
        } else {
            words.join("-")
        }
    }
}
