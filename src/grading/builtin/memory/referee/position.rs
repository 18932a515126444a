//! The position of a card, and how a template such as `{row} {column}` writes it.

use itertools::Itertools;

use super::table::{CARDS, SIDE};

/// A row and a column, counted from 0. The position may be outside the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position(pub isize, pub isize);

impl Position {
    pub(super) fn of(card: usize) -> Self {
        Self((card / SIDE) as isize, (card % SIDE) as isize)
    }
}

pub(super) fn fill(template: &str, Position(row, column): Position, base: isize) -> String {
    let card = row * SIDE as isize + column + base;
    let mut text = template.replace("{card}", &card.to_string());
    for (name, index) in [("row", row), ("column", column)] {
        text = text.replace(&format!("{{{name}}}"), &(index + base).to_string());
        for first in ['A', 'a'] {
            let letter = char::from((first as u8).wrapping_add_signed(index as i8));
            text = text.replace(&format!("{{{first}-{name}}}"), &letter.to_string());
        }
    }
    text
}

/// Whether the template has no unknown field, and gives each card its own text.
pub(super) fn is_valid_template(template: &str) -> bool {
    let mut texts = (0..CARDS).map(|card| fill(template, Position::of(card), 1));
    texts.clone().all_unique() && !texts.any(|text| text.contains(['{', '}']))
}
