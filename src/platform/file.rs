//! File names and size-limited reading. `native` and `web` supply the bytes.

use std::fmt::{self, Display};
use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;

use super::machine::File;
use crate::sim::number::byte_size;
use crate::sim::{Context, Result, refuse};
use crate::trace::{LOST_LETTER, Sources};

impl File {
    /// Adds the extension if the name has none. The `.2` in `lab 1.2` does not count as one.
    pub(crate) fn or_with_extension(self, extension: &str) -> Self {
        match self.extension() {
            Some(current) if current.contains(char::is_alphabetic) && !current.contains(' ') => {
                self
            }
            Some("") => Self::new(self.path.with_extension(extension)),
            _ => Self::new(self.path.with_added_extension(extension)),
        }
    }

    /// The name without its folder.
    pub(crate) fn name(&self) -> String {
        self.path
            .file_name()
            .unwrap_or_default()
            .display()
            .to_string()
    }

    /// The name without its folder or its extension.
    pub(crate) fn stem(&self) -> String {
        self.path
            .file_stem()
            .unwrap_or_default()
            .display()
            .to_string()
    }

    pub(crate) fn extension(&self) -> Option<&str> {
        self.path.extension()?.to_str()
    }

    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        self.extension()
            .is_some_and(|current| current.eq_ignore_ascii_case(extension))
    }

    /// The file in the same folder with `suffix` inserted before the extension.
    pub(crate) fn with_suffix(&self, suffix: &str) -> Self {
        let extension = self.extension().unwrap_or_default();
        Self::new(
            self.path
                .with_file_name(format!("{}{suffix}.{extension}", self.stem())),
        )
    }

    /// The first bytes of a regular file. Returns `None` for a pipe, as reading would consume them.
    pub(crate) fn start(&self, length: usize) -> Option<Vec<u8>> {
        if !self.is_regular_file() {
            return None;
        }
        let (stream, _) = self.stream().ok()?;
        let mut bytes = Vec::new();
        stream.take(length as u64).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    /// Returns a reader and the file's length. Fails if the length is over `limit` bytes.
    pub(crate) fn open(&self, limit: usize) -> Result<(impl Read + use<>, usize)> {
        let (stream, length) = self.stream()?;
        check_length(length, limit)?;
        Ok((stream, length as usize))
    }

    pub(crate) fn read_bytes(&self, limit: usize) -> Result<Vec<u8>> {
        let (stream, _) = self.open(limit).at(|| self)?;
        let mut bytes = Vec::new();
        // A pipe has no length to check in advance.
        let read = stream.take(limit as u64 + 1).read_to_end(&mut bytes);
        read.at(|| format!("{self}: cannot be read"))?;
        check_length(bytes.len() as u64, limit).at(|| self)?;
        Ok(bytes)
    }

    /// Bytes that are not UTF-8 become [`LOST_LETTER`].
    pub(crate) fn read_text_lossily(&self, limit: usize) -> Result<String> {
        let bytes = self.read_bytes(limit)?;
        let mut decoded = Vec::new();
        DecodeReaderBytes::new(bytes.as_slice())
            .read_to_end(&mut decoded)
            .at(|| self)?;
        let text = String::from_utf8_lossy(&decoded);
        Ok(text
            .trim_start_matches('\u{feff}')
            .replace(char::REPLACEMENT_CHARACTER, LOST_LETTER))
    }

    /// A program's source as steplab keeps it, with Unix line ends.
    pub(crate) fn read_source(&self) -> Result<String> {
        let text = self.read_text_lossily(Sources::MAX_BYTES)?;
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    pub(crate) fn read_text(&self, limit: usize) -> Result<String> {
        let bytes = self.read_bytes(limit)?;
        let mut text = String::new();
        DecodeReaderBytes::new(bytes.as_slice())
            .read_to_string(&mut text)
            .at(|| format!("{self}: steplab cannot read this as text; save it as UTF-8"))?;
        Ok(text)
    }
}

pub(super) fn check_length(length: u64, limit: usize) -> Result {
    if length > limit as u64 {
        refuse!("the file is larger than the limit of {}", byte_size(limit));
    }
    Ok(())
}

impl Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}
