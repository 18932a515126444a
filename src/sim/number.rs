//! Parses and formats numbers for people. Every field, prompt and argument uses this module.

use std::fmt::Display;
use std::fmt::{self, Write};
use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use super::{Result, refuse};

// A number whose magnitude is outside these ranges is written with an exponent, as in `9e-5`.
const EXACT_PLAIN_RANGE: Range<f64> = 1e-4..1e16;
const ROUNDED_PLAIN_RANGE: Range<f64> = 1e-4..1e7;

/// Parses a finite number that has a decimal point or a decimal comma.
pub(crate) fn parse(text: &str) -> Result<f64> {
    let text = text.trim();
    if text.is_empty() {
        refuse!("a number is missing: type one such as 2.5");
    }
    if let Some((before, after)) = text.split_once(',')
        && could_separate_thousands(before, after)
    {
        refuse!("`{text}` is ambiguous: write {before}{after} or {before}.{after}");
    }
    match parse_decimal(text) {
        Some(value) => Ok(value),
        None => refuse!(
            "`{}` is not a number: type one such as 2.5 or 1e-3",
            excerpt(text)
        ),
    }
}

/// Whether a comma between these two parts could be a thousands separator, as in `1,500`.
fn could_separate_thousands(before: &str, after: &str) -> bool {
    let thousands = before.trim_start_matches(['+', '-', '−']);
    let all_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&thousands.len())
        && !thousands.starts_with('0')
        && after.len() == 3
        && all_digits(thousands)
        && all_digits(after)
}

/// Like [`parse`], but always reads a comma as a decimal comma.
pub(crate) fn parse_decimal(text: &str) -> Option<f64> {
    let plain = text.trim().replace(['−', '–'], "-").replace(',', ".");
    let value: f64 = plain.parse().ok()?;
    if value.is_finite() { Some(value) } else { None }
}

/// Parses a number within `range`. The error message calls the number `name`.
pub(crate) fn parse_float(text: &str, name: &str, range: RangeInclusive<f64>) -> Result<f64> {
    let value = parse(text)?;
    if !range.contains(&value) {
        refuse!(
            "{name} must be from {} to {}, not {}",
            range.start(),
            range.end(),
            excerpt(text.trim())
        );
    }
    // Adding zero turns -0 into 0, which has the same text form.
    Ok(value + 0.0)
}

pub(crate) fn parse_integer(text: &str, name: &str, range: RangeInclusive<usize>) -> Result<usize> {
    let lowest = *range.start() as f64;
    let highest = *range.end() as f64;
    let value = parse_float(text, name, lowest..=highest)?;
    if value.fract() != 0.0 {
        refuse!(
            "{name} must be a whole number, not {}",
            excerpt(text.trim())
        );
    }
    Ok(value as usize)
}

/// Parses whole numbers within `range`, separated by spaces or commas.
pub(crate) fn parse_integers(
    text: &str,
    name: &str,
    range: &RangeInclusive<usize>,
) -> Result<Vec<usize>> {
    text.split(|letter: char| letter.is_whitespace() || letter == ',')
        .filter(|part| !part.is_empty())
        .map(|part| parse_integer(part, name, range.clone()))
        .collect()
}

/// Parses a seed directly as an integer, because an f64 cannot hold every seed exactly.
pub(crate) fn seed(text: &str) -> Result<u64> {
    match text.trim().parse() {
        Ok(seed) => Ok(seed),
        Err(_) => refuse!(
            "a seed is a whole number from 0 to {}, in plain digits",
            u64::MAX
        ),
    }
}

/// The shortest text that parses back to exactly `value`.
pub(crate) fn exact(value: f64) -> String {
    format_number(value, EXACT_PLAIN_RANGE)
}

/// `value` to at most `digits` significant digits.
pub(crate) fn rounded(value: f64, digits: usize) -> String {
    let decimals = digits.saturating_sub(1);
    let short = match format!("{value:.decimals$e}").parse::<f64>() {
        Ok(short) if short.is_finite() => short,
        // Rounding the largest numbers up would make them infinite.
        _ => value,
    };
    format_number(short, ROUNDED_PLAIN_RANGE)
}

