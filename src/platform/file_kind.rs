//! The kinds of file that steplab writes, and how to recognise them.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::machine::File;
use crate::sim::{Result, refuse};

/// The number of bytes to read from the start of a file to recognise its kind.
const SIGNATURE_BYTES: usize = 4 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, Serialize, Deserialize)]
pub(crate) enum FileKind {
    #[strum(to_string = "a replay")]
    Replay,
    #[strum(to_string = "a PNG picture")]
    Png,
    #[strum(to_string = "an SVG drawing")]
    Svg,
    #[strum(to_string = "a GIF animation")]
    Gif,
    #[strum(to_string = "a PDF document")]
    Pdf,
    #[strum(to_string = "a CSV table")]
    Csv,
    #[strum(to_string = "a web page")]
    Page,
    #[strum(to_string = "a packed exercise")]
    Exercise,
    #[strum(to_string = "a zip")]
    Zip,
    #[strum(to_string = "a JSON file")]
    Json,
}

impl FileKind {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Replay => "steplab",
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
            Self::Pdf => "pdf",
            Self::Csv => "csv",
            Self::Page => "html",
            Self::Exercise => "exercise",
            Self::Zip => "zip",
            Self::Json => "json",
        }
    }

    pub(crate) fn by_name(file: &File) -> Option<Self> {
        let mut kinds = Self::VARIANTS.iter().copied();
        kinds.find(|kind| file.has_extension(kind.extension()))
    }

    /// Fails if the file has the extension of a different kind.
    pub(crate) fn check_name(self, file: &File) -> Result {
        match Self::by_name(file) {
            Some(other) if other != self => {
                refuse!(
                    "{file} is the name of {other}: use the extension .{}",
                    self.extension()
                )
            }
            _ => Ok(()),
        }
    }

    fn by_contents(start: &[u8]) -> Option<Self> {
        let mut decoded = Vec::new();
        _ = DecodeReaderBytes::new(start).read_to_end(&mut decoded);
        let text = String::from_utf8_lossy(&decoded);
        let text = text.trim_start();
        if start.starts_with(b"\x89PNG") {
            Some(Self::Png)
        } else if start.starts_with(b"GIF8") {
            Some(Self::Gif)
        } else if start.starts_with(b"%PDF-") {
            Some(Self::Pdf)
        } else if text.starts_with('<') && text.contains("<svg") {
            Some(Self::Svg)
        } else if text.starts_with(r#"{"steplab-exercise""#) {
            Some(Self::Exercise)
        } else if text.starts_with('{') && text.contains(r#""steplab""#) {
            Some(Self::Replay)
        } else {
            None
        }
    }

    /// Judges by the contents if possible, and otherwise by the name. An empty file fits any kind.
    pub(super) fn could_be(self, file: &File) -> bool {
        match file.start(SIGNATURE_BYTES) {
            Some(start) if start.is_empty() => true,
            start => {
                let by_contents = start.and_then(|start| Self::by_contents(&start));
                by_contents.or_else(|| Self::by_name(file)) == Some(self)
            }
        }
    }
}
