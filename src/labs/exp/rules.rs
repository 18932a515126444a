//! The rules of the series lab: choose x and n, or add one term at a time.

use std::ops::RangeInclusive;

use super::Method;
use super::wide::big;
use crate::sim::{Result, refuse};

pub(crate) const X_LIMITS: RangeInclusive<f64> = -1000.0..=1000.0;
pub(crate) const N_LIMITS: RangeInclusive<usize> = 0..=10_000;

/// Enough more than the 53 bits of an f64 that e^x rounds to the nearest one.
const TARGET_BITS: usize = 80;

/// 1 + x + x²/2! + … + xⁿ/n!. Each term comes from the last, so no power or factorial is needed.
pub(super) fn sum_of_series(x: f64, n: usize) -> f64 {
    let mut term = 1.0;
    let mut sum = 1.0;
    for k in 1..=n {
        term *= x / k as f64;
        sum += term;
    }
    sum
}

#[derive(Clone, Copy, Debug, PartialEq)]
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

    pub(super) fn add_term(&mut self) -> Result<Event> {
        if self.n == *N_LIMITS.end() {
            refuse!("n is at its limit of {}", N_LIMITS.end());
        }
        self.n += 1;
        Ok(self.effect_of_last_term())
    }

    fn effect_of_last_term(&self) -> Event {
        let k = self.n;
        // By then every method has settled or overflowed, and need not be run again to see it.
        let last_eventful_k = 3.0 * self.x.abs() + 70.0;
        if k as f64 > last_eventful_k {
            return Event::Added { k };
        }

        // The last three sums. One that does not exist is NaN, which equals nothing.
        let mut older = f64::NAN;
        let mut old = f64::NAN;
        let mut new = f64::NAN;
        for partial in self.method.partials(self.x).take(k + 1) {
            older = old;
            old = new;
            new = partial.sum;
        }

        if old.is_finite() && !new.is_finite() {
            Event::Overflowed { k }
        } else if new == old && old != older && new.is_finite() {
            Event::Settled { k }
        } else {
            Event::Added { k }
        }
    }
}
