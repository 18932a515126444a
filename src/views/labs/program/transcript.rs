//! A run's output and typed input, wrapped into the rows of a console.

use crate::labs::program::Program;
use crate::trace::{Answer, Change, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TextKind {
    Printed,
    /// Printed by the line that is waiting for input.
    Prompt,
    Error,
    Typed,
}

/// A run of text within one row.
#[derive(Debug)]
pub(super) struct Span {
    /// The first step at which this text is visible.
    pub step: usize,
    pub row: usize,
    pub kind: TextKind,
    pub text: String,
}

#[derive(Default)]
pub(super) struct Transcript {
    spans: Vec<Span>,
    /// The row and column at which the next character goes.
    row: usize,
    column: usize,
    /// The width in characters. Longer rows wrap.
    width: usize,
}

impl Transcript {
    /// Includes the output of future steps, up to the end of the current recording.
    pub(super) fn of(program: &Program, width: usize) -> Self {
        let mut transcript = Self {
            width: width.max(1),
            ..Self::default()
        };
        for (entry, count) in program.recordings_until(usize::MAX) {
            if let Answer::Line(Some(line)) = &entry.recording.answer {
                transcript.add(entry.first_step, TextKind::Typed, &format!("{line}\n"));
            }
            let steps = &entry.recording.steps;
            for &offset in steps.printing_before(count) {
                transcript.add_step(entry.first_step + offset, steps.get(offset));
            }
        }
        transcript
    }

    fn add_step(&mut self, step: usize, changes: &Step) {
        let last_line = changes
            .iter()
            .rposition(|change| matches!(change, Change::Line(..)));
        for (index, change) in changes.iter().enumerate() {
            match change {
                Change::Print(text) if last_line.is_some_and(|line| line < index) => {
                    self.add(step, TextKind::Prompt, text);
                }
                Change::Print(text) => self.add(step, TextKind::Printed, text),
                Change::Stderr(text) => self.add(step, TextKind::Error, text),
                _ => {}
            }
        }
    }

    fn add(&mut self, step: usize, kind: TextKind, text: &str) {
        const TAB: usize = 8;
        let mut span = String::new();
        let mut letters = text.chars();
        while let Some(letter) = letters.next() {
            if letter == '\n' || self.column >= self.width {
                self.spans.push(Span {
                    step,
                    row: self.row,
                    kind,
                    text: std::mem::take(&mut span),
                });
                self.row += 1;
                self.column = 0;
            }
            match letter {
                '\t' => {
                    let spaces = TAB - self.column % TAB;
                    span.extend(std::iter::repeat_n(' ', spaces));
                    self.column += spaces;
                }
                // Skip ANSI escape sequences, such as colour codes. They end with a letter.
                '\x1b' => _ = letters.find(char::is_ascii_alphabetic),
                _ if letter.is_control() => {}
                _ => {
                    span.push(letter);
                    self.column += 1;
                }
            }
        }
        if !span.is_empty() {
            self.spans.push(Span {
                step,
                row: self.row,
                kind,
                text: span,
            });
        }
    }

    pub(super) fn until(&self, step: usize) -> &[Span] {
        &self.spans[..self.spans.partition_point(|span| span.step <= step)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_wrap_and_escape_sequences_are_skipped() {
        let mut transcript = Transcript {
            width: 10,
            ..Transcript::default()
        };
        transcript.add(1, TextKind::Printed, "a\tb\x1b[31mcd\n\n");
        transcript.add(2, TextKind::Printed, "0123456789\n");
        let rows = |step| {
            transcript
                .until(step)
                .iter()
                .map(|span| (span.row, span.text.as_str()))
                .collect::<Vec<_>>()
        };
        assert_eq!(rows(1), [(0, "a       bc"), (1, "d"), (2, "")]);
        assert_eq!(rows(2)[3..], [(3, "0123456789")]);
    }

    #[test]
    fn the_mark_of_a_line_with_no_newline_is_not_shown() {
        let mut transcript = Transcript {
            width: 10,
            ..Transcript::default()
        };
        let line = format!("41{}\n", crate::trace::input::NO_NEWLINE);
        transcript.add(1, TextKind::Typed, &line);
        assert_eq!(transcript.until(1)[0].text, "41");
    }
}
