//! A whole file to read, in runs of lines between which other widgets can go.

use std::ops::Range;

use egui::{Align2, FontId, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::highlight::Highlighting;
use super::lines::lines_from;
use super::source_pane::MAX_LINE_BYTES;
use crate::trace::Language;
use crate::views::widgets::theme::Palette;

const FONT_SIZE: f32 = 13.5;
const ROW_HEIGHT: f32 = 20.0;
const CHAR_WIDTH: f32 = 8.2;

pub(crate) struct CodeListing {
    text: String,
    highlighting: Highlighting,
    pub line_count: usize,
    width: f32,
}

impl CodeListing {
    /// The room for the line numbers.
    pub(crate) const GUTTER: f32 = 46.0;

    pub(crate) fn new(text: &str, language: Language) -> Self {
        let text = text.replace('\t', "    ").replace("\r\n", "\n");
        let text = text.replace(|it: char| it.is_control() && it != '\n', "·");
        let longest = text.lines().map(|it| it.chars().count()).max().unwrap_or(0);
        Self {
            highlighting: Highlighting::of(&text, language),
            line_count: text.lines().count(),
            width: Self::GUTTER + longest.min(MAX_LINE_BYTES) as f32 * CHAR_WIDTH,
            text,
        }
    }

    /// Draws only the lines that are in view. Line numbers start at 1. Returns the one that was clicked.
    pub(crate) fn show(
        &self,
        ui: &mut Ui,
        lines: Range<usize>,
        selected: Option<usize>,
        scrolls_to_it: bool,
    ) -> Option<usize> {
        let palette = Palette::of_ui(ui);
        let size = vec2(
            self.width.max(ui.available_width()),
            lines.len() as f32 * ROW_HEIGHT,
        );
        let (_, all) = ui.allocate_space(size);
        let row_of = |line: usize| {
            let top = all.left_top() + vec2(0.0, (line - lines.start) as f32 * ROW_HEIGHT);
            Rect::from_min_size(top, vec2(all.width(), ROW_HEIGHT))
        };
        if let Some(line) = selected.filter(|it| scrolls_to_it && lines.contains(it)) {
            ui.scroll_to_rect(row_of(line).with_max_x(all.left() + Self::GUTTER), None);
        }
        let line_at = |y: f32| {
            lines.start + (((y - all.top()) / ROW_HEIGHT).max(0.0) as usize).min(lines.len())
        };
        let visible = line_at(ui.clip_rect().top())..line_at(ui.clip_rect().bottom() + ROW_HEIGHT);
        let mut clicked = None;
        for (line, text) in visible
            .clone()
            .zip(lines_from(&self.text, visible.start - 1))
        {
            let (row, text) = (
                row_of(line),
                &text[..text.floor_char_boundary(MAX_LINE_BYTES)],
            );
            let response = ui.interact(row, ui.scope_id().with(line), Sense::CLICK);
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Label, true, format!("Line {line}: {}", text.trim()))
            });
            if selected == Some(line) {
                ui.painter().rect_filled(row, 3, palette.tint(palette.blue));
            } else if response.hovered() {
                ui.painter().rect_filled(row, 3, palette.background);
            }
            let start = row.left_center() + vec2(Self::GUTTER, 0.0);
            ui.painter().text(
                start - vec2(10.0, 0.0),
                Align2::RIGHT_CENTER,
                line,
                FontId::monospace(12.0),
                palette.faint,
            );
            let galley = ui
                .painter()
                .layout_job(self.highlighting.job(line, text, FONT_SIZE, palette));
            ui.painter().galley(
                start - vec2(0.0, galley.size().y / 2.0),
                galley,
                palette.text,
            );
            clicked = clicked.or(response.clicked().then_some(line));
        }
        clicked
    }
}
