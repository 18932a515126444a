//! What the window can write to a file that the user names.

use std::sync::Arc;

use crate::export::ExportOptions;
use crate::grading::marks::Marks;
use crate::platform::File;
use crate::views::shell::PanelOptions;
use crate::workbench::SaveOptions;

#[derive(Clone)]
pub(super) enum Output {
    Replay(SaveOptions),
    Export(ExportOptions),
    MarkSheet(Vec<Marks>),
    PackedExercise(Arc<[u8]>),
    Page { blank: File, panels: PanelOptions },
}

/// A write that would overwrite something, and so waits for the user to confirm it.
pub(super) struct Conflict {
    pub output: Output,
    pub file: File,
    /// Describes what would be overwritten.
    pub obstacle: String,
}
