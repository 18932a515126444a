//! Shows source code, with the next line highlighted and a gutter for breakpoints.

use std::collections::BTreeSet;

use egui::{
    Align2, Color32, FontId, Frame, Pos2, Rect, Role, ScrollArea, Sense, Shape, Stroke, StrokeKind,
    Ui, Vec2, WidgetInfo, vec2,
};

use super::highlight::{Highlighting, highlighted};
use super::lines::{line_count, lines_from};
use crate::views::widgets::fit::report_overflow;
use crate::views::widgets::focus::focus_ring;
use crate::views::widgets::follow::follow;
use crate::views::widgets::for_screen;
use crate::views::widgets::theme::{MIN_TEXT_SIZE, Palette, ROUNDING, code_size};

/// A row's height and a character's width, each divided by the font size.
const ROW_HEIGHT_RATIO: f32 = 1.55;
const CHAR_WIDTH_RATIO: f32 = 0.603;
const MIN_FONT_SIZE: f32 = 11.0;
const MAX_ROWS_SHOWN: f32 = 16.0;
const GUTTER: f32 = 54.0;
/// The left margin of a pane that has no gutter.
const INDENT: f32 = 6.0;
/// Room for the arrow alone.
const ARROW_GUTTER: f32 = 17.0;
/// Longer lines are truncated. The rest would be far outside the pane anyway.
pub(super) const MAX_LINE_BYTES: usize = 400;

/// Line numbers start at 1.
#[derive(Default)]
pub(crate) struct SourcePane<'a> {
    pub source: &'a str,
    pub next_line: Option<usize>,
    pub last_line: Option<usize>,
    /// The lines that the last step ran, in code that has no line of its own to run next.
    pub lines_run: Option<&'a [usize]>,
    pub error_line: Option<usize>,
    /// Each with its line.
    pub warnings: &'a [(usize, &'a str)],
    /// `None` hides the gutter, for code that cannot be stepped through line by line.
    pub breakpoints: Option<&'a BTreeSet<usize>>,
    /// Set when `source` is a whole file. The pane then fills all the available height.
    pub file: Option<&'a Highlighting>,
}

