//! How many lines the tests need, and how small a bias they can find.

use statrs::distribution::{ContinuousCDF, Normal};

use super::deck::Deck;
use super::naive_pattern::NaivePattern;
use super::statistics::{ALPHA, binomial_tails};
use crate::labs::shuffle::analysis::tally::{MIN_EXPECTED, chi_squared_tail};

/// The 90th percentile of the standard normal distribution. The tests aim for 90% power.
const Z_90: f64 = 1.2816;
const MIN_LINES: u64 = 30;
const SAFETY_FACTOR: f64 = 1.2;

/// How many lines are needed to detect the naive shuffle nine times in ten.
pub(super) fn lines_needed(deck: &Deck) -> u64 {
    let size = deck.size();
    // With two items the naive shuffle happens to be fair.
    if size == 2 {
        return MIN_LINES;
    }
    let strength = NaivePattern::new(size).strength;
    let lines = if deck.is_start_known {
        let critical_z = -Normal::standard().inverse_cdf(ALPHA / 2.0);
        (critical_z + Z_90).powi(2) / strength
    } else {
        // Duplicate items cannot be told apart, which weakens the visible bias.
        let dilution = (size as f64 / deck.kinds() as f64).powi(2);
        (dilution * excess_for_chi_squared(size) / strength).max(MIN_EXPECTED * size as f64)
    };
    ((SAFETY_FACTOR * lines) as u64)
        .next_multiple_of(10)
        .max(MIN_LINES)
}

/// How far a bias must raise the mean of the chi-squared statistic of positions to be detected. If
/// the starting order is unknown, only that test can detect the naive shuffle.
fn excess_for_chi_squared(size: usize) -> f64 {
    let degrees = (size as f64 - 1.0).powi(2);
    let mut excess = 0.0;
    loop {
        let deviation = (2.0 * degrees + 4.0 * excess).sqrt();
        if chi_squared_tail(degrees + excess - Z_90 * deviation, degrees) < ALPHA {
            return excess;
        }
        excess += 1.0;
    }
}

/// The smallest excess in one cell, relative to its fair count, that is detected nine times in ten.
pub(super) fn detectable_bias(size: usize, lines: u64) -> f64 {
    let fair = 1.0 / size as f64;
    let fair_count = lines as f64 * fair;
    let cells = (size * size) as f64;
    let is_significant = |&count: &u64| binomial_tails(count, lines, fair) * cells < ALPHA;
    let critical_count = (fair_count as u64..=lines)
        .find(is_significant)
        .unwrap_or(lines) as f64;
    let deviation = (critical_count * (1.0 - fair)).sqrt();
    (critical_count + Z_90 * deviation + 1.0) / fair_count - 1.0
}
