//! Picks the numbers out of one printed line.

use crate::sim::number;

/// Besides spaces, these set the pieces of a line apart.
const SEPARATORS: &str = ";|()[]{}\"'=:?";

/// What a comma means in a line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Comma {
    Decimal,
    Separator,
}

/// The pieces of a line. A comma is a decimal comma if something else already parts two numbers.
pub(super) fn fields(line: &str) -> Vec<&str> {
    let fields = split(line, Comma::Decimal);
    let numbers = fields.iter().filter(|field| is_number(field)).count();
    if numbers >= 2 {
        fields
    } else {
        split(line, Comma::Separator)
    }
}

fn split(line: &str, comma: Comma) -> Vec<&str> {
    let is_separator = |letter: char| match letter {
        ',' => comma == Comma::Separator,
        _ => letter.is_whitespace() || SEPARATORS.contains(letter),
    };
    line.split(is_separator)
        .map(|field| field.trim_matches(','))
        .filter(|field| !field.is_empty())
        .collect()
}

fn is_number(field: &str) -> bool {
    number::parse_decimal(field).is_some()
}

/// Whether a field is neither a number, nor the name or the unit of a coordinate.
fn is_word(field: &str) -> bool {
    !is_number(field) && !matches!(field.to_lowercase().as_str(), "x" | "y" | "m" | "px")
}

/// A line of column names above the data, such as `t (s), x (m), y (m)`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub columns: usize,
    pub x_column: usize,
    pub y_column: usize,
}

impl Header {
    pub(super) fn read(fields: &[&str]) -> Option<Self> {
        let mut names = Vec::new();
        for field in fields {
            if is_number(field) {
                return None;
            }
            let name = field.to_lowercase();
            let is_unit = matches!(name.as_str(), "m" | "px" | "s" | "m/s");
            if !is_unit {
                names.push(name);
            }
        }
        Some(Self {
            columns: names.len(),
            x_column: names.iter().position(|name| name == "x")?,
            y_column: names.iter().position(|name| name == "y")?,
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct PrintedNumber<'a> {
    pub value: f64,
    pub text: &'a str,
}

/// What one line holds.
pub(super) struct Contents<'a> {
    pub numbers: Vec<PrintedNumber<'a>>,
    pub words: usize,
    /// Whether its words only introduce the numbers, as in `Ball at (5, 5)`.
    is_labelled: bool,
}

impl<'a> Contents<'a> {
    pub(super) fn read(line: &str, fields: &[&'a str]) -> Self {
        let mut numbers = Vec::new();
        let mut words = 0;
        for &text in fields {
            if let Some(value) = number::parse_decimal(text) {
                numbers.push(PrintedNumber { value, text });
            } else if is_word(text) {
                words += 1;
            }
        }
        // A label such as `tick 3:` may hold a number of its own.
        if numbers.len() == 3 && line.contains([':', '=']) {
            numbers.remove(0);
        }
        let last_two = &fields[fields.len().saturating_sub(2)..];
        let is_labelled =
            line.contains([':', '=', '(']) && !last_two.iter().any(|field| is_word(field));
        Self {
            numbers,
            words,
            is_labelled,
        }
    }

    /// The x and the y, if this line is a point.
    pub(super) fn point(&self) -> Option<[PrintedNumber<'a>; 2]> {
        match self.numbers[..] {
            [x, y] if self.words == 0 || self.is_labelled => Some([x, y]),
            _ => None,
        }
    }
}
