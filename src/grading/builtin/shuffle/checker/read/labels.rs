//! Finds labels that are not separated from the items by punctuation, as in `Run 17 3 1 2`.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::grading::builtin::shuffle::checker::deck::{is_number, is_short};

/// How many fields at each end of a list are not items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Labels {
    pub before: usize,
    pub after: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Label,
    Constant,
    Items,
}

impl Labels {
    pub(super) const NONE: Self = Self {
        before: 0,
        after: 0,
    };

    /// The labels that these rows may have, the fewest first. All rows must have the same length.
    pub(super) fn possible_around(rows: &[Vec<&str>]) -> Vec<Self> {
        let mut choices = vec![Self::NONE];
        if are_numbered(rows) {
            choices.push(Self {
                before: 1,
                after: 0,
            });
        }
        choices.push(Self::around(rows));
        choices.dedup();
        choices
    }

    fn around(rows: &[Vec<&str>]) -> Self {
        let columns = kinds_of_columns(rows);
        let before = leading_labels(&columns);
        let backwards: Vec<_> = columns[before..].iter().rev().copied().collect();
        let after = leading_labels(&backwards);
        if before + after + 2 > columns.len() {
            return Self::NONE;
        }
        Self { before, after }
    }

    /// The indices of the items in a list of this length.
    pub(super) fn within(self, length: usize) -> Range<usize> {
        let start = self.before.min(length);
        start..length.saturating_sub(self.after).max(start)
    }
}

/// Whether the rows start with 1, 2, 3 and so on, or count from 0.
pub(super) fn are_numbered(rows: &[Vec<&str>]) -> bool {
    let counts_from = |first: usize| {
        rows.iter()
            .zip(first..)
            .all(|(row, number)| row[0].parse() == Ok(number))
    };
    rows.len() > 1 && rows[0].len() > 2 && (counts_from(0) || counts_from(1))
}

/// Counts the label columns at the start, including a constant like the 100 in `Run 5 of 100 gave`.
fn leading_labels(columns: &[Column]) -> usize {
    let is_label = |&index: &usize| match columns[index] {
        Column::Label => true,
        Column::Constant => columns.get(index + 1) == Some(&Column::Label),
        Column::Items => false,
    };
    (0..columns.len()).take_while(is_label).count()
}

fn kinds_of_columns(rows: &[Vec<&str>]) -> Vec<Column> {
    // `None` for an item that has been seen in several columns.
    let mut only_column: FxHashMap<&str, Option<usize>> = FxHashMap::default();
    for row in rows {
        for (index, &item) in row.iter().enumerate() {
            let column = only_column.entry(item).or_insert(Some(index));
            if *column != Some(index) {
                *column = None;
            }
        }
    }

    let first_row = &rows[0];
    let mut columns = Vec::new();
    for (index, &first) in first_row.iter().enumerate() {
        let cells: Vec<_> = rows.iter().map(|row| row[index]).collect();
        let found_only_here = cells.iter().filter(|&cell| only_column[cell].is_some());
        columns.push(if cells.iter().all(|&cell| cell == first) {
            Column::Constant
        } else if counts_up(&cells) || 2 * found_only_here.count() > cells.len() {
            Column::Label
        } else {
            Column::Items
        });
    }

    // A constant column may be an item that never moves, unless it looks nothing like the items.
    let moving = (0..columns.len()).filter(|&index| columns[index] == Column::Items);
    let mut items: Vec<_> = moving.map(|index| first_row[index]).collect();
    if items.is_empty() {
        items.extend(first_row.iter().filter(|item| is_number(item)));
    }
    for (column, text) in columns.iter_mut().zip(first_row) {
        if *column == Column::Constant && is_unlike(text, &items) {
            *column = Column::Label;
        }
    }
    columns
}

fn counts_up(cells: &[&str]) -> bool {
    let is_next = |pair: &[&str]| match (pair[0].parse::<u32>(), pair[1].parse::<u32>()) {
        (Ok(earlier), Ok(later)) => later.checked_sub(earlier).is_some_and(|step| step <= 1),
        _ => false,
    };
    cells.windows(2).all(is_next)
}

/// True for a word among numbers, a long word among letters or cards, or `is` among names.
fn is_unlike(text: &str, items: &[&str]) -> bool {
    let shape = |text: &str| {
        (
            text.starts_with(char::is_lowercase),
            text.matches(' ').count(),
        )
    };
    let all = |test: &dyn Fn(&str) -> bool| items.iter().all(|item| test(item));
    let Some(first) = items.first() else {
        return false;
    };
    !is_number(text)
        && (all(&is_number)
            || all(&|item| is_short(item) && item.len() + 2 <= text.len())
            || (shape(text) != shape(first) && all(&|item| shape(item) == shape(first))))
}
