//! The program's console, with a text field for input when the program is waiting for a line.

use std::sync::Arc;

use egui::{
    Align, CursorIcon, FontId, Id, Key, Label, Layout, Rect, RichText, Role, ScrollArea, Sense,
    TextStyle, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};

use super::transcript::{Span, TextKind, Transcript};
use super::{Context, moves};
use crate::labs::program::Program;
use crate::labs::program::why::{About, Question};
use crate::trace::{Answer, End, Recording};
use crate::views::labs::context::Interaction;
use crate::views::request::RunRequest;
use crate::views::widgets::theme::{Palette, code_size};
use crate::views::widgets::{follow, line_field, was_submitted};
use crate::workbench::Command;

/// The title stands beside the text, so that an empty console is one row high.
const TITLE_WIDTH: f32 = 92.0;
const TITLE_ROW_HEIGHT: f32 = 15.0;

#[derive(Default)]
pub(super) struct Console {
    transcript: Transcript,
    /// The transcript's cache key: the latest recording, its first step, and the console's width.
    cache_key: Option<(Arc<Recording>, usize, usize)>,
    width: usize,
    typed: String,
    /// The step at which the input field last took the focus automatically.
    focused_at: Option<usize>,
    is_asked_to_focus: bool,
}

impl Console {
    pub(super) fn focus(&mut self, program: &Program) {
        self.is_asked_to_focus = program.wants_line();
    }

    fn update_transcript(&mut self, program: &Program) {
        let Some(entry) = program.recordings().last() else {
            (self.transcript, self.cache_key) = (Transcript::default(), None);
            return;
        };
        let is_current = self
            .cache_key
            .as_ref()
            .is_some_and(|(recording, first_step, width)| {
                Arc::ptr_eq(recording, &entry.recording)
                    && *first_step == entry.first_step
                    && *width == self.width
            });
        if !is_current {
            self.transcript = Transcript::of(program, self.width.max(20));
            self.cache_key = Some((Arc::clone(&entry.recording), entry.first_step, self.width));
        }
    }

    /// Its height at this step, and at the end of the recording. It is 0 while it has nothing to show.
    pub(super) fn heights(&mut self, ui: &Ui, context: &Context<'_>, limit: Vec2) -> [f32; 2] {
        let font = font_of(ui);
        let letter_width = ui.fonts_mut(|fonts| fonts.glyph_width(&font, 'm'));
        let width = limit.x - TITLE_WIDTH - ui.spacing().scroll.allocated_width();
        self.width = (width / letter_width) as usize;
        self.update_transcript(context.lab);
        let field = if can_type(context) {
            field_height(ui)
        } else {
            0.0
        };
        let title =
            title_of(context.lab).lines().count().saturating_sub(1) as f32 * TITLE_ROW_HEIGHT;
        let max_rows = ((limit.y - field) / row_height(&font)).floor().max(1.0);
        [context.history.step(), usize::MAX].map(|step| {
            let rows = self
                .transcript
                .until(step)
                .last()
                .map_or(0, |span| span.row + 1);
            let height = (rows as f32).min(max_rows) * row_height(&font) + field;
            height.max(if title > 0.0 {
                title + TITLE_ROW_HEIGHT
            } else {
                0.0
            })
        })
    }

    /// Call [`Console::heights`] first. Returns the output that was asked about, if any.
    pub(super) fn show(&mut self, ui: &mut Ui, context: &mut Context<'_>) -> Option<Question> {
        let room = ui.available_rect_before_wrap();
        let title = RichText::new(title_of(context.lab)).size(12.0).weak();
        let mut column = ui.new_child(UiBuilder::new().max_rect(room));
        column.add(Label::new(title).extend());
        let ui = &mut ui
            .new_child(UiBuilder::new().max_rect(room.with_min_x(room.left() + TITLE_WIDTH)));
        ui.spacing_mut().item_spacing.y = 3.0;
        let field = if can_type(context) {
            field_height(ui)
        } else {
            0.0
        };
        let asked = self.rows(ui, context, room.height() - field);
        if can_type(context) {
            self.field(ui, context);
        } else {
            self.focused_at = None;
            self.is_asked_to_focus = false;
        }
        asked
    }

