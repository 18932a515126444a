//! The rules of the series lab: choose x and n, or add one term at a time.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::methods::{Method, Partials};
use super::wide::big;
use crate::sim::{Result, refuse};

pub(crate) const X_LIMITS: RangeInclusive<f64> = -1000.0..=1000.0;
pub(crate) const N_LIMITS: RangeInclusive<usize> = 0..=10_000;

/// Enough more than the 53 bits of an f64 that e^x rounds to the nearest one.
const TARGET_BITS: usize = 80;

/// 1 + x + x²/2! + … + xⁿ/n!. Each term comes from the last, so no power or factorial is needed.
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

    /// The f64 nearest to e^x. A library's `exp` may be one last digit off, even for e itself.
    pub(crate) fn target(&self) -> f64 {
        big(self.x, TARGET_BITS).exp().to_f64().value()
    }
}

/// The lab: a sum that the user sets, and then adds terms to.
#[derive(Clone, Debug)]
pub(crate) struct ExpLab {
    pub exp: Exp,
    /// Kept so that a new term need not sum the series again. It follows from `exp`.
    running: RunningSum,
}

#[derive(Clone, Debug)]
struct RunningSum {
    partials: Partials,
    terms_added: usize,
    /// The last three sums, the newest last. One that does not exist is NaN, which equals nothing.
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
        // By then every method has settled or overflowed, and need not be run on to see it.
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
    /// Runs on to term `k`, and gives the last three sums.
    fn sums_up_to(&mut self, k: usize) -> [f64; 3] {
        let missing = k + 1 - self.terms_added;
        for partial in self.partials.by_ref().take(missing) {
            self.sums = [self.sums[1], self.sums[2], partial.sum];
        }
        self.terms_added = k + 1;
        self.sums
    }
}
