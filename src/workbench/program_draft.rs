//! The program in the editor of Your code, and what a new recording does to it and to breakpoints.

use std::sync::Arc;

use super::Workbench;
use crate::labs::LabId;
use crate::labs::program::Program;
use crate::sim::LineMap;
use crate::trace::Sources;

/// A replay stores only its sources.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ProgramDraft {
    pub sources: Arc<Sources>,
    /// The program that it is an edit of. A new program has none.
    pub base: Option<Arc<Sources>>,
    /// The index of the file that is being edited.
    pub file: usize,
    /// False while another program is in front of it.
    pub is_shown: bool,
}

impl ProgramDraft {
    pub(crate) fn new(sources: Arc<Sources>, base: Option<Arc<Sources>>) -> Self {
        Self {
            sources,
            base,
            file: 0,
            is_shown: true,
        }
    }
}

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

    /// Call when a new run has taken the place of a run of `earlier`.
    pub(super) fn follow_new_program(&mut self, earlier: Option<&Sources>) {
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
