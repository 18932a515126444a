//! The series for e^x.

mod bits;
mod charts;
mod check;
mod cover;
mod digits;
mod explain;
mod numbers;
mod picture;
mod plotting;
mod terms;

use std::sync::Arc;

use egui::{Key, RichText, Ui, vec2};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use self::picture::Plots;
use super::context::{LabContext, Neighbour};
use super::measurement::Measurement;
use super::view::{CheckView, Code, GalleryScene, LabKey, LabView, Move, ViewInfo};
use crate::labs::exp::analysis::Analysis;
use crate::labs::exp::{Action, Exp, ExpLab, LISTINGS, N_LIMITS, X_LIMITS};
use crate::platform::{Memo, Progress, WorkerTask};
use crate::sim::number::{exact, rounded};
use crate::sim::{Named, Result};
use crate::views::options::Panel;
use crate::views::widgets::theme::GAP;
use crate::views::widgets::{Canvas, Setting, choose_named, fonts, pending_label};

type Context<'a> = LabContext<'a, ExpLab>;

/// The sum, eˣ and the error fit side by side in this, with all their digits.
const WIDTH_FOR_ONE_ROW: f32 = 860.0;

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
        new_game: ["Reset"; 2],
        code: Code::Short,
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
        egui::Frame::new().inner_margin(GAP).show(ui, |ui| {
            if context.env.beside == Neighbour::SidePanel {
                result(ui, context.shown.exp);
            }
            self.plots.show(ui, context.shown.exp);
        });
    }

    fn cover(canvas: &Canvas) {
        cover::paint(canvas);
    }

    fn moves(_: &ExpLab) -> Option<Vec<Move>> {
        Some(vec![Move::new("Add a term", Key::Space, Ok(()))])
    }

    fn controls(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        settings(ui, context);
    }

    fn play_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        listing(ui, context);
        Self::ABOUT.show_rules(ui, false);
        terms::show(ui, context.shown.exp);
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
    let Exp { n, method, .. } = context.shown.exp;
    let moment = if n == 0 { "start" } else { "term" };
    context.code_at(ui, &LISTINGS, method.name(), moment);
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
    let figure = |ui: &mut Ui, (name, value): (&str, String), size: f32| {
        let (name_cell, _) = ui.allocate_exact_size(vec2(40.0, size), egui::Sense::hover());
        let (font, colour) = (
            egui::FontId::proportional(15.0),
            ui.visuals().weak_text_color(),
        );
        ui.painter().text(
            name_cell.right_center(),
            egui::Align2::RIGHT_CENTER,
            name,
            font,
            colour,
        );
        let text = RichText::new(&value).font(fonts::bold(size));
        ui.label(text).accessible_name(format!("{name} {value}"));
    };
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        if ui.available_width() >= WIDTH_FOR_ONE_ROW {
            ui.horizontal(|ui| {
                for row in rows {
                    figure(ui, row, 21.0);
                    ui.add_space(GAP);
                }
            });
        } else {
            for row in rows {
                ui.horizontal(|ui| figure(ui, row, 17.0));
            }
        }
    });
    ui.add_space(GAP / 2.0);
}

/// Formats `value` with `write`. Infinity and NaN only arise from overflow, so they say that.
fn or_overflow(value: f64, write: impl Fn(f64) -> String) -> String {
    if value.is_finite() {
        write(value)
    } else {
        format!("overflow ({value})")
    }
}
