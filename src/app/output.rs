//! What the window can write to a file that the user names.

use std::sync::Arc;

use super::source_file::SourceToSave;
use crate::export::ExportOptions;
use crate::grading::marks::Marks;
use crate::platform::{File, FileKind};
use crate::views::shell::PanelOptions;
use crate::workbench::SaveOptions;

#[derive(Clone)]
pub(super) enum Output {
    Replay(SaveOptions),
    Export(ExportOptions),
    MarkSheet(Vec<Marks>),
    Prepared(Arc<PreparedFile>),
    Source(SourceToSave),
    Page { blank: File, panels: PanelOptions },
}

/// A write that would overwrite something, and so waits for the user to confirm it.
pub(super) struct Conflict {
    pub output: Output,
    pub file: File,
    /// Describes what would be overwritten.
    pub obstacle: String,
}

/// A file that has been made, and only needs a name.
#[cfg_attr(
    target_arch = "wasm32",
    allow(dead_code, reason = "only the desktop makes one")
)]
pub(super) struct PreparedFile {
    /// The title of the dialog that asks for the name.
    pub title: &'static str,
    /// The name that is suggested. It gets the kind's extension if it has none.
    pub name: String,
    pub kind: FileKind,
    pub bytes: Vec<u8>,
    /// Completes the sentence `It holds …`.
    pub contents: String,
    /// What the user should read before they send it anywhere.
    pub notices: Vec<String>,
}
