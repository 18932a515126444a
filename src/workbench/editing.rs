//! Keeps the draft of a program, and moves it and the breakpoints along when a new run is recorded.

use std::sync::Arc;

use super::Workbench;
use super::program_draft::ProgramDraft;
use crate::labs::LabId;
use crate::labs::program::Program;
use crate::labs::program::navigation::program_at;
use crate::sim::LineMap;
use crate::trace::Sources;

impl Workbench {
    pub(crate) fn program_draft(&self) -> Option<&ProgramDraft> {
        self.program_draft.as_ref()
    }

    pub(crate) fn shown_program_draft(&self) -> Option<&ProgramDraft> {
        self.program_draft().filter(|draft| draft.is_shown)
    }

    pub(super) fn set_program_draft(&mut self, draft: Option<ProgramDraft>) {
        if self.program_draft().map(|it| &it.sources) != draft.as_ref().map(|it| &it.sources) {
            self.program_draft_revision += 1;
        }
        self.program_draft = draft;
    }

    /// Makes a stored draft an edit of the current program, if it has the same name.
    pub(super) fn restore_program_draft(&mut self, sources: Sources) {
        let current = self.state::<Program>().sources();
        let base = current.filter(|it| it.title() == sources.title()).cloned();
        self.set_program_draft(Some(ProgramDraft::new(Arc::new(sources), base)));
    }

    /// Call when a new run has been added to a copy of `before`.
    pub(super) fn follow_new_program(&mut self, before: &Self) {
        // At step 0 there is no program, but the breakpoints belong to that of the branch.
        let history = before.history_of(LabId::Program);
        let earlier = program_at(history, history.step().max(1)).unwrap_or_default();
        let earlier = earlier.sources().map(|it| &**it);
        let program = self.state::<Program>().clone();
        let Some(sources) = program.sources() else {
            return;
        };
        let mut breakpoints = self.history_of(LabId::Program).breakpoints().clone();
        for (name, lines) in &mut breakpoints.files {
            let text_in = |sources| Sources::file_named(sources, name).map(|file| &file.text);
            if let Some((old, new)) = earlier.and_then(text_in).zip(text_in(sources)) {
                let map = LineMap::new(old, new);
                *lines = lines.iter().map(|&line| map.follow(line)).collect();
            }
        }
        self.history_of_mut(LabId::Program)
            .set_breakpoints(breakpoints);

        // The recording now keeps the draft's text. One that did not compile stays, to be fixed.
        let draft = self.program_draft().cloned().and_then(|draft| {
            let is_shown = draft.sources.files == sources.files;
            (!is_shown || program.has_failed_to_start())
                .then_some(ProgramDraft { is_shown, ..draft })
        });
        self.set_program_draft(draft);
    }
}
