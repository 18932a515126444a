//! Counts where each item ends, over many shuffles.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::exact::Matrix;
use crate::sim::number::counted;

/// Chi-squared is trusted only where each cell expects at least this many.
pub(crate) const MIN_EXPECTED: f64 = 10.0;
/// A tally is called biased if a fair shuffle is so uneven less often than this.
const BIASED_BELOW: f64 = 1e-4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub size: usize,
    pub trials: u64,
    /// By start row, then end row.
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

    /// Counts one order, given each item's start row.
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

    /// The chance that a fair shuffle spreads its items at least this unevenly over the rows.
    /// `None` with too few trials to tell.
    pub(crate) fn chance_if_fair(&self) -> Option<f64> {
        let n = self.size as f64;
        let expected = self.trials as f64 / n;
        if expected < MIN_EXPECTED {
            return None;
        }
        // Every row and column has a fixed total, which scales the statistic and takes freedom
        // from it.
        let statistic = squared_deviations(self.counts.iter().copied(), expected) * (n - 1.0) / n;
        Some(chi_squared_tail(statistic, (n - 1.0).powi(2)))
    }

    /// How far luck alone usually takes one cell's share from the fair chance.
    pub(crate) fn standard_error(&self) -> f64 {
        let fair = 1.0 / self.size as f64;
        (fair * (1.0 - fair) / self.trials.max(1) as f64).sqrt()
    }

    pub(crate) fn shows_bias(&self) -> bool {
        self.chance_if_fair()
            .is_some_and(|chance| chance < BIASED_BELOW)
    }

    pub(crate) fn explanation(&self) -> String {
        let verdict = match self.chance_if_fair() {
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
        let mut matrix = Vec::new();
        for row in self.counts.chunks(self.size) {
            matrix.push(row.iter().map(|&count| count as f64 / trials).collect());
        }
        matrix
    }
}

/// Pearson's chi-squared statistic, for cells that all expect the same count.
pub(crate) fn squared_deviations(counts: impl Iterator<Item = u64>, expected: f64) -> f64 {
    counts
        .map(|count| (count as f64 - expected).powi(2) / expected)
        .sum()
}

/// The chance of a statistic at least this large, with so many degrees of freedom.
pub(crate) fn chi_squared_tail(statistic: f64, freedom: f64) -> f64 {
    ChiSquared::new(freedom).map_or(1.0, |distribution| distribution.sf(statistic))
}
