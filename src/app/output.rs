//! What the window can write to a file that the user names.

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
    Page { blank: File, panels: PanelOptions },
}

/// A write that has to wait for the user's consent.
pub(super) struct Conflict {
    pub output: Output,
    pub file: File,
    /// Says what is in the way.
    pub obstacle: String,
}
