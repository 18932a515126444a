//! Numbers with more digits, and a wider range, than f64 has.

use std::f64::consts::LOG10_2;

use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;
use serde::{Deserialize, Serialize};

use crate::sim::number;

/// How many significant digits a [`Wide`] keeps, and how many bits are used to compute them.
const KEPT_DIGITS: usize = 20;
const KEPT_BITS: usize = 96;
/// This many significant digits are enough to distinguish any two f64 values.
pub(crate) const F64_DIGITS: usize = 17;
const F64_BITS: usize = 53;

/// An arbitrary-precision binary floating-point number.
pub(crate) type Big = FBig<HalfEven, 2>;

/// Converts a finite `value` exactly. Arithmetic on the result uses `bits` bits of precision.
pub(crate) fn big(value: f64, bits: usize) -> Big {
    Big::try_from(value)
        .unwrap_or(Big::ZERO)
        .with_precision(bits)
        .value()
}

/// Returns log10 |value|, which is minus infinity for zero.
pub(crate) fn magnitude(value: &Big) -> f64 {
    let short = value.clone().with_precision(F64_BITS).value();
    let significand = short.repr().significand().to_f64().value();
    libm::log10(significand.abs()) + short.repr().exponent() as f64 * LOG10_2
}

/// A number in scientific notation, without its sign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Scientific {
    /// The significant digits, without a decimal point.
    digits: String,
    /// The power of ten of the first digit.
    power: isize,
}

impl Scientific {
    fn new(value: &Big) -> Self {
        let short = value.clone().with_precision(KEPT_BITS).value();
        let decimal = short.with_base_and_precision::<10>(KEPT_DIGITS).value();
        let digits = decimal.repr().significand().to_string().replace('-', "");
        let power = decimal.repr().exponent() + digits.len() as isize - 1;
        Self { digits, power }
    }

    fn text(&self, digits: usize) -> String {
        let power = self.power;
        let (first, rest) = self.digits.split_at(1);
        let mantissa = format!("{first}.{rest}0");
        if digits < F64_DIGITS
            && let Ok(mantissa) = mantissa.parse()
        {
            let short = number::rounded(mantissa, digits);
            // 9.99 may round up to the next power of ten.
            if short == "10" {
                format!("1e{}", power + 1)
            } else {
                format!("{short}e{power}")
            }
        } else {
            let full = mantissa.trim_end_matches('0').trim_end_matches('.');
            format!("{full}e{power}")
        }
    }
}

/// A result, kept to 20 significant digits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wide {
    /// The nearest f64, which may be 0 or infinite.
    pub nearest: f64,
    /// log10 of the absolute value.
    pub magnitude: f64,
    /// `None` for zero, infinity and NaN.
    scientific: Option<Scientific>,
}

impl Wide {
    pub(crate) fn new(value: &Big) -> Self {
        let magnitude = magnitude(value);
        let scientific = if magnitude.is_finite() {
            Some(Scientific::new(value))
        } else {
            None
        };
        Self {
            nearest: value.to_f64().value(),
            magnitude,
            scientific,
        }
    }

    pub(crate) fn not_finite(value: f64) -> Self {
        Self {
            nearest: value,
            magnitude: f64::INFINITY,
            scientific: None,
        }
    }

    /// Returns the digits only if an f64 cannot hold the number to full precision.
    fn beyond_f64(&self) -> Option<&Scientific> {
        if self.nearest.is_normal() {
            None
        } else {
            self.scientific.as_ref()
        }
    }

    /// Formats the number with at most `digits` significant digits. 17 or more shows all digits.
    pub(crate) fn text(&self, digits: usize) -> String {
        if let Some(scientific) = self.beyond_f64() {
            let sign = if self.nearest.is_sign_negative() {
                "-"
            } else {
                ""
            };
            format!("{sign}{}", scientific.text(digits))
        } else if digits < F64_DIGITS {
            number::rounded(self.nearest, digits)
        } else {
            number::exact(self.nearest)
        }
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        if self.beyond_f64().is_some() {
            self.text(KEPT_DIGITS).into()
        } else {
            number::json(self.nearest)
        }
    }
}
