//! Finds each student's row in a sheet. A grade in the wrong row is worse than none, so a student
//! who could be in two rows is in neither.

use std::collections::HashMap;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::layout::{Layout, System, participant_number, plain};
use super::table::Row;
use crate::grading::marks::Marks;

const ID_HEADINGS: [&str; 9] = [
    "username",
    "user",
    "login",
    "sisloginid",
    "id",
    "studentid",
    "orgdefinedid",
    "student",
    "name",
];

/// How a row is looked up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Key {
    /// The sheet's own system's number for a person.
    Number(String),
    /// A whole cell, or the start of an email address, in lower case.
    Exact(String),
    /// The words of a name in order, with no accents.
    Name(String),
    /// The same, with the words joined as they stand.
    Joined(String),
}

pub(super) struct Roster<'a> {
    layout: &'a Layout<'a>,
    /// The columns that say who a row is about.
    columns: Vec<usize>,
    rows: HashMap<Key, Vec<usize>>,
}

fn words_of(name: &str) -> Vec<String> {
    let words = name.split(|it: char| it.is_whitespace() || ",_.".contains(it));
    let words = words.map(|word| {
        plain(
            &word
                .nfkd()
                .filter(|&it| !unicode_normalization::char::is_combining_mark(it))
                .collect::<String>(),
        )
    });
    words.filter(|it| !it.is_empty()).collect()
}

fn name_key(name: &str) -> Key {
    Key::Name(words_of(name).into_iter().sorted().join(" "))
}

/// Brightspace puts `#` before an id, and a spreadsheet may put an apostrophe.
fn exact_key(text: &str) -> Key {
    Key::Exact(
        text.trim_start_matches(['#', '\''])
            .nfc()
            .collect::<String>()
            .to_lowercase(),
    )
}

/// A spreadsheet may write the number 1234 as `1,234` or `1234.0`.
fn number_key(text: &str) -> Key {
    let whole = text
        .strip_suffix(".0")
        .or(text.strip_suffix(".00"))
        .unwrap_or(text);
    Key::Number(plain(whole).trim_start_matches('0').to_owned())
}

impl<'a> Roster<'a> {
    pub(super) fn of(layout: &'a Layout<'a>, grade_column: usize) -> Self {
        let is_about_person =
            |&column: &usize| column != grade_column && !layout.grade_columns.contains(&column);
        let columns = (0..layout.header().width())
            .filter(is_about_person)
            .collect();
        let mut roster = Self {
            layout,
            columns,
            rows: HashMap::new(),
        };
        let keys = layout.people().flat_map(|(index, row)| {
            roster
                .keys_of(row)
                .into_iter()
                .unique()
                .map(move |key| (key, index))
        });
        roster.rows = keys.into_group_map();
        roster
    }

    /// One of a person's names, such as `Ada`, does not say who they are.
    fn is_part_of_name(&self, column: usize, cell: &str) -> bool {
        let heading = plain(self.layout.header().get(column));
        let is_capitalised = cell.starts_with(char::is_uppercase)
            && cell.contains(char::is_lowercase)
            && !cell.contains(char::is_numeric);
        ["firstname", "lastname", "surname"].contains(&heading.as_str())
            || (is_capitalised
                && !cell.contains(|it: char| it.is_whitespace() || it == '@')
                && !ID_HEADINGS.contains(&heading.as_str()))
    }

    fn keys_of(&self, row: &Row) -> Vec<Key> {
        let mut keys = Vec::from_iter(match self.layout.system {
            System::Canvas(ids) => Some(number_key(row.get(ids))),
            System::Moodle(ids) => participant_number(row.get(ids)).map(number_key),
            _ => None,
        });
        let cells = self
            .columns
            .iter()
            .map(|&column| (column, row.get(column)))
            .filter(|(_, it)| !plain(it).is_empty());
        let mut names = Vec::new();
        for (column, cell) in cells
            .clone()
            .filter(|&(column, cell)| !self.is_part_of_name(column, cell))
        {
            // A short number in another column is more likely a mark than an id.
            let is_id_column =
                ID_HEADINGS.contains(&plain(self.layout.header().get(column)).as_str());
            if is_id_column || cell.len() > 4 || cell.contains(char::is_alphabetic) {
                keys.extend(
                    [cell]
                        .into_iter()
                        .chain(cell.split_once('@').map(|it| it.0))
                        .map(exact_key),
                );
                names.extend((words_of(cell).len() > 1).then(|| cell.to_owned()));
            }
        }
        // A first and a last name are in neighbouring columns, in either order.
        let pairs = cells.tuple_windows().filter(|&(a, b)| {
            [a, b]
                .iter()
                .any(|&(column, cell)| self.is_part_of_name(column, cell))
        });
        names.extend(pairs.map(|((_, a), (_, b))| format!("{a}, {b}")));
        for name in names {
            let (before, after) = name
                .split_once(',')
                .or(name.rsplit_once(' '))
                .unwrap_or((&name, ""));
            let orders = [[before, after], [after, before]]
                .map(|it| Key::Joined(words_of(&it.join(" ")).concat()));
            keys.extend(orders.into_iter().chain([name_key(&name)]));
        }
        keys
    }

