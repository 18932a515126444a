//! A number as a program printed it.

use crate::grading::output::tokens::Token;
use crate::sim::number;

/// A number with fewer significant digits may match a right or a faulty sum by chance.
pub(super) const CONVINCING_DIGITS: u8 = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Printed {
    pub value: f64,
    /// The largest error that rounding for printing can have caused: half of the last digit.
    pub print_error: f64,
}

impl Printed {
    pub(super) fn of(token: &Token<'_>) -> Option<Self> {
        let value = token.value()?;
        let print_error = if value.is_finite() {
            token.last_digit() / 2.0
        } else {
            0.0
        };
        Some(Self { value, print_error })
    }

    pub(super) fn unrounded(self) -> Self {
        Self {
            print_error: 0.0,
            ..self
        }
    }

    /// Counts significant digits only.
    pub(super) fn has_fewer_digits_than(self, count: u8) -> bool {
        let in_last_digits = (self.value.abs() / (2.0 * self.print_error)).round();
        self.value == 0.0 || in_last_digits < libm::exp10(f64::from(count) - 1.0)
    }

    /// Also true for zero, however many decimals it is printed with.
    pub(super) fn is_one_digit(self) -> bool {
        self.has_fewer_digits_than(2)
    }

    /// Whether a program could print this number if its sum is within `error_bound` of `expected`.
    pub(super) fn could_be(self, expected: f64, error_bound: f64) -> bool {
        if expected.is_finite() && self.value.is_finite() {
            let tolerance = self.print_error + error_bound + f64::EPSILON * expected.abs();
            (self.value - expected).abs() <= tolerance
        } else {
            self.value == expected || (self.value.is_nan() && expected.is_nan())
        }
    }

    pub(super) fn text(self) -> String {
        number::exact(self.value)
    }
}
