//! Recognises the naive shuffle by the positions that it favours.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::labs::shuffle::Algorithm;
use crate::labs::shuffle::analysis::exact;
use crate::labs::shuffle::analysis::tally::{Tally, chi_squared_tail};

/// A strength below this is only rounding error.
const MIN_STRENGTH: f64 = 1e-9;
/// A tally fits the pattern only if its p-value under a fair shuffle is below this.
const MAX_P_VALUE_IF_FAIR: f64 = 0.01;
/// Its score must also be within this many standard deviations of the naive shuffle's mean score.
const MAX_DEVIATION: f64 = 4.0;
/// Its p-value under the naive shuffle must also be above this.
const MIN_P_VALUE_IF_NAIVE: f64 = 1e-4;

/// Which way the program's loop runs through the array.
#[derive(Clone, Copy)]
enum Direction {
    Upwards,
    Downwards,
}

impl Direction {
    /// The count to compare with `cell` of the probability matrix, which assumes an upward loop.
    fn count(self, tally: &Tally, cell: usize) -> f64 {
        let cell = match self {
            Self::Upwards => cell,
            Self::Downwards => tally.counts.len() - 1 - cell,
        };
        tally.counts[cell] as f64
    }
}

/// A matched filter for the difference between the naive shuffle's probabilities and fair ones.
pub(super) struct NaivePattern {
    /// Indexed by starting row and then by final row, like the counts of a [`Tally`].
    chances: Vec<f64>,
    /// The squared signal-to-noise ratio of one order from the naive shuffle.
    pub strength: f64,
}

impl NaivePattern {
    pub(super) fn new(size: usize) -> Self {
        let n = size as f64;
        let chances = exact::matrix(Algorithm::Naive, size).concat();
        let mut squares = 0.0;
        for chance in &chances {
            squares += (chance * n - 1.0).powi(2);
        }
        Self {
            chances,
            strength: squares * (n - 1.0) / (n * n),
        }
    }

    /// Whether the naive shuffle explains the tally, and a shuffle with fair positions does not.
    pub(super) fn fits(&self, tally: &Tally) -> bool {
        let direction = self.likelier_direction(tally);
        let expected_score = (self.strength * tally.trials as f64).sqrt();
        let deviation = self.score(tally, direction) - expected_score;
        self.p_value(tally) < MAX_P_VALUE_IF_FAIR
            && deviation.abs() < MAX_DEVIATION
            && self.p_value_if_naive(tally, direction) > MIN_P_VALUE_IF_NAIVE
    }

    /// The probability that a fair shuffle looks at least this naive, in either loop direction.
    pub(super) fn p_value(&self, tally: &Tally) -> f64 {
        let upwards = self.score(tally, Direction::Upwards);
        let downwards = self.score(tally, Direction::Downwards);
        2.0 * Normal::standard().sf(upwards.max(downwards))
    }

    /// The p-value of a chi-squared test of the tally against the naive shuffle's probabilities.
    fn p_value_if_naive(&self, tally: &Tally, direction: Direction) -> f64 {
        let n = tally.size as f64;
        let mut statistic = 0.0;
        for (cell, chance) in self.chances.iter().enumerate() {
            let expected = tally.trials as f64 * chance;
            statistic += (direction.count(tally, cell) - expected).powi(2) / expected;
        }
        chi_squared_tail(statistic * (n - 1.0) / n, (n - 1.0).powi(2))
    }

    fn likelier_direction(&self, tally: &Tally) -> Direction {
        if self.score(tally, Direction::Downwards) > self.score(tally, Direction::Upwards) {
            Direction::Downwards
        } else {
            Direction::Upwards
        }
    }

    /// How naive the tally looks, in standard deviations from fair.
    fn score(&self, tally: &Tally, direction: Direction) -> f64 {
        if self.strength < MIN_STRENGTH {
            return 0.0;
        }
        let n = tally.size as f64;
        let mut sum = 0.0;
        for (cell, chance) in self.chances.iter().enumerate() {
            sum += direction.count(tally, cell) * (chance * n - 1.0);
        }
        // Hoeffding's variance, for sums over a permutation.
        let variance_of_a_line = self.strength * (n / (n - 1.0)).powi(2);
        sum / (variance_of_a_line * tally.trials as f64).sqrt()
    }
}
