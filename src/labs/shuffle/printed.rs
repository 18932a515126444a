//! Reads the arrays of a trace, one a line, with whatever stands around them.
//!
//! Replays store a trace's text, so these rules must not change. The check has freer ones.

use super::array::{MAX_SIZE, SIZE_LIMITS};

use crate::sim::number::{self, counted, excerpt};
use crate::sim::{Result, refuse};

/// So many lines vote on how long an array is, so that a title such as `20 1500` cannot decide it.
const VOTING_LINES: usize = 16;

enum LineKind {
    Empty,
    Words,
    Numbers,
    /// Mostly numbers, but for this.
    Broken(String),
}

fn is_separator(character: char) -> bool {
    let is_punctuation = matches!(character, ',' | ';' | '|' | '"' | '\'');
    let is_bracket = matches!(character, '[' | ']' | '(' | ')' | '{' | '}');
    is_punctuation || is_bracket || character.is_whitespace()
}

/// The line without a label such as `Run 5:`.
fn after_label(line: &str) -> &str {
    let ends_label = |byte| matches!(byte, b':' | b'=' | b'?' | b'>');
    match line.bytes().rposition(ends_label) {
        Some(label_end) => &line[label_end + 1..],
        None => line,
    }
}

/// Takes `3.0` as well as `3`.
fn whole_number(token: &str) -> Option<i64> {
    if let Ok(whole) = token.parse() {
        return Some(whole);
    }
    let real = number::parse_decimal(token)?;
    (real.fract() == 0.0).then_some(real as i64)
}

/// Puts the line's numbers in `items`, passing over a label and any words before them.
fn read_line(line: &str, items: &mut Vec<i64>) -> LineKind {
    let data = after_label(line);
    let mut has_label = data.len() < line.len();
    let mut strays = Vec::new();
    items.clear();
    for token in data.split(is_separator).filter(|token| !token.is_empty()) {
        if let Some(item) = whole_number(token) {
            items.push(item);
        } else if items.is_empty() {
            has_label = true;
        } else {
            strays.push(token);
        }
    }

    if let Some(stray) = strays.first() {
        if items.len() > strays.len() {
            LineKind::Broken(format!("`{}` is not a whole number", excerpt(stray)))
        } else {
            LineKind::Words
        }
    } else if has_label && items.len() < 2 {
        LineKind::Words
    } else if items.is_empty() {
        LineKind::Empty
    } else {
        LineKind::Numbers
    }
}

/// A line that waits until the size is known.
#[derive(Clone, Debug)]
enum HeldLine {
    Numbers { number: usize, items: Vec<i64> },
    Broken(BadLine),
}

#[derive(Clone, Debug)]
struct BadLine {
    number: usize,
    why: String,
}

/// The length that most of the lines have. The greater length wins a tie.
fn commonest_length(lines: &[HeldLine]) -> Option<usize> {
    let mut lengths = Vec::new();
    for line in lines {
        if let HeldLine::Numbers { items, .. } = line
            && items.len() >= 2
        {
            lengths.push(items.len());
        }
    }
    let votes = |length: usize| lengths.iter().filter(|&&other| other == length).count();
    lengths
        .iter()
        .copied()
        .max_by_key(|&length| (votes(length), length))
}

/// Takes lines one by one, and passes each array to `take` with its line number.
#[derive(Clone, Debug, Default)]
pub(crate) struct ArrayReader {
    held: Vec<HeldLine>,
    size: Option<usize>,
    has_data: bool,
    /// A bad line after the data is a footer, unless more data follows it.
    doubtful: Option<BadLine>,
    /// Used again for every line, so that a million lines do not allocate a million times.
    buffer: Vec<i64>,
}

impl ArrayReader {
    pub(crate) fn feed(
        &mut self,
        number: usize,
        line: &str,
        take: &mut impl FnMut(usize, &[i64]),
    ) -> Result {
        match (read_line(line, &mut self.buffer), self.size) {
            (LineKind::Empty | LineKind::Words, _) => {}
            (LineKind::Numbers, Some(size)) => {
                if self.admit(number, self.buffer.len(), size)? {
                    take(number, &self.buffer);
                }
            }
            (LineKind::Broken(why), Some(_)) => self.doubt(BadLine { number, why }),
            (LineKind::Numbers, None) => {
                let items = self.buffer.clone();
                self.held.push(HeldLine::Numbers { number, items });
            }
            (LineKind::Broken(why), None) => {
                self.held.push(HeldLine::Broken(BadLine { number, why }));
            }
        }
        if self.held.len() == VOTING_LINES {
            self.release_held_lines(take)?;
        }
        Ok(())
    }

    pub(crate) fn finish(&mut self, take: &mut impl FnMut(usize, &[i64])) -> Result {
        if self.size.is_none() {
            self.release_held_lines(take)?;
        }
        Ok(())
    }

    /// Settles the size, and then reads the lines that waited for it.
    fn release_held_lines(&mut self, take: &mut impl FnMut(usize, &[i64])) -> Result {
        let held = std::mem::take(&mut self.held);
        let Some(size) = commonest_length(&held) else {
            refuse!("no line holds an array: print one a line, as whole numbers, such as `3 1 2`");
        };
        if !SIZE_LIMITS.contains(&size) {
            refuse!(
                "the lines hold {size} items, and the limit is {MAX_SIZE}: print one array a line"
            );
        }
        self.size = Some(size);
        for line in held {
            match line {
                HeldLine::Numbers { number, items } => {
                    if self.admit(number, items.len(), size)? {
                        take(number, &items);
                    }
                }
                HeldLine::Broken(bad_line) => self.doubt(bad_line),
            }
        }
        Ok(())
    }

    /// Counts a line of `length` numbers as data or as doubtful, and tells whether it is data.
    fn admit(&mut self, number: usize, length: usize, size: usize) -> Result<bool> {
        if length != size {
            let amount = counted(length, "item");
            let why = format!("it has {amount} where the other lines have {size}");
            self.doubt(BadLine { number, why });
            return Ok(false);
        }
        if let Some(BadLine { number, why }) = &self.doubtful {
            refuse!("line {number} is broken: {why}. Mend or delete that line");
        }
        self.has_data = true;
        Ok(true)
    }

    fn doubt(&mut self, line: BadLine) {
        if self.has_data && self.doubtful.is_none() {
            self.doubtful = Some(line);
        }
    }
}
