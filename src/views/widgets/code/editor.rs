//! A text field for code, with numbered lines.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::{TextEditOutput, TextEditState};
use egui::{
    Align, Align2, Context, Event, FontId, Id, Margin, Rect, ScrollArea, TextBuffer, TextEdit, Ui,
    vec2,
};

use super::highlight::highlighted;
use super::indenting::Indenting;
use crate::trace::Language;
use crate::views::widgets::theme::{Palette, code_size};

const MAX_FONT_SIZE: f32 = 19.0;
/// In a short panel, this much height is reserved for the buttons below the editor.
const ROOM_FOR_BUTTONS: f32 = 48.0;
const MAX_SCRIPT_HEIGHT: f32 = 240.0;
const PADDING: i8 = 5;

fn editor_id() -> Id {
    Id::unique("code editor")
}

#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Held,
    Wanted,
    Elsewhere,
}

/// The editor takes the keyboard when it opens, and takes it back from a dialog that took it away,
/// such as that of a build. Otherwise the next letters would act as shortcuts.
fn takes_focus(ui: &Ui) -> bool {
    let (has_focus, has_dialog) =
        ui.memory(|it| (it.has_focus(editor_id()), it.top_modal_layer().is_some()));
    let before = ui.data(|data| data.get_temp(editor_id()));
    let now = match before {
        Some(Focus::Held | Focus::Wanted) if has_dialog => Focus::Wanted,
        _ if has_focus || before == Some(Focus::Wanted) => Focus::Held,
        _ => Focus::Elsewhere,
    };
    ui.data_mut(|data| data.insert_temp(editor_id(), now));
    before == Some(Focus::Wanted) && !has_dialog
}

#[derive(Default)]
pub(crate) struct CodeEditor<'a> {
    /// With no language, the text is a short script. A program gets all the height that is left.
    pub language: Option<Language>,
    pub error_line: Option<usize>,
    /// What it shows while it is empty.
    pub hint: &'a str,
}

impl CodeEditor<'_> {
    /// Gives the editor the keyboard, with the cursor at the end of a line of its new text. It also
    /// forgets the old text, which Ctrl+Z could otherwise bring back.
    pub(crate) fn open(ctx: &Context, text: &str, line: usize) {
        let lines = text.split_inclusive('\n').take(line);
        let end = lines.map(|it| it.chars().count()).sum::<usize>();
        let ends_line = text.matches('\n').count() >= line && line > 0;
        let mut state = TextEditState::default();
        let cursor = CCursor::new(end - usize::from(ends_line));
        state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
        state.store(ctx, editor_id());
        ctx.data_mut(|data| data.insert_temp(editor_id(), Focus::Wanted));
    }

    /// Drops a paste that is longer than `room` before the editor sees it, because laying it out
    /// would be slow. Returns whether there was one.
    pub(crate) fn refuse_long_paste(ui: &Ui, room: usize) -> bool {
        let is_too_long = |event: &Event| matches!(event, Event::Paste(text) if text.len() > room);
        let has_focus = ui.memory(|memory| memory.has_focus(editor_id()));
        let is_refused = has_focus && ui.input(|input| input.events.iter().any(is_too_long));
        if is_refused {
            ui.input_mut(|input| input.events.retain(|event| !is_too_long(event)));
        }
        is_refused
    }

    pub(crate) fn show(&self, ui: &mut Ui, text: &mut String) {
        let (name, height) = match self.language {
            Some(_) => ("Source", ui.available_height()),
            None => (
                "Script",
                (ui.clip_rect().height() - ROOM_FOR_BUTTONS).min(MAX_SCRIPT_HEIGHT),
            ),
        };
        let palette = Palette::of_ui(ui);
        let size = code_size(ui).min(MAX_FONT_SIZE);
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = highlighted(text.as_str(), self.language, size, palette);
            job.wrap.max_width = width;
            ui.painter().layout_job(job)
        };
        let takes_focus = takes_focus(ui);
        let min_height = self.language.map_or(0.0, |_| height - 1.0);
        let list = ScrollArea::vertical().id_salt("editor").max_height(height);
        list.show(ui, |ui| {
            let output = TextEdit::multiline(&mut Indenting(text))
                .id(editor_id())
                .code_editor()
                .hint_text(self.hint)
                .desired_rows(5)
                .desired_width(f32::INFINITY)
                .min_size(vec2(0.0, min_height))
                .margin(Margin {
                    left: 32,
                    ..Margin::same(PADDING)
                })
                .layouter(&mut layouter)
                .show(ui);
            let response = output.response.response.clone().accessible_name(name);
            number_lines(ui, &output, self.error_line);
            if takes_focus {
                response.request_focus();
                if let Some(range) = output.state.cursor.char_range() {
                    let cursor = output.galley.pos_from_cursor(range.primary);
                    ui.scroll_to_rect(
                        cursor.translate(output.galley_pos.to_vec2()),
                        Some(Align::Center),
                    );
                }
            }
        });
    }
}

/// Draws the line numbers. When a long line wraps, only its first row is numbered.
fn number_lines(ui: &Ui, editor: &TextEditOutput, error_line: Option<usize>) {
    let palette = Palette::of_ui(ui);
    let mut line = 1;
    let mut starts_line = true;
    for row in &editor.galley.rows {
        let is_in_view = ui
            .clip_rect()
            .y_range()
            .contains(editor.galley_pos.y + row.pos.y + 8.0);
        if error_line == Some(line) {
            let top = editor.galley_pos.y + row.pos.y;
            let across = editor.response.response.rect.x_range();
            let band = Rect::from_x_y_ranges(across, top..=top + row.size.y);
            ui.painter()
                .rect_filled(band, 0, palette.red.gamma_multiply(0.16));
        }
        if starts_line && is_in_view {
            let corner = editor.galley_pos + vec2(-8.0, row.pos.y + 2.0);
            ui.painter().text(
                corner,
                Align2::RIGHT_TOP,
                line,
                FontId::monospace(12.0),
                palette.faint,
            );
        }
        starts_line = row.ends_with_newline;
        if starts_line {
            line += 1;
        }
    }
}
