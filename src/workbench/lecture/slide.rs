//! A slide: a step in a lab's history, the parts of the lab to show, and the text to go with them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::question::{Answer, Question};
use super::text_limits::{MAX_LINE_CHARS, MAX_NOTE_CHARS, check_length};
use crate::labs::LabId;
use crate::sim::{History, Named, Result, refuse, stored_by_name};
use crate::trace::Language;

/// A part of a lab that a slide can show. The parts appear on the slide in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Shown {
    Game,
    Chart,
    Code,
    Numbers,
}

impl Named for Shown {
    const KIND: &'static str = "part";
}

stored_by_name!(Shown);

/// The settings of a lab's view, which only that view can read.
pub(crate) type ViewOptions = serde_json::Map<String, serde_json::Value>;

/// The field names are part of the replay format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Slide {
    pub lab: LabId,
    #[serde(default)]
    pub branch: usize,
    pub step: usize,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub note: String,
    #[serde(default = "only_the_game")]
    pub show: BTreeSet<Shown>,
    /// Whether to draw the debugger's overlays on the game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub marks: bool,
    /// The name of the chart. Empty means the lab's first chart.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub chart: String,
    /// The chart's extra lines.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub lines: BTreeSet<String>,
    /// The names of the numbers to show. Empty means the lab's default numbers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<String>,
    /// `None` uses the viewer's preferred language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<Language>,
    /// A branch to compare with the slide's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compare: Option<usize>,
    #[serde(default, skip_serializing_if = "serde_json::Map::is_empty")]
    pub options: ViewOptions,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<Question>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<Answer>,
}

fn only_the_game() -> BTreeSet<Shown> {
    BTreeSet::from([Shown::Game])
}

impl Slide {
    /// A slide that shows the game at `step`, with no text.
    pub(crate) fn new(lab: LabId, branch: usize, step: usize) -> Self {
        Self {
            lab,
            branch,
            step,
            title: String::new(),
            note: String::new(),
            show: only_the_game(),
            marks: false,
            chart: String::new(),
            lines: BTreeSet::new(),
            numbers: Vec::new(),
            language: None,
            compare: None,
            options: ViewOptions::new(),
            question: None,
            answer: None,
        }
    }

    pub(crate) fn shows(&self, part: Shown) -> bool {
        self.show.contains(&part)
    }

    pub(crate) fn equals_ignoring_answer(&self, other: &Self) -> bool {
        self.step == other.step
            && *other
                == Self {
                    answer: other.answer,
                    ..self.clone()
                }
    }

    pub(super) fn differs_only_in_text_from(&self, other: &Self) -> bool {
        let form_of = |slide: &Self| {
            slide
                .question
                .as_ref()
                .map(|question| question.expects.form())
        };
        let with_other_text = Self {
            title: other.title.clone(),
            note: other.note.clone(),
            question: other.question.clone(),
            answer: other.answer,
            ..self.clone()
        };
        with_other_text == *other && form_of(self) == form_of(other)
    }

    /// `history` must belong to the slide's lab.
    pub(super) fn check(&self, history: &History) -> Result {
        let branches = history.tree().branches();
        for branch in [self.branch].into_iter().chain(self.compare) {
            if branch >= branches.len() {
                refuse!("there is no branch {branch}");
            }
        }
        let end = branches[self.branch].end;
        if self.step > end {
            refuse!("step {} is past the end, which is step {end}", self.step);
        }
        check_length(&self.title, "a title", MAX_LINE_CHARS)?;
        check_length(&self.chart, "a chart's name", MAX_LINE_CHARS)?;
        check_length(&self.note, "a note", MAX_NOTE_CHARS)?;
        match (&self.question, self.answer) {
            (Some(question), answer) => question.check(answer),
            (None, Some(_)) => refuse!("it has an answer, but no question"),
            (None, None) => Ok(()),
        }
    }
}
