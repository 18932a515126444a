//! The boards, pauses and text that a program produced during part of a game.

use itertools::Itertools;

use super::table::{Board, CARDS, Layout};
use crate::grading::referee::text::wording;
use crate::runner::{Log, OutputSegment};

/// Offsets are in bytes from the start of the game's whole output.
#[derive(Default)]
pub(super) struct ObservedOutput {
    pub boards: Vec<Board>,
    /// For each of `boards`, which of the typed lines it followed.
    board_times: Vec<usize>,
    /// Boards with nearly all cards up. Some students print the solution for debugging.
    pub solutions: Vec<Board>,
    /// The offset and the length in milliseconds of each sleep.
    pub sleeps: Vec<(usize, u64)>,
    /// The wording of each line outside the tables.
    pub sentences: Vec<String>,
}

/// After which of its lines each card of a move is first shown, and how many boards come earlier.
/// If a later move gets the same response as a first move, the referee is in step with the program.
pub(super) type Response = [Option<(usize, usize)>; 2];

impl ObservedOutput {
    /// What the program did once `lines_typed` lines had been typed.
    pub(super) fn of(log: &Log, layout: &Layout, lines_typed: usize) -> Self {
        let (earlier, segments) = log.segments.split_at(lines_typed.min(log.segments.len()));
        let mut offset: usize = earlier.iter().map(|segment| segment.text().len()).sum();
        let mut output = Self::default();
        for (time, segment) in segments.iter().enumerate() {
            let text = segment.text();
            let (boards, prose) = layout.read(&text, offset);
            for board in boards {
                if board.cards_up().len() > CARDS - 2 {
                    output.solutions.push(board);
                } else {
                    output.boards.push(board);
                    output.board_times.push(time);
                }
            }
            output.sentences.extend(prose.into_iter().map(sentence));
            for event in &segment.events {
                offset += event.text().len();
                if event.milliseconds() > 0 {
                    output.sleeps.push((offset, event.milliseconds()));
                }
            }
        }
        output
    }

    /// The cards that were face up at any time.
    pub(super) fn cards_shown(&self) -> Vec<usize> {
        let cards = self.boards.iter().flat_map(Board::cards_up);
        cards.unique().collect()
    }

    pub(super) fn response(&self, cards: [usize; 2]) -> Response {
        let first_board = |card| self.boards.iter().position(|it| it.is_up(card));
        cards.map(|card| first_board(card).map(|index| (self.board_times[index], index)))
    }
}

/// Leaves out numbers and single letters, because they may be the values of cards.
fn sentence(line: &str) -> String {
    let words = wording(line);
    let words = words.split(' ').filter(|word| word.chars().count() > 1);
    words.chain(line.matches('!').take(1)).join(" ")
}

/// The wording of the prompt with which the segment ends.
pub(super) fn prompt(segment: &OutputSegment, layout: &Layout) -> String {
    let text = segment.text();
    let mut sentences = layout.read(&text, 0).1.into_iter().map(sentence);
    sentences.rfind(|it| !it.is_empty()).unwrap_or_default()
}
