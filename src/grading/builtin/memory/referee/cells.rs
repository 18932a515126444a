//! The ways to split a printed line into the cells of a table.

use itertools::Itertools;

use crate::grading::referee::text::tokens;

const BARS: &str = "|[]│║┃";
const PUNCTUATION: &str = "(){}:,;'\"";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    AtGaps,
    /// This allows blank cells and long ones.
    AtBars,
    /// Cards may touch, as in `## 3#`. A face is one character, and a back is this many.
    Packed(usize),
}

impl Split {
    pub(super) const ALL: [Self; 4] =
        [Self::AtGaps, Self::AtBars, Self::Packed(1), Self::Packed(2)];

    pub(super) fn cells(self, line: &str) -> Vec<String> {
        match self {
            Self::AtGaps => split_at_gaps(line),
            Self::AtBars => {
                let parts = line.split(|letter| BARS.contains(letter));
                parts.map(|part| split_at_gaps(part).concat()).collect()
            }
            Self::Packed(back_width) => {
                let mut cells = Vec::new();
                for piece in split_at_gaps(line) {
                    for (count, letter) in piece.chars().dedup_with_count() {
                        let width = back_width.min(count);
                        cells.extend(vec![letter.to_string().repeat(width); count / width]);
                    }
                }
                cells
            }
        }
    }
}

fn split_at_gaps(line: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    let mut last_end = None;
    for token in tokens(line).filter(|it| !it.is_symbol_in(BARS) && !it.is_symbol_in(PUNCTUATION)) {
        match pieces.last_mut().filter(|_| last_end == Some(token.start)) {
            Some(piece) => piece.push_str(token.text),
            None => pieces.push(token.text.to_owned()),
        }
        last_end = Some(token.end());
    }
    pieces
}
