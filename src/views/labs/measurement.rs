//! The value of one of a lab's numbers. A slide shows the text, and a task checks the value.

use crate::sim::number::{grouped, percent, rounded};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Measurement {
    pub value: f64,
    pub text: String,
}

impl Measurement {
    pub(super) fn count(count: usize) -> Self {
        Self {
            value: count as f64,
            text: grouped(count),
        }
    }

    /// The text is rounded to `digits` significant digits.
    pub(super) fn float(value: f64, digits: usize) -> Self {
        let text = if value.is_finite() {
            rounded(value, digits)
        } else {
            "overflow".to_owned()
        };
        Self { value, text }
    }

    pub(super) fn with_unit(value: f64, unit: &str) -> Self {
        let text = format!("{value:.2} {unit}");
        Self { value, text }
    }

    /// Both the value and the text are percentages.
    pub(super) fn chance(chance: f64) -> Self {
        Self {
            value: 100.0 * chance,
            text: percent(chance),
        }
    }
}
