//! Writes the replay file given with `--save`.

use super::terminal::warn;
use crate::platform::{ContentHash, DeferredSignals, File, FileKind, Folder};
use crate::sim::Result;
use crate::workbench::{Replay, Workbench};

pub(super) struct ReplayFile {
    file: File,
    /// The content hash of the replay that the workbench was loaded from or last saved to.
    source_hash: Option<ContentHash>,
    has_saved: bool,
}

impl ReplayFile {
    pub(super) fn new(file: File, source_hash: Option<ContentHash>) -> Self {
        Self {
            file,
            source_hash,
            has_saved: false,
        }
    }

    /// If another process has changed the file since our last save, that file is kept, and this
    /// save and later ones go to a new file.
    pub(super) fn save(&mut self, workbench: &Workbench) -> Result {
        let _signals = DeferredSignals::hold();
        let hash_on_disk = self
            .has_saved
            .then(|| ContentHash::of(&self.file))
            .flatten();
        if hash_on_disk.is_some_and(|hash| Some(hash) != self.source_hash) {
            let folder = Folder::of(&self.file);
            let new_file = folder.unused_file(&self.file.stem(), FileKind::Replay.extension());
            warn(format_args!(
                "Warning: {} has changed on disk, so this game is now saved in {new_file}.",
                self.file
            ));
            self.file = new_file;
        }
        let saved = Replay::of(workbench).save_without_prompt(&self.file, self.source_hash)?;
        self.source_hash = Some(saved.content_hash);
        self.has_saved = true;
        Ok(())
    }
}
