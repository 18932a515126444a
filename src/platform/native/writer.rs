//! Atomic file writing. A write never leaves a partial file, and replaces an existing file only if
//! its [`MayReplace`] rule allows it.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::{NamedTempFile, TempPath};

use super::file::File;
use super::output_log::OutputLog;
use crate::platform::folder::Folder;
use crate::platform::overwrite::{ContentHash, MayReplace, WriteError, WriteResult};
use crate::sim::{Context, Error, Result};

const FAILED: &str = "writing failed";

/// The path of a file that is about to be written or removed.
pub(crate) struct Destination {
    /// The path as the user gave it.
    named: File,
    /// The resolved path. Writing to a symlink replaces its target.
    real: File,
    may_replace: MayReplace,
}

impl Destination {
    /// Fails early if the file may not be replaced, before any work is spent on its contents.
    pub(crate) fn claim(file: &File, may_replace: MayReplace) -> WriteResult<Self> {
        let destination = Self {
            named: file.clone(),
            real: file.resolved(),
            may_replace,
        };
        destination.check_kind()?;
        Ok(destination)
    }

    /// Checks that the file that is there now, if any, may be replaced.
    pub(crate) fn check(&self) -> WriteResult {
        self.check_kind()?;
        if let MayReplace::OwnOutput(_) = self.may_replace
            && let Some(hash) = ContentHash::of(&self.real)
            && hash != ContentHash::of_bytes(&[])
            && !OutputLog::has(hash)
        {
            return Err(WriteError::InTheWay(format!(
                "{} has been changed, or was not written by a steplab command on this computer",
                self.named
            )));
        }
        Ok(())
    }

    /// The part of [`Self::check`] that applies even when the new contents equal the old contents.
    fn check_kind(&self) -> WriteResult {
        if !self.real.exists() {
            return Ok(());
        }
        if let Ok(old) = fs::metadata(&self.real.path)
            && (!old.is_file() || old.permissions().readonly())
        {
            let cause = "it is read-only, or not an ordinary file: choose another name";
            return Ok(Err(Error::new(cause)).at(|| self.error_prefix())?);
        }
        match self.may_replace.reason_to_keep(&self.real) {
            Some(reason) => Err(WriteError::InTheWay(format!("{} {reason}", self.named))),
            None => Ok(()),
        }
    }

    /// Removes a symlink itself, not its target.
    pub(crate) fn remove(self) -> WriteResult {
        self.check()?;
        let removed = fs::remove_file(&self.named.path);
        Ok(removed.at(|| format!("{} cannot be removed", self.named))?)
    }

    /// Moves a finished file to this destination. Both must be on the same file system.
    pub(crate) fn move_from(self, finished: &File) -> WriteResult {
        self.check()?;
        let moved = fs::rename(&finished.path, &self.real.path);
        Ok(moved.at(|| self.error_prefix())?)
    }

    fn error_prefix(&self) -> String {
        if self.real.path.is_file() {
            format!(
                "{} was not written, and the old file is unchanged",
                self.named
            )
        } else {
            format!("{} was not written", self.named)
        }
    }
}

/// Writes to a temporary file, which replaces the destination on commit and is deleted on drop.
pub(crate) struct FileWriter {
    temporary: BufWriter<NamedTempFile>,
    destination: Destination,
}

impl FileWriter {
    pub(crate) fn new(file: &File, may_replace: MayReplace) -> WriteResult<Self> {
        Ok(Self::at(Destination::claim(file, may_replace)?)?)
    }

    pub(crate) fn at(destination: Destination) -> Result<Self> {
        let temporary = temporary_file_for(&destination.real).at(|| destination.error_prefix())?;
        Ok(Self {
            temporary: BufWriter::new(temporary),
            destination,
        })
    }

    /// Prefixes an error with the fact that the file was not written.
    pub(crate) fn explain<T>(&self, result: Result<T>) -> Result<T> {
        result.at(|| self.destination.error_prefix())
    }

    pub(crate) fn write_bytes(&mut self, bytes: &[u8]) -> Result {
        let written = self.write_all(bytes).at(|| FAILED);
        self.explain(written)
    }

