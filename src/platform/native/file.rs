//! A file on a disk.

use std::io::{Read, Seek};
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::sim::{Context, Result, refuse};

/// A file that may or may not exist. `Display` gives its name as the user gave it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct File {
    pub(in crate::platform) path: PathBuf,
}

impl File {
    pub(crate) fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    pub(crate) fn exists(&self) -> bool {
        self.path.symlink_metadata().is_ok()
    }

    /// Whether the file exists and is not a folder, a pipe or a device.
    pub(crate) fn is_regular_file(&self) -> bool {
        self.path.is_file()
    }

    pub(crate) fn is_symlink(&self) -> bool {
        self.path.is_symlink()
    }

    /// For a file that is too large to read whole.
    pub(crate) fn seekable(&self) -> Result<impl Read + Seek + use<>> {
        std::fs::File::open(&self.path).at(|| format!("{self}: cannot be read"))
    }

    /// The canonical path, with symlinks, `..` and letter case resolved.
    pub(crate) fn resolved(&self) -> Self {
        self.path
            .canonicalize()
            .map_or_else(|_| self.clone(), Self::new)
    }

    /// The time since the file was last modified.
    pub(crate) fn age(&self) -> Option<Duration> {
        let modified = self.path.metadata().ok()?.modified().ok()?;
        Some(modified.elapsed().unwrap_or_default())
    }

    /// Returns a reader, and the file's length if the system knows it.
    pub(in crate::platform) fn stream(&self) -> Result<(impl Read + use<>, u64)> {
        // Windows would only say that access is denied.
        if self.path.is_dir() {
            refuse!("this is a folder: name a file in it");
        }
        let file = std::fs::File::open(&self.path).at(|| "cannot be read")?;
        let metadata = file.metadata().at(|| "cannot be read")?;
        Ok((file, metadata.len()))
    }
}
