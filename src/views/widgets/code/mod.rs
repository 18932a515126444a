//! Widgets for stepping through source code and for editing it.

mod editor;
mod highlight;
mod indenting;
mod lines;
#[cfg(not(target_arch = "wasm32"))]
mod listing;
mod source_pane;

pub(crate) use self::highlight::Highlighting;
pub(crate) use editor::CodeEditor;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use listing::CodeListing;
pub(crate) use source_pane::SourcePane;
