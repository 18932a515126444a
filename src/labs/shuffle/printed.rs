//! Reads arrays as programs print them, one a line, with whatever stands around them.

use super::SIZE_LIMITS;
use crate::labs::verdict::Skipped;
use crate::sim::number::{self, counted, excerpt};
use crate::sim::{Result, refuse};

/// So many lines vote on how long an array is, so that a title such as `20 1500` cannot decide it.
const VOTERS: usize = 16;

enum Kind {
    Empty,
    Words,
    Numbers,
    /// Mostly numbers, but for this.
    Broken(String),
}

/// Puts the line's numbers in `items`, passing over a label such as `Run 5:`.
fn read_line(line: &str, items: &mut Vec<i64>) -> Kind {
    let is_separator = |c: char| {
        matches!(
            c,
            ',' | ';' | '|' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\''
        ) || c.is_whitespace()
    };
    let data = line
        .bytes()
        .rposition(|byte| b":=?>".contains(&byte))
        .map_or(line, |label_end| &line[label_end + 1..]);
    let mut has_label = data.len() < line.len();
    let mut strays = Vec::new();
    items.clear();
    for token in data.split(is_separator).filter(|token| !token.is_empty()) {
        let as_real = || {
            number::parse_decimal(token)
                .filter(|value| value.fract() == 0.0)
                .map(|value| value as i64)
        };
        match token.parse().ok().or_else(as_real) {
            Some(item) => items.push(item),
            None if items.is_empty() => has_label = true,
            None => strays.push(token),
        }
    }
    match strays.first() {
        None if items.is_empty() && !has_label => Kind::Empty,
        None if items.len() >= 2 || !has_label => Kind::Numbers,
        Some(stray) if items.len() > strays.len() => {
            Kind::Broken(format!("`{}` is not a whole number", excerpt(stray)))
        }
        _ => Kind::Words,
    }
}

/// Takes lines one by one, and passes on each array with its line number.
#[derive(Clone, Debug, Default)]
pub(crate) struct ArrayReader {
    pub skipped: Skipped,
    /// Lines held back until the size is known: their numbers, or what is wrong with them.
    held: Vec<(usize, std::result::Result<Vec<i64>, String>)>,
    size: Option<usize>,
    has_data: bool,
    /// A bad line after the data is a footer, unless more data follows it.
    doubtful: Option<(usize, String)>,
    items: Vec<i64>,
}

impl ArrayReader {
    pub(crate) fn feed(
        &mut self,
        number: usize,
        line: &str,
        take: &mut impl FnMut(usize, &[i64]),
    ) -> Result {
        let mut items = std::mem::take(&mut self.items);
        match (read_line(line, &mut items), self.size) {
            (Kind::Empty, _) => {}
            (Kind::Words, _) => self.skipped.add(number),
            (Kind::Numbers, Some(size)) => self.accept(number, &items, size, take)?,
            (Kind::Broken(why), Some(_)) => self.doubt(number, why),
            (Kind::Numbers, None) => self.held.push((number, Ok(items.clone()))),
            (Kind::Broken(why), None) => self.held.push((number, Err(why))),
        }
        self.items = items;
        if self.held.len() == VOTERS {
            self.release(take)
        } else {
            Ok(())
        }
    }

    pub(crate) fn finish(&mut self, take: &mut impl FnMut(usize, &[i64])) -> Result {
        if self.size.is_none() {
            self.release(take)
        } else {
            Ok(())
        }
    }

    fn release(&mut self, take: &mut impl FnMut(usize, &[i64])) -> Result {
        let held = std::mem::take(&mut self.held);
        let lengths = held
            .iter()
            .filter_map(|(_, items)| items.as_ref().ok())
            .map(Vec::len)
            .filter(|&length| length >= 2);
        let votes = |length: usize| lengths.clone().filter(|&other| other == length).count();
        let Some(size) = lengths
            .clone()
            .max_by_key(|&length| (votes(length), length))
        else {
            refuse!("no line holds an array: print one a line, as whole numbers, such as `3 1 2`");
        };
        if !SIZE_LIMITS.contains(&size) {
            refuse!(
                "the lines hold {size} items, and the limit is {}: print one array a line",
                SIZE_LIMITS.end()
            );
        }
        self.size = Some(size);
        for (number, items) in held {
            match items {
                Ok(items) => self.accept(number, &items, size, take)?,
                Err(why) => self.doubt(number, why),
            }
        }
        Ok(())
    }

    fn accept(
        &mut self,
        number: usize,
        items: &[i64],
        size: usize,
        take: &mut impl FnMut(usize, &[i64]),
    ) -> Result {
        if items.len() != size {
            self.doubt(
                number,
                format!(
                    "it has {} where the other lines have {size}",
                    counted(items.len(), "item")
                ),
            );
        } else if let Some((line, why)) = &self.doubtful {
            refuse!("line {line} is broken: {why}. Mend or delete that line");
        } else {
            self.has_data = true;
            take(number, items);
        }
        Ok(())
    }

    fn doubt(&mut self, number: usize, why: String) {
        self.skipped.add(number);
        if self.has_data {
            self.doubtful.get_or_insert((number, why));
        }
    }
}

/// What keeps `items` from being an order of the sorted values `expected`.
pub(crate) fn flaw(items: &[i64], expected: &[i64]) -> Option<String> {
    let repeated = items
        .iter()
        .enumerate()
        .find(|&(row, item)| items[..row].contains(item));
    let repeated = repeated.map(|(_, item)| format!("{item} is there more than once"));
    let lost = expected
        .iter()
        .find(|item| !items.contains(item))
        .map(|item| format!("{item} is lost"));
    match (repeated, lost) {
        (Some(repeated), Some(lost)) => Some(format!("{repeated} and {lost}")),
        (repeated, lost) => repeated.or(lost),
    }
}

/// The sorted values that `items` was meant to hold: its own, or else a count from 0 or 1.
pub(crate) fn intended_values(items: &[i64]) -> Vec<i64> {
    let mut values = items.to_vec();
    values.sort_unstable();
    values.dedup();
    if values.len() == items.len() {
        values
    } else {
        (i64::from(!items.contains(&0))..)
            .take(items.len())
            .collect()
    }
}
