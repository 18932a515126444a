//! What the user has chosen to see, in every lab alike.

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

/// What is remembered from one run to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub theme: Theme,
    /// Whether what would flicker keeps one colour.
    #[serde(rename = "steady_ball")]
    pub steady_colours: bool,
    pub reduced_motion: bool,
    /// Of the built-in listings.
    pub language: Language,
}
