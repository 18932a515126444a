//! One of a lab's numbers, as a slide shows it and as a task judges it.

use crate::sim::number::{grouped, percent, rounded};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reading {
    pub value: f64,
    pub text: String,
}

impl Reading {
    pub(super) fn count(count: usize) -> Self {
        Self {
            value: count as f64,
            text: grouped(count),
        }
    }

    /// Written to so many significant digits.
    pub(super) fn real(value: f64, digits: usize) -> Self {
        let text = if value.is_finite() {
            rounded(value, digits)
        } else {
            "overflow".to_owned()
        };
        Self { value, text }
    }

    /// Written to two decimals.
    pub(super) fn measure(value: f64, unit: &str) -> Self {
        let text = format!("{value:.2} {unit}");
        Self { value, text }
    }

    /// Its value is in per cent, as its text is.
    pub(super) fn chance(chance: f64) -> Self {
        Self {
            value: 100.0 * chance,
            text: percent(chance),
        }
    }
}
