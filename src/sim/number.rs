//! Numbers as people type and read them. Every field, prompt and argument comes through here.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Result, refuse};

/// A finite number, with a decimal point or a decimal comma.
pub(crate) fn parse(text: &str) -> Result<f64> {
    let text = text.trim();
    if text.is_empty() {
        refuse!("a number is missing: type one such as 2.5");
    }
    if let Some((before, after)) = text.split_once(',') {
        let digits = before.trim_start_matches(['+', '-', '−']);
        let all_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let could_be_thousands =
            (1..=3).contains(&digits.len()) && !digits.starts_with('0') && after.len() == 3;
        if could_be_thousands && all_digits(digits) && all_digits(after) {
            refuse!("`{text}` is ambiguous: write {before}{after} or {before}.{after}");
        }
    }
    match parse_decimal(text) {
        Some(value) => Ok(value),
        None => refuse!(
            "`{}` is not a number: type one such as 2.5 or 1e-3",
            excerpt(text)
        ),
    }
}

/// Like [`parse`], where a comma is known to be a decimal comma.
pub(crate) fn parse_decimal(text: &str) -> Option<f64> {
    let plain = text.trim().replace(['−', '–'], "-").replace(',', ".");
    plain.parse().ok().filter(|value: &f64| value.is_finite())
}

/// A number within `limits`. `what` names it in the refusal.
pub(crate) fn real_in(text: &str, what: &str, limits: RangeInclusive<f64>) -> Result<f64> {
    let value = parse(text)?;
    if !limits.contains(&value) {
        refuse!(
            "{what} must be from {} to {}, not {}",
            limits.start(),
            limits.end(),
            excerpt(text.trim())
        );
    }
    // Adding zero turns -0 into 0, which has the same text form.
    Ok(value + 0.0)
}

/// A whole number within `limits`.
pub(crate) fn whole_in(text: &str, what: &str, limits: RangeInclusive<usize>) -> Result<usize> {
    let value = real_in(text, what, *limits.start() as f64..=*limits.end() as f64)?;
    if value.fract() != 0.0 {
        refuse!(
            "{what} must be a whole number, not {}",
            excerpt(text.trim())
        );
    }
    Ok(value as usize)
}

/// Whole numbers within `limits`, set apart by spaces or commas.
pub(crate) fn wholes_in(
    text: &str,
    what: &str,
    limits: &RangeInclusive<usize>,
) -> Result<Vec<usize>> {
    text.split(|letter: char| letter.is_whitespace() || letter == ',')
        .filter(|part| !part.is_empty())
        .map(|part| whole_in(part, what, limits.clone()))
        .collect()
}

/// A seed, which may be too large for an f64 to hold exactly.
pub(crate) fn seed(text: &str) -> Result<u64> {
    match text.trim().parse() {
        Ok(seed) => Ok(seed),
        Err(_) => refuse!(
            "a seed is a whole number from 0 to {}, in plain digits",
            u64::MAX
        ),
    }
}

/// The value of one unit in the last digit that `text` shows: 0.01 for `2.72`, 100 for `1.5e3`.
pub(crate) fn last_digit(text: &str) -> f64 {
    let (digits, exponent) = text
        .trim()
        .split_once(['e', 'E'])
        .unwrap_or((text.trim(), "0"));
    let decimals = digits
        .split_once(['.', ','])
        .map_or(0, |(_, decimals)| decimals.len());
    libm::exp10(parse_decimal(exponent).unwrap_or(0.0) - decimals as f64)
}

/// The shortest text that reads back as exactly `value`.
pub(crate) fn exact(value: f64) -> String {
    if is_everyday(value, 1e16) {
        format!("{value}")
    } else {
        format!("{value:e}")
    }
}

/// `value` to at most `digits` significant digits.
pub(crate) fn rounded(value: f64, digits: usize) -> String {
    let scientific = format!("{value:.*e}", digits.saturating_sub(1));
    let short = scientific
        .parse()
        .ok()
        .filter(|short: &f64| short.is_finite())
        .unwrap_or(value);
    if is_everyday(short, 1e7) {
        format!("{short}")
    } else {
        format!("{short:e}")
    }
}

fn is_everyday(value: f64, below: f64) -> bool {
    value == 0.0 || (1e-4..below).contains(&value.abs())
}

/// A count with its thousands marked: 1,500.
pub(crate) fn grouped(count: impl Display) -> String {
    let mut text = count.to_string();
    for place in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

/// `1 ball`, `2 balls`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

/// A limit in bytes, as `64 KB` or `16 MB`.
pub(crate) fn byte_size(bytes: usize) -> String {
    if bytes < 1 << 20 {
        format!("{} KB", bytes >> 10)
    } else {
        format!("{} MB", bytes >> 20)
    }
}

/// A chance as a percentage with one decimal.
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

/// The start of a user's text, short and tame enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut start: String = text
        .chars()
        .take(LONGEST)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    if text.chars().nth(LONGEST).is_some() {
        start.push('…');
    }
    start
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_forms_are_read() {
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
    fn doubtful_text_is_refused_with_its_cause() {
        assert!(parse("1,000").is_err_and(|error| error.to_string().contains("ambiguous")));
        for text in ["", "NaN", "inf", "1e999", "1,2,3", "two", "1 2"] {
            assert!(parse(text).is_err(), "{text}");
        }
        assert!(
            whole_in("2.5", "n", 0..=9).is_err_and(|error| error.to_string().contains("whole"))
        );
    }

    #[test]
    fn numbers_are_written_for_people() {
        assert_eq!(
            ["999", "1000", "1234567"].map(grouped),
            ["999", "1,000", "1,234,567"]
        );
        assert_eq!(
            [2.0 / 3.0, 6.1475e-9, 1e12].map(|value| rounded(value, 3)),
            ["0.667", "6.15e-9", "1e12"]
        );
        assert_eq!(["7", "1.5e3"].map(last_digit), [1.0, 100.0]);
    }
}
