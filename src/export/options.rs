//! What to export, and how it should look.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::platform::{File, FileKind};
use crate::sim::{Named, Result, refuse};
use crate::views::options::Preferences;
use crate::views::shell::PanelOptions;

/// In characters.
pub(crate) const LONGEST_CAPTION: usize = 200;
pub(crate) const SCALE_LIMITS: RangeInclusive<f64> = 0.1..=40.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ExportOptions {
    pub figure: Figure,
    /// The step at which an animation starts. It ends at the cursor.
    pub from: usize,
    /// Numbered pictures in place of one.
    pub frames: bool,
    pub embeds: Embedded,
}

/// What a PNG or SVG holds besides the picture, so that steplab can open it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Embedded {
    Nothing,
    /// The steps that lead to the picture, unless they give away something that it does not show.
    #[default]
    Moment,
    /// Every lab, with the slides and the scripts.
    Replay,
}

/// How to draw a picture. A PNG or SVG records this, under these names.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Figure {
    /// The lab alone, not the whole workbench.
    pub canvas: bool,
    /// The debugger's marks on the lab alone.
    pub marks: bool,
    /// 16:9, in place of its own shape.
    pub wide: bool,
    /// Words under the picture.
    pub caption: String,
    /// Pixels for each point.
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

/// Its name is the file's extension.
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

    /// Whether it is one still picture, which holds its scene.
    pub(crate) fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Svg)
    }
}
