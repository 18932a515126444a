//! The rules of the series lab: choose x and n, or add one term at a time.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::methods::{Method, Partials};
use super::wide::big;
use crate::sim::{Result, refuse};

pub(crate) const X_LIMITS: RangeInclusive<f64> = -1000.0..=1000.0;
pub(crate) const N_LIMITS: RangeInclusive<usize> = 0..=10_000;

/// Comfortably more than the 53 bits of an f64, so that e^x rounds to the nearest f64.
const TARGET_BITS: usize = 80;

/// 1 + x + x²/2! + … + xⁿ/n!. Each term is computed from the previous term, without powers or k!.
pub(crate) fn sum_of_series(x: f64, n: usize) -> f64 {
    let mut term = 1.0;
    let mut sum = 1.0;
    for k in 1..=n {
        term *= x / k as f64;
        sum += term;
    }
    sum
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exp {
    pub x: f64,
    /// The highest power: the sum has n + 1 terms.
    pub n: usize,
    pub method: Method,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Set(Exp),
    Added {
        k: usize,
    },
    /// The first term that is too small to change the sum.
    Settled {
        k: usize,
    },
    Overflowed {
        k: usize,
    },
}

impl Exp {
    pub(super) const START: Self = Self {
        x: 1.0,
        n: 5,
        method: Method::RunningTerm,
    };

    pub(crate) fn sum(&self) -> f64 {
        match self.method {
            Method::RunningTerm => sum_of_series(self.x, self.n),
            other => other.partial(self.x, self.n).sum,
        }
    }

    /// The f64 nearest to e^x. A library's `exp` can be wrong in the last digit, even for x = 1.
    pub(crate) fn target(&self) -> f64 {
        big(self.x, TARGET_BITS).exp().to_f64().value()
    }
}

/// The lab's state. The user chooses x, n and a method, and then adds terms to the sum.
#[derive(Clone, Debug)]
pub(crate) struct ExpLab {
    pub exp: Exp,
    /// A cache derived from `exp`, so that adding a term does not sum the whole series again.
    running: RunningSum,
}

#[derive(Clone, Debug)]
struct RunningSum {
    partials: Partials,
    terms_added: usize,
    /// The last three sums, oldest first. They start as NaN, which is not equal to anything.
    sums: [f64; 3],
}

impl PartialEq for ExpLab {
    fn eq(&self, other: &Self) -> bool {
        self.exp == other.exp
    }
}

impl ExpLab {
    pub(super) fn at(exp: Exp) -> Self {
        let running = RunningSum {
            partials: exp.method.partials(exp.x),
            terms_added: 0,
            sums: [f64::NAN; 3],
        };
        Self { exp, running }
    }

    pub(super) fn add_term(&mut self) -> Result<Event> {
        if self.exp.n == *N_LIMITS.end() {
            refuse!("n is at its limit of {}", N_LIMITS.end());
        }
        self.exp.n += 1;
        Ok(self.effect_of_last_term())
    }

    fn effect_of_last_term(&mut self) -> Event {
        let k = self.exp.n;
        // By this term every method has settled or overflowed, so later terms need no checking.
        let last_eventful_k = 3.0 * self.exp.x.abs() + 70.0;
        if k as f64 > last_eventful_k {
            return Event::Added { k };
        }

        let [older, old, new] = self.running.sums_up_to(k);
        if old.is_finite() && !new.is_finite() {
            Event::Overflowed { k }
        } else if new == old && old != older && new.is_finite() {
            Event::Settled { k }
        } else {
            Event::Added { k }
        }
    }
}

impl RunningSum {
    /// Continues the loop up to term `k`, and returns the last three sums.
    fn sums_up_to(&mut self, k: usize) -> [f64; 3] {
        let missing = k + 1 - self.terms_added;
        for partial in self.partials.by_ref().take(missing) {
            self.sums = [self.sums[1], self.sums[2], partial.sum];
        }
        self.terms_added = k + 1;
        self.sums
    }
}
