//! A lab's data as CSV.

use std::io::Write;

use itertools::Itertools;

use crate::grading::sheets::field;
use crate::platform::Progress;
use crate::sim::{Cell, Context, Result};
use crate::workbench::Workbench;

/// Writes the lab's data up to the current step. Slides' notes go in an extra column.
pub(super) async fn write_lab_data(
    workbench: &Workbench,
    output: impl Write,
    progress: &Progress,
) -> Result {
    let history = workbench.history();
    let table = history.table();
    let mut rows = table.rows.peekable();
    let mut notes = workbench
        .slides_on_branch()
        .filter(|slide| slide.step <= history.step() && !slide.note.is_empty())
        .sorted_by_key(|slide| slide.step)
        .peekable();
    let has_notes = notes.peek().is_some() && rows.peek().is_some();

    let mut writer = csv::Writer::from_writer(output);
    let headers = table.headers.iter().chain(has_notes.then_some(&"note"));
    writer.write_record(headers).at(|| "the table")?;
    progress.expect(history.step());
    while let Some(mut row) = rows.next() {
        let next_step = rows.peek().map_or(history.step() + 1, |next| next.step);
        if has_notes {
            // Each note goes on the last row at or before its slide's step.
            let own_notes = notes.peeking_take_while(|slide| slide.step < next_step);
            let text = own_notes.map(|slide| &slide.note).join(" / ");
            row.cells.push(Cell::Text(text));
        }
        writer
            .write_record(row.cells.iter().map(field))
            .at(|| "the table")?;
        progress.advance(next_step.saturating_sub(row.step)).await?;
    }
    writer.flush().at(|| "the table")
}
