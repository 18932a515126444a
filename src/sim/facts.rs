//! The forms in which a lab tells the rest of the program about itself.

use std::fmt::Display;

/// One line of the inspector.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variable {
    pub name: String,
    pub value: String,
    pub unit: &'static str,
}

impl Variable {
    pub(crate) fn new(name: &str, value: impl Display, unit: &'static str) -> Self {
        Self {
            name: name.to_owned(),
            value: value.to_string(),
            unit,
        }
    }
}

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

/// 64-bit FNV-1a. The standard library's hashers may change between releases; this cannot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checksum(u64);

impl Default for Checksum {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Checksum {
    pub(crate) fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    pub(crate) fn whole(&mut self, value: impl Into<u64>) {
        self.bytes(&value.into().to_le_bytes());
    }

    pub(crate) fn real(&mut self, value: f64) {
        // The bits of a NaN differ between processors.
        self.whole(if value.is_nan() {
            u64::MAX
        } else {
            value.to_bits()
        });
    }

    pub(crate) fn value(self) -> u64 {
        self.0
    }

    fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
}
