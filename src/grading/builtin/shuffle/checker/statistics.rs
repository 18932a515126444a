//! The significance level and the binomial test that the fairness tests share.

use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, Normal};

/// The significance level: each test wrongly rejects a fair shuffle less often than this.
pub(super) const ALPHA: f64 = 6e-5;
/// Above this variance, the normal approximation is used. It is accurate there, and the exact
/// calculation in `statrs` stops converging for millions of trials.
const MAX_EXACT_VARIANCE: f64 = 1e4;

/// The two-sided p-value of `count` successes in `trials`, each with probability `chance`.
pub(super) fn binomial_tails(count: u64, trials: u64, chance: f64) -> f64 {
    let mean = trials as f64 * chance;
    let variance = mean * (1.0 - chance);
    if variance > MAX_EXACT_VARIANCE {
        let deviations = (count as f64 - mean).abs() / variance.sqrt();
        return 2.0 * Normal::standard().sf(deviations);
    }
    let Ok(distribution) = Binomial::new(chance, trials) else {
        return 1.0;
    };
    let at_least = if count == 0 {
        1.0
    } else {
        distribution.sf(count - 1)
    };
    let at_most = distribution.cdf(count);
    2.0 * at_least.min(at_most)
}

#[cfg(test)]
mod tests {
    use super::binomial_tails;

    #[test]
    fn a_count_near_the_mean_is_ordinary_in_a_sample_of_any_size() {
        for trials in [30, 30_000, 900_000, 42_000_000] {
            let chance = binomial_tails(trials / 3, trials, 1.0 / 3.0);
            assert!(chance > 0.9, "{trials}");
        }
    }
}
