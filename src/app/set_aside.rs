//! Shows a student's program in a temporary workbench, so that it never gets into the user's files,
//! links or autosaves. The user's own document returns when they leave that program.

use super::App;
use super::document::Document;
use crate::labs::LabId;
use crate::views::shell::Screen;

impl App {
    /// The user's own document, which is the one that is autosaved.
    pub(super) fn own_document(&mut self) -> &mut Document {
        self.set_aside.as_mut().unwrap_or(&mut self.document)
    }

    /// Switches to an empty, temporary workbench.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn set_own_document_aside(&mut self, seed: u64) {
        let document = Document::new(
            crate::workbench::Workbench::new(seed, LabId::Program),
            super::Origin::Unsaved,
            super::Baseline::default(),
            self.document.autosave.folder().clone(),
        );
        self.recording.forget_frames();
        let earlier = std::mem::replace(&mut self.document, document);
        self.set_aside.get_or_insert(earlier);
    }

    pub(super) fn return_to_own_document(&mut self) {
        if let Some(own) = self.set_aside.take() {
            #[cfg(not(target_arch = "wasm32"))]
            self.recording.forget_frames();
            self.document = own;
            self.ui_state.follow(&self.document.workbench);
            self.ctx.request_repaint();
        }
    }

    /// Returns to the user's own document if they have switched to another tab or screen.
    pub(super) fn return_if_student_program_closed(&mut self) {
        let lab = self.document.workbench.lab;
        if self.set_aside.is_some() && lab != LabId::Program {
            self.own_document().workbench.show(lab);
            self.return_to_own_document();
        } else if self.ui_state.chosen_screen != Screen::Lab {
            self.return_to_own_document();
        }
    }
}
