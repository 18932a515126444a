//! The series for e^x.

mod explain;
mod plots;
mod terms;

use egui::{Grid, RichText, Ui};

use super::LabView;
use crate::labs::checker::Judgement;
use crate::labs::exp::{Action, Exp, Method, N_LIMITS, X_LIMITS};
use crate::sim::number::{exact, rounded};
use crate::views::View;
use crate::views::shortcuts::Shortcut;
use crate::views::widgets::{Setting, move_button, sheet};
use crate::workbench::Workbench;
use crate::workbench::checks::Task;

pub(crate) struct ExpView;

fn shown(view: &View<'_>) -> Exp {
    view.shown::<crate::labs::exp::Exp>()
}

/// Infinity and NaN are what overflow leaves behind, so that is what they are called.
fn or_overflow(value: f64, write: impl Fn(f64) -> String) -> String {
    if value.is_finite() {
        write(value)
    } else {
        format!("overflow ({value})")
    }
}

impl LabView for ExpView {
    fn title(&self) -> &'static str {
        "eˣ"
    }

    fn hint(&self) -> &'static str {
        "Move x and n, or press Space to add one more term."
    }

    fn rules(&self) -> &'static [&'static str] {
        &[
            "The sum 1 + x + x²/2! + … + xⁿ/n! approaches eˣ.",
            "A plain loop adds it up in 64-bit floating point: term *= x / k, then sum += term.",
        ]
    }

    fn stage(&self, ui: &mut Ui, view: &mut View<'_>) {
        sheet(ui, |ui| plots::show(ui, shown(view), view.palette()));
    }

    fn own_move(&self, view: &mut View<'_>) {
        view.act(Action::Term);
    }

    fn moves(&self, ui: &mut Ui, view: &mut View<'_>) {
        move_button(ui, view, "Add a term", Shortcut::OwnMove, Ok(()));
        move_button(ui, view, "Reset", Shortcut::NewGame, Ok(()));
    }

    fn controls(&self, ui: &mut Ui, view: &mut View<'_>) {
        let exp = shown(view);
        Setting {
            name: "x",
            unit: "",
            value: exp.x,
            slider: -30.0..=30.0,
            limits: X_LIMITS,
            decimals: 1,
        }
        .record(ui, view, Action::X);
        Setting {
            slider: 0.0..=100.0,
            ..Setting::whole("n", exp.n, N_LIMITS)
        }
        .record(ui, view, |n| Action::N(n as usize));
        let (sum, target) = (exp.sum(), exp.target());
        let mut rows = vec![
            ("sum", or_overflow(sum, exact)),
            (
                "eˣ",
                if target == 0.0 {
                    "too small for f64".into()
                } else {
                    or_overflow(target, exact)
                },
            ),
            (
                "error",
                or_overflow(sum - target, |error| rounded(error, 4)),
            ),
        ];
        if exp.method != Method::default() {
            rows.push(("method", crate::sim::Named::name(exp.method).to_owned()));
        }
        Grid::new("result").min_row_height(18.0).show(ui, |ui| {
            for (name, value) in rows {
                ui.weak(name);
                ui.label(RichText::new(value).monospace().size(15.0));
                ui.end_row();
            }
        });
    }

    fn overview(&self, ui: &mut Ui, view: &mut View<'_>) {
        terms::show(ui, shown(view), view.palette());
        crate::views::side_panel::rules(ui, view);
    }

    fn explain(&self, ui: &mut Ui, view: &mut View<'_>) {
        explain::panel(ui, view);
    }

    fn charts(&self, _bench: &Workbench) -> &'static [&'static str] {
        &["Errors", "Methods"]
    }

    fn chart(&self, ui: &mut Ui, view: &mut View<'_>, name: &str) {
        sheet(ui, |ui| {
            if name == "Errors" {
                explain::errors(ui, view);
            } else {
                explain::methods(ui, view);
            }
        });
    }

    fn task(&self, view: &View<'_>) -> Option<Task> {
        let Exp { x, n, .. } = *view.workbench.state::<crate::labs::exp::Exp>();
        Some(std::sync::Arc::new(
            crate::labs::exp::check::SumChecker::new(x, n),
        ))
    }

    fn describe_task(&self, ui: &mut Ui, view: &mut View<'_>) {
        let Exp { x, n, .. } = shown(view);
        ui.label(format!(
            "Run your program with x = {} and n = {n}, and give the sum that it prints, with all its digits.",
            exact(x)
        ));
    }

    fn evidence(&self, ui: &mut Ui, view: &mut View<'_>, picture: &Judgement) -> bool {
        let Some(&crate::labs::exp::check::PrintedSum { x, n, sum: printed }) = picture.picture()
        else {
            return false;
        };
        sheet(ui, |ui| plots::evidence(ui, x, n, printed, view.palette()));
        true
    }
}
