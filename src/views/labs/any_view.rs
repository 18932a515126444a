//! A type-erased wrapper for a lab's view, so that the same shell code works for every lab.

use egui::{Key, Label, RichText, Ui};
use serde_json::{Value, json};
use strum::VariantArray;

use super::context::{LabContext, ViewEnvironment};
use super::measurement::Measurement;
use super::view::{CheckInput, CheckView, GalleryScene, LabView, Move, ViewInfo};
use crate::grading::output::checker::Checker;
use crate::grading::verdict::Judgement;
use crate::sim::number::excerpt;
use crate::sim::{Result, refuse};
use crate::views::widgets::theme::{GAP, text_scale};
use crate::views::widgets::{Canvas, chip, for_screen, paper_frame};
use crate::workbench::Workbench;
use crate::workbench::lecture::{Slide, ViewOptions};

/// Stored slides and pictures may give this as their chart, and then show the lab itself.
const LAB_TAB: &str = "Lab";

/// An area of the window that the shell asks a lab's view to draw.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Picture,
    Controls,
    StepButtons,
    PlayPanel,
    DebugPanel,
    BreakpointOptions,
    ExplainPanel,
    ChartTabs,
    Chart,
    CheckInstructions,
    Code,
    TaskControls,
}

pub(crate) trait AnyLabView {
    fn about(&self) -> &'static ViewInfo;
    fn hint(&self, workbench: &Workbench) -> &'static str;
    fn gallery(&self) -> Vec<GalleryScene>;
    fn draw(&mut self, part: Part, ui: &mut Ui, env: ViewEnvironment<'_>);
    fn cover(&self, canvas: &Canvas);
    fn moves(&self, workbench: &Workbench) -> Option<Vec<Move>>;
    fn start_over(&mut self);

    fn keys(&self) -> Vec<(Key, &'static str)>;
    fn press(&mut self, key: Key, env: ViewEnvironment<'_>);

    fn chart_names(&self) -> Vec<&'static str>;
    /// The chart name to store in an exported picture. It is empty until the user chooses a tab.
    fn chosen_chart(&self) -> &'static str;
    /// Accepts a name from [`AnyLabView::chosen_chart`], ignoring case.
    fn choose_chart(&mut self, name: &str) -> Result;
    fn choose_first_chart(&mut self);
    /// False if the chosen chart is the lab itself.
    fn shows_chart(&self) -> bool;

    fn number_names(&self) -> Vec<&'static str>;

    /// The names of the numbers to show on `slide`: the ones it asks for, or else the defaults.
    fn numbers_on(&self, slide: &Slide) -> Vec<&'static str> {
        let is_named = |name: &&str| {
            slide
                .numbers
                .iter()
                .any(|candidate| candidate.eq_ignore_ascii_case(name))
        };
        let mut names = self.number_names();
        if names.iter().any(is_named) {
            names.retain(is_named);
        } else {
            names.truncate(self.about().default_number_count);
        }
        names
    }

    /// Returns `None` if the name is unknown, or if the number has no value yet.
    fn number(&mut self, name: &str, env: ViewEnvironment<'_>) -> Option<Measurement>;

    fn unit_of(&self, name: &str) -> &'static str;

    /// Returns only the options that differ from their defaults.
    fn options_for_slide(&self) -> ViewOptions;

    /// If the options cannot be parsed, the defaults are used instead.
    fn apply_slide_options(&mut self, options: &ViewOptions);

    /// `None` for a lab that has no Check panel.
    fn check_input(&self) -> Option<CheckInput>;

    fn checker(&self, workbench: &Workbench) -> Option<Box<dyn Checker>>;
    /// Returns whether the judgement had a picture to draw.
    fn draw_judgement(&self, ui: &mut Ui, judgement: &Judgement) -> bool;
}

#[derive(Clone, Copy, PartialEq)]
enum ChartTab<C> {
    /// The user has not chosen a tab, so the view's first chart is shown.
    First,
    Chart(C),
    Lab,
}

/// A lab's view, together with the state that all views need.
pub(super) struct ViewWrapper<V: LabView> {
    view: V,
    tab: ChartTab<V::Chart>,
    check: Option<Box<dyn CheckView<V::Lab>>>,
}

impl<V: LabView> ViewWrapper<V> {
    pub(super) fn new(options: V::Options) -> Self {
        let mut view = V::default();
        view.set_options(options);
        Self {
            view,
            tab: ChartTab::First,
            check: V::check_view(),
        }
    }

    pub(super) fn options(&self) -> V::Options {
        self.view.options()
    }

    /// Runs `call` with a context in which the lab is downcast to its concrete type.
    fn with_context<T>(
        &mut self,
        env: ViewEnvironment<'_>,
        call: impl FnOnce(&mut Self, &mut LabContext<'_, V::Lab>) -> T,
    ) -> T {
        let workbench = env.workbench;
        let lab = workbench.state::<V::Lab>();
        let previewed = workbench.previewed_lab();
        let shown = previewed
            .as_ref()
            .and_then(|previewed| previewed.downcast());
        let mut context = LabContext {
            lab,
            shown: shown.unwrap_or(lab),
            history: workbench.history(),
            env,
        };
        call(self, &mut context)
    }

    fn metric(name: &str) -> Option<V::Metric> {
        let mut metrics = V::Metric::VARIANTS.iter().copied();
        metrics.find(|&metric| name.eq_ignore_ascii_case(metric.into()))
    }

    /// `None` if the lab itself is chosen.
    fn chart(&self, lab: &V::Lab) -> Option<V::Chart> {
        match self.tab {
            ChartTab::First => Some(V::first_chart(lab)),
            ChartTab::Chart(chart) => Some(chart),
            ChartTab::Lab => None,
        }
    }

    fn draw_chart(&mut self, ui: &mut Ui, context: &mut LabContext<'_, V::Lab>, chart: V::Chart) {
        let inputs = for_screen(&self.view.inputs(context, chart));
        let inputs = RichText::new(inputs).size(13.5 * text_scale(ui)).weak();
        ui.add(Label::new(inputs).wrap());
        self.view.chart(ui, context, chart);
    }

    fn chart_tabs(&mut self, ui: &mut Ui, lab: &V::Lab) {
        let current = self.chart(lab);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            ui.spacing_mut().button_padding.x = 0.75 * GAP;
            for &chart in V::Chart::VARIANTS {
                if chip(ui, chart.into(), current == Some(chart)).clicked() {
                    self.tab = ChartTab::Chart(chart);
                }
            }
        });
    }
}

impl<V: LabView> AnyLabView for ViewWrapper<V> {
    fn about(&self) -> &'static ViewInfo {
        &V::ABOUT
    }

    fn hint(&self, workbench: &Workbench) -> &'static str {
        V::hint(workbench)
    }

