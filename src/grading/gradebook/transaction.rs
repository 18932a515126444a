//! Changes several files of a gradebook together, or not at all.
//!
//! The new files are first written to a staging folder. If the disk is full, nothing has changed yet.
//! Then a journal lists the moves to make. If steplab is killed while it makes them, the next one to
//! open the gradebook finishes them.

use serde::{Deserialize, Serialize};

use super::format;
use crate::platform::{ContentHash, Destination, File, Folder, MayReplace, WriteError, write_file};
use crate::sim::{Result, refuse};

const STAGING: &str = ".steplab/staging";
const JOURNAL: &str = ".steplab/journal.json";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Transaction {
    changes: Vec<Change>,
}

#[derive(Serialize, Deserialize)]
struct Change {
    /// From the top of the gradebook.
    path: String,
    /// The stamp of the file that is replaced or removed.
    old: Option<ContentHash>,
    is_removal: bool,
    #[serde(skip)]
    bytes: Vec<u8>,
}

fn staged_file(top: &Folder, index: usize) -> File {
    top.inner(STAGING).file(&index.to_string())
}

impl Transaction {
    /// `old` is the stamp of the file that is there now, if there is one.
    pub(super) fn write(&mut self, path: String, bytes: Vec<u8>, old: Option<ContentHash>) {
        self.changes.push(Change {
            path,
            old,
            is_removal: false,
            bytes,
        });
    }

    pub(super) fn remove(&mut self, path: String, old: ContentHash) {
        self.changes.push(Change {
            path,
            old: Some(old),
            is_removal: true,
            bytes: Vec::new(),
        });
    }

    pub(super) fn commit(self, top: &Folder) -> Result {
        let staged = self.stage(top);
        if staged.is_err() {
            clear_staging(top)?;
        }
        staged?;
        self.finish(top)
    }

    /// Once this has succeeded, the changes count as made.
    pub(super) fn stage(&self, top: &Folder) -> Result {
        top.inner(STAGING).create()?;
        for (index, change) in self.changes.iter().enumerate() {
            if !change.is_removal {
                let staged = staged_file(top, index);
                if let Err(error) = write_file(&staged, &change.bytes, MayReplace::Anything) {
                    refuse!("{} was not written: {error}", top.file(&change.path));
                }
            }
        }
        for change in &self.changes {
            Folder::of(&top.file(&change.path)).create()?;
        }
        let journal = format::encode(self)?;
        Ok(write_file(
            &top.file(JOURNAL),
            &journal,
            MayReplace::Nothing,
        )?)
    }

    /// Finishes the transaction that was under way when steplab last ended, if there was one.
    pub(super) fn recover(top: &Folder) -> Result {
        let journal = top.file(JOURNAL);
        if journal.exists() {
            format::read::<Self>(&journal)?.finish(top)?;
        }
        clear_staging(top)
    }

    fn finish(&self, top: &Folder) -> Result {
        for (index, change) in self.changes.iter().enumerate() {
            // The gradebook may have come from someone else.
            if !change.path.split('/').all(format::is_plain_name) {
                refuse!("{} is damaged: delete it", top.file(JOURNAL));
            }
            let (file, staged) = (top.file(&change.path), staged_file(top, index));
            let may_replace = change
                .old
                .map_or(MayReplace::Nothing, MayReplace::Unchanged);
            let result = if change.is_removal && file.exists() {
                Destination::claim(&file, may_replace).and_then(Destination::remove)
            } else if staged.exists() {
                Destination::claim(&file, may_replace).and_then(|it| it.move_from(&staged))
            } else {
                Ok(())
            };
            match result {
                // A person has changed the file since the transaction began, so ours goes beside it.
                Err(WriteError::InTheWay(_)) if !change.is_removal => {
                    let extension = file.extension().unwrap_or_default();
                    let beside = Folder::of(&file).unused_file(&file.stem(), extension);
                    Destination::claim(&beside, MayReplace::Nothing)?.move_from(&staged)?;
                }
                Err(WriteError::Failed(error)) => return Err(error),
                Ok(()) | Err(WriteError::InTheWay(_)) => {}
            }
        }
        Ok(Destination::claim(&top.file(JOURNAL), MayReplace::Anything)?.remove()?)
    }
}

fn clear_staging(top: &Folder) -> Result {
    for file in top.inner(STAGING).children().unwrap_or_default() {
        Destination::claim(&file, MayReplace::Anything)?.remove()?;
    }
    Ok(())
}
