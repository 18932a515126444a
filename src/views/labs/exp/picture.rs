//! The lab's two main plots: the sum compared with e^x, and its convergence.

use egui::Ui;

use super::plotting::{Unit, downsampled, k_axis, k_range, log_error};
use crate::labs::exp::Exp;
use crate::sim::number::exact;
use crate::views::widgets::theme::{GAP, Palette};
use crate::views::widgets::{Axis, Chart, Series, Style};

const SAMPLES: usize = 160;
const MIN_CHART_HEIGHT: f32 = 150.0;

#[derive(Default)]
pub(super) struct Plots {
    /// The input for which `sums` was computed.
    input: Option<Exp>,
    /// The points of the sum's curve. They are cached because they are slow to compute for large n.
    sums: Vec<[f64; 2]>,
}

impl Plots {
    pub(super) fn show(&mut self, ui: &mut Ui, exp: Exp) {
        if self.input != Some(exp) {
            self.input = Some(exp);
            self.sums = sum_curve(exp);
        }
        let palette = Palette::of_ui(ui);
        let sum = exp.sum();
        let target = exp.target();
        let warning = if !target.is_finite() {
            Some("Overflow: eˣ is too large to hold")
        } else if !sum.is_finite() {
            Some("Overflow: the sum is too large to hold")
        } else {
            None
        };
        let room = ui.available_height();
        if room < MIN_CHART_HEIGHT {
            return;
        }
        let has_both = room >= 2.0 * (MIN_CHART_HEIGHT + GAP);
        let height = if has_both { room / 2.0 - GAP } else { room };
        Chart {
            warning,
            ..self.sum_chart(exp, sum, target, palette)
        }
        .show(ui, height);
        if !has_both {
            return;
        }
        ui.add_space(GAP);
        Chart {
            title: &format!("Convergence at x = {}", exact(exp.x)),
            warning,
            ..convergence_chart(exp, target, palette)
        }
        .show(ui, height);
    }

    fn sum_chart(&self, exp: Exp, sum: f64, target: f64, palette: &Palette) -> Chart<'static> {
        let top = target.clamp(1.0, 1e300) * 4.0;
        let past_sum = if sum.is_finite() {
            (1.3 * sum).clamp(-1e301, 1e301)
        } else {
            0.0
        };
        let unit = Unit::for_values_up_to(top.max(past_sum.abs()));
        let true_values = self
            .sums
            .iter()
            .map(|&[x, _]| [x, libm::exp(x) / unit.size]);
        let sums = self.sums.iter().map(|&[x, sum]| [x, sum / unit.size]);
        Chart {
            title: "The sum beside eˣ",
            x: Axis::new("x", self.sums.iter().map(|&[x, _]| x)),
            y: Axis::new(
                &unit.label,
                [-top / 8.0, top, past_sum].map(|y| y / unit.size),
            ),
            series: vec![
                Series::new("eˣ", palette.amber, Style::Dashed, true_values),
                Series::new(
                    &format!("sum up to n = {}", exp.n),
                    palette.blue,
                    Style::Line,
                    sums,
                ),
                Series::new(
                    &format!("x = {}", exact(exp.x)),
                    palette.blue,
                    Style::Dots,
                    [[exp.x, sum / unit.size]],
                ),
            ],
            warning: None,
        }
    }
}

fn convergence_chart(exp: Exp, target: f64, palette: &Palette) -> Chart<'static> {
    let errors = downsampled(exp).map(|partial| [partial.k as f64, log_error(partial.sum, target)]);
    let mut series = vec![Series::new(
        "error after term k",
        palette.blue,
        Style::Joined,
        errors,
    )];
    let y = Axis::new("|sum − eˣ|", Series::ys(&series)).log();
    // Draw the limit of a double's precision only if the error falls below it.
    let last_digit = libm::log10(target * f64::EPSILON);
    if Series::ys(&series).any(|error| error < last_digit) {
        let line = k_range(exp.n).map(|k| [k, last_digit]);
        series.push(Series::new(
            "last digit that a double holds",
            palette.faint,
            Style::Dotted,
            line,
        ));
    }
    Chart {
        title: "Convergence",
        x: k_axis(exp.n),
        y,
        series,
        warning: None,
    }
}

fn sum_curve(exp: Exp) -> Vec<[f64; 2]> {
    let from = exp.x.min(0.0) - (2.0 + exp.x.abs() / 10.0);
    let to = exp.x.max(0.0) + 2.0;
    let mut sums = Vec::new();
    for sample in 0..=SAMPLES {
        let x = from + (to - from) * sample as f64 / SAMPLES as f64;
        sums.push([x, final_sum(Exp { x, ..exp })]);
    }
    sums
}

/// Returns the same sum as the full loop, but stops early once later terms cannot change it.
fn final_sum(exp: Exp) -> f64 {
    let wraps = exp.method.factorial_bits().is_some();
    let mut sum = 1.0;
    for partial in exp.method.partials(exp.x).take(exp.n + 1) {
        sum = partial.sum;
        if sum.is_nan() || (partial.term == 0.0 && !wraps) {
            break;
        }
    }
    sum
}
