//! Changes several files of a gradebook together, or not at all.
//!
//! The new files are first written to a staging folder, so a full disk leaves the gradebook
//! unchanged. Then the moves are listed in a journal. If steplab is killed during the moves, they
//! are finished the next time that the gradebook is opened.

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
    /// Relative to the gradebook's root.
    path: String,
    /// The content hash of the file that is replaced or removed.
    old: Option<ContentHash>,
    is_removal: bool,
    #[serde(skip)]
    bytes: Vec<u8>,
}

fn staged_file(root: &Folder, index: usize) -> File {
    root.inner(STAGING).file(&index.to_string())
}

impl Transaction {
    /// `old` is the content hash of the existing file, if there is one.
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

    pub(super) fn commit(self, root: &Folder) -> Result {
        let staged = self.stage(root);
        if staged.is_err() {
            clear_staging(root)?;
        }
        staged?;
        self.finish(root)
    }

    /// Writes the new files and the journal. After this, the changes survive a crash.
    pub(super) fn stage(&self, root: &Folder) -> Result {
        root.inner(STAGING).create()?;
        for (index, change) in self.changes.iter().enumerate() {
            if !change.is_removal {
                let staged = staged_file(root, index);
                if let Err(error) = write_file(&staged, &change.bytes, MayReplace::Anything) {
                    refuse!("{} was not written: {error}", root.file(&change.path));
                }
            }
        }
        for change in &self.changes {
            Folder::of(&root.file(&change.path)).create()?;
        }
        let journal = format::encode(self)?;
        Ok(write_file(
            &root.file(JOURNAL),
            &journal,
            MayReplace::Nothing,
        )?)
    }

    /// Finishes the transaction that was under way when steplab last ended, if there was one.
    pub(super) fn recover(root: &Folder) -> Result {
        let journal = root.file(JOURNAL);
        if journal.exists() {
            format::read::<Self>(&journal)?.finish(root)?;
        }
        clear_staging(root)
    }

    fn finish(&self, root: &Folder) -> Result {
        for (index, change) in self.changes.iter().enumerate() {
            // Do not trust the paths: the gradebook may have come from someone else.
            if !change.path.split('/').all(Folder::is_safe_name) {
                refuse!("{} is damaged: delete it", root.file(JOURNAL));
            }
            let (file, staged) = (root.file(&change.path), staged_file(root, index));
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
                // Someone edited the file after the transaction began, so save ours next to it.
                Err(WriteError::InTheWay(_)) if !change.is_removal => {
                    let extension = file.extension().unwrap_or_default();
                    let beside = Folder::of(&file).unused_file(&file.stem(), extension);
                    Destination::claim(&beside, MayReplace::Nothing)?.move_from(&staged)?;
                }
                Err(WriteError::Failed(error)) => return Err(error),
                Ok(()) | Err(WriteError::InTheWay(_)) => {}
            }
        }
        Ok(Destination::claim(&root.file(JOURNAL), MayReplace::Anything)?.remove()?)
    }
}

fn clear_staging(root: &Folder) -> Result {
    for file in root.inner(STAGING).children().unwrap_or_default() {
        Destination::claim(&file, MayReplace::Anything)?.remove()?;
    }
    Ok(())
}