    fn gallery(&self) -> Vec<GalleryScene> {
        V::gallery()
    }

    fn draw(&mut self, part: Part, ui: &mut Ui, env: ViewEnvironment<'_>) {
        self.with_context(env, |wrapper, context| match part {
            Part::Picture => wrapper.view.picture(ui, context),
            Part::Controls => wrapper.view.controls(ui, context),
            Part::StepButtons => wrapper.view.step_buttons(ui, context),
            Part::PlayPanel => wrapper.view.play_panel(ui, context),
            Part::DebugPanel => wrapper.view.debug_panel(ui, context),
            Part::BreakpointOptions => wrapper.view.breakpoint_options(ui, context),
            Part::ExplainPanel => wrapper.view.explain_panel(ui, context),
            Part::ChartTabs => wrapper.chart_tabs(ui, context.lab),
            Part::Chart => match wrapper.chart(context.lab) {
                Some(chart) => paper_frame(ui, |ui| wrapper.draw_chart(ui, context, chart)),
                None => wrapper.view.picture(ui, context),
            },
            Part::Code => wrapper.view.code(ui, context),
            Part::TaskControls => wrapper.view.task_controls(ui, context),
            Part::CheckInstructions => {
                if let Some(check) = &mut wrapper.check {
                    check.instructions(ui, context);
                }
            }
        });
    }

    fn cover(&self, canvas: &Canvas) {
        V::cover(canvas);
    }

    fn moves(&self, workbench: &Workbench) -> Option<Vec<Move>> {
        V::moves(workbench.state())
    }

    fn start_over(&mut self) {
        self.choose_first_chart();
        self.view.start_over();
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        V::KEYS
            .iter()
            .map(|binding| (binding.key, binding.label))
            .collect()
    }

    fn press(&mut self, key: Key, env: ViewEnvironment<'_>) {
        if let Some(binding) = V::KEYS.iter().find(|binding| binding.key == key) {
            self.with_context(env, |wrapper, context| {
                (binding.press)(&mut wrapper.view, context);
            });
        }
    }

    fn chart_names(&self) -> Vec<&'static str> {
        V::Chart::VARIANTS
            .iter()
            .map(|&chart| chart.into())
            .collect()
    }

    fn chosen_chart(&self) -> &'static str {
        match self.tab {
            ChartTab::First => "",
            ChartTab::Chart(chart) => chart.into(),
            ChartTab::Lab => LAB_TAB,
        }
    }

    fn choose_chart(&mut self, name: &str) -> Result {
        let mut charts = V::Chart::VARIANTS.iter().copied();
        self.tab = match charts.find(|&chart| name.eq_ignore_ascii_case(chart.into())) {
            Some(chart) => ChartTab::Chart(chart),
            None if name.is_empty() => ChartTab::First,
            None if name.eq_ignore_ascii_case(LAB_TAB) => ChartTab::Lab,
            None => refuse!("{} has no chart `{}`", V::ABOUT.title, excerpt(name)),
        };
        Ok(())
    }

    fn choose_first_chart(&mut self) {
        self.tab = ChartTab::First;
    }

    fn shows_chart(&self) -> bool {
        self.tab != ChartTab::Lab
    }

    fn number_names(&self) -> Vec<&'static str> {
        V::Metric::VARIANTS
            .iter()
            .map(|&number| number.into())
            .collect()
    }

    fn number(&mut self, name: &str, env: ViewEnvironment<'_>) -> Option<Measurement> {
        let number = Self::metric(name)?;
        self.with_context(env, |wrapper, context| wrapper.view.number(context, number))
    }

    fn unit_of(&self, name: &str) -> &'static str {
        Self::metric(name).map_or("", V::unit)
    }

    fn options_for_slide(&self) -> ViewOptions {
        let defaults = json!(V::Options::default());
        let Value::Object(mut options) = json!(self.view.options()) else {
            return ViewOptions::new();
        };
        options.retain(|name, value| defaults[name] != *value);
        options
    }

    fn apply_slide_options(&mut self, options: &ViewOptions) {
        let options = serde_json::from_value(Value::Object(options.clone()));
        self.view.set_options(options.unwrap_or_default());
    }

    fn check_input(&self) -> Option<CheckInput> {
        Some(self.check.as_ref()?.input())
    }

    fn checker(&self, workbench: &Workbench) -> Option<Box<dyn Checker>> {
        Some(self.check.as_ref()?.checker(workbench.state()))
    }

    fn draw_judgement(&self, ui: &mut Ui, judgement: &Judgement) -> bool {
        self.check
            .as_ref()
            .is_some_and(|check| check.picture(ui, judgement))
    }
}
