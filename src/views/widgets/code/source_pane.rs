//! A listing, the line that runs next, and a gutter for breakpoints.

use std::collections::BTreeSet;

use egui::{
    Align2, Color32, FontId, Frame, Pos2, Rect, Role, ScrollArea, Sense, Shape, Stroke, StrokeKind,
    Ui, WidgetInfo, vec2,
};

use super::highlight::highlighted;
use super::lines::{line_count, lines_from};
use crate::views::widgets::focus::focus_ring;
use crate::views::widgets::follow::follow;
use crate::views::widgets::theme::{Palette, ROUNDING};

const ROW_HEIGHT: f32 = 22.0;
const MOST_ROWS_SHOWN: f32 = 10.0;
const GUTTER: f32 = 54.0;
/// In bytes. Anything longer is far off the pane anyway.
const LONGEST_LINE: usize = 400;

/// Lines count from 1.
pub(crate) struct SourcePane<'a> {
    pub source: &'a str,
    pub next_line: Option<usize>,
    pub last_line: Option<usize>,
    pub mistaken_line: Option<usize>,
    pub breakpoints: &'a BTreeSet<usize>,
}

impl SourcePane<'_> {
    /// Gives the line whose number was clicked.
    pub(crate) fn show(&self, ui: &mut Ui) -> Option<usize> {
        let palette = Palette::of_ui(ui);
        let count = line_count(self.source);
        // In a low panel, the line that runs next must not lie below its edge.
        let rows_shown = (ui.clip_rect().height() / ROW_HEIGHT - 1.0)
            .floor()
            .clamp(3.0, MOST_ROWS_SHOWN);
        let mut list = ScrollArea::both()
            .id_salt("source")
            .max_height(rows_shown * ROW_HEIGHT)
            .auto_shrink([false, true]);
        if let Some(line) = self.next_line.or(self.mistaken_line) {
            let top_row = (line as f32 - (rows_shown / 2.0).ceil()).min(count as f32 - rows_shown);
            let id = ui.scope_id().with("followed line");
            list = follow(ui, id, list, (line, count), top_row * ROW_HEIGHT);
        }

        let frame = Frame::new()
            .fill(palette.paper)
            .stroke((1.0, palette.line))
            .corner_radius(ROUNDING)
            .inner_margin(3);
        let mut clicked = None;
        frame.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut width = ui.available_width();
            if count as f32 > rows_shown {
                width -= ui.spacing().scroll.allocated_width();
            }
            list.show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
                let lines = lines_from(self.source, rows.start);
                for (index, text) in rows.zip(lines) {
                    if self.show_row(ui, index + 1, text, width) {
                        clicked = Some(index + 1);
                    }
                }
            });
        });
        clicked
    }

    /// Tells whether its number was clicked.
    fn show_row(&self, ui: &mut Ui, line: usize, text: &str, least_width: f32) -> bool {
        let palette = Palette::of_ui(ui);
        let text = &text[..text.floor_char_boundary(LONGEST_LINE)];
        let galley = ui.painter().layout_job(highlighted(text, palette));
        let size = vec2(least_width.max(GUTTER + galley.size().x), ROW_HEIGHT);
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        let gutter_rect = rect.with_max_x(rect.left() + GUTTER);
        let gutter = ui.interact(gutter_rect, ui.scope_id().with(line), Sense::click());
        let has_breakpoint = self.breakpoints.contains(&line);
        gutter.widget_info(|| {
            let label = format!("Breakpoint on line {line}");
            WidgetInfo::selected(Role::CheckBox, true, has_breakpoint, label)
        });

        let painter = ui.painter();
        let at = |x: f32| rect.left_center() + vec2(x, 0.0);
        if self.mistaken_line == Some(line) {
            let border = Stroke::new(1.0, palette.red);
            painter.rect(
                rect,
                3,
                palette.tint(palette.red),
                border,
                StrokeKind::Inside,
            );
        } else if self.next_line == Some(line) {
            painter.rect_filled(rect, 3, palette.paper.lerp_to_gamma(palette.amber, 0.28));
        }
        // A full arrow for the line that runs next, and a hollow one for the line that just ran.
        if self.next_line == Some(line) {
            painter.add(arrow(at(42.0), palette.text, Stroke::NONE));
        } else if self.last_line == Some(line) {
            painter.add(arrow(
                at(42.0),
                Color32::TRANSPARENT,
                Stroke::new(1.0, palette.faint),
            ));
        }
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
        let text_start = Rect::from_center_size(at(GUTTER), vec2(0.0, galley.size().y)).min;
        painter.galley(text_start, galley, palette.text);

        focus_ring(ui, &gutter);
        gutter.clicked()
    }
}

/// A triangle that points right, from the middle of its base.
fn arrow(base: Pos2, fill: Color32, stroke: Stroke) -> Shape {
    let corners = vec![
        base - vec2(0.0, 5.0),
        base + vec2(8.0, 0.0),
        base + vec2(0.0, 5.0),
    ];
    Shape::convex_polygon(corners, fill, stroke)
}
