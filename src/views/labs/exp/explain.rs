//! The Explain panel for the series: why the sum is wrong, and how many terms are needed.

use egui::{Grid, RichText, Ui};

use super::{Context, ExpView, or_overflow};
use crate::labs::exp::analysis::{Analysis, explain_tolerance};
use crate::sim::number::{counted, exact};
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{Setting, coloured_digits, heading, pending_label};

const MAX_DIGITS: u8 = 15;

impl ExpView {
    pub(super) fn explain(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let exp = context.shown.exp;
        let Some(analysis) = self.analysis(context) else {
            return pending_label(ui);
        };
        errors(ui, &analysis);

        heading(ui, "How many terms?");
        let digits = self.options.tolerance_digits.clamp(1, MAX_DIGITS);
        let setting = Setting::integer("Digits", digits.into(), 1..=MAX_DIGITS.into());
        if let Some(digits) = context.view_setting(ui, setting) {
            self.options.tolerance_digits = digits as u8;
        }
        ui.label(explain_tolerance(exp, 1.0 / 10_f64.powi(digits.into())));
    }
}

fn errors(ui: &mut Ui, analysis: &Analysis) {
    let correct = analysis.correct_digits();
    heading(
        ui,
        &format!("The sum has {}", counted(correct, "correct digit")),
    );
    let sum = or_overflow(analysis.sum, exact);
    ui.label(coloured_digits(&sum, correct, 19.0, Palette::of_ui(ui)));
    let rows = [
        ("true eˣ", analysis.exp.text(15)),
        ("truncation", analysis.truncation_error.text(6)),
        ("rounding", analysis.rounding_error.text(6)),
    ];
    Grid::new("errors").min_row_height(18.0).show(ui, |ui| {
        for (name, value) in rows {
            ui.weak(name);
            ui.label(RichText::new(value).monospace().size(13.0));
            ui.end_row();
        }
    });
    ui.label(analysis.explanation());
}
