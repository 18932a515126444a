//! The integrators beside the true flight, and a student's flight beside a sound one.

use egui::Ui;

use super::explain::question;
use crate::labs::cannon::analysis::study::{ROUNDING_LEVEL, Study, Trial};
use crate::labs::cannon::check::Overlay;
use crate::labs::cannon::{Body, Vector};
use crate::sim::Named;
use crate::views::View;
use crate::views::theme::Palette;
use crate::views::widgets::{Axis, Chart, Mark, Series, working};

fn point(position: Vector) -> [f64; 2] {
    [position.x, position.y]
}

/// One series for each integrator, told apart by more than colour.
fn by_integrator(
    study: &Study,
    palette: &Palette,
    describe: impl Fn(&Trial) -> (String, Vec<[f64; 2]>),
) -> Vec<Series> {
    let looks = [
        (palette.red, Mark::Joined),
        (palette.blue, Mark::Dashed),
        (palette.green, Mark::Dotted),
    ];
    let series = study
        .trials
        .iter()
        .zip(looks)
        .map(|(trial, (colour, mark))| {
            let (name, points) = describe(trial);
            Series::new(&name, colour, mark, points)
        });
    series.collect()
}

pub(crate) fn show(ui: &mut Ui, view: &View<'_>, name: &str) {
    let Some(study) = view.analyses.study(question(view)) else {
        return working(ui);
    };
    let (palette, physics, step) = (view.palette(), study.question.physics, study.question.step);
    // The truth and then each integrator, as `plot` sees a ball at a time.
    let over_time = |plot: &dyn Fn(f64, Body) -> [f64; 2]| {
        let truth = if physics.drag > 0.0 {
            "fine-step reference"
        } else {
            "exact"
        };
        let mut series = vec![Series::new(
            truth,
            palette.line.lerp_to_gamma(palette.faint, 0.4),
            Mark::Line,
            study.truth.iter().map(|&(time, body)| plot(time, body)),
        )];
        series.extend(by_integrator(&study, palette, |trial| {
            (
                trial.integrator.name().to_owned(),
                trial
                    .flight
                    .iter()
                    .enumerate()
                    .map(|(index, &body)| plot(index as f64 * step, body))
                    .collect(),
            )
        }));
        series
    };
    let (title, labels, series) = match name {
        "Flights" => (
            format!("{}°, in steps of {step} s", study.question.aim),
            ["x (m)", "y (m)"],
            over_time(&|_, body| point(body.position)),
        ),
        "Energy" => (
            "Energy".to_owned(),
            ["time (s)", "energy (J/kg)"],
            over_time(&|time, body| [time, physics.energy(body)]),
        ),
        _ => {
            let series = by_integrator(&study, palette, |trial| {
                let order = trial
                    .order()
                    .map_or("exact, but for rounding".to_owned(), |order| {
                        format!("order {order:.2}")
                    });
                let points = trial.convergence.iter().map(|&[step, error]| {
                    [
                        libm::log10(step),
                        libm::log10(error.clamp(ROUNDING_LEVEL / 1e4, f64::INFINITY)),
                    ]
                });
                (
                    format!("{}: {order}", trial.integrator.name()),
                    points.collect(),
                )
            });
            (
                "Error against step size".to_owned(),
                ["step (s)", "error (m)"],
                series,
            )
        }
    };
    let mut x = Axis::new(labels[0], Series::xs(&series));
    let mut y = Axis::new(labels[1], Series::ys(&series));
    if name == "Error" {
        (x, y) = (x.log(), y.log());
    }
    Chart {
        title: &title,
        x,
        y,
        series,
        warning: None,
    }
    .show(ui, ui.available_height());
}

pub(crate) fn evidence(ui: &mut Ui, overlay: &Overlay, palette: &Palette) {
    let thinned = |flight: &[Vector]| {
        flight
            .iter()
            .copied()
            .step_by(flight.len() / 1_000 + 1)
            .map(point)
            .collect::<Vec<_>>()
    };
    let mut series = vec![
        Series::new(
            "a sound flight",
            palette.blue,
            Mark::Line,
            thinned(&overlay.expected),
        ),
        Series::new(
            "the program's",
            palette.amber,
            Mark::Dashed,
            thinned(&overlay.printed),
        ),
    ];
    series.extend(overlay.first_stray.map(|stray| {
        Series::new(
            "first point that strays",
            palette.red,
            Mark::Dots,
            [point(stray)],
        )
    }));
    let x = Axis::new("x (m)", Series::xs(&series));
    let y = Axis::new("y (m)", Series::ys(&series));
    Chart {
        title: "The two flights",
        x,
        y,
        series,
        warning: None,
    }
    .show(ui, ui.available_height());
}
