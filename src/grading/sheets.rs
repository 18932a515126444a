//! Marks as CSV, with a row for each student or each checked file.

use super::marks::{Marks, RuleMark};
use crate::platform::{File, FileKind, MayReplace, WriteResult, write_file};
use crate::sim::number::{exact, first_few};
use crate::sim::{Cell, Context, Named, Result, escape_controls};

/// Puts an apostrophe before text that starts like a formula, so that no spreadsheet runs it.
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

/// Adds a byte order mark. Without it, Excel assumes the local code page and garbles names.
pub(crate) fn for_excel(sheet: &[u8]) -> Vec<u8> {
    ["\u{feff}".as_bytes(), sheet].concat()
}

pub(crate) fn save_for_excel(sheet: &[u8], file: &File, may_replace: MayReplace) -> WriteResult {
    FileKind::Csv.check_name(file)?;
    write_file(file, &for_excel(sheet), may_replace)
}

/// The heading and the cell of each column in one row. `ids` lists the rules that have a column.
fn columns_of<'a>(marks: &Marks, ids: &[&'a str]) -> Vec<(&'a str, Cell)> {
    let name = Cell::text(&marks.student);
    let verdict = ("verdict", Cell::text(marks.verdict().name()));
    let reasons = [
        ("causes", Cell::text(marks.causes().join(" "))),
        ("explanation", Cell::Text(marks.explanation())),
    ];
    if marks.is_output_only() {
        let reading = marks.judgement().map_or("", |it| &it.finding.reading);
        let columns = [("file", name), verdict].into_iter().chain(reasons);
        return columns.chain([("reading", Cell::text(reading))]).collect();
    }
    let mut columns = vec![
        ("student", name),
        verdict,
        ("score", Cell::Real(marks.score())),
        ("out_of", Cell::Real(marks.out_of)),
        ("undecided", Cell::Real(marks.undecided())),
    ];
    let verdict_of = |rule: &RuleMark| {
        if rule.is_missing_bonus() {
            "no bonus"
        } else {
            rule.verdict.name()
        }
    };
    for &id in ids {
        let rule = marks.rules.iter().find(|rule| rule.id == id);
        columns.push((id, Cell::text(rule.map_or("", verdict_of))));
    }
    let submission = &marks.submission;
    columns.extend(reasons.into_iter().chain([
        (
            "id",
            Cell::text(submission.id.as_deref().unwrap_or_default()),
        ),
        (
            "late",
            Cell::text(if submission.is_late { "late" } else { "" }),
        ),
        ("files", Cell::Text(first_few(&submission.files))),
    ]));
    columns
}

/// The rule columns are taken from the student who has the most rules.
pub(crate) fn sheet_of_marks<'a>(rows: impl Iterator<Item = &'a Marks> + Clone) -> Result<Vec<u8>> {
    let fullest = rows.clone().max_by_key(|marks| marks.rules.len());
    let rules = fullest.iter().flat_map(|marks| &marks.rules);
    let ids: Vec<_> = rules.map(|rule| rule.id.as_str()).collect();
    let mut writer = csv::Writer::from_writer(Vec::new());
    for (index, marks) in rows.enumerate() {
        let (headings, cells): (Vec<_>, Vec<_>) = columns_of(marks, &ids).into_iter().unzip();
        if index == 0 {
            writer.write_record(headings).at(|| "the sheet")?;
        }
        writer
            .write_record(cells.iter().map(field))
            .at(|| "the sheet")?;
    }
    writer.into_inner().at(|| "the sheet")
}
