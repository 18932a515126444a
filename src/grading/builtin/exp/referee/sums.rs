//! Finds sums in what a program printed.

use std::ops::RangeInclusive;

use crate::grading::builtin::exp::checker::{PrintedSum, SumChecker};
use crate::grading::output::checker::judge_lines;
use crate::grading::output::tokens::{Commas, Token, Tokens};
use crate::grading::referee::text::wording;
use crate::grading::verdict::Finding;
use crate::labs::exp::sum_of_series;

/// The highest powers that are plausible for a loop that decides for itself when to stop.
pub(super) const LIKELY_POWERS: RangeInclusive<usize> = 3..=120;
/// Loose enough to accept a `float`, because the aim here is only to work out n.
const RELATIVE_TOLERANCE: f64 = 2e-6;
const MIN_ROWS: usize = 3;
const MAX_RELATIVE_STEP: f64 = 0.02;
const MAX_TABLE_N: f64 = 1e3;

/// Returns the checker's finding, and the number that the checker identified as the sum.
pub(super) fn check(text: &str, x: f64, n: usize) -> Option<(Finding, f64)> {
    let judgement = judge_lines(Box::new(SumChecker::new(x, n)), text.lines()).ok()?;
    let sum = judgement.picture::<PrintedSum>()?.sum;
    Some((judgement.finding, sum))
}

pub(super) fn find_numbers(text: &str) -> impl Iterator<Item = Token<'_>> {
    Tokens::new(text, Commas::InNumbers).filter(|token| token.value().is_some())
}

pub(super) fn has_value(token: &Token<'_>, expected: f64) -> bool {
    token
        .value()
        .is_some_and(|value| value.total_cmp(&expected).is_eq())
}

pub(super) fn has_fraction(text: &str) -> bool {
    find_numbers(text).any(|token| token.last_digit() < 1.0)
}

/// Turns `1.5 x 10^3` into `1.5e3`, and `33 833,88` into `33833,88`. Table columns stay separate.
pub(super) fn with_plain_numbers(text: &str) -> String {
    let mut text = text.replace(['\u{a0}', '\u{202f}'], " ");
    for times in [" x ", " * ", " × ", "x", "*", "×"] {
        text = text.replace(&format!("{times}10^"), "e");
    }
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let digits_from = |at: usize| (at..text.len()).take_while(|&at| is_digit(at)).count();
    let groups_thousands = |at: usize| {
        let before = text[..at].trim_end_matches(|letter: char| letter.is_ascii_digit());
        let is_in_a_row = text[..at]
            .rsplit('\n')
            .next()
            .is_some_and(|line| !line.contains(['=', ':']) && wording(line).is_empty());
        (1..=3).contains(&(at - before.len()))
            && !before.ends_with(['.', ','])
            && digits_from(at + 1) == 3
            && !is_in_a_row
    };
    text.char_indices()
        .filter(|&(at, letter)| !(matches!(letter, ' ' | '\'' | '_') && groups_thousands(at)))
        .map(|(_, letter)| letter)
        .collect()
}

/// Whether a number matches the sum for x and n, to the precision with which it was printed.
pub(super) fn is_sum(token: &Token<'_>, x: f64, n: usize) -> bool {
    // When terms cancel, the largest term determines the rounding error.
    let rounding = RELATIVE_TOLERANCE * sum_of_series(x.abs(), n);
    token
        .value()
        .is_some_and(|value| (value - sum_of_series(x, n)).abs() <= token.last_digit() + rounding)
}

/// Every n whose sum matches the number. Empty if the number has too few digits.
pub(super) fn matching_powers(token: &Token<'_>, x: f64) -> Vec<usize> {
    let has_digits = token
        .value()
        .is_some_and(|value| token.last_digit() < MAX_RELATIVE_STEP * value.abs());
    LIKELY_POWERS
        .filter(|&n| has_digits && is_sum(token, x, n))
        .collect()
}

pub(super) fn powers_that_fit(text: &str, x: f64) -> Vec<usize> {
    find_numbers(text)
        .flat_map(|token| matching_powers(&token, x))
        .collect()
}

/// Finds lines with the same wording and an increasing n. Returns n and the rest of each line.
pub(super) fn find_table(text: &str, x: f64) -> Vec<(usize, &str)> {
    let row_of = |line| {
        let mut numbers = find_numbers(line).filter(|token| token.value() != Some(x));
        let count = numbers.next()?;
        let n = count
            .value()
            .filter(|n| n.fract() == 0.0 && (0.0..=MAX_TABLE_N).contains(n))?;
        numbers.next().map(|_| (n as usize, &line[count.end()..]))
    };
    let rows: Vec<_> = text.lines().filter_map(row_of).collect();
    let tables = rows.chunk_by(|a, b| a.0 < b.0 && wording(a.1) == wording(b.1));
    let longest = tables.max_by_key(|rows| rows.len());
    longest
        .filter(|rows| rows.len() >= MIN_ROWS)
        .unwrap_or_default()
        .to_vec()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_rows_whose_n_goes_up() {
        let text = "x = 1.5\nn = 1: 2.5\nn = 2: 3.625\nn = 50: inf\nThat took 3 rows and 1 s\n";
        assert_eq!(
            find_table(text, 1.5),
            [(1, ": 2.5"), (2, ": 3.625"), (50, ": inf")]
        );
        assert_eq!(find_table("After 12 terms: 4.4817\n", 1.5), []);
    }

    #[test]
    fn numbers_are_made_plain_and_the_columns_of_a_table_stay_apart() {
        assert_eq!(
            with_plain_numbers("Sum: 1 033 833,88 or 1.5 x 10^3"),
            "Sum: 1033833,88 or 1.5e3"
        );
        assert_eq!(
            with_plain_numbers("15 120.5\nx = 1.5 100 terms"),
            "15 120.5\nx = 1.5 100 terms"
        );
    }

    #[test]
    fn n_is_known_from_a_sum_with_enough_digits() {
        assert_eq!(powers_that_fit("e^2 = 7.26667", 2.0), [5]);
        assert_eq!(powers_that_fit("e^2 = 7", 2.0), [0; 0]);
    }
}
