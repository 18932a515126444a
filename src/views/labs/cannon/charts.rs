//! Charts that compare each integrator with the true flight.

use egui::Ui;

use crate::labs::cannon::analysis::study::{ROUNDING_METRES, Study};
use crate::labs::cannon::{Body, Integrator};
use crate::sim::Named;
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{Axis, Chart, ExtraLines, Series, Style};

pub(super) fn flights(ui: &mut Ui, study: &Study, lines: &mut ExtraLines) {
    let series = over_time(ui, study, lines, |_, body| {
        [body.position.x, body.position.y]
    });
    let chart = Chart {
        title: "The flight",
        x: Axis::new("x (m)", Series::xs(&series)),
        y: Axis::new("y (m)", Series::ys(&series)),
        series,
        warning: None,
    };
    chart.show_with_extras(ui, lines);
}

pub(super) fn energy(ui: &mut Ui, study: &Study, lines: &mut ExtraLines) {
    let series = over_time(ui, study, lines, |time, body| {
        [time, study.input.physics.energy(body)]
    });
    let chart = Chart {
        title: "Energy",
        x: Axis::new("time (s)", Series::xs(&series)),
        y: Axis::new("energy (J/kg)", Series::ys(&series)),
        series,
        warning: None,
    };
    chart.show_with_extras(ui, lines);
}

pub(super) fn error(ui: &mut Ui, study: &Study) {
    let mut series = Vec::new();
    for trial in &study.trials {
        let order = match trial.order() {
            Some(order) => format!("order {order:.2}"),
            None => "exact, but for rounding".to_owned(),
        };
        let points = trial.convergence.iter().map(|&[step, error]| {
            // A log scale cannot show an error of 0.
            let error = error.clamp(ROUNDING_METRES / 1e4, f64::INFINITY);
            [libm::log10(step), libm::log10(error)]
        });
        let name = format!("{}: {order}", trial.integrator.label());
        series.push(series_of(ui, trial.integrator, &name, points));
    }
    let chart = Chart {
        title: "Error against step size",
        x: Axis::new("step (s)", Series::xs(&series)).log(),
        y: Axis::new("error (m)", Series::ys(&series)).log(),
        series,
        warning: None,
    };
    chart.show(ui, ui.available_height());
}

/// One series for the true flight, then one for each integrator. `point_of` turns a time and the
/// ball's state at that time into a point.
fn over_time(
    ui: &Ui,
    study: &Study,
    lines: &ExtraLines,
    point_of: impl Fn(f64, Body) -> [f64; 2],
) -> Vec<Series> {
    let palette = Palette::of_ui(ui);
    let name = if study.input.physics.drag > 0.0 {
        "fine-step reference"
    } else {
        "exact"
    };
    let grey = palette.line.lerp_to_gamma(palette.faint, 0.4);
    let truth = study.truth.iter().map(|&(time, body)| point_of(time, body));
    let mut series = vec![Series::new(name, grey, Style::Line, truth)];
    for trial in &study.trials {
        let bodies = trial.flight.iter().enumerate();
        let points = bodies.map(|(index, &body)| point_of(index as f64 * study.input.step, body));
        let line = series_of(ui, trial.integrator, &trial.integrator.label(), points);
        if trial.integrator == study.input.physics.integrator {
            series.push(line);
        } else {
            series.push(line.extra(trial.integrator.name(), lines));
        }
    }
    series
}

/// Each integrator has its own line style, so that readers do not have to rely on colour.
fn series_of(
    ui: &Ui,
    integrator: Integrator,
    name: &str,
    points: impl Iterator<Item = [f64; 2]>,
) -> Series {
    let palette = Palette::of_ui(ui);
    match integrator {
        Integrator::Euler => Series::new(name, palette.red, Style::Joined, points),
        Integrator::SemiImplicit => Series::new(name, palette.blue, Style::Dashed, points),
        Integrator::Rk4 => Series::new(name, palette.green, Style::Dotted, points),
    }
}
