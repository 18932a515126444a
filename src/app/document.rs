//! The user's work: a workbench, the file that it belongs in, and its autosave.

use std::time::Duration;

use egui::Context;

use super::autosave::Autosave;
use crate::export::Format;
use crate::platform::{File, Folder, JobRunner};
use crate::sim::Result;
use crate::workbench::Workbench;

pub(super) struct Document {
    pub workbench: Workbench,
    /// Where Save writes without asking.
    pub file: Option<File>,
    pub autosave: Autosave,
}

impl Document {
    /// `source` is the file that the workbench was opened from.
    pub(super) fn new(workbench: Workbench, source: Option<File>, autosaves: Folder) -> Self {
        let file = source.filter(|file| is_users_replay(file, &autosaves));
        Self {
            workbench,
            file,
            autosave: Autosave::new(autosaves),
        }
    }

    /// Puts another workbench in the place of this one, which stays in its autosave.
    pub(super) fn replace(&mut self, workbench: Workbench, source: Option<File>) {
        self.autosave.start_another(&self.workbench, &workbench);
        self.workbench = workbench;
        self.file = source.filter(|file| is_users_replay(file, self.autosave.folder()));
    }

    /// The number of events up to the cursor.
    pub(super) fn events_so_far(&self) -> usize {
        let history = self.workbench.history();
        history.tree().count_events_until(history.step())
    }

    /// Fails once, the first time that an autosave does.
    pub(super) fn autosave_when_due(&mut self, ctx: &Context, runner: &JobRunner) -> Result {
        let outcome = self.autosave.update(&self.workbench, runner);
        if let Some(wait) = self.autosave.until_due(&self.workbench) {
            ctx.request_repaint_after(wait + Duration::from_millis(20));
        }
        outcome
    }

    pub(super) fn autosave_before_exit(&mut self) {
        self.autosave.finish_before_exit(&self.workbench);
    }
}

/// Whether Save may write back to a file that was opened: not to a picture, and not to an autosave.
fn is_users_replay(file: &File, autosaves: &Folder) -> bool {
    !Format::of(file).is_ok_and(Format::is_picture) && !autosaves.holds(file)
}
