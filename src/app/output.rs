//! What the window can write to a file that the user names.

use crate::export::ExportOptions;
use crate::platform::File;
use crate::views::shell::PanelOptions;
use crate::workbench::SaveOptions;
use crate::workbench::checks::Report;
use crate::workbench::marks::Marks;

#[derive(Clone)]
pub(super) enum Output {
    Replay(SaveOptions),
    Export(ExportOptions),
    MarkSheet(Vec<Report>),
    ClassSheet(Vec<Marks>),
    Page { blank: File, panels: PanelOptions },
}

/// A write that has to wait for the user's consent.
pub(super) struct Conflict {
    pub output: Output,
    pub file: File,
    /// Says what is in the way.
    pub obstacle: String,
}
