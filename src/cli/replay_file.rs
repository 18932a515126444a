//! The file that `--save` names.

use super::terminal::warn;
use crate::platform::{File, FileKind, Folder, HeldSignals, MayReplace, WriteError};
use crate::sim::Result;
use crate::workbench::{Replay, Workbench};

pub(super) struct ReplayFile {
    file: File,
    may_replace: MayReplace,
}

impl ReplayFile {
    pub(super) fn new(file: File) -> Self {
        Self {
            file,
            may_replace: MayReplace::SameKind(FileKind::Replay),
        }
    }

    /// If someone else has written to the file since our last save, both keep their work: ours
    /// goes on under another name.
    pub(super) fn save(&mut self, workbench: &Workbench) -> Result {
        let _signals = HeldSignals::hold();
        let replay = Replay::of(workbench);
        let saved = match (replay.save(&self.file, self.may_replace), self.may_replace) {
            (Err(WriteError::InTheWay(what)), MayReplace::Unchanged(_)) => {
                let folder = Folder::of(&self.file);
                let other = folder.unused_file(&self.file.stem(), FileKind::Replay.extension());
                warn(format_args!(
                    "Warning: {what}, so this game is now saved in {other}."
                ));
                replay.save(&other, MayReplace::Nothing)?
            }
            (saved, _) => saved?,
        };
        self.file = saved.file;
        self.may_replace = MayReplace::Unchanged(saved.stamp);
        Ok(())
    }
}
