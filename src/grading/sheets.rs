//! Verdicts and marks as CSV, with a row for each student.

use super::marks::{Marks, Outcome};
use super::output::report::Report;
use crate::platform::{File, FileKind, MayReplace, WriteResult, write_file};
use crate::sim::number::{exact, first_few};
use crate::sim::{Cell, Context, Named, Result, escape_controls};

/// A spreadsheet would run text that starts like a formula. An apostrophe keeps it text.
pub(crate) fn field(cell: &Cell) -> String {
    match cell {
        Cell::Whole(whole) => whole.to_string(),
        Cell::Real(real) => exact(*real),
        Cell::Text(text) if looks_like_formula(text) => format!("'{}", escape_controls(text)),
        Cell::Text(text) => escape_controls(text),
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

/// Without a byte order mark, Excel takes a file for the local code page and garbles names.
pub(crate) fn for_excel(sheet: &[u8]) -> Vec<u8> {
    ["\u{feff}".as_bytes(), sheet].concat()
}

pub(crate) fn save_for_excel(sheet: &[u8], file: &File, may_replace: MayReplace) -> WriteResult {
    FileKind::Csv.check_name(file)?;
    write_file(file, &for_excel(sheet), may_replace)
}

pub(crate) fn sheet_of_reports(reports: &[Report]) -> Result<Vec<u8>> {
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

/// Each rule that applies to any student has a column.
pub(crate) fn sheet_of_marks<'a>(
    students: impl Iterator<Item = &'a Marks> + Clone,
) -> Result<Vec<u8>> {
    let fullest = students.clone().max_by_key(|marks| marks.rules.len());
    let ids: Vec<_> = fullest
        .iter()
        .flat_map(|marks| &marks.rules)
        .map(|rule| rule.id.as_str())
        .collect();
    let headers = [
        &["student", "verdict", "score", "out_of", "undecided"],
        &ids[..],
        &["causes", "explanation", "id", "late", "files"],
    ]
    .concat();
    let rows = students.map(|marks| {
        let mut row = vec![
            Cell::text(&marks.student),
            Cell::text(marks.verdict().name()),
        ];
        row.extend([marks.score(), marks.out_of, marks.undecided()].map(Cell::Real));
        for &id in &ids {
            row.push(Cell::text(
                match marks.rules.iter().find(|rule| rule.id == id) {
                    Some(rule) if rule.outcome == Outcome::NoBonus => "no bonus",
                    Some(rule) => rule.outcome.verdict().name(),
                    None => "",
                },
            ));
        }
        row.extend([
            Cell::text(marks.causes().join(" ")),
            Cell::Text(marks.explanation()),
            Cell::text(marks.submission.id.as_deref().unwrap_or_default()),
            Cell::text(if marks.submission.is_late { "late" } else { "" }),
            Cell::Text(first_few(&marks.submission.files)),
        ]);
        row
    });
    csv(&headers, rows)
}
