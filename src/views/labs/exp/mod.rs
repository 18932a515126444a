//! The series for e^x.

mod bits;
mod charts;
mod check;
mod digits;
mod explain;
mod numbers;
mod picture;
mod plotting;
mod terms;

use std::sync::Arc;

use egui::{Grid, Key, RichText, Ui};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use self::picture::Plots;
use super::context::{LabContext, main_move_button};
use super::measurement::Measurement;
use super::view::{CheckView, GalleryScene, LabKey, LabView, ViewInfo};
use crate::labs::exp::analysis::Analysis;
use crate::labs::exp::{Action, Exp, ExpLab, LISTINGS, N_LIMITS, X_LIMITS};
use crate::platform::{Memo, Progress, WorkerTask};
use crate::sim::number::{exact, rounded};
use crate::sim::{Named, Result};
use crate::views::options::Panel;
use crate::views::widgets::{Setting, SourcePane, choose_named, paper_frame, pending_label};

type Context<'a> = LabContext<'a, ExpLab>;

#[derive(Default)]
pub(crate) struct ExpView {
    options: Options,
    plots: Plots,
    analysis: Memo<Exp, Analysis>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    /// The number of correct decimal digits that the sum should reach.
    tolerance_digits: u8,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            tolerance_digits: 6,
        }
    }
}

#[derive(Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
pub(crate) enum ExpChart {
    Errors,
    Methods,
    Sums,
    Digits,
    Bits,
}

impl LabView for ExpView {
    type Lab = ExpLab;
    type Chart = ExpChart;
    type Metric = numbers::Metric;
    type Options = Options;

    const ABOUT: ViewInfo = ViewInfo {
        title: "eˣ",
        description: "The series for eˣ",
        topic: "Rounding and overflow",
        hint: "Move x and n, or press Space to add one more term.",
        rules: &[
            "The sum 1 + x + x²/2! + … + xⁿ/n! approaches eˣ.",
            "A plain loop adds it up in doubles: term *= x / k, then sum += term.",
        ],
        has_code: true,
        has_calls: false,
        has_overlays: false,
        default_number_count: 6,
        size: ViewInfo::DEFAULT_SIZE,
        size_with_overlays: None,
    };

    const KEYS: &'static [LabKey<Self>] = &[LabKey {
        key: Key::Space,
        label: "add a term",
        press: |_, context| context.act(Action::Term),
    }];

    fn set_options(&mut self, options: Options) {
        self.options = options;
    }

    fn options(&self) -> Options {
        self.options
    }

    fn gallery() -> Vec<GalleryScene> {
        vec![
            GalleryScene::new("exp.png", "x 3; n 0; term 5", Panel::Play),
            GalleryScene::new("explain-exp.png", "x -20; n 100", Panel::Explain),
        ]
    }

    fn picture(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        paper_frame(ui, |ui| self.plots.show(ui, context.shown.exp));
    }

    fn moves(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        if main_move_button(ui, "Add a term", Key::Space, Ok(())) {
            context.act(Action::Term);
        }
        context.new_game_button(ui, "Reset");
    }

    fn controls(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        settings(ui, context);
        result(ui, context.shown.exp);
    }

    fn play_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        code(ui, context);
        terms::show(ui, context.shown.exp);
        Self::ABOUT.show_rules(ui);
    }

    fn debug_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        listing(ui, context);
    }

    fn explain_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        self.explain(ui, context);
    }

    fn chart(&mut self, ui: &mut Ui, context: &mut Context<'_>, chart: ExpChart) {
        match chart {
            ExpChart::Errors => match self.analysis(context) {
                Some(analysis) => charts::errors(ui, &analysis, context.env.extra_lines),
                None => pending_label(ui),
            },
            ExpChart::Digits => match self.analysis(context) {
                Some(analysis) => digits::show(ui, &analysis),
                None => pending_label(ui),
            },
            ExpChart::Sums => charts::sums(ui, context.shown.exp),
            ExpChart::Bits => bits::show(ui, context.shown.exp),
            ExpChart::Methods => charts::methods(ui, context.shown.exp, context.env.extra_lines),
        }
    }

    fn number(&mut self, context: &Context<'_>, metric: Self::Metric) -> Option<Measurement> {
        self.measure(context, metric)
    }

    fn code(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        code(ui, context);
    }

    fn task_controls(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        settings(ui, context);
    }

    fn inputs(&self, context: &Context<'_>, _: ExpChart) -> String {
        let Exp { x, n, method } = context.shown.exp;
        format!(
            "x = {}, n = {n}, by the method “{}”",
            exact(x),
            method.label()
        )
    }

    fn check_view() -> Option<Box<dyn CheckView<ExpLab>>> {
        Some(Box::new(check::SumCheckView))
    }
}

impl ExpView {
    /// While a slider is being dragged, this may be for an earlier input: see `Analysis::input`.
    fn analysis(&mut self, context: &Context<'_>) -> Option<Arc<Analysis>> {
        self.analysis
            .get_from_worker(context.env.jobs, &context.shown.exp);
        self.analysis.latest()
    }
}

impl WorkerTask for Exp {
    type Output = Analysis;

    async fn run(self, _: &Progress) -> Result<Analysis> {
        Ok(Analysis::new(self))
    }
}

fn settings(ui: &mut Ui, context: &mut Context<'_>) {
    let exp = context.shown.exp;
    let x = Setting::float("x", exp.x, X_LIMITS).slider(-30.0..=30.0);
    context.lab_setting(ui, x, Action::X);
    let n = Setting::integer("n", exp.n, N_LIMITS).slider(0.0..=100.0);
    context.lab_setting(ui, n, |n| Action::N(n as usize));
    if let Some(method) = choose_named(ui, "Method", exp.method) {
        context.act(Action::Method(method));
    }
}

fn listing(ui: &mut Ui, context: &mut Context<'_>) {
    let source = &context.listing(ui, &LISTINGS, context.lab.exp.method.name());
    let pane = SourcePane {
        source,
        ..SourcePane::default()
    };
    pane.show(ui);
}

/// Shows the loop, and the values of its variables after the last term.
fn code(ui: &mut Ui, context: &mut Context<'_>) {
    listing(ui, context);
    if context.lab.exp.method.factorial_bits().is_some() {
        context.live_values(ui, &["k", "factorial", "sum"]);
    } else {
        context.live_values(ui, &["k", "term", "sum"]);
    }
}

fn result(ui: &mut Ui, exp: Exp) {
    let sum = exp.sum();
    let target = exp.target();
    let target_text = if target == 0.0 {
        "too small for a double".to_owned()
    } else {
        or_overflow(target, exact)
    };
    let rows = [
        ("sum", or_overflow(sum, exact)),
        ("eˣ", target_text),
        (
            "error",
            or_overflow(sum - target, |error| rounded(error, 4)),
        ),
    ];
    Grid::new("result").min_row_height(18.0).show(ui, |ui| {
        for (name, value) in rows {
            ui.weak(name);
            ui.label(RichText::new(value).monospace().size(15.0));
            ui.end_row();
        }
    });
}

/// Formats `value` with `write`. Infinity and NaN only arise from overflow, so they say that.
fn or_overflow(value: f64, write: impl Fn(f64) -> String) -> String {
    if value.is_finite() {
        write(value)
    } else {
        format!("overflow ({value})")
    }
}
