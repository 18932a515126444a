//! A file's name, and its bytes within a limit.

use std::fmt::{self, Display};
use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytes;

use crate::sim::number::byte_size;
use crate::sim::{Context, Result, refuse};

/// A file that may or may not exist. `Display` gives its name as the user gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct File {
    pub(super) path: PathBuf,
}

impl File {
    pub(crate) fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// Adds the extension if the name has none. The end of `lab 1.2` is none.
    pub(crate) fn or_with_extension(self, extension: &str) -> Self {
        match self.extension() {
            Some(own) if own.contains(char::is_alphabetic) && !own.contains(' ') => self,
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
            .is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// The file beside this one whose stem is longer by `suffix`.
    pub(crate) fn with_suffix(&self, suffix: &str) -> Self {
        let extension = self.extension().unwrap_or_default();
        Self::new(
            self.path
                .with_file_name(format!("{}{suffix}.{extension}", self.stem())),
        )
    }

    pub(crate) fn exists(&self) -> bool {
        self.path.symlink_metadata().is_ok()
    }

    /// The file itself, whatever links, dots or letter case lead to it.
    pub(crate) fn resolved(&self) -> Self {
        self.path
            .canonicalize()
            .map_or_else(|_| self.clone(), Self::new)
    }

    /// The first bytes of an ordinary file. A pipe gives none, since reading would use it up.
    pub(crate) fn start(&self, length: usize) -> Option<Vec<u8>> {
        if !self.path.is_file() {
            return None;
        }
        let mut stream = std::fs::File::open(&self.path).ok()?.take(length as u64);
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    /// The time since it was last written.
    pub(crate) fn age(&self) -> Option<Duration> {
        let modified = self.path.metadata().ok()?.modified().ok()?;
        Some(modified.elapsed().unwrap_or_default())
    }

    /// A stream of the bytes, and their number. Refuses a file known to be over `limit` bytes.
    pub(crate) fn open(&self, limit: usize) -> Result<(impl Read + use<>, usize)> {
        let file = std::fs::File::open(&self.path).at(|| "cannot be read")?;
        let metadata = file.metadata().at(|| "cannot be read")?;
        if metadata.is_dir() {
            refuse!("this is a folder: name a file in it");
        }
        check_length(metadata.len(), limit)?;
        Ok((file, metadata.len() as usize))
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

    pub(crate) fn read_text(&self, limit: usize) -> Result<String> {
        let bytes = self.read_bytes(limit)?;
        let mut text = String::new();
        DecodeReaderBytes::new(bytes.as_slice())
            .read_to_string(&mut text)
            .at(|| format!("{self}: this is not text that steplab reads; save it as UTF-8"))?;
        Ok(text)
    }
}

fn check_length(length: u64, limit: usize) -> Result {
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
