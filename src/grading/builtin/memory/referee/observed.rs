//! What a program showed over a part of a game.

use super::board::{Board, CARDS, boards_in, prose_of};
use crate::grading::referee::text::{prompt, wording};
use crate::runner::Log;
use crate::trace::{Milestone, TracePosition};

/// How each card looks when it is face down.
#[derive(Clone)]
pub(super) struct Backs(Vec<String>);

/// Places are in bytes from the start of all the output.
pub(super) struct ObservedOutput {
    pub boards: Vec<Board>,
    /// The place and the milliseconds of each.
    pub sleeps: Vec<(usize, u64)>,
    pub words: String,
}

impl ObservedOutput {
    /// From this stretch of the game on.
    pub(super) fn of(log: &Log, first_stretch: usize) -> Self {
        let (earlier, segments) = log.segments.split_at(first_stretch.min(log.segments.len()));
        let mut place: usize = earlier.iter().map(|segment| segment.text().len()).sum();
        let mut sight = Self {
            boards: Vec::new(),
            sleeps: Vec::new(),
            words: String::new(),
        };
        for segment in segments {
            let text = segment.text();
            let boards = boards_in(&text).into_iter();
            sight.boards.extend(boards.map(|board| Board {
                end: place + board.end,
                ..board
            }));
            sight.words += &without_letters(&wording(&prose_of(&text)));
            sight.words.push('\n');
            for event in &segment.events {
                place += event.text().len();
                sight
                    .sleeps
                    .extend((event.milliseconds() > 0).then_some((place, event.milliseconds())));
            }
        }
        sight
    }

    /// Whether the program took two moves in just the same way, whatever their cards.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.words == other.words
            && self.boards.len() == other.boards.len()
            && self.sleeps.is_empty() == other.sleeps.is_empty()
    }
}

/// A single letter may be a card.
fn without_letters(words: &str) -> String {
    let words: Vec<_> = words
        .split(' ')
        .filter(|word| word.chars().count() > 1)
        .collect();
    words.join(" ")
}

/// The wording of the question that it is asking.
pub(super) fn question_of(log: &Log) -> String {
    without_letters(&prompt(&prose_of(&log.last_text())))
}

impl Board {
    pub(super) fn spot(&self) -> TracePosition {
        TracePosition::after(self.end, Milestone::BytePrinted)
    }
}

impl Backs {
    /// They are all alike, or else the cards are numbered. An opening picture may have others.
    pub(super) fn on(boards: &[Board]) -> Option<Self> {
        boards.iter().rev().find_map(|board| {
            let numbers: Vec<_> = board
                .cells
                .iter()
                .filter_map(|cell| cell.parse::<usize>().ok())
                .collect();
            if numbers.len() == CARDS && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]) {
                return Some(Self(board.cells.clone()));
            }
            let count = |cell: &String| board.cells.iter().filter(|&other| other == cell).count();
            let back = board.cells.iter().find(|cell| count(cell) >= CARDS - 2)?;
            Some(Self(vec![back.clone(); CARDS]))
        })
    }

    pub(super) fn cards_up(&self, board: &Board) -> Vec<usize> {
        (0..CARDS)
            .filter(|&card| board.cells[card] != self.0[card])
            .collect()
    }

    /// Whether it is the solution, printed for debugging.
    pub(super) fn is_solution(&self, board: &Board) -> bool {
        self.cards_up(board).len() > CARDS - 2
    }

    /// The boards of play, in a game that has not come far.
    pub(super) fn boards_of_play<'a>(
        &self,
        sight: &'a ObservedOutput,
    ) -> impl DoubleEndedIterator<Item = &'a Board> {
        sight.boards.iter().filter(|board| !self.is_solution(board))
    }

    /// Those that were up at any time, in reading order.
    pub(super) fn cards_shown(&self, sight: &ObservedOutput) -> Vec<usize> {
        let shown: Vec<_> = self
            .boards_of_play(sight)
            .flat_map(|board| self.cards_up(board))
            .collect();
        (0..CARDS).filter(|card| shown.contains(card)).collect()
    }
}
