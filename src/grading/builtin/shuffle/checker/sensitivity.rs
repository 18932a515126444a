//! How many lines the tests need, and how small a bias they can find.

use statrs::distribution::{ContinuousCDF, Normal};

use super::deck::Deck;
use super::naive_pattern::NaivePattern;
use super::statistics::{ALPHA, binomial_tails};
use crate::labs::shuffle::analysis::tally::{MIN_EXPECTED, chi_squared_tail};

/// The normal deviate that is passed nine times in ten.
const NINE_IN_TEN: f64 = 1.2816;
const MIN_LINES: u64 = 30;
/// Asks for a fifth more lines than the theory does.
const SAFETY_FACTOR: f64 = 1.2;

/// How many lines catch the naive shuffle nine times in ten.
pub(super) fn lines_needed(deck: &Deck) -> u64 {
    let size = deck.size();
    // With two items the naive shuffle happens to be fair.
    if size == 2 {
        return MIN_LINES;
    }
    let strength = NaivePattern::new(size).strength;
    let lines = if deck.is_start_known {
        let deviations_for_alarm = -Normal::standard().inverse_cdf(ALPHA / 2.0);
        (deviations_for_alarm + NINE_IN_TEN).powi(2) / strength
    } else {
        // Copies hide each other's bias.
        let blur = (size as f64 / deck.kinds() as f64).powi(2);
        (blur * excess_for_chi_squared(size) / strength).max(MIN_EXPECTED * size as f64)
    };
    ((SAFETY_FACTOR * lines) as u64)
        .next_multiple_of(10)
        .max(MIN_LINES)
}

/// With no start to match the pattern to, only the test of all positions can see it. This is how
/// far a bias must raise that test's mean.
fn excess_for_chi_squared(size: usize) -> f64 {
    let freedom = (size as f64 - 1.0).powi(2);
    let mut excess = 0.0;
    loop {
        let deviation = (2.0 * freedom + 4.0 * excess).sqrt();
        if chi_squared_tail(freedom + excess - NINE_IN_TEN * deviation, freedom) < ALPHA {
            return excess;
        }
        excess += 1.0;
    }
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
