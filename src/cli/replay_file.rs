//! The file that `--save` names.

use super::terminal::warn;
use crate::platform::{ContentHash, DeferredSignals, File, FileKind, Folder};
use crate::sim::Result;
use crate::workbench::{Replay, Workbench};

pub(super) struct ReplayFile {
    file: File,
    /// The stamp of the replay that the workbench was read from, or was last saved as.
    source: Option<ContentHash>,
    has_saved: bool,
}

impl ReplayFile {
    pub(super) fn new(file: File, source: Option<ContentHash>) -> Self {
        Self {
            file,
            source,
            has_saved: false,
        }
    }

    /// If someone else has written to the file since our last save, both keep their work: ours
    /// goes on under another name.
    pub(super) fn save(&mut self, workbench: &Workbench) -> Result {
        let _signals = DeferredSignals::hold();
        let on_disk = self
            .has_saved
            .then(|| ContentHash::of(&self.file))
            .flatten();
        if on_disk.is_some_and(|content_hash| Some(content_hash) != self.source) {
            let folder = Folder::of(&self.file);
            let other = folder.unused_file(&self.file.stem(), FileKind::Replay.extension());
            warn(format_args!(
                "Warning: {} has changed on disk, so this game is now saved in {other}.",
                self.file
            ));
            self.file = other;
        }
        let saved = Replay::of(workbench).save_unasked(&self.file, self.source)?;
        self.source = Some(saved.content_hash);
        self.has_saved = true;
        Ok(())
    }
}
