//! Explains in words where the sum's error comes from.

use std::f64::consts::LN_10;

use super::Analysis;
use crate::labs::exp::{Exp, Method};

/// The explanation mentions cancellation only if it loses at least this many digits.
const NOTABLE_DIGITS_LOST: f64 = 2.0;

/// The first `k` for which k! overflows the method's integer type, which has `bits` bits.
struct FactorialOverflow {
    k: usize,
    bits: u32,
}

impl FactorialOverflow {
    fn of(method: Method) -> Option<Self> {
        match method {
            Method::IntFactorial => Some(Self { k: 13, bits: 32 }),
            Method::LongFactorial => Some(Self { k: 21, bits: 64 }),
            _ => None,
        }
    }
}

impl Analysis {
    pub(crate) fn explanation(&self) -> String {
        let Exp { x, n, method } = self.input;
        let truncation = self.truncation_error.text(3);
        let rounding = self.rounding_error.text(3);
        let rounding_dominates = self.rounding_error.magnitude > self.truncation_error.magnitude;
        let digits_lost = self.largest_term.magnitude - x / LN_10;

        if self.total_error.magnitude == f64::NEG_INFINITY {
            "The sum is exactly eˣ.".to_owned()
        } else if let Some(FactorialOverflow { k, bits }) = FactorialOverflow::of(method)
            && n >= k
            && rounding_dominates
        {
            format!(
                "{k}! does not fit in {bits} bits and wraps round, so every term from k = {k} on \
                 is wrong. That puts the sum off by {rounding}; stopping early costs only \
                 {truncation}."
            )
        } else if !self.sum.is_finite() {
            format!(
                "The loop overflowed: its numbers outgrew the largest that the type can hold. \
                 With no such limit it would give {}.",
                self.exact_sum.text(6)
            )
        } else if !rounding_dominates {
            let terms_still_grow = (n as f64) < x.abs();
            let condition = if terms_still_grow {
                ", once k is past |x|"
            } else {
                ""
            };
            format!(
                "Truncation dominates: the terms left out make an error of {truncation}, and \
                 rounding only {rounding}. More terms will shrink it{condition}."
            )
        } else if digits_lost >= NOTABLE_DIGITS_LOST && !method.inverts(x) {
            format!(
                "Rounding dominates. Terms as large as {} must cancel to leave {}, which uses up \
                 {digits_lost:.0} digits. Their rounding leaves an error of {rounding} that no \
                 later term can undo; truncation is only {truncation}.",
                self.largest_term.text(3),
                self.exp.text(3)
            )
        } else {
            format!(
                "The series has done its work: truncation is down to {truncation}. What is left, \
                 {rounding}, is rounding, and more terms cannot help."
            )
        }
    }
}