fn format_number(value: f64, plain_range: Range<f64>) -> String {
    if value == 0.0 || plain_range.contains(&value.abs()) {
        format!("{value}")
    } else {
        format!("{value:e}")
    }
}

/// Formats a count with thousands separators, as in `1,500`.
pub(crate) fn grouped(count: impl Display) -> String {
    let mut text = count.to_string();
    let mut ungrouped_digits = text.len();
    while ungrouped_digits > 3 {
        ungrouped_digits -= 3;
        text.insert(ungrouped_digits, ',');
    }
    text
}

/// Formats a count with its noun, as in `1 ball` or `2 balls`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(count))
}

pub(crate) fn ago(age: Duration) -> String {
    match age.as_secs() as usize / 60 {
        0 => "Just now".to_owned(),
        minutes @ 1..60 => format!("{} ago", counted(minutes, "minute")),
        minutes @ 60..1440 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    }
}

/// Joins the first few names and counts the rest, as in `a, b, c and 40 more`.
pub(crate) fn first_few(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 8;
    let shown: Vec<_> = names.iter().take(SHOWN).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        rest => format!("{} and {} more", shown.join(", "), grouped(rest)),
    }
}

/// A limit in bytes, as `64 KB` or `16 MB`.
pub(crate) fn byte_size(bytes: usize) -> String {
    let kilobytes = bytes / 1024;
    if kilobytes < 1024 {
        format!("{kilobytes} KB")
    } else {
        format!("{} MB", kilobytes / 1024)
    }
}

/// Formats a probability as a percentage with one decimal place.
pub(crate) fn percent(chance: f64) -> String {
    format!("{:.1}%", 100.0 * chance)
}

/// JSON has no infinity or NaN, so those become strings.
pub(crate) fn json(value: f64) -> serde_json::Value {
    if value.is_finite() {
        value.into()
    } else {
        value.to_string().into()
    }
}

pub(crate) fn excerpt(text: impl Display) -> String {
    let mut excerpt = Excerpt::default();
    // Writing fails as soon as the excerpt is full, so a long value is never written out.
    if write!(excerpt, "{text}").is_err() {
        excerpt.text.push('…');
    }
    excerpt.text
}

#[derive(Default)]
struct Excerpt {
    text: String,
    letters: usize,
}

impl Write for Excerpt {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        const MAX_LETTERS: usize = 40;
        for letter in text.chars() {
            if self.letters == MAX_LETTERS {
                return Err(fmt::Error);
            }
            self.letters += 1;
            self.text
                .push(if letter.is_control() { ' ' } else { letter });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_notations_are_parsed() {
        let forms = [
            ("2.5", 2.5),
            ("2,5", 2.5),
            (".5", 0.5),
            ("+2", 2.0),
            ("−20", -20.0),
            ("1e-3", 0.001),
            ("3,52E-01", 0.352),
            ("  7 \r", 7.0),
            ("0,125", 0.125),
            ("1.000", 1.0),
        ];
        for (text, value) in forms {
            assert_eq!(parse(text), Ok(value), "{text}");
        }
    }

    #[test]
    fn invalid_or_ambiguous_text_is_refused() {
        assert!(parse("1,000").is_err_and(|error| error.to_string().contains("ambiguous")));
        for text in ["", "NaN", "inf", "1e999", "1,2,3", "two", "1 2"] {
            assert!(parse(text).is_err(), "{text}");
        }
        assert!(
            parse_integer("2.5", "n", 0..=9)
                .is_err_and(|error| error.to_string().contains("whole"))
        );
    }

    #[test]
    fn numbers_are_grouped_and_rounded() {
        assert_eq!(
            ["999", "1000", "1234567"].map(grouped),
            ["999", "1,000", "1,234,567"]
        );
        assert_eq!(
            [2.0 / 3.0, 6.1475e-9, 1e12].map(|value| rounded(value, 3)),
            ["0.667", "6.15e-9", "1e12"]
        );
    }
}
