//! Why the sum is wrong: truncation beside rounding, and the methods beside each other.

use egui::{Grid, RichText, Ui};

use super::plots::{log_error, thinned};
use super::{or_overflow, shown};
use crate::labs::exp::analysis::{Sizes, explain_tolerance};
use crate::labs::exp::{Action, Exp, Method};
use crate::sim::Named;
use crate::sim::number::{counted, exact};
use crate::views::View;
use crate::views::widgets::{
    Axis, Chart, Mark, Series, Setting, choose, heading, marked_digits, working,
};

pub(crate) fn panel(ui: &mut Ui, view: &mut View<'_>) {
    let exp = shown(view);
    if let Some(method) = choose(
        ui,
        "Method",
        exp.method.name(),
        Method::ALL.iter().map(|&it| (it.name().to_owned(), it)),
    ) {
        view.act(Action::Method(method));
    }
    let Some(analysis) = view.analyses.exp(exp) else {
        return working(ui);
    };
    let digits = analysis.correct_digits();
    heading(
        ui,
        &format!("The sum has {}", counted(digits, "correct digit")),
    );
    ui.label(marked_digits(
        &or_overflow(analysis.sum, exact),
        digits,
        19.0,
        view.palette(),
    ));
    Grid::new("errors").min_row_height(18.0).show(ui, |ui| {
        let rows = [
            ("true eˣ", &analysis.exp, 15),
            ("truncation", &analysis.truncation_error, 6),
            ("rounding", &analysis.rounding_error, 6),
        ];
        for (name, value, digits) in rows {
            ui.weak(name);
            ui.label(RichText::new(value.text(digits)).monospace().size(13.0));
            ui.end_row();
        }
    });
    ui.label(analysis.explanation());

    heading(ui, "How many terms?");
    let wanted = view.forms.choices.tolerance_digits.clamp(1, 15);
    if let Some((digits, _)) = Setting::whole("Digits", wanted.into(), 1..=15).show(ui, view) {
        view.forms.choices.tolerance_digits = digits as u8;
    }
    ui.label(explain_tolerance(exp, 1.0 / 10_f64.powi(wanted.into())));
}

pub(crate) fn errors(ui: &mut Ui, view: &View<'_>) {
    let Some(analysis) = view.analyses.exp(shown(view)) else {
        return working(ui);
    };
    let (palette, last) = (view.palette(), analysis.input.n.max(1) as f64);
    let curve = |name, colour, mark, size: fn(&Sizes) -> f64| {
        Series::new(
            name,
            colour,
            mark,
            analysis.sizes.iter().map(|at| [at.k as f64, size(at)]),
        )
    };
    let series = vec![
        curve("truncation", palette.blue, Mark::Line, |at| at.truncation),
        curve("rounding", palette.red, Mark::Joined, |at| at.rounding),
        curve("Lagrange bound", palette.purple, Mark::Dashed, |at| {
            at.bound
        }),
        curve("size of term", palette.faint, Mark::Dotted, |at| at.term),
        Series::new(
            "eˣ itself",
            palette.green,
            Mark::Dashed,
            [0.0, last].map(|k| [k, analysis.exp.magnitude]),
        ),
    ];
    // Far below the last digit of the answer, nothing matters any more.
    let floor = analysis.exp.magnitude - 20.0;
    let y = Axis::new(
        "size",
        Series::ys(&series)
            .filter(|size| size.is_finite())
            .map(|size| size.max(floor)),
    )
    .log();
    let warning = (!analysis.sum.is_finite()).then_some("Overflow ends the rounding curve");
    Chart {
        title: "Two errors",
        x: Axis::new("k", [0.0, last]).whole(),
        y,
        series,
        warning,
    }
    .show(ui, ui.available_height());
}

pub(crate) fn methods(ui: &mut Ui, view: &View<'_>) {
    let (exp, palette) = (shown(view), view.palette());
    let looks = [
        (palette.blue, Mark::Line),
        (palette.purple, Mark::Dashed),
        (palette.green, Mark::Joined),
        (palette.amber, Mark::Line),
        (palette.red, Mark::Dashed),
        (palette.faint, Mark::Dotted),
    ];
    let target = exp.target();
    let curves = Method::ALL
        .iter()
        .zip(looks)
        .map(|(&method, (colour, mark))| {
            let errors = thinned(Exp { method, ..exp })
                .map(|it| [it.k as f64, log_error(it.sum, target) - libm::log10(target)]);
            Series::new(method.name(), colour, mark, errors)
        });
    let series: Vec<_> = curves.collect();
    // A wrapped factorial runs off without end, and would flatten the other curves.
    let ceiling = Series::ys(&series[..1])
        .filter(|error| error.is_finite())
        .fold(0.0, f64::max)
        + 8.0;
    let (x, y) = (
        Axis::new("k", [0.0, exp.n.max(1) as f64]).whole(),
        Axis::new(
            "relative error",
            Series::ys(&series).map(|error| error.min(ceiling)),
        )
        .log(),
    );
    let warning = (!target.is_normal()).then_some("eˣ is outside the range of f64");
    Chart {
        title: "Six methods",
        x,
        y,
        series,
        warning,
    }
    .show(ui, ui.available_height());
}