impl SourcePane<'_> {
    fn current_line(&self) -> Option<usize> {
        self.next_line
            .or(self.lines_run.and_then(|it| it.last().copied()))
    }

    fn indent(&self) -> f32 {
        if self.breakpoints.is_some() {
            GUTTER
        } else if self.lines_run.is_some() {
            ARROW_GUTTER
        } else {
            INDENT
        }
    }

    /// Returns the default font size, or a smaller size if that makes the lines fit the width.
    fn font_size(&self, ui: &Ui) -> f32 {
        // With enlarged text, the pane must still leave space for the variables below it.
        let rows = self
            .source
            .lines()
            .take(MAX_ROWS_SHOWN as usize)
            .count()
            .max(1) as f32;
        let by_height = (0.8 * ui.clip_rect().height() / (rows * ROW_HEIGHT_RATIO)).floor();
        let preferred = code_size(ui).min(by_height.max(MIN_TEXT_SIZE));
        let lines = self.source.lines().take(MAX_ROWS_SHOWN as usize);
        let longest = match self.file {
            Some(file) => file.typical_length,
            None => lines.map(str::len).max().unwrap_or(0),
        };
        let longest = longest.max(1) as f32;
        let room = ui.available_width() - self.indent() - 2.0 * INDENT;
        let fitting = (2.0 * room / (longest * CHAR_WIDTH_RATIO)).floor() / 2.0;
        fitting.min(preferred).max(MIN_FONT_SIZE)
    }

    /// Returns the line whose number was clicked, if any.
    pub(crate) fn show(&self, ui: &mut Ui) -> Option<usize> {
        let palette = Palette::of_ui(ui);
        let count = line_count(self.source);
        let size = self.font_size(ui);
        let row_height = (size * ROW_HEIGHT_RATIO).round();
        let rows_shown = self.rows_shown(ui, row_height);
        let mut list = ScrollArea::both()
            .id_salt("source")
            .max_height(rows_shown * row_height)
            .min_scrolled_height(0.0)
            .auto_shrink([false, self.file.is_none()]);
        let id = ui.scope_id().with("followed line");
        if let Some(line) = self.current_line().or(self.error_line) {
            let centred = (line as f32 - (rows_shown / 2.0).ceil()).min(count as f32 - rows_shown);
            // For a whole file, do not scroll while the line is comfortably in view.
            let offset = ui.data(|data| data.get_temp::<f32>(id.with("offset")));
            let is_in_view = |offset: &f32| {
                (2.0..rows_shown - 1.0).contains(&(line as f32 - offset / row_height))
            };
            let kept_offset = offset.filter(|offset| self.file.is_some() && is_in_view(offset));
            list = follow(
                ui,
                id,
                list,
                (line, count, rows_shown),
                kept_offset.unwrap_or(centred * row_height),
            );
        }
        let frame = Frame::new()
            .fill(palette.paper)
            .stroke((1.0, palette.line))
            .corner_radius(ROUNDING)
            .inner_margin(3);
        let mut clicked = None;
        frame.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = list.show_rows(ui, row_height, count, |ui, rows| {
                // A row that was any wider would call for a scroll bar, and that for the other one.
                let width = ui.available_width();
                let lines = lines_from(self.source, rows.start);
                for (index, text) in rows.zip(lines) {
                    if self.show_row(ui, index + 1, text, vec2(width, row_height), size) {
                        clicked = Some(index + 1);
                    }
                }
            });
            let hidden = area.content_size - area.inner_rect.size();
            if self.file.is_none() && hidden.max_elem() > 1.0 {
                report_overflow(ui.ctx());
            }
            ui.data_mut(|data| data.insert_temp(id.with("offset"), area.state.clamped_offset().y));
        });
        clicked
    }

    fn rows_shown(&self, ui: &Ui, row_height: f32) -> f32 {
        const FRAME: f32 = 8.0;
        if self.file.is_some() {
            return ((ui.available_height() - FRAME) / row_height).max(1.0);
        }
        // In a short panel, show fewer rows, so that the next line to run is not cut off.
        (ui.clip_rect().height() / row_height - 1.0)
            .floor()
            .clamp(3.0, MAX_ROWS_SHOWN)
    }

    /// Returns whether the line's number was clicked.
    fn show_row(
        &self,
        ui: &mut Ui,
        line: usize,
        text: &str,
        min_size: Vec2,
        font_size: f32,
    ) -> bool {
        let palette = Palette::of_ui(ui);
        let text = &text[..text.floor_char_boundary(MAX_LINE_BYTES)];
        let galley = ui.painter().layout_job(match self.file {
            Some(file) => file.job(line, text, font_size, palette),
            None => highlighted(text, None, font_size, palette),
        });
        let size = min_size.max(vec2(self.indent() + galley.size().x, 0.0));
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
        self.paint_marks(ui, line, rect);
        let is_clicked = self
            .breakpoints
            .is_some_and(|lines| Self::show_gutter(ui, line, rect, lines.contains(&line)));
        let start = rect.left_center() + vec2(self.indent(), -galley.size().y / 2.0);
        let warnings = self
            .warnings
            .iter()
            .filter(|it| it.0 == line)
            .map(|it| it.1);
        if let warnings @ [_, ..] = &warnings.collect::<Vec<_>>()[..] {
            let spaces =
                (text.len() - text.trim_start().len()) as f32 * font_size * CHAR_WIDTH_RATIO;
            let across = (start.x + spaces)..=(start.x + galley.size().x);
            ui.painter()
                .hline(across, rect.bottom() - 2.0, (1.5, palette.amber));
            response.on_hover_text_at_pointer(for_screen(&warnings.join("\n")));
        }
        ui.painter().galley(start, galley, palette.text);
        is_clicked
    }

    /// Draws a row's background and its arrow.
    fn paint_marks(&self, ui: &Ui, line: usize, rect: Rect) {
        let (palette, painter) = (Palette::of_ui(ui), ui.painter());
        let is_current = self.current_line() == Some(line);
        let base = rect.left_center() + vec2(self.indent() - 12.0, 0.0);
        if self.error_line == Some(line) {
            let border = Stroke::new(1.0, palette.red);
            painter.rect(
                rect,
                3,
                palette.tint(palette.red),
                border,
                StrokeKind::Inside,
            );
        } else if is_current {
            painter.rect_filled(rect, 3, palette.paper.lerp_to_gamma(palette.amber, 0.28));
        } else if self.lines_run.is_some_and(|it| it.contains(&line)) {
            painter.rect_filled(rect, 3, palette.paper.lerp_to_gamma(palette.amber, 0.12));
        }
        // A full arrow for the current line, and a hollow one for the line before it.
        if is_current {
            painter.add(arrow(base, palette.text, Stroke::NONE));
        } else if self.last_line == Some(line) {
            painter.add(arrow(
                base,
                Color32::TRANSPARENT,
                Stroke::new(1.0, palette.faint),
            ));
        }
    }

    /// Draws a row's number and its breakpoint. Returns whether the line's number was clicked.
    fn show_gutter(ui: &Ui, line: usize, rect: Rect, has_breakpoint: bool) -> bool {
        let palette = Palette::of_ui(ui);
        let gutter_rect = rect.with_max_x(rect.left() + GUTTER);
        let gutter = ui.interact(gutter_rect, ui.scope_id().with(line), Sense::click());
        gutter.widget_info(|| {
            let label = format!("Breakpoint on line {line}");
            WidgetInfo::selected(Role::CheckBox, true, has_breakpoint, label)
        });

        let painter = ui.painter();
        let at = |x: f32| rect.left_center() + vec2(x, 0.0);
        if has_breakpoint {
            painter.circle_filled(at(9.0), 5.5, palette.red);
        } else if gutter.hovered() {
            painter.circle_filled(at(9.0), 5.5, palette.red.gamma_multiply(0.35));
        }
        painter.text(
            at(38.0),
            Align2::RIGHT_CENTER,
            line,
            FontId::monospace(12.0),
            palette.faint,
        );
        focus_ring(ui, &gutter);
        gutter.clicked()
    }
}

