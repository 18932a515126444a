//! A lab's data as rows and columns.

use std::fmt::Display;

/// A lab's data for a spreadsheet. The headers include the units.
pub(crate) struct Table<'a> {
    pub headers: &'static [&'static str],
    /// The rows are produced lazily, because there may be millions.
    pub rows: Box<dyn Iterator<Item = Row> + 'a>,
}

impl<'a> Table<'a> {
    pub(crate) fn new(
        headers: &'static [&'static str],
        rows: impl Iterator<Item = Row> + 'a,
    ) -> Self {
        Self {
            headers,
            rows: Box::new(rows),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    /// The step that produced this row. It decides which row gets a slide's note.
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
