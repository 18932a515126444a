//! The program in the editor of Your code.

use std::sync::Arc;

use crate::trace::Sources;

/// A replay stores only its sources.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ProgramDraft {
    pub sources: Arc<Sources>,
    /// The program that it is an edit of. A new program has none.
    pub base: Option<Arc<Sources>>,
    /// The index of the file that is being edited.
    pub file: usize,
    /// False while the editor is closed.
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

    /// Whether it holds anything that no recording does.
    pub(crate) fn is_written(&self) -> bool {
        let files = &self.sources.files;
        self.base.as_ref().is_none_or(|base| base.files != *files)
            && files.iter().any(|file| !file.text.is_empty())
    }
}
