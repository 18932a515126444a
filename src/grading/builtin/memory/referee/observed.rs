//! The boards, pauses and text that a program produced during part of a game.

use itertools::Itertools;

use super::board::{Board, CARDS, extract_prose, find_boards};
use crate::grading::referee::text::{prompt, wording};
use crate::runner::Log;
use crate::trace::{Milestone, TracePosition};

/// How each card looks when it is face down.
#[derive(Clone)]
pub(super) struct CardBacks(Vec<String>);

/// Offsets are in bytes from the start of the game's whole output.
pub(super) struct ObservedOutput {
    pub boards: Vec<Board>,
    /// The offset and the length in milliseconds of each sleep.
    pub sleeps: Vec<(usize, u64)>,
    pub words: String,
}

impl ObservedOutput {
    pub(super) fn of(log: &Log, first_segment: usize) -> Self {
        let (earlier, segments) = log.segments.split_at(first_segment.min(log.segments.len()));
        let mut offset: usize = earlier.iter().map(|segment| segment.text().len()).sum();
        let mut output = Self {
            boards: Vec::new(),
            sleeps: Vec::new(),
            words: String::new(),
        };
        for segment in segments {
            let text = segment.text();
            let boards = find_boards(&text).into_iter();
            output.boards.extend(boards.map(|board| Board {
                end: offset + board.end,
                ..board
            }));
            output.words += &without_letters(&wording(&extract_prose(&text)));
            output.words.push('\n');
            for event in &segment.events {
                offset += event.text().len();
                if event.milliseconds() > 0 {
                    output.sleeps.push((offset, event.milliseconds()));
                }
            }
        }
        output
    }

    /// Whether the program responded to two moves in the same way, apart from the cards shown.
    pub(super) fn resembles(&self, other: &Self) -> bool {
        self.words == other.words
            && self.boards.len() == other.boards.len()
            && self.sleeps.is_empty() == other.sleeps.is_empty()
    }
}

/// Removes single letters, because they may be the values of cards.
fn without_letters(words: &str) -> String {
    let words = words.split(' ');
    words.filter(|word| word.chars().count() > 1).join(" ")
}

/// The wording of the prompt at which the program is waiting.
pub(super) fn current_prompt(log: &Log) -> String {
    without_letters(&prompt(&extract_prose(&log.last_text())))
}

impl Board {
    pub(super) fn position(&self) -> TracePosition {
        TracePosition::after(self.end, Milestone::BytePrinted)
    }
}

impl CardBacks {
    /// Card backs are either all the same or numbered in order. The last board that fits is used,
    /// because a title picture may use different backs.
    pub(super) fn detect(boards: &[Board]) -> Option<Self> {
        boards.iter().rev().find_map(|board| {
            let numbers: Vec<_> = board
                .cells
                .iter()
                .filter_map(|cell| cell.parse::<usize>().ok())
                .collect();
            if numbers.len() == CARDS && numbers.array_windows().all(|&[a, b]| a + 1 == b) {
                return Some(Self(board.cells.clone()));
            }
            let count = |cell: &String| board.cells.iter().filter(|&other| other == cell).count();
            let back = board.cells.iter().find(|cell| count(cell) >= CARDS - 2)?;
            Some(Self(vec![back.clone(); CARDS]))
        })
    }

    pub(super) fn cards_up(&self, board: &Board) -> Vec<usize> {
        (0..CARDS).filter(|&card| self.is_up(board, card)).collect()
    }

    /// Whether the board is the solution, which some students print for debugging.
    pub(super) fn is_solution(&self, board: &Board) -> bool {
        self.cards_up(board).len() > CARDS - 2
    }

    /// The boards other than the solution. Near the end of a game this drops real boards too.
    pub(super) fn real_boards<'a>(
        &self,
        output: &'a ObservedOutput,
    ) -> impl DoubleEndedIterator<Item = &'a Board> {
        output
            .boards
            .iter()
            .filter(|board| !self.is_solution(board))
    }

    pub(super) fn is_up(&self, board: &Board, card: usize) -> bool {
        board.cells[card] != self.0[card]
    }

    /// The cards that were face up at any time, in reading order.
    pub(super) fn cards_shown(&self, output: &ObservedOutput) -> Vec<usize> {
        let shown: Vec<_> = self
            .real_boards(output)
            .flat_map(|board| self.cards_up(board))
            .collect();
        (0..CARDS).filter(|card| shown.contains(card)).collect()
    }
}
