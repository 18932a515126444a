//! Numbers with more digits, and a wider range, than f64 has.

use std::f64::consts::LOG10_2;

use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;

use crate::sim::number;

pub(crate) type Big = FBig<HalfEven, 2>;

/// Exactly `value`, which must be finite, carrying `bits` of precision into arithmetic.
pub(crate) fn big(value: f64, bits: usize) -> Big {
    Big::try_from(value)
        .unwrap_or(Big::ZERO)
        .with_precision(bits)
        .value()
}

/// log10 of the size of `value`: minus infinity for zero.
pub(crate) fn magnitude(value: &Big) -> f64 {
    let short = value.clone().with_precision(53).value();
    let significand = short.repr().significand().to_f64().value();
    libm::log10(significand.abs()) + short.repr().exponent() as f64 * LOG10_2
}

/// A result, kept to 20 significant digits.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Wide {
    /// The nearest f64, which may be 0 or infinite.
    pub nearest: f64,
    pub magnitude: f64,
    /// The significant digits, with no sign or point, and the power of ten of the first.
    scientific: Option<(String, isize)>,
}

impl Wide {
    pub(crate) fn new(value: &Big) -> Self {
        let short = value.clone().with_precision(96).value();
        let decimal = short.with_base_and_precision::<10>(20).value();
        let digits = decimal.repr().significand().to_string().replace('-', "");
        let power = decimal.repr().exponent() + digits.len() as isize - 1;
        let magnitude = magnitude(value);
        Self {
            nearest: value.to_f64().value(),
            magnitude,
            scientific: magnitude.is_finite().then_some((digits, power)),
        }
    }

    /// Infinity or NaN.
    pub(crate) fn not_finite(value: f64) -> Self {
        Self {
            nearest: value,
            magnitude: f64::INFINITY,
            scientific: None,
        }
    }

    /// The digits, if f64 cannot hold the number to full precision.
    fn beyond_f64(&self) -> Option<(&str, isize)> {
        let (digits, power) = self
            .scientific
            .as_ref()
            .filter(|_| !self.nearest.is_normal())?;
        Some((digits, *power))
    }

    /// To at most `digits` significant digits; 17 or more gives all that are kept.
    pub(crate) fn text(&self, digits: usize) -> String {
        let Some((all, power)) = self.beyond_f64() else {
            return if digits < 17 {
                number::rounded(self.nearest, digits)
            } else {
                number::exact(self.nearest)
            };
        };
        let sign = if self.nearest.is_sign_negative() {
            "-"
        } else {
            ""
        };
        let mantissa = format!("{}.{}0", &all[..1], &all[1..]);
        match mantissa
            .parse()
            .map(|mantissa| number::rounded(mantissa, digits))
        {
            Ok(short) if digits < 17 && short == "10" => format!("{sign}1e{}", power + 1),
            Ok(short) if digits < 17 => format!("{sign}{short}e{power}"),
            _ => format!(
                "{sign}{}e{power}",
                mantissa.trim_end_matches('0').trim_end_matches('.')
            ),
        }
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        if self.beyond_f64().is_some() {
            self.text(20).into()
        } else {
            number::json(self.nearest)
        }
    }
}
