//! Finds tables of 4 × 4 cards in what a program prints.
//!
//! Nothing here knows about borders or captions. Every layout in which the output has a face-down
//! table is a candidate, and the right one is the one in which a move turns up its two cards.

use itertools::{Itertools, iproduct};

use super::cells::Split;
use crate::grading::referee::text::whole_numbers;
use crate::trace::{Milestone, TracePosition};

pub(super) const SIDE: usize = 4;
pub(super) const CARDS: usize = SIDE * SIDE;
/// Four longer words are a sentence, and not a row of cards.
const LONGEST_AVERAGE_CELL: usize = 3;
const MAX_LABEL_CELLS: usize = 4;
/// Only a program that is stuck in a loop prints more at once.
const MAX_LINES: usize = 1000;

#[derive(Clone)]
pub(super) struct Layout {
    split: Split,
    /// The cells of a row that come before its cards, between two of them, and after them.
    before: usize,
    between: usize,
    after: usize,
    /// The distance from one row to the next, in lines that are not blank.
    stride: usize,
    /// How each card looks when it is face down.
    backs: Vec<String>,
}

pub(super) struct Board {
    /// `None` for a card that is face down.
    pub faces: Vec<Option<String>>,
    /// The labels of the first row and of the first column, if they are numbers.
    pub first_labels: [Option<usize>; 2],
    /// The byte offset at which the board ends.
    pub end: usize,
}

struct Line<'a> {
    text: &'a str,
    cells: Vec<String>,
    end: usize,
}

impl Board {
    pub(super) fn is_up(&self, card: usize) -> bool {
        self.faces[card].is_some()
    }

    pub(super) fn cards_up(&self) -> Vec<usize> {
        self.faces.iter().positions(Option::is_some).collect()
    }

    pub(super) fn position(&self) -> TracePosition {
        TracePosition::after(self.end, Milestone::BytePrinted)
    }
}

fn lines(text: &str, split: Split, mut offset: usize) -> Vec<Line<'_>> {
    let lines = text.split_inclusive('\n').map(|text| {
        let (cells, end) = (split.cells(text), offset + text.trim_end().len());
        offset += text.len();
        Line { text, cells, end }
    });
    let lines = lines.filter(|line| !line.text.trim().is_empty());
    lines.take(MAX_LINES).collect()
}

/// The first of four labels, if they are 0 to 3 or 1 to 4.
fn first_label(labels: &str) -> Option<usize> {
    let numbers = whole_numbers(&labels.replace(|it: char| !it.is_ascii_digit(), " "));
    (0..=1).find(|&first| numbers.iter().copied().eq(first..first + SIDE))
}

/// Backs are all the same, or numbered in order. Up to two cards of the table may be face up.
fn backs_of(cells: Vec<String>) -> Option<Vec<String>> {
    let numbers = || cells.iter().map(|cell| cell.parse().ok());
    if (0..=1).any(|first| numbers().eq((first..first + CARDS).map(Some))) {
        return Some(cells);
    }
    let counts = cells.iter().counts();
    let (back, _) = counts.into_iter().find(|&(_, count)| count >= CARDS - 2)?;
    Some(vec![back.clone(); CARDS])
}

impl Layout {
    pub(super) fn candidates(text: &str) -> Vec<Self> {
        let mut layouts = Vec::new();
        for split in Split::ALL {
            let lines = lines(text, split, 0);
            for (between, after, before, stride) in iproduct!(0..2, 0..2, [1, 0], 1..7) {
                let with_backs = |backs| Self {
                    split,
                    before,
                    between,
                    after,
                    stride,
                    backs,
                };
                let layout = with_backs(Vec::new());
                let tables = (0..lines.len()).filter_map(|top| layout.table(&lines[top..]));
                layouts.extend(tables.filter_map(backs_of).unique().map(with_backs));
            }
        }
        layouts
    }

    /// The cards in the line, if it can be a row.
    fn row(&self, line: &Line<'_>) -> Option<Vec<String>> {
        let width = SIDE + (SIDE - 1) * self.between + self.after;
        let start = line.cells.len().checked_sub(width)?;
        let cards = line.cells[start..].iter().step_by(self.between + 1);
        let cards = cards.take(SIDE);
        let length: usize = cards.clone().map(|card| card.chars().count()).sum();
        let is_short = self.split == Split::AtBars || length <= SIDE * LONGEST_AVERAGE_CELL;
        let labels_fit = (self.before..=self.before * MAX_LABEL_CELLS).contains(&start);
        (is_short && labels_fit).then(|| cards.cloned().collect())
    }

    fn rows(&self, lines: &[Line<'_>]) -> impl Iterator<Item = Vec<String>> {
        let lines = lines.iter().step_by(self.stride);
        lines.map_while(|line| self.row(line))
    }

    /// The cells of the table that starts on the first of these lines.
    fn table(&self, lines: &[Line<'_>]) -> Option<Vec<String>> {
        Some(self.rows(lines).take(SIDE).concat()).filter(|cells| cells.len() == CARDS)
    }

    /// Whether the first line is a heading, a border or a short sentence that only looks like a row.
    fn is_stray(&self, lines: &[Line<'_>], has_heading: bool) -> bool {
        let rows = self.rows(lines).collect_vec();
        let has_back = |row: &Vec<String>| row.iter().any(|cell| self.backs.contains(cell));
        let is_heading = !has_heading && first_label(&rows[0].join(" ")).is_some();
        let is_odd_one = !has_back(&rows[0]) && rows.get(SIDE).is_some_and(has_back);
        (!rows.len().is_multiple_of(SIDE) && (is_heading || is_odd_one))
            || (!has_back(&rows[0]) && rows[..SIDE].iter().all_equal())
    }

    /// Returns the boards in the text, and the other lines. The text starts at byte `offset`.
    pub(super) fn read<'a>(&self, text: &'a str, offset: usize) -> (Vec<Board>, Vec<&'a str>) {
        let lines = lines(text, self.split, offset);
        let (mut boards, mut prose) = (Vec::new(), Vec::new());
        let (mut top, mut table_end) = (0, 0);
        while let Some(line) = lines.get(top) {
            let (above, rest) = (&lines[table_end..top], &lines[top..]);
            let mut above = above.iter().rev().take(2);
            let heading = above.find_map(|line| first_label(line.text));
            let table = self.table(rest);
            let Some(cells) = table.filter(|_| !self.is_stray(rest, heading.is_some())) else {
                prose.push(line.text);
                top += 1;
                continue;
            };
            let rows = &rest[..=(SIDE - 1) * self.stride];
            let label = |row: &Line<'_>| row.cells[..row.cells.len() - SIDE - self.after].concat();
            let labels = rows.iter().step_by(self.stride).map(label).join(" ");
            let face = |(cell, back): (String, &String)| (cell != *back).then_some(cell);
            boards.push(Board {
                faces: cells.into_iter().zip(&self.backs).map(face).collect(),
                first_labels: [first_label(&labels), heading],
                end: rows[rows.len() - 1].end,
            });
            top += rows.len();
            table_end = top;
        }
        (boards, prose)
    }
}
