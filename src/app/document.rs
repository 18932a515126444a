//! The user's work: a workbench, the file that it belongs in, and its autosave.

use std::time::Duration;

use super::autosave::Autosave;
use super::baseline::Baseline;
use super::recent::AutosaveName;
use crate::export::Format;
use crate::platform::{Folder, JobRunner, KnownFile};
use crate::workbench::Workbench;

pub(super) struct Document {
    pub workbench: Workbench,
    /// Where Save writes without asking, as long as nobody else has.
    pub file: Option<KnownFile>,
    pub autosave: Autosave,
    /// What can be had again without the autosave.
    baseline: Baseline,
}

/// A workbench that has reached its file.
pub(super) struct Saved {
    pub file: KnownFile,
    pub baseline: Baseline,
}

impl Document {
    /// `source` is the file that the workbench was opened from.
    pub(super) fn new(
        workbench: Workbench,
        source: Option<KnownFile>,
        baseline: Baseline,
        autosaves: Folder,
    ) -> Self {
        let title = source.as_ref().and_then(|source| {
            if autosaves.holds(&source.file) {
                AutosaveName::title_of(&source.file)
            } else {
                Some(source.file.name())
            }
        });
        // Save never writes back to a picture, or to an autosave.
        let file = source.filter(|KnownFile { file, .. }| {
            !Format::of(file).is_ok_and(Format::is_picture) && !autosaves.holds(file)
        });
        Self {
            workbench,
            file,
            autosave: Autosave::new(autosaves, AutosaveName::new(title)),
            baseline,
        }
    }

    pub(super) fn note_save(&mut self, saved: Saved) {
        self.autosave.name.title = Some(saved.file.file.name());
        self.file = Some(saved.file);
        self.baseline = saved.baseline;
    }

    /// Whether there is work that only an autosave can keep.
    pub(super) fn has_unsaved_work(&self) -> bool {
        self.baseline.is_behind(&self.workbench)
    }

    /// Whether the workbench can go without any work being lost.
    pub(super) fn is_safe(&self) -> bool {
        !self.has_unsaved_work() || self.autosave.holds(&self.workbench)
    }

    /// The number of events up to the cursor.
    pub(super) fn events_so_far(&self) -> usize {
        let history = self.workbench.history();
        history.tree().count_events_until(history.step())
    }

    /// Tells how soon it needs to be called again, if it does.
    pub(super) fn autosave_when_due(&mut self, runner: &JobRunner) -> Option<Duration> {
        self.autosave.poll();
        if !self.needs_autosave() {
            return None;
        }
        self.autosave.keep_up(&self.workbench, runner)
    }

    pub(super) fn autosave_before_exit(&mut self, runner: &JobRunner) {
        if self.needs_autosave() {
            self.autosave.finish_before_exit(&self.workbench, runner);
        }
    }

    fn needs_autosave(&self) -> bool {
        self.has_unsaved_work() || self.autosave.has_begun()
    }
}
