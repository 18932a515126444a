//! What to export, and how it should look.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::platform::{File, FileKind};
use crate::sim::{Named, Result, refuse};
use crate::views::options::Preferences;
use crate::views::shell::PanelOptions;

pub(crate) const MAX_CAPTION_CHARS: usize = 200;
pub(crate) const SCALE_LIMITS: RangeInclusive<f64> = 0.1..=40.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ExportOptions {
    pub figure: Figure,
    /// The step at which an animation starts. It ends at the cursor.
    pub from: usize,
    /// Whether to write a numbered picture for each frame instead of a single picture.
    pub frames: bool,
    pub embeds: Embedded,
}

/// What a PNG or SVG holds besides the picture, so that steplab can open it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Embedded {
    Nothing,
    /// The steps that lead to the picture, unless they would reveal something that it hides.
    #[default]
    Moment,
    /// Every lab, with the slides and the scripts.
    Replay,
}

/// How to draw a picture. This is saved in PNG and SVG files, so the field names must not change.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Figure {
    /// Whether to draw only the lab instead of the whole workbench.
    pub canvas: bool,
    /// Whether to draw the debugger's overlays when only the lab is drawn.
    pub marks: bool,
    /// Whether to make the picture 16:9 instead of its natural shape.
    pub wide: bool,
    pub caption: String,
    /// Pixels per point.
    pub scale: f64,
    pub preferences: Preferences,
    #[serde(rename = "choices")]
    pub panels: PanelOptions,
}

impl Default for Figure {
    fn default() -> Self {
        Self {
            canvas: false,
            marks: false,
            wide: false,
            caption: String::new(),
            scale: 1.0,
            preferences: Preferences::default(),
            panels: PanelOptions::default(),
        }
    }
}

/// A format's name is also its file extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Format {
    Png,
    Svg,
    Gif,
    Pdf,
    Csv,
}

impl Named for Format {
    const KIND: &'static str = "format";
}

impl Format {
    pub(crate) fn of(file: &File) -> Result<Self> {
        match Self::from_name(file.extension().unwrap_or_default()) {
            Ok(format) => Ok(format),
            Err(_) => refuse!(
                "{file}: end the name with .png, .svg, .gif, .pdf or .csv, which chooses the format"
            ),
        }
    }

    pub(crate) fn kind(self) -> FileKind {
        match self {
            Self::Png => FileKind::Png,
            Self::Svg => FileKind::Svg,
            Self::Gif => FileKind::Gif,
            Self::Pdf => FileKind::Pdf,
            Self::Csv => FileKind::Csv,
        }
    }

    /// Whether the format is a still picture, which can have its scene embedded.
    pub(crate) fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Svg)
    }
}
