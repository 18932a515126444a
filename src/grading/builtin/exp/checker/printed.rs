//! A number as a program printed it.

use crate::grading::output::tokens::Token;
use crate::sim::number;

#[derive(Clone, Copy, Debug)]
pub(super) struct Printed {
    pub value: f64,
    /// How far rounding for print may have moved it.
    pub slack: f64,
}

impl Printed {
    pub(super) fn of(token: &Token<'_>) -> Option<Self> {
        let value = token.value()?;
        let slack = if value.is_finite() {
            token.last_digit() / 2.0
        } else {
            0.0
        };
        Some(Self { value, slack })
    }

    /// The same value, supposing that printing has not rounded it.
    pub(super) fn unrounded(self) -> Self {
        Self { slack: 0.0, ..self }
    }

    /// Whether it shows fewer significant digits than `count`.
    pub(super) fn has_fewer_digits_than(self, count: u8) -> bool {
        let in_last_digits = (self.value.abs() / (2.0 * self.slack)).round();
        self.value == 0.0 || in_last_digits < libm::exp10(f64::from(count) - 1.0)
    }

    /// Zero counts, with any number of decimals.
    pub(super) fn is_one_digit(self) -> bool {
        self.has_fewer_digits_than(2)
    }

    /// Whether a program might print this, if its sum is within `allowance` of `expected`.
    pub(super) fn could_be(self, expected: f64, allowance: f64) -> bool {
        if expected.is_finite() && self.value.is_finite() {
            let tolerance = self.slack + allowance + f64::EPSILON * expected.abs();
            (self.value - expected).abs() <= tolerance
        } else {
            self.value == expected || (self.value.is_nan() && expected.is_nan())
        }
    }

    pub(super) fn text(self) -> String {
        number::exact(self.value)
    }
}
