//! Splits the sum's error into truncation (stopping at n) and rounding (working in floating point).

use serde::{Deserialize, Serialize};

use super::exact::ExactSeries;
use crate::labs::exp::wide::{Big, F64_DIGITS, magnitude};
use crate::labs::exp::{Exp, Wide};

/// Roughly the number of points that a plot can show.
const MAX_SIZES: usize = 400;

/// The sizes of the term and of the errors at one k. Each is log10 of the absolute value.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Sizes {
    pub k: usize,
    pub term: f64,
    pub truncation: f64,
    pub rounding: f64,
    /// Lagrange's bound on the truncation error.
    pub bound: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Analysis {
    pub input: Exp,
    pub sum: f64,
    /// What the method would give with no rounding.
    pub exact_sum: Wide,
    pub exp: Wide,
    pub truncation_error: Wide,
    pub rounding_error: Wide,
    pub total_error: Wide,
    pub largest_term: Wide,
    /// The sizes at up to about [`MAX_SIZES`] evenly spaced values of k, and always at k = n.
    pub sizes: Vec<Sizes>,
}

impl Sizes {
    /// `head` is the exact sum of the terms up to `k`, and `sum` is the method's result for them.
    fn new(exact: &ExactSeries, k: usize, head: &Big, sum: f64) -> Self {
        let split = exact.split_error(k, head, sum);
        Self {
            k,
            term: magnitude(&exact.terms[k]),
            truncation: magnitude(&split.truncation),
            rounding: split.rounding.as_ref().map_or(f64::INFINITY, magnitude),
            bound: exact.lagrange_bound(k, head),
        }
    }
}

impl Analysis {
    pub(crate) fn new(input: Exp) -> Self {
        let Exp { x, n, method } = input;
        let exact = ExactSeries::new(input);

        let stride = n / MAX_SIZES + 1;
        let mut head = exact.zero();
        let mut sizes = Vec::new();
        for partial in method.partials(x).take(n + 1) {
            let k = partial.k;
            head += &exact.terms[k];
            if k % stride == 0 || k == n {
                sizes.push(Sizes::new(&exact, k, &head, partial.sum));
            }
        }

        let sum = input.sum();
        let split = exact.split_error(n, &head, sum);
        let rounding_error;
        let total_error;
        if let Some(rounding) = &split.rounding {
            rounding_error = Wide::new(rounding);
            total_error = Wide::new(&(rounding + &split.truncation));
        } else {
            rounding_error = Wide::not_finite(sum);
            total_error = Wide::not_finite(sum);
        }
        Self {
            input,
            sum,
            exact_sum: Wide::new(&split.exact_sum),
            exp: Wide::new(&exact.exp),
            truncation_error: Wide::new(&split.truncation),
            rounding_error,
            total_error,
            largest_term: exact.largest_term,
            sizes,
        }
    }

    /// How many leading digits of the sum are correct, judging by its relative error.
    pub(crate) fn correct_digits(&self) -> usize {
        let digits = self.exp.magnitude - self.total_error.magnitude;
        digits.clamp(0.0, F64_DIGITS as f64) as usize
    }
}
