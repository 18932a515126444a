//! Counts where each item ends, over many shuffles.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::exact::Matrix;
use crate::sim::number::counted;

/// The chi-squared test is only reliable if each cell's expected count is at least this.
pub(crate) const MIN_EXPECTED: f64 = 10.0;
/// A shuffle is reported as biased if its p-value is below this.
const SIGNIFICANCE_LEVEL: f64 = 1e-4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub size: usize,
    pub trials: u64,
    /// The count at index `start * size + end` is how often the item from `start` ended in `end`.
    pub counts: Vec<u64>,
}

impl Tally {
    pub(crate) fn new(size: usize) -> Self {
        Self {
            size,
            trials: 0,
            counts: vec![0; size * size],
        }
    }

    /// Adds the result of one shuffle. `starts` gives, for each row, the row where its item began.
    pub(crate) fn count(&mut self, starts: impl Iterator<Item = usize>) {
        self.trials += 1;
        for (end, start) in starts.enumerate() {
            self.counts[start * self.size + end] += 1;
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.trials += other.trials;
        for (ours, theirs) in self.counts.iter_mut().zip(&other.counts) {
            *ours += theirs;
        }
    }

    /// The p-value: the chance that a fair shuffle gives counts at least this uneven. Returns
    /// `None` if there are too few trials to tell.
    pub(crate) fn p_value(&self) -> Option<f64> {
        let n = self.size as f64;
        let expected = self.trials as f64 / n;
        if expected < MIN_EXPECTED {
            return None;
        }
        // Every row and column has a fixed total. So the statistic is scaled by (n - 1) / n, and
        // has only (n - 1)² degrees of freedom.
        let statistic =
            chi_squared_statistic(self.counts.iter().copied(), expected) * (n - 1.0) / n;
        Some(chi_squared_tail(statistic, (n - 1.0).powi(2)))
    }

    /// The typical difference between a cell's measured frequency and 1/n, for a fair shuffle.
    pub(crate) fn standard_error(&self) -> f64 {
        let fair = 1.0 / self.size as f64;
        (fair * (1.0 - fair) / self.trials.max(1) as f64).sqrt()
    }

    pub(crate) fn shows_bias(&self) -> bool {
        self.p_value()
            .is_some_and(|chance| chance < SIGNIFICANCE_LEVEL)
    }

    pub(crate) fn explanation(&self) -> String {
        let verdict = match self.p_value() {
            None => "Too few to tell",
            Some(_) if self.shows_bias() => {
                "Biased: the positions are far more uneven than luck allows"
            }
            Some(_) => "No bias found: the positions are as even as luck allows",
        };
        format!("{verdict}, in {}", counted(self.trials as usize, "trial"))
    }

    pub(crate) fn matrix(&self) -> Matrix {
        let trials = self.trials.max(1) as f64;
        self.counts
            .chunks(self.size)
            .map(|row| row.iter().map(|&count| count as f64 / trials).collect())
            .collect()
    }
}

/// Pearson's chi-squared statistic, for cells that all expect the same count.
pub(crate) fn chi_squared_statistic(counts: impl Iterator<Item = u64>, expected: f64) -> f64 {
    counts
        .map(|count| (count as f64 - expected).powi(2) / expected)
        .sum()
}

/// The chance that a chi-squared variable is at least `statistic`.
pub(crate) fn chi_squared_tail(statistic: f64, degrees_of_freedom: f64) -> f64 {
    ChiSquared::new(degrees_of_freedom).map_or(1.0, |distribution| distribution.sf(statistic))
}
