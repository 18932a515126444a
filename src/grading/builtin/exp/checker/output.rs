//! Keeps the few lines of a program's output that may hold its sum.

use super::printed::{CONVINCING_DIGITS, Printed};
use crate::grading::output::tokens::{Commas, Kind, Tokens};
use crate::grading::verdict::Skipped;

/// The sum is printed near the end, so only this many lines with different wording are kept.
const LINES_KEPT: usize = 12;
const RELATIVE_TOLERANCE: f64 = 1e-12;

/// The most recent line that has numbers and a given wording. For a table, this is the last row.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
    /// The words on the line. If there are none, the words of the heading above the line.
    pub wording: String,
    /// How many lines had this wording.
    pub rows: usize,
    /// Whether any of those lines used commas to separate numbers, as in `3,6.33`.
    pub has_separating_commas: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Output {
    pub lines: Vec<Line>,
    pub skipped: Skipped,
    /// The first line that shows the right sum, whether or not it was kept.
    pub line_with_right_sum: Option<usize>,
    right_sum: f64,
    heading: String,
}

impl Output {
    pub(super) fn new(right_sum: f64) -> Self {
        Self {
            lines: Vec::new(),
            skipped: Skipped::default(),
            line_with_right_sum: None,
            right_sum,
            heading: String::new(),
        }
    }

    pub(super) fn read_line(&mut self, number: usize, text: &str) {
        let mut wording = String::new();
        let mut has_numbers = false;
        let mut has_separating_commas = false;
        for token in Tokens::new(text, Commas::InNumbers) {
            if token.kind == Kind::Word {
                wording.push_str(token.text);
                wording.push(' ');
            } else if token.kind == Kind::Number {
                has_numbers = true;
                match Printed::of(&token) {
                    Some(printed) => self.look_for_right_sum(number, printed),
                    None => has_separating_commas = true,
                }
            }
        }

        if has_numbers {
            if wording.is_empty() {
                wording.clone_from(&self.heading);
            }
            let mut line = self.take_line_with(wording);
            line.number = number;
            text.clone_into(&mut line.text);
            line.rows += 1;
            line.has_separating_commas |= has_separating_commas;
            self.lines.push(line);
        } else if !text.trim().is_empty() {
            self.skipped.add(number);
            if !wording.is_empty() {
                self.heading = wording;
            }
        }
    }

    fn look_for_right_sum(&mut self, line: usize, printed: Printed) {
        if self.line_with_right_sum.is_none()
            && printed.could_be(self.right_sum, RELATIVE_TOLERANCE * self.right_sum.abs())
            && !printed.has_fewer_digits_than(CONVINCING_DIGITS)
        {
            self.line_with_right_sum = Some(line);
        }
    }

    /// Removes and returns the stored line with this wording, or makes room for a new line.
    fn take_line_with(&mut self, wording: String) -> Line {
        if let Some(place) = self.lines.iter().position(|line| line.wording == wording) {
            return self.lines.remove(place);
        }
        if self.lines.len() == LINES_KEPT {
            self.lines.remove(0);
        }
        Line {
            wording,
            ..Line::default()
        }
    }
}
