//! The text fields of a slide's form, which keep to a lecture's limits.

use egui::{Response, TextEdit, Ui};

use crate::workbench::lecture::{MAX_LINE_CHARS, MAX_NOTE_CHARS};

/// A single-line field that shows its name as a placeholder.
pub(super) fn line(ui: &mut Ui, name: &str, text: &mut String) -> Response {
    let edit = TextEdit::singleline(text).char_limit(MAX_LINE_CHARS);
    field(ui, name, edit.hint_text(name))
}

/// A multi-line field that shows its name as a placeholder.
pub(super) fn lines(ui: &mut Ui, name: &str, text: &mut String) -> Response {
    let edit = TextEdit::multiline(text)
        .char_limit(MAX_NOTE_CHARS)
        .desired_rows(1);
    field(ui, name, edit.hint_text(name))
}

/// A multi-line field with its name above it.
pub(super) fn paragraph(ui: &mut Ui, name: &str, text: &mut String, rows: usize) -> Response {
    ui.small(format!("{name}:"));
    field(
        ui,
        name,
        TextEdit::multiline(text)
            .char_limit(MAX_NOTE_CHARS)
            .desired_rows(rows),
    )
}

pub(super) fn field(ui: &mut Ui, name: &str, edit: TextEdit<'_>) -> Response {
    ui.add(edit.id_salt(name).margin(5.0).desired_width(f32::INFINITY))
        .accessible_name(name)
}
