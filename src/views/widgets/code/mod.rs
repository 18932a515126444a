//! Widgets for stepping through source code and for editing it.

mod editor;
mod highlight;
mod lines;
mod source_pane;

pub(crate) use self::highlight::Highlighting;
pub(crate) use editor::{code_editor, code_editor_id};
pub(crate) use source_pane::SourcePane;
