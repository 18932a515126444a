//! A file on a disk.

use std::io::{Read, Seek, SeekFrom, Write};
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

    /// The bytes after the first `start`. Fails if the file is longer than `limit` bytes.
    pub(crate) fn read_from(&self, start: usize, limit: usize) -> Result<Vec<u8>> {
        self.open(limit).at(|| self)?;
        let (mut stream, mut bytes) = (self.seekable()?, Vec::new());
        let found = stream.seek(SeekFrom::Start(start as u64));
        (found.and_then(|_| stream.read_to_end(&mut bytes)))
            .at(|| format!("{self}: cannot be read"))?;
        Ok(bytes)
    }

    /// Adds to the end of the file in one write, so that two processes' bytes do not mix.
    pub(crate) fn append(&self, bytes: &[u8]) -> Result {
        // The folder may have come from someone else, with a link to one of the user's files.
        if self.is_symlink() {
            refuse!("{self} is a link, so steplab does not write to it");
        }
        let file = std::fs::File::options()
            .append(true)
            .create(true)
            .open(&self.path);
        (file.and_then(|mut it| it.write_all(bytes))).at(|| format!("{self} cannot be written"))
    }

    pub(crate) fn flush_to_disk(&self) {
        let file = std::fs::File::options().append(true).open(&self.path);
        _ = file.and_then(|it| it.sync_data());
    }

    /// The canonical path, with symlinks, `..` and letter case resolved.
    pub(crate) fn resolved(&self) -> Self {
        dunce::canonicalize(&self.path).map_or_else(|_| self.clone(), Self::new)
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