    fn rows(&self, ui: &mut Ui, context: &mut Context<'_>, height: f32) -> Option<Question> {
        let font = &font_of(ui);
        let spans = self.transcript.until(context.history.step());
        let count = spans.last().map_or(0, |span| span.row + 1);
        let row_height = row_height(font);
        let height = (height / row_height).floor().max(1.0) * row_height;
        let list = ScrollArea::vertical()
            .id_salt("console")
            .max_height(height)
            .min_scrolled_height(0.0)
            .auto_shrink([false, true]);
        let id = ui.scope_id().with("followed");
        let list = follow(
            ui,
            id,
            list,
            (spans.len(), height),
            count as f32 * row_height - height,
        );
        let mut clicked = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            list.show_rows(ui, row_height, count, |ui, rows| {
                for row in rows {
                    let start = spans.partition_point(|span| span.row < row);
                    let end = spans.partition_point(|span| span.row <= row);
                    clicked = show_row(ui, &spans[start..end], font).or(clicked);
                }
            });
        });
        let &Span { step, kind, .. } = clicked?;
        match kind {
            TextKind::Prompt => context.send(Command::Seek(step)),
            TextKind::Typed => context.send(Command::Seek(step - 1)),
            TextKind::Printed | TextKind::Error => {
                let about = About::Output;
                return Some(Question { step, about });
            }
        }
        None
    }

    fn field(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let step = context.history.step();
        let is_in_past = step < context.history.last_step();
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), ui.spacing().interact_size.y),
            Layout::right_to_left(Align::Center),
            |ui| {
                let end = ui
                    .button("End input")
                    .on_hover_text("As Ctrl+D does in a terminal");
                if end.clicked() {
                    moves::run(context, RunRequest::Answer(Answer::Line(None)));
                }
                let hint = if is_in_past {
                    "Other input (key K)"
                } else {
                    "Type, then Enter"
                };
                let was_empty = self.typed.is_empty();
                // An explicit id lets the field keep the focus when the panes around it change.
                let field = line_field(&mut self.typed)
                    .id(Id::unique(("program input", step)))
                    .font(TextStyle::Monospace)
                    .hint_text(hint)
                    .desired_width(f32::INFINITY)
                    .margin(vec2(4.0, 4.0));
                let field = ui.add(field).accessible_name("Input for the program");
                if was_submitted(&field) {
                    moves::run(
                        context,
                        RunRequest::Answer(Answer::Line(Some(std::mem::take(&mut self.typed)))),
                    );
                }
                if was_empty
                    && field.has_focus()
                    && ui.input(|input| input.key_pressed(Key::ArrowLeft))
                {
                    context.send(Command::StepBack);
                }
                // At earlier steps, do not take the focus: the arrow keys must still step.
                let is_at_prompt = !is_in_past && !context.env.is_under_dialog;
                if std::mem::take(&mut self.is_asked_to_focus)
                    || (is_at_prompt && self.should_take_focus(ui, step))
                {
                    field.request_focus();
                }
            },
        );
    }

    /// The field takes the focus at each new prompt, and again after a click that focuses nothing.
    /// Otherwise the user's answer would be handled as keyboard shortcuts.
    fn should_take_focus(&mut self, ui: &Ui, step: usize) -> bool {
        let is_new = self.focused_at.replace(step) != Some(step);
        let is_free = ui.memory(|memory| memory.focused().is_none());
        is_new || (is_free && ui.input(|input| input.pointer.any_click()))
    }
}

fn font_of(ui: &Ui) -> FontId {
    FontId::monospace(code_size(ui) - 0.5)
}

fn row_height(font: &FontId) -> f32 {
    (font.size * 1.35).round()
}

fn field_height(ui: &Ui) -> f32 {
    ui.spacing().interact_size.y + 6.0
}

fn can_type(context: &Context<'_>) -> bool {
    context.lab.wants_line()
        && context.env.interaction != Interaction::Watch
        && context.env.host.runs_programs()
}

fn title_of(program: &Program) -> String {
    match program.end() {
        Some(End::WantsLine) => "Console:\nwaits for input".to_owned(),
        Some(End::Exited(0)) => "Console:\nit has ended".to_owned(),
        Some(End::Exited(code)) => format!("Console:\nexit code {code}"),
        _ => "Console".to_owned(),
    }
}

/// Returns the span that was clicked, if any.
fn show_row<'a>(ui: &mut Ui, spans: &'a [Span], font: &FontId) -> Option<&'a Span> {
    let height = row_height(font);
    let palette = Palette::of_ui(ui);
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
    let text = || {
        spans
            .iter()
            .map(|span| span.text.as_str())
            .collect::<String>()
    };
    response.widget_info(|| WidgetInfo::labeled(Role::Link, true, text()));
    let pointer = response.hover_pos();
    let mut left = row.left();
    let mut hovered = spans.first();
    for span in spans {
        let colour = match span.kind {
            TextKind::Printed | TextKind::Prompt => palette.text,
            TextKind::Error => palette.red,
            TextKind::Typed => palette.blue,
        };
        let galley = ui
            .painter()
            .layout_no_wrap(span.text.clone(), font.clone(), colour);
        let place = Rect::from_x_y_ranges(left..=left + galley.size().x, row.y_range());
        if pointer.is_some_and(|pointer| pointer.x >= left) && !span.text.is_empty() {
            hovered = Some(span);
        }
        if pointer.is_some_and(|pointer| place.contains(pointer)) {
            ui.painter().rect_filled(place, 3, palette.control);
        }
        if span.kind == TextKind::Typed {
            ui.painter()
                .hline(place.x_range(), place.bottom() - 1.5, (1.0, colour));
        }
        ui.painter().galley(
            place.left_center() - vec2(0.0, galley.size().y / 2.0),
            galley,
            colour,
        );
        left = place.right();
    }
    hovered.filter(|_| response.on_hover_cursor(CursorIcon::PointingHand).clicked())
}
