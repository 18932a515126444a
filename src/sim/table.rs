//! A lab's data as rows and columns.

use std::fmt::Display;

/// A lab's data, for a spreadsheet. Headers carry the units.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table {
    pub headers: &'static [&'static str],
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    /// The step that made this row, which decides where bookmarks' notes go.
    pub step: usize,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    Whole(i64),
    Real(f64),
    Text(String),
}

impl Cell {
    pub(crate) fn count(count: usize) -> Self {
        Self::Whole(count as i64)
    }

    pub(crate) fn text(text: impl Display) -> Self {
        Self::Text(text.to_string())
    }
}
