//! A lab's view with its type erased, so that one shell serves them all.

use egui::{Key, Label, RichText, Ui};
use serde_json::{Value, json};
use strum::VariantArray;

use super::context::{LabContext, ViewEnvironment};
use super::reading::Reading;
use super::view::{About, CheckInput, CheckView, GalleryScene, LabView};
use crate::grading::output::checker::{Checker, Judgement};
use crate::sim::number::excerpt;
use crate::sim::{Result, refuse};
use crate::views::widgets::theme::{GAP, text_scale};
use crate::views::widgets::{chip, for_screen, paper_frame};
use crate::workbench::Workbench;
use crate::workbench::lecture::{Slide, ViewOptions};

/// The name under which the lab itself stands among its charts.
const LAB_TAB: &str = "Lab";

/// A place in the shell that a lab's view fills.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Picture,
    Moves,
    Controls,
    PlayPanel,
    DebugPanel,
    BreakpointOptions,
    ExplainPanel,
    ChartTabs,
    /// The chosen chart, or the picture if the lab's own tab is chosen.
    Chart,
    CheckInstructions,
    Code,
    TaskControls,
}

pub(crate) trait AnyLabView {
    fn about(&self) -> &'static About;
    fn hint(&self, workbench: &Workbench) -> &'static str;
    fn gallery(&self) -> Vec<GalleryScene>;
    fn draw(&mut self, part: Part, ui: &mut Ui, around: ViewEnvironment<'_>);
    fn start_over(&mut self);

    /// Each key with its label.
    fn keys(&self) -> Vec<(Key, &'static str)>;
    fn press(&mut self, key: Key, around: ViewEnvironment<'_>);

    fn chart_names(&self, workbench: &Workbench) -> Vec<&'static str>;
    /// The chosen chart as a picture records it: empty if the user has not chosen one.
    fn chosen_chart(&self) -> &'static str;
    /// Takes what [`AnyLabView::chosen_chart`] gives, in any letter case.
    fn choose_chart(&mut self, name: &str) -> Result;
    fn choose_first_chart(&mut self);
    /// Whether a chart is chosen, and not the lab's own tab.
    fn shows_chart(&self) -> bool;

    fn number_names(&self) -> Vec<&'static str>;

    /// The names of those that a slide shows.
    fn numbers_on(&self, slide: &Slide) -> Vec<&'static str> {
        let is_named = |name: &&str| {
            slide
                .numbers
                .iter()
                .any(|own| own.eq_ignore_ascii_case(name))
        };
        let mut names = self.number_names();
        if names.iter().any(is_named) {
            names.retain(is_named);
        } else {
            names.truncate(self.about().usual_numbers);
        }
        names
    }

    /// `None` also for a name that is none of these.
    fn number(&mut self, name: &str, around: ViewEnvironment<'_>) -> Option<Reading>;

    /// Those that differ from the usual ones.
    fn options_for_slide(&self) -> ViewOptions;

    /// Options that make no sense give way to the usual ones.
    fn take_options_of_slide(&mut self, options: &ViewOptions);

    /// `None` for a lab that has no Check panel.
    fn check_input(&self) -> Option<CheckInput>;

    fn has_check_panel(&self) -> bool {
        self.about().has_referee || self.check_input().is_some()
    }

    fn checker(&self, workbench: &Workbench) -> Option<Box<dyn Checker>>;
    /// Tells whether the judgement had a picture.
    fn draw_judgement(&self, ui: &mut Ui, judgement: &Judgement) -> bool;
}

#[derive(Clone, Copy, PartialEq)]
enum ChartTab<C> {
    /// Whichever chart the view puts first.
    First,
    Chart(C),
    Lab,
}

/// A view, with the state that every view has.
pub(super) struct Slot<V: LabView> {
    view: V,
    tab: ChartTab<V::Chart>,
    check: Option<Box<dyn CheckView<V::Lab>>>,
}

impl<V: LabView> Slot<V> {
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

    /// Calls on the view with its own lab in hand.
    fn with_context<T>(
        &mut self,
        around: ViewEnvironment<'_>,
        call: impl FnOnce(&mut Self, &mut LabContext<'_, V::Lab>) -> T,
    ) -> T {
        let workbench = around.workbench;
        let lab = workbench.state::<V::Lab>();
        let previewed = workbench.previewed_lab();
        let shown = previewed
            .as_ref()
            .and_then(|previewed| previewed.downcast());
        let mut context = LabContext {
            lab,
            shown: shown.unwrap_or(lab),
            history: workbench.history(),
            around,
            wants_lab_on_show: false,
        };
        let result = call(self, &mut context);
        if context.wants_lab_on_show {
            self.tab = ChartTab::Lab;
        }
        result
    }

    /// `None` if the lab's own tab is chosen.
    fn chart(&self, lab: &V::Lab) -> Option<V::Chart> {
        match self.tab {
            ChartTab::First => V::charts(lab).first().copied(),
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
        let on_show = self.chart(lab);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            for &chart in V::charts(lab) {
                if chip(ui, chart.into(), on_show == Some(chart)).clicked() {
                    self.tab = ChartTab::Chart(chart);
                }
            }
            if chip(ui, LAB_TAB, on_show.is_none()).clicked() {
                self.tab = ChartTab::Lab;
            }
        });
    }
}

impl<V: LabView> AnyLabView for Slot<V> {
    fn about(&self) -> &'static About {
        &V::ABOUT
    }

    fn hint(&self, workbench: &Workbench) -> &'static str {
        V::hint(workbench.state())
    }

    fn gallery(&self) -> Vec<GalleryScene> {
        V::gallery()
    }

    fn draw(&mut self, part: Part, ui: &mut Ui, around: ViewEnvironment<'_>) {
        self.with_context(around, |slot, context| match part {
            Part::Picture => slot.view.picture(ui, context),
            Part::Moves => slot.view.moves(ui, context),
            Part::Controls => slot.view.controls(ui, context),
            Part::PlayPanel => slot.view.play_panel(ui, context),
            Part::DebugPanel => slot.view.debug_panel(ui, context),
            Part::BreakpointOptions => slot.view.breakpoint_options(ui, context),
            Part::ExplainPanel => slot.view.explain_panel(ui, context),
            Part::ChartTabs => slot.chart_tabs(ui, context.lab),
            Part::Chart => match slot.chart(context.lab) {
                Some(chart) => paper_frame(ui, |ui| slot.draw_chart(ui, context, chart)),
                None => slot.view.picture(ui, context),
            },
            Part::Code => slot.view.code(ui, context),
            Part::TaskControls => slot.view.task_controls(ui, context),
            Part::CheckInstructions => {
                if let Some(check) = &mut slot.check {
                    check.instructions(ui, context);
                }
            }
        });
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

    fn press(&mut self, key: Key, around: ViewEnvironment<'_>) {
        if let Some(binding) = V::KEYS.iter().find(|binding| binding.key == key) {
            self.with_context(around, |slot, context| {
                (binding.press)(&mut slot.view, context);
            });
        }
    }

    fn chart_names(&self, workbench: &Workbench) -> Vec<&'static str> {
        V::charts(workbench.state())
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
        V::Number::VARIANTS
            .iter()
            .map(|&number| number.into())
            .collect()
    }

    fn number(&mut self, name: &str, around: ViewEnvironment<'_>) -> Option<Reading> {
        let mut numbers = V::Number::VARIANTS.iter().copied();
        let number = numbers.find(|&number| name.eq_ignore_ascii_case(number.into()))?;
        self.with_context(around, |slot, context| slot.view.number(context, number))
    }

    fn options_for_slide(&self) -> ViewOptions {
        let usual = json!(V::Options::default());
        let Value::Object(mut options) = json!(self.view.options()) else {
            return ViewOptions::new();
        };
        options.retain(|name, value| usual[name] != *value);
        options
    }

    fn take_options_of_slide(&mut self, options: &ViewOptions) {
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