    fn rows_with(&self, key: &Key) -> Vec<usize> {
        self.rows.get(key).cloned().unwrap_or_default()
    }

    /// The student's rows, or `None` if several people could be meant. A Moodle group has a row for
    /// each member.
    pub(super) fn rows_of(&self, marks: &Marks) -> Option<Vec<usize>> {
        let submission = &marks.submission;
        let name = marks.name_as_handed_in();
        let numbered = || {
            submission
                .id
                .iter()
                .flat_map(|id| self.rows_with(&number_key(id)))
                .collect_vec()
        };
        let by_name = [
            exact_key(name),
            name_key(name),
            Key::Joined(words_of(name).concat()),
        ];
        let rows = match (self.layout.system, submission.system.as_deref()) {
            (System::Canvas(_), Some("canvas")) => numbered(),
            (System::Moodle(ids), Some("moodle")) => {
                let (own, group) = self.moodle_rows(name, ids, numbered(), &by_name);
                if own.is_empty() {
                    return Some(group);
                }
                own
            }
            (_, system) => {
                // Other systems' numbers are only their own, and could be anyone's here.
                let id = submission
                    .id
                    .iter()
                    .filter(|_| matches!(system, Some("blackboard" | "gradescope")));
                let ids = id
                    .chain(submission.other_ids.get("email"))
                    .map(|it| exact_key(it));
                let mut found = ids.chain(by_name).map(|key| self.rows_with(&key));
                found.find(|rows| !rows.is_empty()).unwrap_or_default()
            }
        };
        (rows.len() < 2).then_some(rows)
    }

    /// The number in a Moodle file's name is a participant's or a group's, and it holds for only one
    /// assignment. So the name must agree too. Returns the rows as a person's, and as a group's.
    fn moodle_rows(
        &self,
        name: &str,
        ids: usize,
        numbered: Vec<usize>,
        by_name: &[Key],
    ) -> (Vec<usize>, Vec<usize>) {
        let (rows, header) = (&self.layout.table.rows, self.layout.header());
        let named = by_name
            .iter()
            .flat_map(|key| self.rows_with(key))
            .collect_vec();
        let has_no_names =
            ["status", "grade", "group"].contains(&plain(header.get(ids + 1)).as_str());
        let is_anonymous =
            |row: &Row| plain(row.get(ids)).replace(char::is_numeric, "") == plain(name);
        let is_in_group = |row: &Row| {
            (ids + 1 + usize::from(!has_no_names)..row.width())
                .any(|it| name_key(row.get(it)) == name_key(name))
        };
        let everyone = || self.layout.people().map(|(index, _)| index);
        // A group's name of one word, such as `Red`, is no key, so then every row is looked at.
        let candidates = if named.is_empty()
            && words_of(name).len() == 1
            && !numbered.iter().any(|&it| is_anonymous(&rows[it]))
        {
            everyone().collect()
        } else {
            named.clone()
        };
        let group = candidates
            .into_iter()
            .unique()
            .filter(|&it| is_in_group(&rows[it]))
            .collect_vec();
        let agrees = |row: &usize| {
            group.is_empty() && (named.contains(row) || has_no_names || is_anonymous(&rows[*row]))
        };
        (numbered.into_iter().filter(agrees).collect(), group)
    }

    /// Who a row is about, in the sheet's own words.
    pub(super) fn name_of(&self, row: &Row) -> String {
        let shown = match self.layout.system {
            System::Canvas(ids) if ids > 0 => ids,
            System::Moodle(_) => 2,
            _ => 3,
        };
        let cells = self.columns.iter().take(shown).map(|&it| row.get(it));
        cells.filter(|it| !plain(it).is_empty()).join(" ")
    }
}
