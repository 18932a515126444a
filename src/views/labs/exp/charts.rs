//! The partial sums, truncation beside rounding, and the methods beside each other.

use egui::{Color32, Ui};

use super::plotting::{Unit, ends_of_k, k_axis, log_error, thinned};
use crate::labs::exp::analysis::{Analysis, Sizes};
use crate::labs::exp::{Exp, Method};
use crate::sim::Named;
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{Axis, Chart, ExtraLines, Mark, Series};

pub(super) fn sums(ui: &mut Ui, exp: Exp) {
    let palette = Palette::of_ui(ui);
    let target = exp.target();
    let sizes = thinned(exp)
        .map(|partial| partial.sum.abs())
        .chain([target]);
    let unit = Unit::for_values_up_to(sizes.filter(|size| size.is_finite()).fold(1.0, f64::max));
    let sums = thinned(exp).map(|partial| [partial.k as f64, partial.sum / unit.size]);
    let answer = ends_of_k(exp.n).map(|k| [k, target / unit.size]);
    let series = vec![
        Series::new("sum after term k", palette.blue, Mark::Joined, sums),
        Series::new("eˣ", palette.amber, Mark::Dashed, answer),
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
    let curve = |name, colour, mark, size: fn(&Sizes) -> f64| {
        let points = analysis
            .sizes
            .iter()
            .map(|sizes| [sizes.k as f64, size(sizes)]);
        Series::new(name, colour, mark, points)
    };
    let answer = ends_of_k(n).map(|k| [k, analysis.exp.magnitude]);
    let series = vec![
        curve("truncation", palette.blue, Mark::Line, |sizes| {
            sizes.truncation
        }),
        curve("rounding", palette.red, Mark::Joined, |sizes| {
            sizes.rounding
        }),
        curve("Lagrange bound", palette.purple, Mark::Dashed, |sizes| {
            sizes.bound
        })
        .extra("bound", lines),
        curve("size of term", palette.faint, Mark::Dotted, |sizes| {
            sizes.term
        })
        .extra("term", lines),
        Series::new("eˣ itself", palette.green, Mark::Dashed, answer),
    ];
    // Far below the last digit of the answer, nothing matters any more.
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

/// Methods are told apart by more than colour.
fn look_of(method: Method, palette: &Palette) -> (Color32, Mark) {
    match method {
        Method::RunningTerm => (palette.blue, Mark::Line),
        Method::MultiplyFirst => (palette.purple, Mark::Dashed),
        Method::Reciprocal => (palette.green, Mark::Joined),
        Method::SinglePrecision => (palette.amber, Mark::Line),
        Method::IntFactorial => (palette.red, Mark::Dashed),
        Method::LongFactorial => (palette.faint, Mark::Dotted),
    }
}

pub(super) fn methods(ui: &mut Ui, exp: Exp, lines: &mut ExtraLines) {
    let target = exp.target();
    let mut series = Vec::new();
    for &method in Method::ALL {
        let (colour, mark) = look_of(method, Palette::of_ui(ui));
        let errors = thinned(Exp { method, ..exp }).map(|partial| {
            [
                partial.k as f64,
                log_error(partial.sum, target) - libm::log10(target),
            ]
        });
        let line = Series::new(method.name(), colour, mark, errors);
        // The chosen method stands beside the classic, and the classic beside its cure.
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
    // A wrapped factorial runs off without end, and would flatten the other curves.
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
