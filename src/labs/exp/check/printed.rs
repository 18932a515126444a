//! A number as a program printed it, and how far from the truth a correct program may be.

use crate::labs::exp::Method;
use crate::sim::{Result, number};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Printed {
    pub value: f64,
    /// How far rounding for print may have moved it.
    pub slack: f64,
}

impl Printed {
    /// Takes the forms in which programs print overflow, too, and a label such as `sum =`.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let text = match text.rsplit_once([':', '=']) {
            Some((_label, value)) => value.trim(),
            None => text.trim(),
        };
        if let Some(value) = parse_overflow(text) {
            return Ok(Self::exactly(value));
        }
        Ok(Self {
            value: number::parse(text)?,
            slack: 0.5 * number::last_digit(text),
        })
    }

    /// A value that printing has not rounded.
    pub(super) fn exactly(value: f64) -> Self {
        Self { value, slack: 0.0 }
    }

    /// Whether a program might print this, if its sum is within `allowance` of `expected`.
    pub(super) fn could_be(self, expected: f64, allowance: f64) -> bool {
        if expected.is_finite() && self.value.is_finite() {
            let tolerance = self.slack + allowance + f64::EPSILON * expected.abs();
            (self.value - expected).abs() <= tolerance
        } else {
            // Whether an overflow ends as infinity or NaN depends on the order of the operations.
            !expected.is_finite() && !self.value.is_finite()
        }
    }
}

/// Infinity or NaN, as the common languages spell them.
fn parse_overflow(text: &str) -> Option<f64> {
    let plain = text.to_lowercase().replace('−', "-");
    match plain.trim_start_matches('+') {
        "inf" | "infinity" | "∞" => Some(f64::INFINITY),
        "-inf" | "-infinity" | "-∞" => Some(f64::NEG_INFINITY),
        "nan" | "-nan" | "-nan(ind)" => Some(f64::NAN),
        _ => None,
    }
}

/// The most that rounding can move the sum in any sensible loop.
/// `epsilon` is the precision of the type that the loop works in.
pub(super) fn rounding_allowance(method: Method, x: f64, n: usize, epsilon: f64) -> f64 {
    let mut allowance = 0.0;
    for partial in method.partials(x).take(n + 1) {
        if partial.term == 0.0 {
            break;
        }
        // Term k has been through about 2k operations, and each addition rounds the sum so far.
        let in_the_term = epsilon * partial.term.abs() * (partial.k + 1) as f64;
        let in_the_addition = epsilon * partial.sum.abs() / 2.0;
        let share = in_the_term + in_the_addition;
        if share.is_finite() {
            allowance += share;
        }
    }
    allowance
}
