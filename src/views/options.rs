//! Display options that apply to every lab.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::widgets::theme::Theme;
use crate::sim::Named;
use crate::trace::Language;

/// What the side panel shows.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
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

/// The settings that are saved between runs of the app.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub theme: Theme,
    /// Whether to use one fixed colour for things that would otherwise flicker, such as the ball.
    #[serde(rename = "steady_ball")]
    pub steady_colours: bool,
    pub reduced_motion: bool,
    /// Whether the marking screen shows numbers in place of students' names.
    pub hides_names: bool,
    /// The programming language in which the built-in listings are shown.
    pub language: Language,
}
