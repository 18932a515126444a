//! Reads the arrays in the text of a trace, one on each line.
//!
//! A replay stores that text, so these rules must not change, or old replays would open
//! differently. Everything else that reads printed shuffles uses the checker's reader.

use super::array::{MAX_SIZE, SIZE_LIMITS};
use crate::sim::number::{self, counted, excerpt};
use crate::sim::{Result, refuse};

/// This many lines vote on the array's size, so that a title such as `20 1500` cannot decide it.
const VOTING_LINES: usize = 16;

pub(super) struct PrintedArray {
    pub line: usize,
    pub items: Vec<i64>,
}

/// A line's numbers, or why a line that is mostly numbers cannot be read.
type Numbers = std::result::Result<Vec<i64>, String>;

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

/// Accepts `3.0` as well as `3`.
fn parse_integer(token: &str) -> Option<i64> {
    if let Ok(whole) = token.parse() {
        return Some(whole);
    }
    let real = number::parse_decimal(token)?;
    (real.fract() == 0.0).then_some(real as i64)
}

/// Skips a label and any words before the numbers. Returns `None` for a line that is only text.
fn read_line(line: &str) -> Option<Numbers> {
    let data = after_label(line);
    let mut has_label = data.len() < line.len();
    let (mut items, mut strays) = (Vec::new(), Vec::new());
    for token in data.split(is_separator).filter(|token| !token.is_empty()) {
        if let Some(item) = parse_integer(token) {
            items.push(item);
        } else if items.is_empty() {
            has_label = true;
        } else {
            strays.push(token);
        }
    }
    if let Some(stray) = strays.first() {
        let reason = format!("`{}` is not a whole number", excerpt(stray));
        return (items.len() > strays.len()).then_some(Err(reason));
    }
    let min_items = if has_label { 2 } else { 1 };
    (items.len() >= min_items).then_some(Ok(items))
}

/// The most common length among the first lines. The greater length wins a tie.
fn array_size(lines: &[(usize, Numbers)]) -> Option<usize> {
    let first_lines = lines.iter().take(VOTING_LINES);
    let lengths: Vec<_> = first_lines
        .filter_map(|(_, numbers)| Some(numbers.as_ref().ok()?.len()))
        .filter(|&length| length >= 2)
        .collect();
    let votes = |length: usize| lengths.iter().filter(|&&other| other == length).count();
    let candidates = lengths.iter().copied();
    candidates.max_by_key(|&length| (votes(length), length))
}

pub(super) fn read_arrays(text: &str) -> Result<Vec<PrintedArray>> {
    let lines: Vec<_> = (1..)
        .zip(text.lines())
        .filter_map(|(number, line)| Some((number, read_line(line)?)))
        .collect();
    let Some(size) = array_size(&lines) else {
        refuse!("no line holds an array: print one a line, as whole numbers, such as `3 1 2`");
    };
    if !SIZE_LIMITS.contains(&size) {
        refuse!("the lines hold {size} items, and the limit is {MAX_SIZE}: print one array a line");
    }

    // A bad line before the arrays is a title, and one after them is a footer.
    let mut arrays = Vec::new();
    let mut first_bad_line = None;
    for (line, numbers) in lines {
        let reason = match numbers {
            Ok(items) if items.len() == size => {
                if let Some((line, reason)) = first_bad_line {
                    refuse!("line {line} is broken: {reason}. Fix or delete that line");
                }
                arrays.push(PrintedArray { line, items });
                continue;
            }
            Ok(items) => {
                let amount = counted(items.len(), "item");
                format!("it has {amount} where the other lines have {size}")
            }
            Err(reason) => reason,
        };
        if !arrays.is_empty() {
            first_bad_line.get_or_insert((line, reason));
        }
    }
    Ok(arrays)
}
