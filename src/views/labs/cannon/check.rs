//! The Check panel for Cannon, which plots a student's flight next to a correct one.

use egui::Ui;

use super::Context;
use crate::grading::builtin::cannon::checker::{FlightChecker, Overlay};
use crate::grading::output::checker::Checker;
use crate::grading::verdict::Judgement;
use crate::labs::cannon::{AIMS, Cannon, Vector};
use crate::views::labs::view::{CheckInput, CheckView};
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{Axis, Chart, Series, Setting, Style, paper_frame};

const MAX_POINTS: usize = 1_000;

pub(super) struct FlightCheckView {
    /// The angle at which the student's program is expected to fire.
    degrees: f64,
    /// If this is false, the checker estimates the angle from the printed points.
    checks_angle: bool,
}

impl Default for FlightCheckView {
    fn default() -> Self {
        Self {
            degrees: 45.0,
            checks_angle: false,
        }
    }
}

impl CheckView<Cannon> for FlightCheckView {
    fn input(&self) -> CheckInput {
        CheckInput::ManyLines
    }

    fn instructions(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        ui.label(
            "Fire one ball or several in your program, and print the x and y on each tick, in \
             metres or in window pixels.",
        );
        ui.checkbox(&mut self.checks_angle, "Check the angle too");
        if !self.checks_angle {
            return;
        }
        let angle = Setting::float("Angle", self.degrees, 0.0..=(AIMS - 1) as f64).unit("°");
        if let Some(degrees) = context.view_setting(ui, angle) {
            self.degrees = degrees;
        }
    }

    fn checker(&self, _cannon: &Cannon) -> Box<dyn Checker> {
        Box::new(FlightChecker::new(
            self.checks_angle.then_some(self.degrees),
        ))
    }

    fn picture(&self, ui: &mut Ui, judgement: &Judgement) -> bool {
        let Some(overlay) = judgement.picture() else {
            return false;
        };
        paper_frame(ui, |ui| chart(ui, overlay));
        true
    }
}

fn downsampled(flight: &[Vector]) -> impl Iterator<Item = [f64; 2]> {
    let spacing = flight.len() / MAX_POINTS + 1;
    flight
        .iter()
        .step_by(spacing)
        .filter(|point| point.length().is_finite())
        .map(|point| [point.x, point.y])
}

fn chart(ui: &mut Ui, overlay: &Overlay) {
    let palette = Palette::of_ui(ui);
    let mut series = vec![
        Series::new(
            "a sound flight",
            palette.blue,
            Style::Line,
            downsampled(&overlay.expected),
        ),
        Series::new(
            "the program's",
            palette.amber,
            Style::Dashed,
            downsampled(&overlay.printed),
        ),
    ];
    if let Some(Vector { x, y }) = overlay.first_stray
        && x.is_finite()
        && y.is_finite()
    {
        series.push(Series::new(
            "first point that strays",
            palette.red,
            Style::Dots,
            [[x, y]],
        ));
    }
    let chart = Chart {
        title: "The two flights",
        x: Axis::new("x (m)", Series::xs(&series)),
        y: Axis::new("y (m)", Series::ys(&series)),
        series,
        warning: None,
    };
    chart.show(ui, ui.available_height());
}
