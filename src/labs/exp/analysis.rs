//! Splits the sum's error into truncation (stopping at n) and rounding (working in floating point).

use std::f64::consts::{LN_10, LOG10_2, LOG10_E};

use super::wide::{Big, big, magnitude};
use super::{Exp, Method, N_LIMITS, Wide};
use crate::sim::number::{counted, rounded};

/// Sizes at one k, each as a power of ten.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sizes {
    pub k: usize,
    pub term: f64,
    pub truncation: f64,
    pub rounding: f64,
    /// Lagrange's bound on the truncation error.
    pub bound: f64,
}

#[derive(Clone, Debug)]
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
    /// Up to about 400 values of k, ending with n.
    pub sizes: Vec<Sizes>,
}

/// The series in arithmetic so wide that its own rounding is far below the digits reported.
struct Exact {
    bits: usize,
    terms: Vec<Big>,
    /// `tails[k]` is the sum of all terms from k on, so `tails[0]` is e^x.
    tails: Vec<Big>,
}

impl Exact {
    fn new(x: f64, n: usize) -> Self {
        // Cancellation costs 2.9 bits for each unit of |x|, and the smallest f64 is 2^-1074.
        let bits = 1300 + (3.0 * x.abs()) as usize;
        let factor = big(x, bits);
        let mut terms = vec![big(1.0, bits)];
        // Past 3|x| each term is under a third of the last, and past e|x| it is smaller than 1.
        // Go on until the terms are negligible beside both term n + 1 and e^x.
        let last = n.max((3.6 * x.abs()) as usize) + 80;
        for k in 1..=last {
            terms.push(&terms[k - 1] * &factor / Big::from(k));
        }
        // The tail is summed directly: as a difference it would drown when it is tiny.
        let mut tails = terms.clone();
        for k in (0..last).rev() {
            tails[k] = &terms[k] + &tails[k + 1];
        }
        Self { bits, terms, tails }
    }
}

impl Analysis {
    pub(crate) fn new(input: Exp) -> Self {
        let Exp { x, n, method } = input;
        let inverts = method.inverts(x);
        let summed_x = if inverts { -x } else { x };
        let Exact { bits, terms, tails } = Exact::new(summed_x, n);
        let one = big(1.0, bits);
        let exp = if inverts {
            &one / &tails[0]
        } else {
            tails[0].clone()
        };
        let largest_term = &terms[n.min(x.abs() as usize)];
        let largest_term = Wide::new(&(largest_term.clone() * largest_term.sign()));
        let noise_below = (40.0 - bits as f64) * LOG10_2;

        // The exact result after term k, its truncation error, and the rounding error of `sum`.
        let split = |k: usize, series: &Big, sum: f64| {
            let exact = if inverts {
                &one / series
            } else {
                series.clone()
            };
            let truncation = if inverts {
                &tails[k + 1] * &exact * &exp
            } else {
                -tails[k + 1].clone()
            };
            let noise = noise_below
                + if inverts {
                    magnitude(&exact)
                } else {
                    largest_term.magnitude
                };
            let rounding = sum.is_finite().then(|| big(sum, bits) - &exact);
            (
                exact,
                truncation,
                rounding.map(|error| {
                    if magnitude(&error) < noise {
                        Big::ZERO
                    } else {
                        error
                    }
                }),
            )
        };

        let mut series = big(0.0, bits);
        let mut sizes = Vec::new();
        for partial in method.partials(x).take(n + 1) {
            let k = partial.k;
            series += &terms[k];
            if k % (n / 400 + 1) == 0 || k == n {
                let (_, truncation, rounding) = split(k, &series, partial.sum);
                sizes.push(Sizes {
                    k,
                    term: magnitude(&terms[k]),
                    truncation: magnitude(&truncation),
                    rounding: rounding.as_ref().map_or(f64::INFINITY, magnitude),
                    // |e^x - sum| ≤ max(1, e^x) |x|^(k+1) / (k+1)!. Inverting divides that by e^|x| × sum.
                    bound: magnitude(&terms[k + 1])
                        + if inverts {
                            -magnitude(&series)
                        } else {
                            x.max(0.0) * LOG10_E
                        },
                });
            }
        }

        let sum = input.sum();
        let (exact_sum, truncation, rounding) = split(n, &series, sum);
        let or_overflow =
            |error: Option<Big>| error.as_ref().map_or(Wide::not_finite(sum), Wide::new);
        Self {
            input,
            sum,
            exact_sum: Wide::new(&exact_sum),
            exp: Wide::new(&exp),
            truncation_error: Wide::new(&truncation),
            total_error: or_overflow(rounding.as_ref().map(|rounding| rounding + &truncation)),
            rounding_error: or_overflow(rounding),
            largest_term,
            sizes,
        }
    }

    /// How many leading digits of the sum can be trusted, from its relative error.
    pub(crate) fn correct_digits(&self) -> usize {
        (self.exp.magnitude - self.total_error.magnitude).clamp(0.0, 17.0) as usize
    }

    /// Why the sum is as good or as bad as it is.
    pub(crate) fn explanation(&self) -> String {
        let Exp { x, method, .. } = self.input;
        let (truncation, rounding) = (self.truncation_error.text(3), self.rounding_error.text(3));
        let wraps_at = match method {
            Method::IntFactorial => Some((13, 32)),
            Method::LongFactorial => Some((21, 64)),
            _ => None,
        };
        let rounding_dominates = self.rounding_error.magnitude > self.truncation_error.magnitude;
        let digits_lost = self.largest_term.magnitude - x / LN_10;
        match wraps_at {
            _ if self.total_error.magnitude == f64::NEG_INFINITY => {
                "The sum is exactly eˣ.".to_owned()
            }
            Some((k, bits)) if rounding_dominates && self.input.n >= k => format!(
                "{k}! does not fit in {bits} bits and wraps round, so every term from k = {k} on is wrong. \
                 That puts the sum off by {rounding}; stopping early costs only {truncation}."
            ),
            _ if !self.sum.is_finite() => format!(
                "The loop overflowed: its numbers outgrew the largest that the type can hold. \
                 With no such limit it would give {}.",
                self.exact_sum.text(6)
            ),
            _ if !rounding_dominates => format!(
                "Truncation dominates: the terms left out make an error of {truncation}, and rounding only {rounding}. \
                 More terms will shrink it{}.",
                if (self.input.n as f64) < x.abs() {
                    ", once k is past |x|"
                } else {
                    ""
                }
            ),
            _ if digits_lost >= 2.0 && !method.inverts(x) => format!(
                "Rounding dominates. Terms as large as {} must cancel to leave {}, which uses up {digits_lost:.0} digits. \
                 Their rounding leaves an error of {rounding} that no later term can undo; truncation is only {truncation}.",
                self.largest_term.text(3),
                self.exp.text(3)
            ),
            _ => format!(
                "The series has done its work: truncation is down to {truncation}. What is left, {rounding}, \
                 is rounding, and more terms cannot help."
            ),
        }
    }
}

/// The smallest n whose sum is within the relative `tolerance` of e^x, or else the best that any n does.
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

/// [`terms_needed`] in words.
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
        Err(_) => format!("No number of terms reaches {goal}: eˣ is outside the range of f64."),
    }
}
