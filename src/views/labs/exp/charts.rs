//! Charts of the partial sums, of truncation and rounding errors, and of each method's error.

use egui::{Color32, Ui};

use super::plotting::{Unit, downsampled, k_axis, k_range, log_error};
use crate::labs::exp::analysis::{Analysis, Sizes};
use crate::labs::exp::{Exp, Method};
use crate::sim::Named;
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{Axis, Chart, ExtraLines, Series, Style};

pub(super) fn sums(ui: &mut Ui, exp: Exp) {
    let palette = Palette::of_ui(ui);
    let target = exp.target();
    let sizes = downsampled(exp)
        .map(|partial| partial.sum.abs())
        .chain([target]);
    let unit = Unit::for_values_up_to(sizes.filter(|size| size.is_finite()).fold(1.0, f64::max));
    let sums = downsampled(exp).map(|partial| [partial.k as f64, partial.sum / unit.size]);
    let target_line = k_range(exp.n).map(|k| [k, target / unit.size]);
    let series = vec![
        Series::new("sum after term k", palette.blue, Style::Joined, sums),
        Series::new("eˣ", palette.amber, Style::Dashed, target_line),
    ];
    let chart = Chart {
        title: "The partial sums",
        x: k_axis(exp.n),
        y: Axis::new(&unit.label, Series::ys(&series)),
        series,
        warning: (!exp.sum().is_finite()).then_some("Overflow ends the curve"),
    };
    chart.show(ui, ui.available_height());
}

pub(super) fn errors(ui: &mut Ui, analysis: &Analysis, lines: &mut ExtraLines) {
    let palette = Palette::of_ui(ui);
    let n = analysis.input.n;
    let curve = |name, colour, style, size: fn(&Sizes) -> f64| {
        let points = analysis
            .sizes
            .iter()
            .map(|sizes| [sizes.k as f64, size(sizes)]);
        Series::new(name, colour, style, points)
    };
    let target_line = k_range(n).map(|k| [k, analysis.exp.magnitude]);
    let series = vec![
        curve("truncation", palette.blue, Style::Line, |sizes| {
            sizes.truncation
        }),
        curve("rounding", palette.red, Style::Joined, |sizes| {
            sizes.rounding
        }),
        curve("Lagrange bound", palette.purple, Style::Dashed, |sizes| {
            sizes.bound
        })
        .extra("bound", lines),
        curve("size of term", palette.faint, Style::Dotted, |sizes| {
            sizes.term
        })
        .extra("term", lines),
        Series::new("eˣ itself", palette.green, Style::Dashed, target_line),
    ];
    // Sizes far below the answer's last digit do not matter, so the axis stops there.
    let floor = analysis.exp.magnitude - 20.0;
    let sizes = Series::ys(&series)
        .filter(|size| size.is_finite())
        .map(|size| size.max(floor));
    let chart = Chart {
        title: "Two errors",
        x: k_axis(n),
        y: Axis::new("size", sizes).log(),
        series,
        warning: (!analysis.sum.is_finite()).then_some("Overflow ends the rounding curve"),
    };
    chart.show_with_extras(ui, lines);
}

/// Methods differ in line style too, so that readers do not have to rely on colour.
fn style_of(method: Method, palette: &Palette) -> (Color32, Style) {
    match method {
        Method::RunningTerm => (palette.blue, Style::Line),
        Method::MultiplyFirst => (palette.purple, Style::Dashed),
        Method::Reciprocal => (palette.green, Style::Joined),
        Method::SinglePrecision => (palette.amber, Style::Line),
        Method::IntFactorial => (palette.red, Style::Dashed),
        Method::LongFactorial => (palette.faint, Style::Dotted),
    }
}

pub(super) fn methods(ui: &mut Ui, exp: Exp, lines: &mut ExtraLines) {
    let target = exp.target();
    let mut series = Vec::new();
    for &method in Method::ALL {
        let (colour, style) = style_of(method, Palette::of_ui(ui));
        let errors = downsampled(Exp { method, ..exp }).map(|partial| {
            [
                partial.k as f64,
                log_error(partial.sum, target) - libm::log10(target),
            ]
        });
        let line = Series::new(&method.label(), colour, style, errors);
        // Always draw the classic method, and compare it with the chosen method. If the classic
        // method is the chosen one, compare it with the reciprocal method, which fixes its error.
        let rival = if exp.method == Method::RunningTerm {
            Method::Reciprocal
        } else {
            exp.method
        };
        if method == Method::RunningTerm || method == rival {
            series.push(line);
        } else {
            series.push(line.extra(method.name(), lines));
        }
    }
    // Cap the axis: an overflowed factorial gives huge errors, which would flatten other curves.
    let classic_errors = Series::ys(&series[..1]).filter(|error| error.is_finite());
    let ceiling = classic_errors.fold(0.0, f64::max) + 8.0;
    let errors = Series::ys(&series).map(|error| error.min(ceiling));
    let chart = Chart {
        title: "The methods compared",
        x: k_axis(exp.n),
        y: Axis::new("relative error", errors).log(),
        series,
        warning: (!target.is_normal()).then_some("eˣ is outside the range of a double"),
    };
    chart.show_with_extras(ui, lines);
}
