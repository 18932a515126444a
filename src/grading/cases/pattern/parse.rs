//! Parses a pattern, and checks that its inputs stay within the limits.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Bound, Number, Part, Pattern};
use crate::sim::number::{excerpt, grouped};
use crate::sim::{Result, refuse};

const MAX_BYTES: usize = 10_000;
const MAX_DEPTH: usize = 4;
/// In the longest input that a pattern can give.
const MAX_VALUES: u64 = 2_000;
const MAX_DIGITS: usize = 18;
const FORMS: &str = "write a range such as {1..100}, a choice such as {yes|no}, {n=1..8} or \
    {n times 1..99}. For a brace itself, write \\{";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::grading) enum Syntax {
    Input,
    /// Lists have commas, and braces that hold no part of a pattern are the language's own.
    Call,
}

struct Parser {
    syntax: Syntax,
    /// The greatest value of each name so far, and its number of decimal places.
    names: BTreeMap<String, (i64, usize)>,
    depth: usize,
}

impl Pattern {
    pub(in crate::grading) fn parse(text: &str, syntax: Syntax) -> Result<Self> {
        if text.len() > MAX_BYTES {
            refuse!(
                "a pattern can be {} bytes long at most: use a generator",
                grouped(MAX_BYTES)
            );
        }
        let mut parser = Parser {
            syntax,
            names: BTreeMap::new(),
            depth: 0,
        };
        let (pattern, values) = parser.pattern(text)?;
        if values > MAX_VALUES {
            refuse!(
                "an input can hold {} values at most, and this pattern may give more: repeat \
                 less, or use a generator",
                grouped(MAX_VALUES)
            );
        }
        Ok(pattern)
    }
}

/// Each character with its position, and how many braces are open around it.
fn with_depth(text: &str) -> impl Iterator<Item = (usize, char, isize)> {
    let (mut depth, mut is_escaped) = (0, false);
    text.char_indices().filter_map(move |(at, letter)| {
        if std::mem::take(&mut is_escaped) {
            return None;
        }
        is_escaped = letter == '\\';
        depth -= isize::from(letter == '}');
        let around = depth;
        depth += isize::from(letter == '{');
        Some((at, letter, around))
    })
}

fn is_name(text: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_alphabetic())
        && text
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || it == '_')
}

/// The digits without the point, and the number of places.
fn scaled(text: &str) -> Option<(i64, usize)> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let has_digits = whole.ends_with(|it: char| it.is_ascii_digit()) && !text.ends_with('.');
    let value = format!("{whole}{fraction}")
        .parse()
        .ok()
        .filter(|_| has_digits)?;
    Some((value, fraction.len()))
}

/// A part or a pattern, and the most values that it can give.
type Counted<T> = (T, u64);

impl Parser {
    fn pattern(&mut self, mut text: &str) -> Result<Counted<Pattern>> {
        let (mut parts, mut values) = (Vec::new(), 0_u64);
        let mut plain = String::new();
        while let Some(first) = text.chars().next() {
            let mut length = first.len_utf8();
            if let Some(rest) = text
                .strip_prefix('\\')
                .filter(|it| it.starts_with(['{', '}', '|']))
            {
                plain.push_str(&rest[..1]);
                length = 2;
            } else if let Some(inside) = self.braces_at_start(text)? {
                let (part, more) = self.part(inside)?;
                parts.extend([Part::Text(std::mem::take(&mut plain)), part]);
                values = values.saturating_add(more);
                length = inside.len() + 2;
            } else {
                plain.push(first);
            }
            text = &text[length..];
        }
        parts.push(Part::Text(plain));
        Ok((Pattern(parts), values))
    }

