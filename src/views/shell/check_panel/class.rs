//! A class, or a set of checked files, as a table that sorts by any column.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Color32, FontId, Label, Rect, Response, RichText, Role, ScrollArea, Sense, TextStyle, Ui,
    WidgetInfo, vec2,
};
use itertools::Itertools;
use strum::VariantArray;

use super::checklist::{short_name, verdict_label_and_colour};
use crate::grading::marks::{ClassInfo, ClassMarks, Marks, STALE, points_text};
use crate::grading::verdict::Verdict;
use crate::sim::Named;
use crate::sim::number::counted;
use crate::views::shell::check_state::{ClassTable, Column};
use crate::views::widgets::theme::{GAP, Palette};
use crate::views::widgets::{focus_ring, fonts, for_screen, heading};

const ROW_HEIGHT: f32 = 24.0;
const NUMBER_WIDTH: f32 = 96.0;
const MAX_RULES_LISTED: usize = 3;

pub(super) fn show(ui: &mut Ui, table: &mut ClassTable) {
    let class = &table.class;
    heading(ui, &totals(class));
    let marked = class
        .students
        .iter()
        .filter(|it| !it.submission.is_stale)
        .count();
    if marked < class.info.size {
        let text = format!(
            "Marking was stopped after {marked} of {}. Mark the class again for the rest.",
            class.info.size
        );
        ui.colored_label(Palette::of_ui(ui).amber, text);
    }
    if let Some(text) = most_broken(class).filter(|_| !class.students[0].is_output_only()) {
        ui.weak(text);
    }
    file_report(ui, &class.info);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add_space(GAP / 2.0);
    let width = ui.available_width();
    if let Some(column) = header(ui, table, width) {
        table.sort_by(column);
    }
    let list = ScrollArea::vertical()
        .id_salt("class")
        .auto_shrink(false)
        .min_scrolled_height(0.0);
    list.show_rows(ui, ROW_HEIGHT, table.rows.len(), |ui, rows| {
        for row in rows {
            let index = table.rows[row];
            let marks = &table.class.students[index];
            if student_row(ui, marks, index == table.selected, width).clicked() {
                table.selected = index;
                ui.ctx().request_repaint();
            }
        }
    });
}

/// For example, `week 1.zip, 12 students: 9 pass, 3 fault`.
fn totals(class: &ClassMarks) -> String {
    let rows = &class.students;
    let mut totals = Verdict::ALL.iter().filter_map(|&verdict| {
        let count = rows.iter().filter(|it| it.verdict() == verdict).count();
        (count > 0).then(|| format!("{count} {}", verdict.name()))
    });
    let totals = totals.join(", ");
    if rows.iter().any(Marks::is_output_only) {
        return format!("{}: {totals}", counted(rows.len(), "file"));
    }
    format!(
        "{}, {}: {totals}",
        for_screen(&class.info.name),
        counted(rows.len(), "student")
    )
}

/// Shows how many files the class has, with a list of notes and of the files that were skipped.
fn file_report(ui: &mut Ui, info: &ClassInfo) {
    const LIST_HEIGHT: f32 = 110.0;
    // Version 1 of the stored marks did not count the files.
    if info.students_files == 0 && info.passed_over.is_empty() {
        return;
    }
    let count = info.notes.len() + info.passed_over.len();
    if count == 0 {
        ui.weak(info.file_count_sentence());
        return;
    }
    ui.collapsing(info.file_count_sentence(), |ui| {
        let list = ScrollArea::vertical()
            .id_salt("files")
            .max_height(LIST_HEIGHT);
        let row_height = ui.text_style_height(&TextStyle::Body);
        list.auto_shrink([false, true])
            .show_rows(ui, row_height, count, |ui, rows| {
                for row in rows {
                    let text = match row.checked_sub(info.notes.len()) {
                        Some(index) => format!("Passed over {}", info.passed_over[index]),
                        None => info.notes[row].clone(),
                    };
                    ui.add(Label::new(RichText::new(for_screen(&text)).weak()).truncate());
                }
            });
    });
}

