//! A set of checked files, as a table that sorts by any column.

use egui::{FontId, Rect, Response, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use itertools::Itertools;
use strum::VariantArray;

use crate::grading::marks::Marks;
use crate::grading::verdict::Verdict;
use crate::sim::number::counted;
use crate::sim::{Named, label_for};
use crate::views::shell::check_state::{Column, OutputTable};
use crate::views::shell::checklist::{short_name, verdict_label_and_colour};
use crate::views::widgets::theme::{GAP, Palette};
use crate::views::widgets::{cell_text, focus_ring, fonts, heading};

const ROW_HEIGHT: f32 = 24.0;
const VERDICT_WIDTH: f32 = 96.0;

pub(super) fn show(ui: &mut Ui, table: &mut OutputTable) {
    heading(ui, &totals(&table.outputs));
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add_space(GAP / 2.0);
    let width = ui.available_width();
    if let Some(column) = header(ui, table, width) {
        table.sort_by(column);
    }
    let list = ScrollArea::vertical()
        .id_salt("outputs")
        .auto_shrink(false)
        .min_scrolled_height(0.0);
    list.show_rows(ui, ROW_HEIGHT, table.rows.len(), |ui, rows| {
        for row in rows {
            let index = table.rows[row];
            if output_row(ui, &table.outputs[index], index == table.selected, width).clicked() {
                table.selected = index;
                ui.ctx().request_repaint();
            }
        }
    });
}

/// For example, `12 files: 9 pass, 3 fault`.
fn totals(rows: &[Marks]) -> String {
    let mut totals = Verdict::ALL.iter().filter_map(|&verdict| {
        let count = rows.iter().filter(|it| it.verdict() == verdict).count();
        (count > 0).then(|| format!("{count} {}", verdict.name()))
    });
    format!("{}: {}", counted(rows.len(), "file"), totals.join(", "))
}

fn cell_rects(row: Rect, width: f32) -> [Rect; 3] {
    let verdict = VERDICT_WIDTH.min(width / 4.0);
    let name = (width * 0.26).max(2.0 * verdict);
    let edges = [0.0, name, name + verdict, width].map(|edge| row.left() + edge);
    std::array::from_fn(|column| {
        Rect::from_x_y_ranges(edges[column]..=edges[column + 1], row.y_range())
    })
}

/// Returns the column whose heading was clicked.
fn header(ui: &mut Ui, table: &OutputTable, width: f32) -> Option<Column> {
    let palette = Palette::of_ui(ui);
    let (row, _) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT + 4.0), Sense::hover());
    let mut clicked = None;
    for (&column, cell) in Column::VARIANTS.iter().zip(cell_rects(row, width)) {
        let name: &str = column.into();
        let response = ui.interact(cell, ui.scope_id().with(name), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Sort by {name}")));
        if response.hovered() {
            ui.painter().rect_filled(cell, 4, palette.control);
        }
        let arrow = match (column == table.sorted_by, table.is_reversed) {
            (false, _) => "",
            (true, false) => " ↓",
            (true, true) => " ↑",
        };
        cell_text(
            ui,
            cell,
            &format!("{name}{arrow}"),
            fonts::bold(13.5),
            palette.text,
        );
        focus_ring(ui, &response);
        if response.on_hover_text("Sort by this column").clicked() {
            clicked = Some(column);
        }
    }
    ui.painter()
        .hline(row.x_range(), row.bottom(), (1.0, palette.line));
    clicked
}

fn output_row(ui: &mut Ui, marks: &Marks, is_selected: bool, width: f32) -> Response {
    let palette = Palette::of_ui(ui);
    let (row, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, marks.summary()));
    if is_selected {
        ui.painter().rect_filled(row, 4, palette.tint(palette.blue));
    } else if response.hovered() {
        ui.painter().rect_filled(row, 4, palette.control);
    }
    let remark = match marks.judgement() {
        Some(_) => (
            marks.causes().into_iter().map(label_for).join(", "),
            palette.text,
        ),
        None => (marks.note.clone(), palette.faint),
    };
    let texts = [
        (short_name(marks).to_owned(), palette.text),
        verdict_label_and_colour(marks.verdict(), palette),
        remark,
    ];
    for ((text, colour), cell) in texts.into_iter().zip(cell_rects(row, width)) {
        cell_text(ui, cell, &text, FontId::proportional(13.5), colour);
    }
    focus_ring(ui, &response);
    response
}
