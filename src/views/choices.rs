//! What the user has chosen or half typed in the interface. None of it is on the timeline.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Theme;
use super::dialogs::Dialog;
use crate::labs::LabId;
use crate::labs::memory::Place;
use crate::sim::{Bookmark, History, Named};

pub(crate) const SCALE_LIMITS: RangeInclusive<f64> = 0.1..=40.0;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "lowercase")]
pub(crate) enum Panel {
    #[default]
    Play,
    Debug,
    Explain,
    Check,
}

impl Named for Panel {
    const KIND: &'static str = "panel";
}

/// What is remembered from one run to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub theme: Theme,
    pub steady_ball: bool,
    pub reduced_motion: bool,
}

/// What the panels show. An exported picture records these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Choices {
    pub panel: Panel,
    /// The Explain chart in the main area. A name that the lab does not have means its first.
    pub chart: String,
    pub reveal_secrets: bool,
    /// A branch of the lab on show.
    pub compared_branch: Option<usize>,
    /// The relative error that e^x should reach, as decimal digits.
    pub tolerance_digits: u8,
    /// Two Pig players, as in `hold-20`.
    pub duel: [String; 2],
    /// The number of shuffle trials, as a power of ten.
    pub trial_digits: u8,
    /// The step at which the cannon's integrators are compared, in milliseconds.
    pub study_step: u16,
    /// The aim of that comparison, in place of the latest shot's.
    pub study_aim: Option<u8>,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            panel: Panel::Play,
            chart: String::new(),
            reveal_secrets: false,
            compared_branch: None,
            tolerance_digits: 6,
            duel: ["optimal".into(), "hold-20".into()],
            trial_digits: 6,
            study_step: 200,
            study_aim: None,
        }
    }
}

impl Choices {
    /// These choices, with the panel that a bookmark at the cursor speaks of.
    pub(crate) fn at_bookmark(mut self, history: &History) -> Self {
        if let Some(bookmark) = history.bookmark_here() {
            self.follow(bookmark);
        }
        self
    }

    pub(super) fn follow(&mut self, bookmark: &Bookmark) {
        if bookmark.explain {
            self.panel = Panel::Explain;
            self.chart.clear();
        } else if matches!(self.panel, Panel::Explain | Panel::Check) {
            self.panel = Panel::Play;
        }
    }
}

/// How to draw a picture for export.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Figure {
    /// The lab alone, not the whole workbench.
    pub canvas: bool,
    /// The debugger's marks on the lab alone.
    pub marks: bool,
    pub scale: f64,
    pub preferences: Preferences,
    pub choices: Choices,
}

impl Default for Figure {
    fn default() -> Self {
        Self {
            canvas: false,
            marks: false,
            scale: 1.0,
            preferences: Preferences::default(),
            choices: Choices::default(),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Forms {
    pub preferences: Preferences,
    pub choices: Choices,
    pub dialog: Option<Dialog>,
    pub is_presenting: bool,
    /// Whether the side panel has been called back during a presentation.
    pub is_unfolded: bool,
    pub(super) note: String,
    pub(super) pasted: String,
    pub(super) loaded_dice: String,
    /// The Memory card that Space turns up.
    pub(super) card_cursor: Option<Place>,
    pub(super) wants_card_focus: bool,
    /// The step at which a Pig hint was asked for.
    pub(super) hint_step: Option<usize>,
    /// What a program to check was given, where that differs from the lab's own input.
    pub(super) checked_degrees: Option<f64>,
    /// Which of several reports is open.
    pub report: usize,
    /// The lab whose drafts these are.
    pub lab: LabId,
}

impl Forms {
    pub(crate) fn new(preferences: Preferences, choices: Choices, lab: LabId) -> Self {
        Self {
            preferences,
            choices,
            lab,
            ..Self::default()
        }
    }

    /// Drops what belonged to another lab or workbench.
    pub(crate) fn start_over(&mut self, lab: LabId) {
        let choices = Choices {
            compared_branch: None,
            chart: String::new(),
            reveal_secrets: false,
            ..self.choices.clone()
        };
        let (preferences, is_presenting, checked_degrees) =
            (self.preferences, self.is_presenting, self.checked_degrees);
        *self = Self {
            preferences,
            choices,
            is_presenting,
            checked_degrees,
            lab,
            dialog: self.dialog.take(),
            ..Self::default()
        };
    }
}
