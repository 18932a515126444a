//! How many terms it takes to come close enough to e^x.

use crate::labs::exp::{Exp, N_LIMITS};
use crate::sim::number::{counted, rounded};

/// Returns the smallest n for which the sum's relative error is at most `tolerance`. If there is no
/// such n, the `Err` holds the smallest relative error that any n gives.
pub(crate) fn terms_needed(input: Exp, tolerance: f64) -> Result<usize, f64> {
    let target = input.target();
    let mut best = f64::INFINITY;
    for partial in input.method.partials(input.x).take(N_LIMITS.end() + 1) {
        let error = ((partial.sum - target) / target).abs();
        if error <= tolerance {
            return Ok(partial.k);
        }
        best = best.min(error);
    }
    Err(best)
}

pub(crate) fn explain_tolerance(input: Exp, tolerance: f64) -> String {
    let goal = format!("a relative error of {tolerance:e}");
    match terms_needed(input, tolerance) {
        Ok(n) => format!(
            "For {goal} you need n = {n}, which is {}.",
            counted(n + 1, "term")
        ),
        Err(best) if best.is_finite() => {
            format!(
                "No number of terms reaches {goal}: the least that this method manages is {}.",
                rounded(best, 2)
            )
        }
        Err(_) => {
            format!("No number of terms reaches {goal}: eˣ is outside the range of a double.")
        }
    }
}
