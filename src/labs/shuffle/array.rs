//! The array that is shuffled: how long it may be, and which values it should hold.

use std::ops::RangeInclusive;

use itertools::Itertools;

pub(crate) const MAX_SIZE: usize = 200;
pub(crate) const SIZE_LIMITS: RangeInclusive<usize> = 2..=MAX_SIZE;

pub(super) fn in_order(size: usize) -> Vec<i64> {
    (1..=size as i64).collect()
}

/// Guesses which values `items` should hold, and returns them sorted. If `items` has duplicates,
/// the guess is 0, 1, 2, … or 1, 2, 3, …. Otherwise it is the items themselves.
pub(super) fn intended_values(items: &[i64]) -> Vec<i64> {
    let values: Vec<_> = items.iter().copied().sorted().dedup().collect();
    if values.len() == items.len() {
        return values;
    }
    let counts_from_zero = items.contains(&0);
    if counts_from_zero {
        (0..items.len() as i64).collect()
    } else {
        in_order(items.len())
    }
}

/// Describes a repeated or lost value, if `items` is not a permutation of `expected`.
pub(super) fn flaw(items: &[i64], expected: &[i64]) -> Option<String> {
    let lost = expected.iter().find(|value| !items.contains(value));
    match (first_duplicate(items), lost) {
        (Some(repeated), Some(lost)) => Some(format!(
            "{repeated} is there more than once and {lost} is lost"
        )),
        (Some(repeated), None) => Some(format!("{repeated} is there more than once")),
        (None, Some(lost)) => Some(format!("{lost} is lost")),
        (None, None) => None,
    }
}

fn first_duplicate(items: &[i64]) -> Option<i64> {
    for (row, item) in items.iter().enumerate() {
        if items[..row].contains(item) {
            return Some(*item);
        }
    }
    None
}
