//! The user's work: a workbench, the file that it belongs in, and its autosave.

use std::sync::Arc;
use std::time::Duration;

use super::autosave::Autosave;
use super::baseline::Baseline;
use super::origin::Origin;
use super::recent::AutosaveName;
use crate::platform::{Folder, JobRunner, KnownFile};
use crate::sim::number::counted;
use crate::trace::Sources;
use crate::workbench::{SaveOptions, Workbench};

pub(super) struct Document {
    pub workbench: Workbench,
    /// The file that Save overwrites without asking, unless it has changed on disk.
    pub file: Option<KnownFile>,
    pub autosave: Autosave,
    #[cfg_attr(
        not(target_arch = "wasm32"),
        expect(dead_code, reason = "only a page has one")
    )]
    pub is_from_address: bool,
    /// The state that can be restored without the autosave.
    baseline: Baseline,
    /// The programs in the saved file. Save keeps them, even if they are no longer in use.
    stored_programs: Vec<Arc<Sources>>,
    /// Whether the saved file includes the user's answers. `None` until there are answers to save.
    stores_answers: Option<bool>,
}

/// The result of a successful save.
pub(super) struct Saved {
    pub file: KnownFile,
    /// Tells the user what the file contains and what was left out.
    pub contents_sentence: String,
    /// `None` if something was left out of the file, so that the autosave is still needed.
    baseline: Option<Baseline>,
    programs: Vec<Arc<Sources>>,
    stores_answers: Option<bool>,
}

impl Saved {
    /// `copy` is the part of `workbench` that was written to the file.
    pub(super) fn new(file: KnownFile, workbench: &Workbench, copy: &Workbench) -> Self {
        let programs = copy.programs();
        let (answers, stored_answers) = (
            workbench.lecture.answer_count(),
            copy.lecture.answer_count(),
        );
        let left_out = workbench.programs().len() - programs.len();
        let has_draft = |it: &Workbench| it.program_draft().is_some();
        let mut contents_sentence = format!("It holds {}.", copy.describe_contents());
        if left_out > 0 {
            let others = counted(left_out, "other program");
            contents_sentence = format!("{contents_sentence} It leaves out {others}: see Save as.");
        }
        Self {
            file,
            contents_sentence,
            baseline: (left_out == 0
                && answers == stored_answers
                && has_draft(workbench) == has_draft(copy))
            .then(|| Baseline::of(workbench)),
            programs,
            stores_answers: (answers > 0).then_some(stored_answers > 0),
        }
    }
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
            Origin::Unsaved | Origin::Address { autosave: None } => (named(None), None),
            Origin::Address {
                autosave: Some(file),
            } => (Autosave::continuing(autosaves, file), None),
            // Save never writes back to an autosave, a picture or a page.
            Origin::File(source) if autosaves.holds(&source.file) => {
                (named(AutosaveName::of(&source.file).title), None)
            }
            Origin::EmbeddedIn(file) => (named(Some(file.name())), None),
            Origin::File(source) => (named(Some(source.file.name())), Some(source)),
        };
        Self {
            stored_programs: file.as_ref().map_or(Vec::new(), |_| workbench.programs()),
            stores_answers: (workbench.lecture.answer_count() > 0).then_some(true),
            workbench,
            file,
            autosave,
            is_from_address,
            baseline,
        }
    }

    pub(super) fn handle_saved(&mut self, saved: Saved) {
        self.autosave.name.title = Some(saved.file.file.name());
        self.file = Some(saved.file);
        if let Some(baseline) = saved.baseline {
            self.baseline = baseline;
        }
        self.stored_programs = saved.programs;
        self.stores_answers = saved.stores_answers.or(self.stores_answers);
    }

    /// By default a student's answers are saved, but the author's trial answers are not.
    pub(super) fn save_options(&self) -> SaveOptions {
        let is_author = self.workbench.lecture.is_edited();
        SaveOptions {
            keeps_answers: self.stores_answers.unwrap_or(!is_author),
            programs: self.stored_programs.clone(),
        }
    }

    pub(super) fn has_unsaved_work(&self) -> bool {
        self.baseline.has_new_work_in(&self.workbench)
    }

    /// Whether the workbench can be closed without losing any work.
    pub(super) fn is_safe(&self) -> bool {
        !self.has_unsaved_work() || self.autosave.is_up_to_date(&self.workbench)
    }

    pub(super) fn events_so_far(&self) -> usize {
        let history = self.workbench.history();
        history.tree().count_events_until(history.step())
    }

    /// Returns how long to wait before calling this again, if a write is waiting.
    pub(super) fn autosave_when_due(&mut self, runner: &JobRunner) -> Option<Duration> {
        self.autosave.poll();
        if !self.needs_autosave() {
            return None;
        }
        self.autosave.write_if_due(&self.workbench, runner)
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
