//! The rules of the series lab: choose x and n, or add one term at a time.

use std::ops::RangeInclusive;

use super::Method;
use super::wide::big;
use crate::sim::{Result, refuse};

pub(crate) const X_LIMITS: RangeInclusive<f64> = -1000.0..=1000.0;
pub(crate) const N_LIMITS: RangeInclusive<usize> = 0..=10_000;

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
        self.method.partial(self.x, self.n).sum
    }

    /// The f64 nearest to e^x. A library's `exp` may be one last digit off, even for e itself.
    pub(crate) fn target(&self) -> f64 {
        big(self.x, 80).exp().to_f64().value()
    }

    pub(super) fn add_term(&mut self) -> Result<Event> {
        if self.n == *N_LIMITS.end() {
            refuse!("n is at its limit of {}", N_LIMITS.end());
        }
        self.n += 1;
        let k = self.n;
        // By then every method has settled or overflowed, and need not be run again to see it.
        if k as f64 > 3.0 * self.x.abs() + 70.0 {
            return Ok(Event::Added { k });
        }
        let sums = self
            .method
            .partials(self.x)
            .take(k + 1)
            .map(|partial| partial.sum);
        let [older, old, new] = sums.fold([f64::NAN; 3], |[_, older, old], new| [older, old, new]);
        Ok(if old.is_finite() && !new.is_finite() {
            Event::Overflowed { k }
        } else if new == old && old != older && new.is_finite() {
            Event::Settled { k }
        } else {
            Event::Added { k }
        })
    }
}
