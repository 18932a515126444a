//! Fills in the sheet that a teacher downloaded, and changes no other cell.

use std::collections::BTreeMap;

use itertools::Itertools;
use strum::{IntoStaticStr, VariantArray};

use super::layout::{Layout, System, plain};
use super::roster::Roster;
use super::table::Document;
use super::{Export, Notices};
use crate::grading::exercise::Exercise;
use crate::grading::marks::{Marks, points_text, to_hundredths};
use crate::platform::File;
use crate::sim::number::{counted, excerpt, parse_decimal};
use crate::sim::{Context, Named, Result, refuse};

const MAX_BYTES: usize = 16 << 20;

/// What to do if the column is out of another total than the exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Scaling {
    Scaled,
    AsIs,
}

impl Named for Scaling {
    const KIND: &'static str = "way to enter points";
}

#[derive(Clone, Debug, Default)]
pub(crate) struct FillOptions {
    pub column: Option<String>,
    pub scaling: Option<Scaling>,
}

/// What the user must say before the sheet can be filled in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SheetQuestion {
    /// Holds the headings to choose from.
    Column(Vec<String>),
    /// Holds a sentence with the two totals.
    Scaling(String),
}

#[derive(Debug)]
pub(crate) enum Filling {
    Done(Export),
    Needs(SheetQuestion),
}

pub(crate) fn fill_sheet(
    sheet: &File,
    exercise: &Exercise,
    class: &[&Marks],
    options: &FillOptions,
) -> Result<Filling> {
    fill(&sheet.read_bytes(MAX_BYTES)?, exercise, class, options).at(|| sheet)
}

pub(super) fn fill(
    bytes: &[u8],
    exercise: &Exercise,
    class: &[&Marks],
    options: &FillOptions,
) -> Result<Filling> {
    let document = Document::decode(bytes)?;
    let layout = Layout::of(&document, options.column.as_deref())?;
    let columns = columns_for(&layout, exercise, options.column.as_deref())?;
    let heading_of = |&column: &usize| layout.header().get(column).to_owned();
    let [column] = columns[..] else {
        return Ok(Filling::Needs(SheetQuestion::Column(
            columns.iter().map(heading_of).collect(),
        )));
    };
    layout.check_columns(column)?;
    let (heading, most) = (heading_of(&column), layout.most_points(column));
    let mut notices = Notices::default();
    let by_row = match_rows(&layout, column, class, &mut notices)?;
    let mut grades = Vec::new();
    for (&row, marks) in &by_row {
        if let Some(reason) = marks.why_not_final() {
            notices.add(&format!("No grade, because {reason}"), &marks.student);
            continue;
        }
        let mut grade = match (
            most.filter(|&it| to_hundredths(it) != marks.out_of),
            options.scaling,
        ) {
            (Some(most), Some(Scaling::Scaled)) if marks.out_of > 0.0 => {
                marks.score() * most / marks.out_of
            }
            (Some(most), None) => {
                let [most, total] = [most, marks.out_of].map(points_text);
                let sentence = format!(
                    "`{heading}` is out of {most} points, but the exercise is out of {total}"
                );
                return Ok(Filling::Needs(SheetQuestion::Scaling(sentence)));
            }
            _ => marks.score(),
        };
        if let Some(most) = most.filter(|&it| to_hundredths(grade) > it) {
            if matches!(layout.system, System::Moodle(_)) {
                grade = most;
                notices.add(
                    &format!(
                        "Cut to the maximum of {}, because Moodle skips a higher grade",
                        points_text(most)
                    ),
                    &marks.student,
                );
            } else {
                notices.add(
                    &format!(
                        "Over the maximum of {}, so check that the column allows that",
                        points_text(most)
                    ),
                    &marks.student,
                );
            }
        }
        let old = layout.table.rows[row].get(column);
        if !plain(old).is_empty() && parse_decimal(old) != Some(to_hundredths(grade)) {
            notices.add(
                "Another grade was there, and is replaced",
                &format!("{} ({})", marks.student, excerpt(old)),
            );
        }
        grades.push((row, grade));
    }
    let point = if layout.has_decimal_comma() { "," } else { "." };
    let numbers = grades
        .iter()
        .map(|&(row, grade)| (row, points_text(grade).replace('.', point)));
    Ok(Filling::Done(Export {
        bytes: layout.table.with_numbers(column, numbers),
        contents: format!("{} in `{heading}`", counted(grades.len(), "grade")),
        notices: notices.sentences(),
    }))
}

/// The columns that could be meant. There is at least one.
fn columns_for(
    layout: &Layout<'_>,
    exercise: &Exercise,
    named: Option<&str>,
) -> Result<Vec<usize>> {
    let (header, all) = (layout.header(), &layout.grade_columns);
    let titled = |name: &str| {
        all.iter()
            .copied()
            .filter(|&it| plain(layout.title_of(it)) == plain(name))
            .collect_vec()
    };
    let searches = match named {
        Some(name) => vec![
            header.values().positions(|it| it == name.trim()).collect(),
            titled(name),
            header
                .values()
                .positions(|it| plain(it) == plain(name))
                .collect(),
        ],
        None => vec![titled(&exercise.title), titled(&exercise.name), all.clone()],
    };
    match (searches.into_iter().find(|it| !it.is_empty()), named) {
        (Some(columns), _) => Ok(columns),
        (None, Some(name)) if !all.is_empty() => {
            let headings = all
                .iter()
                .map(|&it| format!("`{}`", layout.title_of(it)))
                .join(", ");
            refuse!(
                "it has no column `{}`: choose from {headings}",
                excerpt(name)
            )
        }
        (None, _) => refuse!(
            "it has no column for this exercise's grades: make the assignment in your course system, and download the sheet again"
        ),
    }
}

/// The student of each row that has one. Names whoever is in only one of the sheet and the class.
fn match_rows<'a>(
    layout: &Layout<'_>,
    column: usize,
    class: &[&'a Marks],
    notices: &mut Notices,
) -> Result<BTreeMap<usize, &'a Marks>> {
    const AMBIGUOUS: &str =
        "No grade, because the sheet does not tell them apart from someone else";
    let roster = Roster::of(layout, column);
    let mut claims: BTreeMap<usize, Vec<&Marks>> = BTreeMap::new();
    for &marks in class {
        match roster.rows_of(marks) {
            None => notices.add(AMBIGUOUS, &marks.student),
            Some(rows) if rows.is_empty() => {
                notices.add("In the class, but not in the sheet", &marks.student);
            }
            Some(rows) => rows
                .into_iter()
                .for_each(|row| claims.entry(row).or_default().push(marks)),
        }
    }
    if claims.is_empty() {
        let advice = match layout.system {
            System::Brightspace => "download it with the students' first and last names",
            System::Canvas(_) => {
                "check that it is this course's, and that the submissions are not anonymous"
            }
            _ => "check that it is this assignment's",
        };
        refuse!("none of its rows can be matched to a student of the class: {advice}");
    }
    for (_, row) in layout
        .people()
        .filter(|(index, _)| !claims.contains_key(index))
    {
        notices.add("In the sheet, but not in the class", &roster.name_of(row));
    }
    let mut by_row = BTreeMap::new();
    for (row, claimants) in claims {
        match claimants[..] {
            [only] => _ = by_row.insert(row, only),
            _ => claimants
                .iter()
                .for_each(|it| notices.add(AMBIGUOUS, &it.student)),
        }
    }
    Ok(by_row)
}
