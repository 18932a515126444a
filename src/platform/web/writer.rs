//! Buffers a file in memory. On commit, it is saved to local storage or downloaded.

use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::file::File;
use super::{storage, transfers};
use crate::platform::overwrite::{MayReplace, WriteError, WriteResult};
use crate::sim::{Context, Result};

/// The path of a file that is about to be written or removed.
pub(crate) struct Destination {
    file: File,
    may_replace: MayReplace,
}

impl Destination {
    pub(crate) fn claim(file: &File, may_replace: MayReplace) -> WriteResult<Self> {
        let file = file.clone();
        let destination = Self { file, may_replace };
        destination.check()?;
        Ok(destination)
    }

    /// A download never overwrites anything, because the browser chooses a free name for it.
    pub(crate) fn check(&self) -> WriteResult {
        if self.file.key().is_some()
            && self.file.exists()
            && let Some(reason) = self.may_replace.reason_to_keep(&self.file)
        {
            return Err(WriteError::InTheWay(format!("{} {reason}", self.file)));
        }
        Ok(())
    }

    pub(crate) fn remove(self) -> WriteResult {
        self.check()?;
        if let Some(key) = self.file.key() {
            storage::remove(key);
        }
        Ok(())
    }
}

/// Nothing is written if the writer is dropped without a commit.
pub(crate) struct FileWriter {
    bytes: Vec<u8>,
    destination: Destination,
}

/// A complete file that is waiting to be committed.
pub(crate) type StagedFile = FileWriter;

#[expect(clippy::unnecessary_wraps, reason = "matches the desktop API")]
impl FileWriter {
    pub(crate) fn new(file: &File, may_replace: MayReplace) -> WriteResult<Self> {
        Ok(Self::at(Destination::claim(file, may_replace)?)?)
    }

    pub(crate) fn at(destination: Destination) -> Result<Self> {
        let bytes = Vec::new();
        Ok(Self { bytes, destination })
    }

    /// Prefixes an error with the fact that the file was not written.
    pub(crate) fn explain<T>(&self, result: Result<T>) -> Result<T> {
        result.at(|| format!("{} was not written", self.destination.file))
    }

    pub(crate) fn write_bytes(&mut self, bytes: &[u8]) -> Result {
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    pub(crate) fn check(&self) -> WriteResult {
        self.destination.check()
    }

    pub(crate) fn commit(self) -> WriteResult {
        self.check()?;
        let file = &self.destination.file;
        match file.key() {
            Some(key) => storage::write(key, &String::from_utf8_lossy(&self.bytes))?,
            None => transfers::download(&file.name(), &self.bytes),
        }
        Ok(())
    }

    pub(crate) fn stage(self) -> Result<StagedFile> {
        Ok(self)
    }
}

impl Write for FileWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Browsers block many downloads at once, so the files go into one zip, named after `name`.
pub(crate) fn commit_together(name: &File, files: Vec<StagedFile>) -> WriteResult {
    let archive = zip_of(files).at(|| "the zip was not written")?;
    transfers::download(&format!("{}.zip", name.stem()), &archive);
    Ok(())
}

fn zip_of(files: Vec<StagedFile>) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(file.destination.file.name(), SimpleFileOptions::default())?;
        zip.write_all(&file.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