    /// Syncs the file to disk, and then moves it to its destination.
    pub(crate) fn commit(mut self) -> WriteResult {
        let synced = self
            .flush()
            .and_then(|()| self.temporary.get_ref().as_file().sync_all());
        self.explain(synced.at(|| FAILED))?;
        self.stage()?.commit()
    }

    /// Closes the file, so that thousands can wait for one commit without using up file handles.
    pub(crate) fn stage(self) -> Result<StagedFile> {
        let Self {
            temporary,
            destination,
        } = self;
        let flushed = temporary.into_inner().at(|| FAILED);
        let temporary = flushed.at(|| destination.error_prefix())?.into_temp_path();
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

/// A complete temporary file that is waiting to be moved to its destination.
pub(crate) struct StagedFile {
    temporary: TempPath,
    destination: Destination,
}

impl StagedFile {
    /// Checks that the file may be moved to its destination now.
    pub(crate) fn check(&self) -> WriteResult {
        match self.output_hash() {
            // Writing the same bytes again loses nothing, whoever wrote them first.
            Some(hash) if ContentHash::of(&self.destination.real) == Some(hash) => {
                self.destination.check_kind()
            }
            _ => self.destination.check(),
        }
    }

    /// `None` unless this is the output of a command.
    fn output_hash(&self) -> Option<ContentHash> {
        let is_output = matches!(self.destination.may_replace, MayReplace::OwnOutput(_));
        is_output.then(|| ContentHash::of(&File::new(&self.temporary)))?
    }

    fn commit(mut self) -> WriteResult {
        if let Some(hash) = self.output_hash() {
            OutputLog::add(hash);
        }
        // Take a free name atomically, so that a file that has just appeared is not overwritten.
        let path = self.destination.real.path.clone();
        let Err(refusal) = self.temporary.persist_noclobber(&path) else {
            return Ok(());
        };
        self.temporary = refusal.path;
        self.check()?;
        let replaced = self.temporary.persist(path).at(|| FAILED);
        Ok(replaced.at(|| self.destination.error_prefix())?)
    }
}

/// Commits a set of files. Only the browser uses `_name`, to name the zip that it downloads.
pub(crate) fn commit_together(_name: &File, files: Vec<StagedFile>) -> WriteResult {
    files.into_iter().try_for_each(StagedFile::commit)
}

/// Creates a temporary file next to `file`. It gets the permissions of `file` if that exists, and
/// otherwise the default permissions for a new file.
fn temporary_file_for(file: &File) -> Result<NamedTempFile> {
    let create = |path: &Path| fs::File::options().write(true).create_new(true).open(path);
    let temporary = tempfile::Builder::new()
        .prefix(".steplab-")
        .make_in(Folder::of(file).path, create)
        .at(|| "the folder cannot be written to")?;
    if let Ok(old) = fs::metadata(&file.path) {
        let permitted = temporary.as_file().set_permissions(old.permissions());
        permitted.at(|| FAILED)?;
    }
    Ok(temporary)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::write_file;

    #[test]
    fn a_failed_write_leaves_the_old_file_unchanged() {
        let folder = tempfile::tempdir().expect("a folder");
        let file = File::new(folder.path().join("game.steplab"));
        write_file(&file, b"old", MayReplace::Nothing).expect("a first save");

        let mut writer = FileWriter::new(&file, MayReplace::Anything).expect("a second save");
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

    #[test]
    fn a_file_that_appears_during_the_writing_is_kept() {
        let ours = MayReplace::Unchanged(ContentHash::of_bytes(b"ours"));
        for may_replace in [MayReplace::Nothing, ours] {
            let folder = tempfile::tempdir().expect("a folder");
            let file = File::new(folder.path().join("game.steplab"));
            let writer = FileWriter::new(&file, may_replace).expect("a free name");
            fs::write(&file.path, "hers").expect("another program's file");
            assert!(matches!(writer.commit(), Err(WriteError::InTheWay(_))));
            assert_eq!(file.read_bytes(9), Ok(b"hers".to_vec()));
            assert_eq!(folder.path().read_dir().expect("the folder").count(), 1);
        }
    }
}
