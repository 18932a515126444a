//! Writes files without ever leaving half of one.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::file::File;
use super::folder::Folder;
use crate::sim::{Context, Result, refuse};

const FAILED: &str = "writing failed";

/// Writes beside a file, and takes its place only when told to. Dropped, it leaves no trace.
pub(crate) struct FileWriter {
    temporary: BufWriter<NamedTempFile>,
    destination: Destination,
}

/// A whole file that is waiting to take its place.
pub(crate) struct StagedFile {
    temporary: TempPath,
    destination: Destination,
}

struct Destination {
    path: PathBuf,
    /// What a message about a failure starts with.
    complaint: String,
}

impl FileWriter {
    pub(crate) fn new(file: &File) -> Result<Self> {
        // Through a link, it is the file behind it that is replaced.
        let path = fs::canonicalize(&file.path).unwrap_or_else(|_| file.path.clone());
        let complaint = if path.is_file() {
            format!("{file} was not written, and the old file is unchanged")
        } else {
            format!("{file} was not written")
        };
        let temporary = stand_in_for(&path).at(|| &complaint)?;
        let destination = Destination { path, complaint };
        Ok(Self {
            temporary: BufWriter::new(temporary),
            destination,
        })
    }

    /// Says, in front of an error, that the file was not written.
    pub(crate) fn explain<T>(&self, result: Result<T>) -> Result<T> {
        result.at(|| &self.destination.complaint)
    }

    pub(crate) fn write_bytes(&mut self, bytes: &[u8]) -> Result {
        let written = self.write_all(bytes).at(|| FAILED);
        self.explain(written)
    }

    /// Puts the file in its place, once its bytes have reached the disk.
    pub(crate) fn commit(mut self) -> Result {
        let synced = self
            .flush()
            .and_then(|()| self.temporary.get_ref().as_file().sync_all());
        self.explain(synced.at(|| FAILED))?;
        self.stage()?.commit()
    }

    /// Closes the file, so that thousands can wait to be committed together.
    pub(crate) fn stage(self) -> Result<StagedFile> {
        let Self {
            temporary,
            destination,
        } = self;
        let flushed = temporary.into_inner().at(|| FAILED);
        let temporary = flushed.at(|| &destination.complaint)?.into_temp_path();
        Ok(StagedFile {
            temporary,
            destination,
        })
    }
}

impl Write for FileWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.temporary.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.temporary.flush()
    }
}

impl StagedFile {
    pub(crate) fn commit(self) -> Result {
        let Destination { path, complaint } = self.destination;
        self.temporary.persist(path).at(|| FAILED).at(|| complaint)
    }
}

pub(crate) fn write_file(file: &File, bytes: &[u8]) -> Result {
    let mut writer = FileWriter::new(file)?;
    writer.write_bytes(bytes)?;
    writer.commit()
}

/// Writes under an unused name, and never over another file, even one that appears meanwhile.
pub(crate) fn write_new_file(
    folder: &Folder,
    stem: &str,
    extension: &str,
    bytes: &[u8],
) -> Result<File> {
    let mut temporary = temporary_in(folder).at(|| folder)?;
    temporary.write_all(bytes).at(|| folder)?;
    let file = folder.unused_file(stem, extension);
    temporary.persist_noclobber(&file.path).at(|| &file)?;
    Ok(file)
}

/// A temporary file that is fit to replace the one at `path`.
fn stand_in_for(path: &Path) -> Result<NamedTempFile> {
    let existing = fs::metadata(path).ok();
    if existing
        .as_ref()
        .is_some_and(|old| !old.is_file() || old.permissions().readonly())
    {
        refuse!("it is read-only, or not an ordinary file: choose another name");
    }
    let temporary = temporary_in(&Folder::of(&File::new(path)))?;
    if let Some(old) = existing {
        temporary
            .as_file()
            .set_permissions(old.permissions())
            .at(|| FAILED)?;
    }
    Ok(temporary)
}

/// A temporary file with the permissions that an ordinary new file would get.
fn temporary_in(folder: &Folder) -> Result<NamedTempFile> {
    let create = |path: &Path| fs::File::options().write(true).create_new(true).open(path);
    tempfile::Builder::new()
        .prefix(".steplab-")
        .make_in(&folder.path, create)
        .at(|| "the folder cannot be written to")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Error;

    #[test]
    fn a_failed_write_leaves_the_old_file_whole() {
        let folder = tempfile::tempdir().expect("a folder");
        let file = File::new(folder.path().join("game.steplab"));
        write_file(&file, b"old").expect("a first save");

        let mut writer = FileWriter::new(&file).expect("a second save");
        writer.write_bytes(b"half").expect("room for half");
        let error = writer
            .explain::<()>(Err(Error::new("disk full")))
            .expect_err("a failure");
        drop(writer);
        assert!(
            error
                .to_string()
                .contains("the old file is unchanged: disk full")
        );
        assert_eq!(file.read_bytes(9), Ok(b"old".to_vec()));
        assert_eq!(folder.path().read_dir().expect("the folder").count(), 1);
    }
}
