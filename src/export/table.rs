//! Tables as CSV.

use crate::sim::number::exact;
use crate::sim::{Cell, Context, History, Named, Result};
use crate::workbench::checks::Report;

/// A spreadsheet would run text that starts like a formula. An apostrophe keeps it text.
fn field(cell: &Cell) -> String {
    match cell {
        Cell::Whole(whole) => whole.to_string(),
        Cell::Real(real) => exact(*real),
        Cell::Text(text)
            if text.trim_start().starts_with(['=', '+', '-', '@'])
                || text.starts_with(['\t', '\r']) =>
        {
            format!("'{text}")
        }
        Cell::Text(text) => text.clone(),
    }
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

/// The lab's data up to the cursor. Bookmarks add a column, with each note on the last row before it.
pub(super) fn lab_data(history: &History) -> Result<Vec<u8>> {
    let table = history.table();
    let mut notes = vec![Vec::new(); table.rows.len()];
    for bookmark in history
        .tree()
        .bookmarks()
        .filter(|it| it.step <= history.step() && !it.note.is_empty())
    {
        let row = table
            .rows
            .partition_point(|row| row.step <= bookmark.step)
            .saturating_sub(1);
        notes
            .get_mut(row)
            .into_iter()
            .for_each(|notes| notes.push(bookmark.note.as_str()));
    }
    let has_notes = notes.iter().any(|notes| !notes.is_empty());
    let headers: Vec<_> = table
        .headers
        .iter()
        .copied()
        .chain(has_notes.then_some("note"))
        .collect();
    let rows = table.rows.into_iter().zip(notes).map(|(mut row, notes)| {
        row.cells
            .extend(has_notes.then(|| Cell::Text(notes.join(" / "))));
        row.cells
    });
    csv(&headers, rows)
}

pub(crate) fn mark_sheet(reports: &[Report]) -> Result<Vec<u8>> {
    let row = |it: &Report| {
        [
            it.name.clone(),
            it.verdict().name().to_owned(),
            it.causes().join(" "),
            it.explanation(),
        ]
        .map(Cell::Text)
        .into()
    };
    csv(
        &["file", "verdict", "causes", "explanation"],
        reports.iter().map(row),
    )
}
