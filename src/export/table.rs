//! Tables as CSV.

use crate::sim::number::exact;
use crate::sim::{Cell, Context, History, Named, Result, Row};
use crate::workbench::checks::Report;

/// A spreadsheet would run text that starts like a formula. An apostrophe keeps it text.
fn field(cell: &Cell) -> String {
    match cell {
        Cell::Whole(whole) => whole.to_string(),
        Cell::Real(real) => exact(*real),
        Cell::Text(text) if looks_like_formula(text) => format!("'{text}"),
        Cell::Text(text) => text.clone(),
    }
}

fn looks_like_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])
}

fn csv(headers: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(headers).at(|| "the table")?;
    for row in rows {
        writer
            .write_record(row.iter().map(field))
            .at(|| "the table")?;
    }
    writer.into_inner().at(|| "the table")
}

/// The lab's data up to the cursor. Bookmarks add a column of notes.
pub(super) fn lab_data(history: &History) -> Result<Vec<u8>> {
    let mut table = history.table();
    let mut headers = table.headers.to_vec();
    let notes = notes_by_row(history, &table.rows);
    if notes.iter().any(|notes| !notes.is_empty()) {
        headers.push("note");
        for (row, notes) in table.rows.iter_mut().zip(notes) {
            row.cells.push(Cell::Text(notes.join(" / ")));
        }
    }
    csv(&headers, table.rows.into_iter().map(|row| row.cells))
}

/// Each note goes on the last row before it.
fn notes_by_row<'a>(history: &'a History, rows: &[Row]) -> Vec<Vec<&'a str>> {
    let mut notes = vec![Vec::new(); rows.len()];
    for bookmark in history.tree().bookmarks() {
        if bookmark.step > history.step() || bookmark.note.is_empty() {
            continue;
        }
        let rows_before = rows.partition_point(|row| row.step <= bookmark.step);
        if let Some(notes) = notes.get_mut(rows_before.saturating_sub(1)) {
            notes.push(bookmark.note.as_str());
        }
    }
    notes
}

pub(crate) fn mark_sheet(reports: &[Report]) -> Result<Vec<u8>> {
    let rows = reports.iter().map(|report| {
        vec![
            Cell::text(&report.name),
            Cell::text(report.verdict().name()),
            Cell::text(report.causes().join(" ")),
            Cell::text(report.explanation()),
            Cell::text(report.reading()),
        ]
    });
    csv(
        &["file", "verdict", "causes", "explanation", "reading"],
        rows,
    )
}
