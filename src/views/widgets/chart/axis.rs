//! One axis of a chart: its range, its marks and their text, and how far it may be zoomed.

use egui_plot::GridMark;

use crate::sim::number::rounded;

/// How far the user may zoom in and out, as factors of the natural range.
const SHORTEST_VIEW: f64 = 1e-4;
const LONGEST_VIEW: f64 = 20.0;
/// How far a view may be dragged off the data, as a share of the shorter of the two.
const OVERHANG: f64 = 0.25;
/// A value of this size or more does not stretch the axis.
const TOO_LARGE: f64 = 1e30;
/// The room at each end, as a share of the range of the values.
const MARGIN: f64 = 0.04;
/// The fewest powers of ten that a log axis covers.
const MIN_DECADES: f64 = 2.0;
/// Within so many powers of ten from 1, a log axis writes its numbers out in full.
const PLAIN_DECADES: f64 = 3.5;
const MAX_MARKS: usize = 200;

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

    /// With its own length added at each end.
    pub(super) fn tripled(self) -> Self {
        Self::new(2.0 * self.low - self.high, 2.0 * self.high - self.low)
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Ticks {
    Real,
    Whole,
    /// The values are powers of ten.
    Log,
    Percent,
    /// One name for each whole number from 0.
    Names(Vec<String>),
}

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub(super) label: String,
    /// What is in view until the user drags or zooms.
    pub(super) natural: Interval,
    ticks: Ticks,
}

impl Axis {
    /// An axis that shows all the finite `values`, with a little room around them.
    pub(crate) fn new(label: &str, values: impl IntoIterator<Item = f64>) -> Self {
        Self {
            label: label.to_owned(),
            natural: interval_around(values),
            ticks: Ticks::Real,
        }
    }

    pub(crate) fn whole(mut self) -> Self {
        self.ticks = Ticks::Whole;
        self
    }

    pub(crate) fn log(mut self) -> Self {
        let missing_decades = (MIN_DECADES - self.natural.length()).max(0.0);
        self.natural = self.natural.widened(missing_decades / 2.0);
        self.ticks = Ticks::Log;
        self
    }

    pub(crate) fn percent(mut self) -> Self {
        self.ticks = Ticks::Percent;
        self
    }

    pub(crate) fn named(mut self, names: Vec<String>) -> Self {
        self.ticks = Ticks::Names(names);
        self
    }

    pub(super) fn has_names(&self) -> bool {
        matches!(self.ticks, Ticks::Names(_))
    }

    pub(super) fn text(&self, value: f64, digits: usize) -> String {
        // Adding 0 turns -0 into 0.
        match &self.ticks {
            Ticks::Real | Ticks::Whole => rounded(value + 0.0, digits),
            Ticks::Log => power_of_ten(value, digits),
            Ticks::Percent => format!("{}%", rounded(100.0 * value + 0.0, digits)),
            Ticks::Names(names) => match names.get(value.round() as usize) {
                Some(name) if value > -0.5 => name.clone(),
                _ => String::new(),
            },
        }
    }

    /// About `count` round values between the bounds.
    pub(super) fn marks(&self, (low, high): (f64, f64), count: f32) -> Vec<GridMark> {
        let mut least_step = (high - low) / f64::from(count.max(2.0));
        let marks_fractions = matches!(self.ticks, Ticks::Real | Ticks::Percent);
        if !marks_fractions && high - low >= 1.0 {
            least_step = least_step.max(1.0);
        }
        let step_size = round_step(least_step);
        let first = (low / step_size).ceil() as i64;
        let last = (high / step_size).floor() as i64;
        let mut marks = Vec::new();
        for index in (first..=last).take(MAX_MARKS) {
            let value = index as f64 * step_size;
            marks.push(GridMark { value, step_size });
        }
        marks
    }

    /// The nearest interval to `wanted` that the user may look at.
    pub(super) fn allowed(&self, wanted: Interval) -> Interval {
        let natural_length = self.natural.length();
        let shortest = natural_length * SHORTEST_VIEW;
        let longest = natural_length * LONGEST_VIEW;
        let half_length = wanted.length().clamp(shortest, longest) / 2.0;
        // A short view stays on the data, and a long one keeps the data in it.
        let leeway = (natural_length / 2.0 - half_length).abs()
            + OVERHANG * 2.0 * half_length.min(natural_length / 2.0);
        let middle = f64::midpoint(self.natural.low, self.natural.high);
        let centre = f64::midpoint(wanted.low, wanted.high).clamp(middle - leeway, middle + leeway);
        if centre.is_finite() {
            Interval::new(centre - half_length, centre + half_length)
        } else {
            self.natural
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

/// The first step from `least` on that is 1, 2 or 5 times a power of ten.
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
    fn no_view_strays_from_the_data() {
        let axis = Axis::new("x", [0.0, 100.0]);
        for length in [1e-9, 1.0, 50.0, 108.0, 500.0, 1e9] {
            for low in [-1e9, -300.0, -20.0, 40.0, 99.0, 300.0, 1e9] {
                let view = axis.allowed(Interval::new(low, low + length));
                let shared = view.high.min(axis.natural.high) - view.low.max(axis.natural.low);
                let most = view.length().min(axis.natural.length());
                assert!(shared > 0.749 * most, "{view:?}");
            }
        }
        let close_up = Interval::new(10.0, 20.0);
        assert_eq!(axis.allowed(close_up), close_up);
    }
}
