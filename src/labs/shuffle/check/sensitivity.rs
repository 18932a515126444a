//! How many lines the tests need, and how small a bias they can find.

use statrs::distribution::{ContinuousCDF, Normal};

use super::naive_pattern::NaivePattern;
use super::statistics::{ALPHA, binomial_tails};

/// The normal deviate that is passed nine times in ten.
const NINE_IN_TEN: f64 = 1.2816;
const FEWEST_LINES: u64 = 30;
/// Asks for a fifth more lines than the theory does.
const SAFETY_FACTOR: f64 = 1.2;

/// How many lines catch the naive shuffle nine times in ten.
pub(super) fn lines_needed(size: usize) -> u64 {
    // With two items the naive shuffle happens to be fair.
    if size == 2 {
        return FEWEST_LINES;
    }
    let deviations_for_alarm = -Normal::standard().inverse_cdf(ALPHA / 2.0);
    let strength = NaivePattern::new(size).strength;
    let lines = SAFETY_FACTOR * (deviations_for_alarm + NINE_IN_TEN).powi(2) / strength;
    (lines as u64).next_multiple_of(10).max(FEWEST_LINES)
}

/// The excess in one cell, as a share of its fair chance, that is caught nine times in ten.
pub(super) fn detectable_bias(size: usize, lines: u64) -> f64 {
    let fair = 1.0 / size as f64;
    let fair_count = lines as f64 * fair;
    let cells = (size * size) as f64;
    let raises_alarm = |&count: &u64| binomial_tails(count, lines, fair) * cells < ALPHA;
    let alarm_count = (fair_count as u64..=lines)
        .find(raises_alarm)
        .unwrap_or(lines) as f64;
    let deviation = (alarm_count * (1.0 - fair)).sqrt();
    (alarm_count + NINE_IN_TEN * deviation + 1.0) / fair_count - 1.0
}
