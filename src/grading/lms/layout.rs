//! Finds which course system a sheet is from, and where its headings and its grades are. Headings
//! may be translated, so this goes by their form wherever it can.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::table::{Document, Row, Table};
use crate::sim::number::{excerpt, parse_decimal};
use crate::sim::{Result, refuse};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// A title and empty rows may come before the headings.
const ROWS_SEARCHED: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum System {
    /// Holds the column of ids.
    Canvas(usize),
    /// Holds the column of cells such as `Participant 17`.
    Moodle(usize),
    Blackboard,
    Brightspace,
    /// A teacher's own sheet, whose column was named.
    Other,
}

pub(super) struct Layout<'a> {
    pub table: Table<'a>,
    pub system: System,
    header: usize,
    /// The columns that could take the grades.
    pub grade_columns: Vec<usize>,
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

static CANVAS_COLUMN: LazyLock<Regex> = LazyLock::new(|| regex(r"^(.*?) ?[(（]\d+[)）]$"));
static BLACKBOARD_COLUMN: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?s)^(.*?) ?(?:\[([^\[]*)\])? ?\|\d+$"));
static BRIGHTSPACE_COLUMN: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)^(.*?)(?: Points Grade(?: <(.*)>)?| <(.*)>)$"));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| regex(r"\d+([.,]\d+)?"));

/// Moodle writes `Participant 17`, in the teacher's language.
pub(super) fn participant_number(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|it: char| it.is_ascii_digit());
    (word.len() < cell.len() && word.contains(char::is_alphabetic)).then(|| &cell[word.len()..])
}

/// Only letters and digits count.
pub(super) fn plain(text: &str) -> String {
    text.to_lowercase()
        .replace(|it: char| !it.is_alphanumeric(), "")
}

/// The first column in which every row has the same number. In Moodle that is the highest grade.
fn constant_column(body: &[Row]) -> Option<usize> {
    let rows = body.iter().filter(|it| it.width() > 1).collect_vec();
    let is_constant = |&column: &usize| {
        rows.iter()
            .map(|it| parse_decimal(it.get(column)))
            .all_equal_value()
            .is_ok_and(|it| it.is_some())
    };
    // If everyone already has the same grade, that column comes just before.
    (1..rows.first()?.width())
        .filter(is_constant)
        .find(|column| !is_constant(&(column + 1)))
}

fn system_of(header: &Row, body: &[Row], named: Option<&str>) -> Option<(System, Vec<usize>)> {
    let matching = |regex: &Regex| {
        header
            .values()
            .positions(|it| regex.is_match(it))
            .collect_vec()
    };
    let column = |heading: &str| header.values().position(|it| plain(it) == heading);
    let rows = body.iter().filter(|it| it.width() > 1).collect_vec();
    let first = header.values().position(|it| !it.is_empty())?;
    let last = header.width().checked_sub(1).filter(|&it| it > first)?;
    let all_rows = |test: &dyn Fn(&Row) -> bool| !rows.is_empty() && rows.iter().all(|it| test(it));
    let are_participants = || {
        let words = rows
            .iter()
            .map(|it| plain(it.get(first)).replace(char::is_numeric, ""));
        all_rows(&|it| participant_number(it.get(first)).is_some())
            && words.clone().all_equal()
            && participant_number(header.get(first)).is_none()
    };
    if !matching(&BLACKBOARD_COLUMN).is_empty() {
        Some((System::Blackboard, matching(&BLACKBOARD_COLUMN)))
    } else if column("endoflineindicator").is_some()
        || (header.get(last) != "#" && all_rows(&|it| it.get(last) == "#"))
    {
        Some((System::Brightspace, matching(&BRIGHTSPACE_COLUMN)))
    } else if let Some(ids) = column("id").filter(|_| {
        !matching(&CANVAS_COLUMN).is_empty() || column("section").and(column("student")).is_some()
    }) {
        Some((System::Canvas(ids), matching(&CANVAS_COLUMN)))
    } else if let Some((ids, grade)) = column("identifier").zip(column("grade")) {
        Some((System::Moodle(ids), vec![grade]))
    } else if let Some(highest) =
        constant_column(body).filter(|&it| it > first + 1 && it <= last && are_participants())
    {
        Some((System::Moodle(first), vec![highest - 1]))
    } else {
        column(&plain(named?)).map(|it| (System::Other, vec![it]))
    }
}

