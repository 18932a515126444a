//! The user's work: a workbench, the file that it belongs in, and its autosave.

use std::time::Duration;

use super::autosave::Autosave;
use super::baseline::Baseline;
use super::origin::Origin;
use super::recent::AutosaveName;
use crate::platform::{Folder, JobRunner, KnownFile};
use crate::workbench::Workbench;

pub(super) struct Document {
    pub workbench: Workbench,
    /// Where Save writes without asking, as long as nobody else has.
    pub file: Option<KnownFile>,
    pub autosave: Autosave,
    #[cfg_attr(
        not(target_arch = "wasm32"),
        expect(dead_code, reason = "only a page has one")
    )]
    pub is_from_address: bool,
    /// What can be had again without the autosave.
    baseline: Baseline,
}

/// A workbench that has reached its file.
pub(super) struct Saved {
    pub file: KnownFile,
    pub baseline: Baseline,
}

impl Document {
    pub(super) fn new(
        workbench: Workbench,
        origin: Origin,
        baseline: Baseline,
        autosaves: Folder,
    ) -> Self {
        let is_from_address = matches!(origin, Origin::Address { .. });
        let named = |title| Autosave::new(autosaves.clone(), AutosaveName::new(title));
        let (autosave, file) = match origin {
            Origin::Nowhere | Origin::Address { autosave: None } => (named(None), None),
            Origin::Address {
                autosave: Some(file),
            } => (Autosave::continuing(autosaves, file), None),
            // Save never writes back to an autosave, a picture or a page.
            Origin::File(source) if autosaves.holds(&source.file) => {
                (named(AutosaveName::of(&source.file).title), None)
            }
            Origin::Carrier(file) => (named(Some(file.name())), None),
            Origin::File(source) => (named(Some(source.file.name())), Some(source)),
        };
        Self {
            workbench,
            file,
            autosave,
            is_from_address,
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
