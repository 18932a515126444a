//! One axis of a chart: its range, its ticks and their labels, and its zoom limits.

use egui_plot::GridMark;

use crate::sim::number::rounded;

/// The zoom limits, as multiples of the default range.
const SHORTEST_VIEW: f64 = 1e-4;
const MAX_ZOOM_OUT: f64 = 20.0;
/// How far the user may pan past the data, as a fraction of the view or the data if that is
/// shorter.
const OVERHANG: f64 = 0.25;
/// Values of this size or more are ignored when the range is chosen.
const TOO_LARGE: f64 = 1e30;
/// The padding at each end, as a fraction of the range of the values.
const MARGIN: f64 = 0.04;
/// The fewest powers of ten that a log axis covers.
const MIN_DECADES: f64 = 2.0;
/// A log axis uses plain notation for numbers within this many powers of ten of 1.
const PLAIN_DECADES: f64 = 3.5;
const MAX_TICKS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub(super) fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    fn length(self) -> f64 {
        self.high - self.low
    }

    fn widened(self, at_each_end: f64) -> Self {
        Self::new(self.low - at_each_end, self.high + at_each_end)
    }

    /// Returns the interval extended by its own length at each end.
    pub(super) fn tripled(self) -> Self {
        Self::new(2.0 * self.low - self.high, 2.0 * self.high - self.low)
    }
}

#[derive(Clone, Debug, PartialEq)]
enum TickFormat {
    Real,
    Whole,
    /// The values are exponents: 3 is labelled as 1000.
    Log,
    Percent,
    /// One name for each whole number from 0.
    Names(Vec<String>),
}

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub(super) label: String,
    /// The range that is visible until the user pans or zooms.
    pub(super) default_range: Interval,
    format: TickFormat,
}

impl Axis {
    /// Creates an axis that covers all the finite `values`, with a little padding.
    pub(crate) fn new(label: &str, values: impl IntoIterator<Item = f64>) -> Self {
        Self {
            label: label.to_owned(),
            default_range: interval_around(values),
            format: TickFormat::Real,
        }
    }

    pub(crate) fn integer_ticks(mut self) -> Self {
        self.format = TickFormat::Whole;
        self
    }

    pub(crate) fn log(mut self) -> Self {
        let missing_decades = (MIN_DECADES - self.default_range.length()).max(0.0);
        self.default_range = self.default_range.widened(missing_decades / 2.0);
        self.format = TickFormat::Log;
        self
    }

    pub(crate) fn percent(mut self) -> Self {
        self.format = TickFormat::Percent;
        self
    }

    pub(crate) fn named(mut self, names: Vec<String>) -> Self {
        self.format = TickFormat::Names(names);
        self
    }

    pub(super) fn has_names(&self) -> bool {
        matches!(self.format, TickFormat::Names(_))
    }

    pub(super) fn text(&self, value: f64, digits: usize) -> String {
        // Adding 0 turns -0 into 0.
        match &self.format {
            TickFormat::Real | TickFormat::Whole => rounded(value + 0.0, digits),
            TickFormat::Log => power_of_ten(value, digits),
            TickFormat::Percent => format!("{}%", rounded(100.0 * value + 0.0, digits)),
            TickFormat::Names(names) => match names.get(value.round() as usize) {
                Some(name) if value > -0.5 => name.clone(),
                _ => String::new(),
            },
        }
    }

    /// Returns about `count` ticks, at round values between the bounds.
    pub(super) fn ticks(&self, (low, high): (f64, f64), count: f32) -> Vec<GridMark> {
        let mut min_step = (high - low) / f64::from(count.max(2.0));
        let allows_fractions = matches!(self.format, TickFormat::Real | TickFormat::Percent);
        if !allows_fractions && high - low >= 1.0 {
            min_step = min_step.max(1.0);
        }
        let step_size = round_step(min_step);
        let first = (low / step_size).ceil() as i64;
        let last = (high / step_size).floor() as i64;
        let mut ticks = Vec::new();
        for index in (first..=last).take(MAX_TICKS) {
            let value = index as f64 * step_size;
            ticks.push(GridMark { value, step_size });
        }
        ticks
    }

    /// Clamps `wanted` to the pan and zoom limits.
    pub(super) fn allowed(&self, wanted: Interval) -> Interval {
        let default_length = self.default_range.length();
        let shortest = default_length * SHORTEST_VIEW;
        let max_length = default_length * MAX_ZOOM_OUT;
        let half_length = wanted.length().clamp(shortest, max_length) / 2.0;
        // When zoomed in, the view stays on the data. When zoomed out, the data stays in the view.
        let leeway = (default_length / 2.0 - half_length).abs()
            + OVERHANG * 2.0 * half_length.min(default_length / 2.0);
        let middle = f64::midpoint(self.default_range.low, self.default_range.high);
        let centre = f64::midpoint(wanted.low, wanted.high).clamp(middle - leeway, middle + leeway);
        if centre.is_finite() {
            Interval::new(centre - half_length, centre + half_length)
        } else {
            self.default_range
        }
    }
}

fn interval_around(values: impl IntoIterator<Item = f64>) -> Interval {
    let mut low = f64::MAX;
    let mut high = f64::MIN;
    for value in values {
        if value.abs() < TOO_LARGE {
            low = low.min(value);
            high = high.max(value);
        }
    }
    if low > high {
        // No value was usable.
        return Interval::new(0.0, 1.0);
    }
    let values_differ = high - low > 1e-9 * high.abs();
    let room = if values_differ {
        MARGIN * (high - low)
    } else {
        f64::max(0.5, high.abs() / 100.0)
    };
    Interval::new(low, high).widened(room)
}

/// Returns the smallest step of at least `least` that is 1, 2 or 5 times a power of ten.
fn round_step(least: f64) -> f64 {
    let decade = libm::exp10(libm::log10(least).floor());
    for factor in [1.0, 2.0, 5.0] {
        if factor * decade >= least {
            return factor * decade;
        }
    }
    10.0 * decade
}

fn power_of_ten(exponent: f64, digits: usize) -> String {
    if exponent.abs() < PLAIN_DECADES {
        return rounded(libm::exp10(exponent), digits);
    }
    let whole_exponent = exponent.floor();
    let mantissa = rounded(libm::exp10(exponent - whole_exponent), digits);
    format!("{mantissa}e{whole_exponent}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pan_and_zoom_keep_the_data_in_view() {
        let axis = Axis::new("x", [0.0, 100.0]);
        for length in [1e-9, 1.0, 50.0, 108.0, 500.0, 1e9] {
            for low in [-1e9, -300.0, -20.0, 40.0, 99.0, 300.0, 1e9] {
                let view = axis.allowed(Interval::new(low, low + length));
                let shared =
                    view.high.min(axis.default_range.high) - view.low.max(axis.default_range.low);
                let most = view.length().min(axis.default_range.length());
                assert!(shared > 0.749 * most, "{view:?}");
            }
        }
        let close_up = Interval::new(10.0, 20.0);
        assert_eq!(axis.allowed(close_up), close_up);
    }
}
