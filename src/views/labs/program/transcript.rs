//! All that a run prints and is typed, cut into the rows of a console.

use crate::labs::program::Program;
use crate::trace::{Answer, Change};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Voice {
    Printed,
    /// By the line that is waiting for input.
    Prompt,
    Error,
    Typed,
}

/// A part of one row.
#[derive(Debug)]
pub(super) struct Piece {
    /// The first at which it is there.
    pub step: usize,
    pub row: usize,
    pub voice: Voice,
    pub text: String,
}

#[derive(Default)]
pub(super) struct Transcript {
    pieces: Vec<Piece>,
    /// Where the next letter goes.
    row: usize,
    column: usize,
    /// In letters. A longer row goes on in the next.
    width: usize,
}

impl Transcript {
    /// It looks as far ahead as the recording that is being played.
    pub(super) fn of(program: &Program, width: usize) -> Self {
        let mut transcript = Self {
            width: width.max(1),
            ..Self::default()
        };
        let mut recordings = program.played().iter().peekable();
        for step in program.steps_until(usize::MAX) {
            if let Some(played) = recordings.next_if(|played| played.first_step == step.step)
                && let Answer::Line(Some(line)) = &played.recording.answer
            {
                transcript.add(step.step, Voice::Typed, &format!("{line}\n"));
            }
            let last_line = step
                .value
                .iter()
                .rposition(|change| matches!(change, Change::Line { .. }));
            for (index, change) in step.value.iter().enumerate() {
                match change {
                    Change::Print(text) if last_line.is_some_and(|line| line < index) => {
                        transcript.add(step.step, Voice::Prompt, text);
                    }
                    Change::Print(text) => transcript.add(step.step, Voice::Printed, text),
                    Change::Stderr(text) => transcript.add(step.step, Voice::Error, text),
                    _ => {}
                }
            }
        }
        transcript
    }

    fn add(&mut self, step: usize, voice: Voice, text: &str) {
        const TAB: usize = 8;
        let mut piece = String::new();
        let mut letters = text.chars();
        while let Some(letter) = letters.next() {
            if letter == '\n' || self.column >= self.width {
                self.pieces.push(Piece {
                    step,
                    row: self.row,
                    voice,
                    text: std::mem::take(&mut piece),
                });
                self.row += 1;
                self.column = 0;
            }
            match letter {
                '\t' => {
                    let spaces = TAB - self.column % TAB;
                    piece.extend(std::iter::repeat_n(' ', spaces));
                    self.column += spaces;
                }
                // A terminal's commands, such as those for colours, end with a letter.
                '\x1b' => _ = letters.find(char::is_ascii_alphabetic),
                _ if letter.is_control() => {}
                _ => {
                    piece.push(letter);
                    self.column += 1;
                }
            }
        }
        if !piece.is_empty() {
            self.pieces.push(Piece {
                step,
                row: self.row,
                voice,
                text: piece,
            });
        }
    }

    pub(super) fn until(&self, step: usize) -> &[Piece] {
        &self.pieces[..self.pieces.partition_point(|piece| piece.step <= step)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_wrap_and_a_terminals_commands_are_left_out() {
        let mut transcript = Transcript {
            width: 10,
            ..Transcript::default()
        };
        transcript.add(1, Voice::Printed, "a\tb\x1b[31mcd\n\n");
        transcript.add(2, Voice::Printed, "0123456789\n");
        let rows = |step| {
            transcript
                .until(step)
                .iter()
                .map(|piece| (piece.row, piece.text.as_str()))
                .collect::<Vec<_>>()
        };
        assert_eq!(rows(1), [(0, "a       bc"), (1, "d"), (2, "")]);
        assert_eq!(rows(2)[3..], [(3, "0123456789")]);
    }
}
