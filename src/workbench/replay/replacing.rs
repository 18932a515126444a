//! Saves a replay when the user cannot be asked whether to overwrite an existing file.

use super::Replay;
use crate::platform::{
    ContentHash, File, FileKind, KnownFile, MayReplace, OutputLog, WriteError, WriteResult,
};
use crate::workbench::lecture::Slide;

impl Replay {
    /// Overwrites only the file that this replay was loaded from (`source_hash`), or unmodified
    /// output of a steplab command. Output of a different command is kept if work would be lost.
    pub(crate) fn save_without_prompt(
        &self,
        file: &File,
        source_hash: Option<ContentHash>,
    ) -> WriteResult<KnownFile> {
        let may_replace = match KnownFile::from_current_contents(file) {
            Some(KnownFile { content_hash, .. }) if Some(content_hash) == source_hash => {
                MayReplace::Unchanged(content_hash)
            }
            Some(KnownFile { content_hash, .. })
                if !OutputLog::is_from_same_command(content_hash) =>
            {
                if let Some(work) = Self::read(file).ok().and_then(|old| self.lost_work(&old)) {
                    return Err(WriteError::InTheWay(format!(
                        "{file} holds {work} that the new replay does not"
                    )));
                }
                MayReplace::OwnOutput(FileKind::Replay)
            }
            _ => MayReplace::OwnOutput(FileKind::Replay),
        };
        let saved = self.save(file, may_replace)?;
        if let MayReplace::Unchanged(_) = may_replace {
            OutputLog::add(saved.content_hash);
        }
        Ok(saved)
    }

    /// Names the first kind of work that would be lost if this replay replaced `old`.
    fn lost_work(&self, old: &Self) -> Option<&'static str> {
        let has_slide = |slide: &Slide| {
            let mut slides = self.slides.iter();
            slides.any(|ours| ours.equals_ignoring_answer(slide))
        };
        let has_script = |text| self.script_texts().any(|ours| ours == text);
        let has_branches = |(lab, record)| {
            let ours = self.labs.get::<String>(lab).cloned().unwrap_or_default();
            ours.has_branches_of(record)
        };
        if !old.slides.iter().all(has_slide) {
            Some("slides")
        } else if !old.script_texts().all(has_script) {
            Some("scripts")
        } else if old.program_draft.is_some() && old.program_draft != self.program_draft {
            Some("a draft of a program")
        } else if !old.labs.iter().all(has_branches) {
            Some("branches")
        } else {
            None
        }
    }

    fn script_texts(&self) -> impl Iterator<Item = &String> {
        let stored = self.scripts.values().chain(self.traces.values());
        stored.chain(&self.draft)
    }
}