impl<'a> Layout<'a> {
    /// `named` is the column that the user asked for, by which a sheet of their own is recognised.
    pub(super) fn of(document: &'a Document, named: Option<&str>) -> Result<Self> {
        let layouts = SEPARATORS.into_iter().filter_map(|separator| {
            let table = document.table(separator);
            let found = table
                .rows
                .iter()
                .enumerate()
                .take(ROWS_SEARCHED)
                .filter_map(|(header, row)| {
                    Some((header, system_of(row, &table.rows[header + 1..], named)?))
                });
            // A title can look like headings, but it has fewer cells.
            let filled = |header: usize| {
                table.rows[header]
                    .values()
                    .filter(|it| !it.is_empty())
                    .count()
            };
            let widest = table
                .rows
                .iter()
                .take(ROWS_SEARCHED)
                .map(|it| it.values().filter(|it| !it.is_empty()).count())
                .max()?;
            let (header, (system, grade_columns)) = found
                .into_iter()
                .find(|&(it, _)| filled(it) + 1 >= widest)?;
            Some(Self {
                table,
                system,
                header,
                grade_columns,
            })
        });
        match layouts.max_by_key(|it| it.header().width()) {
            Some(layout) => Ok(layout),
            None => refuse!(
                "no row has the headings of a sheet from Canvas, Moodle, Blackboard or Brightspace{}",
                if named.is_some() {
                    ", or the column that you named"
                } else {
                    ": download it again, or name a column of your own with --column"
                }
            ),
        }
    }

    pub(super) fn header(&self) -> &Row {
        &self.table.rows[self.header]
    }

    /// The rows under the headings, with their indexes in the table.
    pub(super) fn body(&self) -> impl Iterator<Item = (usize, &Row)> + Clone {
        self.table.rows.iter().enumerate().skip(self.header + 1)
    }

    /// Rows such as Canvas's `Points Possible`, and repeated headings, are about nobody.
    pub(super) fn people(&self) -> impl Iterator<Item = (usize, &Row)> + Clone {
        self.body().filter(|(_, row)| match self.system {
            _ if row.values().eq(self.header().values()) => false,
            System::Canvas(ids) => !row.get(ids).is_empty(),
            System::Moodle(ids) => participant_number(row.get(ids)).is_some(),
            _ => row.values().any(|it| !plain(it).is_empty()),
        })
    }

    fn captures(&self, column: usize) -> Option<regex_lite::Captures<'_>> {
        let regex = match self.system {
            System::Canvas(_) => &CANVAS_COLUMN,
            System::Blackboard => &BLACKBOARD_COLUMN,
            System::Brightspace => &BRIGHTSPACE_COLUMN,
            System::Moodle(_) | System::Other => return None,
        };
        regex.captures(self.header().get(column))
    }

    /// A heading without what the system has added to it.
    pub(super) fn title_of(&self, column: usize) -> &str {
        let title = self.captures(column).and_then(|it| it.get(1));
        title.map_or(self.header().get(column), |it| it.as_str())
    }

    /// A cell that holds the separator without quotes moves the cells after it to other columns.
    pub(super) fn check_columns(&self, last_used: usize) -> Result {
        for (_, row) in self.people() {
            let is_split = |cell: &str| cell.starts_with('"') && !cell.ends_with('"');
            if row.width() > self.header().values().len()
                || row.values().take(last_used).any(is_split)
            {
                refuse!(
                    "the row that starts with `{}` has more cells than there are headings: check its quotes, or download the sheet again",
                    excerpt(row.get(0))
                );
            }
        }
        Ok(())
    }

    /// The highest grade of a column, if the sheet says.
    pub(super) fn most_points(&self, column: usize) -> Option<f64> {
        let text = match self.system {
            System::Canvas(ids) => {
                let mut rows = self
                    .body()
                    .map(|(_, row)| row)
                    .take_while(|row| row.get(ids).is_empty());
                return rows
                    .find_map(|row| parse_decimal(row.get(column)))
                    .filter(|&it| it > 0.0);
            }
            System::Moodle(_) => {
                let named = self
                    .header()
                    .values()
                    .position(|it| plain(it) == "maximumgrade");
                let highest = named.or_else(|| {
                    constant_column(&self.table.rows[self.header + 1..])
                        .filter(|&it| it == column + 1)
                })?;
                self.people().next()?.1.get(highest)
            }
            _ => {
                let captures = self.captures(column)?;
                NUMBER
                    .find(captures.get(2).or(captures.get(3))?.as_str())?
                    .as_str()
            }
        };
        parse_decimal(text).filter(|&it| it > 0.0)
    }

    /// Goes by the sheet's own numbers, or else by its separator, as a spreadsheet does.
    pub(super) fn has_decimal_comma(&self) -> bool {
        let cells = self.body().flat_map(|(_, row)| row.values());
        let mut decimals =
            cells.filter(|it| it.contains(['.', ',']) && parse_decimal(it).is_some());
        decimals
            .next()
            .map_or(self.table.separator == b';', |it| it.contains(','))
    }
}
