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

/// The x and the n to type.
pub(super) type Case = (f64, usize);

/// Returns the checker's finding, and the number that the checker identified as the sum.
pub(super) fn check(text: &str, x: f64, n: usize) -> Option<(Finding, f64)> {
    let judgement = judge_lines(Box::new(SumChecker::for_typed(x, n)), text.lines()).ok()?;
    let sum = judgement.picture::<PrintedSum>()?.sum;
    Some((judgement.finding, sum))
}

pub(super) fn find_numbers(text: &str) -> impl Iterator<Item = Token<'_>> {
    Tokens::new(text, Commas::InNumbers).filter(|token| token.value().is_some())
}

pub(super) fn values(text: &str) -> Vec<f64> {
    find_numbers(text).filter_map(|it| it.value()).collect()
}

/// Whether the text has a number other than x that is not whole, as nearly every sum is.
pub(super) fn has_fraction(text: &str, x: f64) -> bool {
    values(text).iter().any(|&it| it != x && it.fract() != 0.0)
}

/// Whether a number matches the sum for x and n, to the precision with which it was printed.
pub(super) fn is_sum(token: &Token<'_>, x: f64, n: usize) -> bool {
    // When terms cancel, the largest term determines the rounding error.
    let rounding = RELATIVE_TOLERANCE * sum_of_series(x.abs(), n);
    token
        .value()
        .is_some_and(|value| (value - sum_of_series(x, n)).abs() <= token.last_digit() + rounding)
}

/// Every n whose sum is printed in the text, with enough digits to tell.
pub(super) fn powers_that_fit(text: &str, x: f64) -> Vec<usize> {
    let size = |token: &Token<'_>| token.value().unwrap_or_default().abs();
    find_numbers(text)
        .filter(|token| token.last_digit() < MAX_RELATIVE_STEP * size(token))
        .flat_map(|token| LIKELY_POWERS.filter(move |&n| is_sum(&token, x, n)))
        .collect()
}

/// Finds lines with the same wording and an increasing n. Returns n and the rest of each line.
pub(super) fn find_table(text: &str, x: f64) -> Vec<(usize, &str)> {
    let row_of = |line| {
        let mut numbers = find_numbers(line).filter(|token| token.value() != Some(x));
        let count = numbers.next()?;
        let n: u16 = count.text.parse().ok()?;
        numbers.next().map(|_| (n.into(), &line[count.end()..]))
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
    fn n_is_known_from_a_sum_with_enough_digits() {
        assert_eq!(powers_that_fit("e^2 = 7.26667", 2.0), [5]);
        assert_eq!(powers_that_fit("e^2 = 7", 2.0), [0; 0]);
    }
}
