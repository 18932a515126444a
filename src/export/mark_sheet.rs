//! Verdicts and marks as CSV, with a row for each student.

use super::table::csv;
use crate::platform::{File, FileKind, MayReplace, WriteResult, write_file};
use crate::sim::{Cell, Named, Result};
use crate::workbench::checks::Report;
use crate::workbench::marks::{Marks, Outcome};

/// Without a byte order mark, Excel takes a file for the local code page and garbles names.
pub(crate) fn save_for_excel(sheet: &[u8], file: &File, may_replace: MayReplace) -> WriteResult {
    FileKind::Csv.check_name(file)?;
    write_file(file, &["\u{feff}".as_bytes(), sheet].concat(), may_replace)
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
pub(crate) fn sheet_of_marks(students: &[Marks]) -> Result<Vec<u8>> {
    let fullest = students.iter().max_by_key(|marks| marks.rules.len());
    let ids: Vec<_> = fullest
        .iter()
        .flat_map(|marks| &marks.rules)
        .map(|rule| rule.id.as_str())
        .collect();
    let headers = [
        &["student", "verdict", "score", "out_of", "undecided"],
        &ids[..],
        &["causes", "explanation"],
    ]
    .concat();
    let rows = students.iter().map(|marks| {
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
        ]);
        row
    });
    csv(&headers, rows)
}
