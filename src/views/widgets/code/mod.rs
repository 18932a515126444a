//! Source code: to step through, and to edit.

mod editor;
mod highlight;
mod lines;
mod source_pane;

pub(crate) use self::highlight::Colouring;
pub(crate) use editor::{code_editor, code_editor_id};
pub(crate) use source_pane::SourcePane;
