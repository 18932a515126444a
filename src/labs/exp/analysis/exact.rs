//! Computes the series with so much precision that rounding cannot affect the reported digits.

use std::f64::consts::{LOG10_2, LOG10_E};

use crate::labs::exp::wide::{Big, big, magnitude};
use crate::labs::exp::{Exp, Wide};

/// Enough bits to reach the smallest f64, 2^-1074, with plenty to spare.
const BASE_BITS: usize = 1300;
/// Cancellation costs 2.9 bits for each unit of |x|.
const BITS_PER_UNIT_OF_X: f64 = 3.0;
/// This many low bits are not trusted, because they may hold this module's own rounding errors.
const NOISY_BITS: f64 = 40.0;

/// Beyond k = 3|x| each term is less than a third of the previous term, and beyond k = e|x| it is
/// less than 1. So the terms that are left out are negligible next to both term n + 1 and e^x.
const TERMS_PER_UNIT_OF_X: f64 = 3.6;
const SPARE_TERMS: usize = 80;

pub(super) struct ExactSeries {
    x: f64,
    /// Whether the terms are those for |x|, so that the result is the reciprocal of their sum.
    inverts: bool,
    bits: usize,
    pub terms: Vec<Big>,
    /// `tails[k]` is the sum of all terms from k on, so `tails[0]` is the whole series.
    tails: Vec<Big>,
    pub exp: Big,
    /// The absolute value of the largest term up to term n.
    pub largest_term: Wide,
}

/// The difference between a partial sum and e^x, split into its two causes.
pub(super) struct ErrorSplit {
    /// What the method would give with no rounding.
    pub exact_sum: Big,
    pub truncation: Big,
    /// `None` if the sum overflowed.
    pub rounding: Option<Big>,
}

impl ExactSeries {
    pub(super) fn new(Exp { x, n, method }: Exp) -> Self {
        let inverts = method.inverts(x);
        let summed_x = if inverts { -x } else { x };
        let bits = BASE_BITS + (BITS_PER_UNIT_OF_X * x.abs()) as usize;
        let last_k = n.max((TERMS_PER_UNIT_OF_X * x.abs()) as usize) + SPARE_TERMS;
        let terms = terms_up_to(last_k, summed_x, bits);
        let tails = tails_of(&terms);
        let exp = if inverts {
            big(1.0, bits) / &tails[0]
        } else {
            tails[0].clone()
        };

        // The terms grow until k reaches |x|.
        let peak = &terms[n.min(x.abs() as usize)];
        let largest_term = Wide::new(&(peak.clone() * peak.sign()));
        Self {
            x,
            inverts,
            bits,
            terms,
            tails,
            exp,
            largest_term,
        }
    }

    /// Returns zero with this series' precision, as the starting value for a sum of its terms.
    pub(super) fn zero(&self) -> Big {
        big(0.0, self.bits)
    }

    /// Splits the error of `sum`, which is the method's result after term `k`. `head` is the exact
    /// sum of the same terms.
    pub(super) fn split_error(&self, k: usize, head: &Big, sum: f64) -> ErrorSplit {
        let tail = &self.tails[k + 1];
        let exact_sum;
        let truncation;
        if self.inverts {
            exact_sum = big(1.0, self.bits) / head;
            // 1/head - 1/(head + tail), written so that nothing cancels.
            truncation = tail * &exact_sum * &self.exp;
        } else {
            exact_sum = head.clone();
            truncation = -tail.clone();
        }
        let rounding = self.rounding_error(sum, &exact_sum);
        ErrorSplit {
            exact_sum,
            truncation,
            rounding,
        }
    }

    fn rounding_error(&self, sum: f64, exact_sum: &Big) -> Option<Big> {
        if !sum.is_finite() {
            return None;
        }
        let error = big(sum, self.bits) - exact_sum;
        let scale = if self.inverts {
            magnitude(exact_sum)
        } else {
            self.largest_term.magnitude
        };
        let noise = (NOISY_BITS - self.bits as f64) * LOG10_2 + scale;
        if magnitude(&error) < noise {
            Some(Big::ZERO)
        } else {
            Some(error)
        }
    }

    /// Returns log10 of Lagrange's bound: |e^x - sum| ≤ max(1, e^x) |x|^(k+1) / (k+1)!.
    pub(super) fn lagrange_bound(&self, k: usize, head: &Big) -> f64 {
        let next_term = magnitude(&self.terms[k + 1]);
        if self.inverts {
            // Taking the reciprocal divides the bound for |x| by e^|x| × head.
            next_term - magnitude(head)
        } else {
            next_term + self.x.max(0.0) * LOG10_E
        }
    }
}

fn terms_up_to(last_k: usize, x: f64, bits: usize) -> Vec<Big> {
    let x = big(x, bits);
    let mut terms = vec![big(1.0, bits)];
    for k in 1..=last_k {
        terms.push(&terms[k - 1] * &x / Big::from(k));
    }
    terms
}

/// Sums each tail directly. Computing it as total - head would lose a tiny tail to rounding.
fn tails_of(terms: &[Big]) -> Vec<Big> {
    let mut tails = terms.to_vec();
    for k in (0..terms.len() - 1).rev() {
        tails[k] = &terms[k] + &tails[k + 1];
    }
    tails
}