    /// What is inside the braces, if the text starts with a part of a pattern.
    fn braces_at_start<'a>(&self, text: &'a str) -> Result<Option<&'a str>> {
        if !text.starts_with('{') {
            return Ok(None);
        }
        let Some((end, ..)) = with_depth(text).find(|&(_, it, depth)| it == '}' && depth == 0)
        else {
            refuse!("the brace in `{}` is never closed: add a }}", excerpt(text));
        };
        let inside = &text[1..end];
        let own: String = with_depth(inside)
            .filter(|it| it.2 == 0)
            .map(|it| it.1)
            .collect();
        let is_part = ["..", "|", " times ", " lines ", " joined "]
            .iter()
            .any(|it| own.contains(it))
            || self.names.contains_key(inside.trim());
        Ok((is_part || self.syntax == Syntax::Input).then_some(inside))
    }

    fn part(&mut self, text: &str) -> Result<Counted<Part>> {
        if self.depth == MAX_DEPTH {
            refuse!("braces can nest {MAX_DEPTH} deep at most: use a generator");
        }
        self.depth += 1;
        let part = self
            .list(text)
            .transpose()
            .or_else(|| self.choice(text).transpose());
        let part = part.or_else(|| self.range(text).transpose());
        self.depth -= 1;
        match part {
            Some(part) => part,
            None if is_name(text.trim()) => {
                refuse!(
                    "`{0}` has no value yet: give it one first, as in {{{0}=1..8}}",
                    text.trim()
                )
            }
            None => refuse!("`{{{}}}` is not understood: {FORMS}", excerpt(text)),
        }
    }

    fn list(&mut self, text: &str) -> Result<Option<Counted<Part>>> {
        let Some((count, word, item)) = text.trim_start().splitn(3, ' ').collect_tuple() else {
            return Ok(None);
        };
        let separator = match (word, self.syntax) {
            ("times", Syntax::Input) => " ",
            ("times", Syntax::Call) => ", ",
            ("lines", _) => "\n",
            ("joined", _) => "",
            _ => return Ok(None),
        };
        let Some((count, most)) = self.number(count)?.filter(|(it, _)| it.places == 0) else {
            refuse!(
                "`{}` is no count: write a whole number, a range, or a name that an earlier part \
                 has set, as {{n=1..8}} does",
                excerpt(count)
            );
        };
        let (item, values) = match self.choice(item)? {
            Some((choice, values)) => (Pattern(vec![choice]), values),
            None => self.item(item)?,
        };
        let values = values.max(1).saturating_mul(most.max(0).unsigned_abs());
        Ok(Some((
            Part::Repeat {
                count,
                separator,
                item,
            },
            values,
        )))
    }

    fn choice(&mut self, text: &str) -> Result<Option<Counted<Part>>> {
        let bars = with_depth(text).filter(|&(_, it, depth)| it == '|' && depth == 0);
        let ends = bars.map(|(at, ..)| at).chain([text.len()]).collect_vec();
        if ends.len() == 1 {
            return Ok(None);
        }
        let starts = [0].into_iter().chain(ends.iter().map(|end| end + 1));
        let choices = starts
            .zip(&ends)
            .map(|(start, &end)| self.item(&text[start..end]));
        let (choices, values): (_, Vec<_>) = choices.process_results(|all| all.unzip())?;
        Ok(Some((
            Part::OneOf(choices),
            values.into_iter().max().unwrap_or(0).max(1),
        )))
    }

    /// An item of a list or of a choice: a bare range, or else a pattern.
    fn item(&mut self, text: &str) -> Result<Counted<Pattern>> {
        if text.contains('{') || !text.contains("..") || text.ends_with("..") {
            return self.pattern(text);
        }
        match self.range(text)? {
            Some((range, values)) => Ok((Pattern(vec![range]), values)),
            None => refuse!("`{}` is not understood: {FORMS}", excerpt(text)),
        }
    }

    fn range(&mut self, text: &str) -> Result<Option<Counted<Part>>> {
        let letter = |text: &str| {
            let letter = text.trim().chars().exactly_one().ok();
            letter.filter(|it| it.is_alphabetic() && !self.names.contains_key(text.trim()))
        };
        let letters = text
            .split_once("..")
            .and_then(|(from, to)| letter(from).zip(letter(to)));
        match letters {
            Some((from, to)) if from <= to => Ok(Some((Part::Letter(from..=to), 1))),
            Some(_) => refuse!("`{text}` runs backwards: put the earlier letter first"),
            None => Ok(self
                .number(text)?
                .map(|(number, _)| (Part::Number(number), 1))),
        }
    }

    /// Returns the number with its greatest value.
    fn number(&mut self, text: &str) -> Result<Option<(Number, i64)>> {
        let (name, range) = match text.split_once('=') {
            Some((name, range)) if is_name(name.trim()) => (Some(name.trim().to_owned()), range),
            _ => (None, text),
        };
        let ends = range.split_once("..").unwrap_or((range, range));
        let ends = [ends.0.trim(), ends.1.trim()];
        if let Some(long) = ends
            .iter()
            .find(|it| it.matches(char::is_numeric).count() > MAX_DIGITS)
        {
            refuse!(
                "`{}` has more than {MAX_DIGITS} digits: join digits, as in {{30 joined 0..9}}",
                excerpt(long)
            );
        }
        let [Some(low), Some(high)] = ends.map(|end| scaled(end).or(self.names.get(end).copied()))
        else {
            return Ok(None);
        };
        let places = low.1.max(high.1);
        let bound = |text: &str, (value, own_places): (i64, usize)| {
            let value = value.checked_mul(10_i64.pow((places - own_places) as u32));
            match value.filter(|it| it.unsigned_abs() < 10_u64.pow(MAX_DIGITS as u32)) {
                Some(value) if !is_name(text) => Ok((Bound::Fixed(value), value)),
                Some(value) if own_places == places => Ok((Bound::Named(text.to_owned()), value)),
                _ => {
                    refuse!("the ends of `{range}` do not fit together: give both the same places")
                }
            }
        };
        let ((low, least), (high, most)) = (bound(ends[0], low)?, bound(ends[1], high)?);
        if least > most && matches!(low, Bound::Fixed(_)) {
            refuse!("`{range}` runs backwards: put the smaller end first");
        }
        self.names
            .extend(name.clone().map(|name| (name, (most.max(least), places))));
        Ok(Some((
            Number {
                name,
                ends: [low, high],
                places,
            },
            most.max(least),
        )))
    }
}