/// Names the rules that were broken most often, which the next lecture may need to go over.
fn most_broken(class: &ClassMarks) -> Option<String> {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for rule in class
        .students
        .iter()
        .flat_map(|marks| marks.rules_that_are(Verdict::Fault))
    {
        match counts.iter_mut().find(|(id, _)| *id == rule.id) {
            Some((_, count)) => *count += 1,
            None => counts.push((&rule.id, 1)),
        }
    }
    let named = counts
        .into_iter()
        .sorted_by_key(|&(_, count)| std::cmp::Reverse(count))
        .take(MAX_RULES_LISTED)
        .map(|(id, count)| format!("{id} ({count})"))
        .join(", ");
    (!named.is_empty()).then(|| format!("Broken most often: {named}."))
}

/// The rectangle of each cell in a row. A narrow table has no room for the last column.
/// Checked output earns no points, so its two columns of points have no width.
fn cell_rects(row: Rect, width: f32, is_output: bool) -> [Rect; 5] {
    let number = NUMBER_WIDTH.min(width / 5.0);
    let points = if is_output { 0.0 } else { number };
    let name = (width * 0.26).max(2.0 * number);
    let edges = [
        0.0,
        name,
        name + number,
        name + number + points,
        name + number + 2.0 * points,
        width,
    ];
    std::array::from_fn(|column| {
        let [left, right] =
            [edges[column], edges[column + 1]].map(|edge| row.left() + edge.min(width));
        Rect::from_x_y_ranges(left..=right, row.y_range())
    })
}

fn draw_cell(ui: &Ui, cell: Rect, text: &str, font: FontId, colour: Color32) {
    if cell.width() > 3.0 * GAP {
        let mut job = LayoutJob::simple_singleline(for_screen(text), font, colour);
        job.wrap = TextWrapping::truncate_at_width(cell.width() - GAP);
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(
            cell.left_center() + vec2(GAP / 2.0, -galley.size().y / 2.0),
            galley,
            colour,
        );
    }
}

/// Returns the column whose heading was clicked.
fn header(ui: &mut Ui, table: &ClassTable, width: f32) -> Option<Column> {
    let palette = Palette::of_ui(ui);
    let (row, _) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT + 4.0), Sense::hover());
    let mut clicked = None;
    let is_output = table.class.students.iter().any(Marks::is_output_only);
    for (&column, cell) in Column::VARIANTS
        .iter()
        .zip(cell_rects(row, width, is_output))
    {
        let name: &str = match column {
            Column::Student if is_output => "File",
            Column::Broken if is_output => "Known mistakes",
            Column::Score | Column::Undecided if is_output => continue,
            _ => column.into(),
        };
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
        draw_cell(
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

fn student_row(ui: &mut Ui, marks: &Marks, is_selected: bool, width: f32) -> Response {
    let palette = Palette::of_ui(ui);
    let (row, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, marks.summary()));
    if is_selected {
        ui.painter().rect_filled(row, 4, palette.tint(palette.blue));
    } else if response.hovered() {
        ui.painter().rect_filled(row, 4, palette.control);
    }
    let (verdict, colour) = verdict_label_and_colour(marks.verdict(), palette);
    let undecided = if marks.undecided() > 0.0 {
        points_text(marks.undecided())
    } else {
        String::new()
    };
    let (remark, remark_colour) = if marks.submission.is_stale {
        (STALE.to_owned(), palette.faint)
    } else if marks.judgement().is_some() {
        (marks.causes().join(", "), palette.text)
    } else if marks.sources.is_none() {
        (marks.note.clone(), palette.faint)
    } else {
        (marks.ids_that_are(Verdict::Fault), palette.text)
    };
    let late = if marks.submission.is_late {
        " (late)"
    } else {
        ""
    };
    let [score, out_of] = [marks.score(), marks.out_of].map(points_text);
    let texts = [
        (format!("{}{late}", short_name(marks)), palette.text),
        (verdict, colour),
        (format!("{score} of {out_of}"), palette.text),
        (undecided, palette.text),
        (remark, remark_colour),
    ];
    let cells = cell_rects(row, width, marks.is_output_only());
    for ((text, colour), cell) in texts.into_iter().zip(cells) {
        draw_cell(ui, cell, &text, FontId::proportional(13.5), colour);
    }
    focus_ring(ui, &response);
    response
}
