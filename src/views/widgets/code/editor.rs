//! A text field for code, with numbered lines.

use egui::text_edit::TextEditOutput;
use egui::{Align2, FontId, Id, Margin, ScrollArea, TextBuffer, TextEdit, Ui, vec2};

use super::highlight::highlighted;
use crate::trace::Language;
use crate::views::widgets::theme::{Palette, code_size};

const MAX_FONT_SIZE: f32 = 19.0;
/// In a short panel, this much height is reserved for the buttons below the editor.
const ROOM_FOR_BUTTONS: f32 = 48.0;
const MAX_SCRIPT_HEIGHT: f32 = 240.0;

pub(crate) fn code_editor_id() -> Id {
    Id::unique("script editor")
}

/// With no language, the text is a short script. A program gets all the height that is left.
pub(crate) fn code_editor(ui: &mut Ui, text: &mut String, language: Option<Language>) {
    let (name, height) = match language {
        Some(_) => ("Source", ui.available_height()),
        None => (
            "Script",
            (ui.clip_rect().height() - ROOM_FOR_BUTTONS).min(MAX_SCRIPT_HEIGHT),
        ),
    };
    let palette = Palette::of_ui(ui);
    let size = code_size(ui).min(MAX_FONT_SIZE);
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = highlighted(text.as_str(), language, size, palette);
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    ScrollArea::vertical()
        .id_salt("editor")
        .max_height(height)
        .show(ui, |ui| {
            let output = TextEdit::multiline(text)
                .id(code_editor_id())
                .code_editor()
                .desired_rows(5)
                .desired_width(f32::INFINITY)
                .margin(Margin {
                    left: 32,
                    ..Margin::same(5)
                })
                .layouter(&mut layouter)
                .show(ui);
            output.response.response.clone().accessible_name(name);
            number_lines(ui, &output);
        });
}

/// Draws the line numbers. When a long line wraps, only its first row is numbered.
fn number_lines(ui: &Ui, editor: &TextEditOutput) {
    let colour = Palette::of_ui(ui).faint;
    let mut line = 1;
    let mut starts_line = true;
    for row in &editor.galley.rows {
        let is_in_view = ui
            .clip_rect()
            .y_range()
            .contains(editor.galley_pos.y + row.pos.y + 8.0);
        if starts_line && is_in_view {
            let corner = editor.galley_pos + vec2(-8.0, row.pos.y + 2.0);
            ui.painter().text(
                corner,
                Align2::RIGHT_TOP,
                line,
                FontId::monospace(12.0),
                colour,
            );
        }
        starts_line = row.ends_with_newline;
        if starts_line {
            line += 1;
        }
    }
}