/// A triangle that points right. `base` is the middle of its left side.
fn arrow(base: Pos2, fill: Color32, stroke: Stroke) -> Shape {
    let corners = vec![
        base - vec2(0.0, 5.0),
        base + vec2(8.0, 0.0),
        base + vec2(0.0, 5.0),
    ];
    Shape::convex_polygon(corners, fill, stroke)
}

impl Highlighting {
    /// The pane width at which most lines fit in full at a readable font size.
    pub(crate) fn readable_width(&self) -> f32 {
        GUTTER
            + 2.0 * INDENT
            + self.typical_length as f32 * CHAR_WIDTH_RATIO * (MIN_FONT_SIZE + 1.0)
    }
}

#[cfg(test)]
mod tests {
    use egui::{Context, RawInput};

    use super::*;
    use crate::trace::Language;
    use crate::views::widgets::theme;

    #[test]
    fn a_pane_that_just_fits_its_file_comes_to_rest() {
        let source = "total = total + 1\n".repeat(8);
        let file = Highlighting::of(&source, Language::Python);
        let pane = SourcePane {
            source: &source,
            next_line: Some(5),
            file: Some(&file),
            ..SourcePane::default()
        };
        let ctx = Context::default();
        theme::install(&ctx);
        let mut time = 0.0;
        for height in 120..220 {
            let mut asks_for_frame = || {
                time += 0.02;
                let input = RawInput {
                    screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(600.0, height as f32))),
                    time: Some(time),
                    ..RawInput::default()
                };
                ctx.run_ui(input, |ui| _ = pane.show(ui))
                    .drop_without_applying_deltas();
                ctx.has_requested_repaint()
            };
            assert!(
                !(0..60).all(|_| asks_for_frame()),
                "at a height of {height}"
            );
        }
    }
}
