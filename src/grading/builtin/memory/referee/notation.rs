//! The formats in which a program may expect the position of a card to be typed.

use super::board::{CARDS, SIDE};

/// `r` and `c` stand for the row and column as numbers, `R` and `C` for the same as capital
/// letters, `l` for the row as a lower-case letter, and `i` for the card's number in reading order.
const PATTERNS: [&str; 16] = [
    "r\nc", "r c", "r,c", "r;c", "rc", "i", "(r;c)", "(r,c)", "r, c", "r-c", "Rc", "lc", "R\nc",
    "R c", "rC", "r\nC",
];
/// These patterns are also tried with both cards on one line.
const ONE_LINE_PATTERNS: [&str; 6] = ["r c", "r,c", "rc", "i", "Rc", "(r;c)"];

/// A row and a column, counted from 0. The position may be outside the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position(pub isize, pub isize);

#[derive(Clone, Copy, Debug)]
pub(super) struct Notation {
    pattern: &'static str,
    between_cards: &'static str,
    /// The number of the first row.
    pub base: isize,
    pub is_column_first: bool,
}

impl Position {
    pub(super) fn of(card: usize) -> Self {
        Self((card / SIDE) as isize, (card % SIDE) as isize)
    }
}

impl Notation {
    /// Every pattern, counted from 1 and with the row first.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let patterns = PATTERNS.map(|pattern| (pattern, "\n")).into_iter();
        let patterns = patterns.chain(ONE_LINE_PATTERNS.map(|pattern| (pattern, " ")));
        patterns.map(|(pattern, between_cards)| Self {
            pattern,
            between_cards,
            base: 1,
            is_column_first: false,
        })
    }

    /// The four ways to read this pattern: counted from 0 or 1, with the row or the column first.
    pub(super) fn variants(self) -> [Self; 4] {
        [(1, false), (0, false), (1, true), (0, true)].map(|(base, is_column_first)| Self {
            base,
            is_column_first,
            ..self
        })
    }

    fn text(self, Position(row, column): Position) -> String {
        let (first, second) = if self.is_column_first {
            (column, row)
        } else {
            (row, column)
        };
        let letter =
            |a: u8, index: isize| char::from(a.wrapping_add_signed(index as i8)).to_string();
        let part = |symbol| match symbol {
            'r' => (first + self.base).to_string(),
            'c' => (second + self.base).to_string(),
            'i' => (first * SIDE as isize + second + self.base).to_string(),
            'R' => letter(b'A', first),
            'C' => letter(b'A', second),
            'l' => letter(b'a', first),
            _ => symbol.to_string(),
        };
        self.pattern.chars().map(part).collect()
    }

    pub(super) fn lines(self, cards: [Position; 2]) -> Vec<String> {
        let text = cards.map(|card| self.text(card)).join(self.between_cards);
        text.lines().map(str::to_owned).collect()
    }

    pub(super) fn has_two_numbers(self) -> bool {
        self.pattern.contains('r') && self.pattern.contains('c')
    }

    /// The position as it is quoted in feedback.
    pub(super) fn name(self, position: Position) -> String {
        format!("“{}”", self.text(position).replace('\n', " "))
    }

    /// The card that is selected when `position` is typed in the `other` notation and read in this
    /// one.
    pub(super) fn card_typed_as(self, other: Self, position: Position) -> Option<usize> {
        (0..CARDS).find(|&card| self.text(Position::of(card)) == other.text(position))
    }

    /// A position just past each edge of the table, where this notation can express it.
    pub(super) fn positions_outside(self) -> Vec<Position> {
        let all = [
            Position(4, 0),
            Position(0, 4),
            Position(-1, 3),
            Position(3, -1),
        ];
        let can_be_typed = |&position: &Position| {
            let text = self.text(position);
            let is_garbled = text.contains(['@', '`'])
                || (text.contains("-1") && ["rc", "r-c"].contains(&self.pattern));
            !is_garbled && self.card_typed_as(self, position).is_none()
        };
        all.into_iter().filter(can_be_typed).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn notation(pattern: &str) -> Notation {
        Notation::all()
            .find(|notation| notation.pattern == pattern)
            .expect("a known pattern")
    }

    #[test]
    fn a_move_is_typed_in_each_pattern_and_variant() {
        let cards = [Position(0, 1), Position(2, 0)];
        assert_eq!(notation("r\nc").lines(cards), ["1", "2", "3", "1"]);
        assert_eq!(notation("Rc").variants()[1].lines(cards), ["A1", "C0"]);
        assert_eq!(notation("r,c").variants()[2].lines(cards), ["2,1", "1,3"]);
        assert_eq!(notation("i").lines(cards), ["2", "9"]);
    }

    #[test]
    fn a_position_outside_the_table_never_selects_a_card() {
        assert_eq!(notation("r c").positions_outside().len(), 4);
        assert_eq!(
            notation("i").positions_outside(),
            [Position(4, 0), Position(-1, 3)]
        );
    }
}
