//! What a lab's view must provide.

use egui::{Key, Ui, Vec2};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::context::LabContext;
use super::measurement::Measurement;
use crate::grading::output::checker::Checker;
use crate::grading::verdict::Judgement;
use crate::labs::Listed;
use crate::views::options::Panel;
use crate::views::widgets::theme::Theme;
use crate::views::widgets::{ListRow, heading};
use crate::workbench::Workbench;

/// In a panel shorter than this, the log goes above the rules so that its last row stays visible.
const HEIGHT_FOR_RULES_AND_LOG: f32 = 320.0;

pub(crate) trait LabView: Default + 'static {
    type Lab: Listed;
    /// An enum of the charts in the Explain panel. The variant names are shown on screen.
    type Chart: Copy + PartialEq + VariantArray + Into<&'static str>;
    /// An enum of the numbers that slides can show and tasks can check. Replays store their names.
    type Metric: Copy + VariantArray + Into<&'static str>;
    /// The view's settings, as stored in slides and exported pictures. The field names are part of
    /// the file format, and must differ from those of every other lab.
    type Options: Clone + Default + Serialize + DeserializeOwned;

    const ABOUT: ViewInfo;
    const KEYS: &'static [LabKey<Self>];

    fn set_options(&mut self, options: Self::Options);

    fn options(&self) -> Self::Options;

    /// The pictures that `steplab gallery` draws of this lab.
    fn gallery() -> Vec<GalleryScene>;

    /// One line that says what to do now.
    fn hint(_workbench: &Workbench) -> &'static str {
        Self::ABOUT.hint
    }

    /// Draws the lab itself in the central panel.
    fn picture(&mut self, ui: &mut Ui, context: &mut LabContext<'_, Self::Lab>);

    /// Draws the row of large buttons for the lab's moves.
    fn moves(&mut self, ui: &mut Ui, context: &mut LabContext<'_, Self::Lab>);

    /// Draws the settings and the score, which are visible above every panel.
    fn controls(&mut self, ui: &mut Ui, context: &mut LabContext<'_, Self::Lab>);

    /// Draws the lab's own buttons in the transport bar. See [`ViewInfo::has_calls`].
    fn step_buttons(&mut self, _ui: &mut Ui, _context: &mut LabContext<'_, Self::Lab>) {}

    fn play_panel(&mut self, ui: &mut Ui, context: &mut LabContext<'_, Self::Lab>) {
        Self::ABOUT.show_rules_and_log(ui, context);
    }

    /// What the Debug panel shows above the parts that all labs share.
    fn debug_panel(&mut self, _ui: &mut Ui, _context: &mut LabContext<'_, Self::Lab>) {}

    /// What the Debug panel shows under the list of breakpoints.
    fn breakpoint_options(&mut self, _ui: &mut Ui, _context: &mut LabContext<'_, Self::Lab>) {}

    fn explain_panel(&mut self, ui: &mut Ui, context: &mut LabContext<'_, Self::Lab>);

    /// The charts in the order of their tabs. Explain opens on the first.
    fn charts(_lab: &Self::Lab) -> &'static [Self::Chart] {
        Self::Chart::VARIANTS
    }

    fn chart(&mut self, ui: &mut Ui, context: &mut LabContext<'_, Self::Lab>, chart: Self::Chart);

    /// A caption with the chart's inputs, such as `x = 3, n = 5`, so that the chart can stand
    /// alone.
    fn inputs(&self, context: &LabContext<'_, Self::Lab>, chart: Self::Chart) -> String;

    /// Returns `None` if the number has no value at this step, or is still being computed.
    fn number(
        &mut self,
        context: &LabContext<'_, Self::Lab>,
        metric: Self::Metric,
    ) -> Option<Measurement>;

    /// Draws the lab's code and current variables on a slide. See [`ViewInfo::has_code`].
    fn code(&mut self, _ui: &mut Ui, _context: &mut LabContext<'_, Self::Lab>) {}

    /// Draws the controls that a student needs for a slide's task.
    fn task_controls(&mut self, ui: &mut Ui, context: &mut LabContext<'_, Self::Lab>) {
        ui.horizontal_wrapped(|ui| self.moves(ui, context));
    }

    /// The lab's part of the Check panel, if it can check a program.
    fn check_view() -> Option<Box<dyn CheckView<Self::Lab>>> {
        None
    }

    /// Clears any state that belongs to the previous game, such as text in an input field.
    fn start_over(&mut self) {}
}

/// The options of a view that has none.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct NoOptions {}

/// The facts about a view that never change.
pub(crate) struct ViewInfo {
    /// The title of the lab's tab.
    pub title: &'static str,
    /// Describes the lab in the list of keyboard shortcuts.
    pub description: &'static str,
    /// What the lab teaches, in a few words for the home page.
    pub topic: &'static str,
    /// One line that says what to do.
    pub hint: &'static str,
    pub rules: &'static [&'static str],
    pub has_code: bool,
    /// Whether it steps over and out of calls. It then adds buttons to the transport bar, and its
    /// picture, which holds the source too, gets more of the window.
    pub has_calls: bool,
    /// Whether the debugger draws anything on the lab.
    pub has_overlays: bool,
    /// If a slide names no numbers, it shows this many, starting with the first.
    pub default_number_count: usize,
    /// The size of the lab alone, at scale 1.
    pub size: Vec2,
    /// The size including overlays, for a lab that draws them outside its picture. The window
    /// always shows such overlays, whereas it hides other overlays while the Play panel is open.
    pub size_with_overlays: Option<Vec2>,
}

impl ViewInfo {
    pub(super) const DEFAULT_SIZE: Vec2 = Vec2::new(800.0, 600.0);

    pub(super) fn show_rules_and_log(
        &self,
        ui: &mut Ui,
        context: &mut LabContext<'_, impl Listed>,
    ) {
        let has_room_for_both = ui.available_height() > HEIGHT_FOR_RULES_AND_LOG;
        if has_room_for_both {
            self.show_rules(ui);
        }
        heading(ui, "So far");
        context.event_list(ui, (ui.available_height() - 4.0).max(2.0 * ListRow::HEIGHT));
        if !has_room_for_both {
            self.show_rules(ui);
        }
    }

    pub(crate) fn show_rules(&self, ui: &mut Ui) {
        heading(ui, "Rules");
        for &rule in self.rules {
            ui.weak(rule);
        }
    }
}

/// A shortcut that works while this lab is the current one. Space is always the lab's main move.
pub(crate) struct LabKey<V: LabView> {
    pub key: Key,
    /// A verb in lower case, for the list of keys.
    pub label: &'static str,
    pub press: fn(&mut V, &mut LabContext<'_, V::Lab>),
}

/// A picture in the gallery.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GalleryScene {
    pub file_name: &'static str,
    pub actions: &'static str,
    pub panel: Panel,
    pub chart: Option<&'static str>,
    pub theme: Theme,
}

impl GalleryScene {
    pub(super) fn new(file_name: &'static str, actions: &'static str, panel: Panel) -> Self {
        Self {
            file_name,
            actions,
            panel,
            chart: None,
            theme: Theme::Light,
        }
    }
}

/// The lab-specific part of the Check panel.
pub(crate) trait CheckView<L> {
    fn input(&self) -> CheckInput;

    /// Tells the student what to print.
    fn instructions(&mut self, ui: &mut Ui, context: &mut LabContext<'_, L>);

    fn checker(&self, lab: &L) -> Box<dyn Checker>;

    /// Draws the judgement's picture. Returns false if the judgement has none.
    fn picture(&self, ui: &mut Ui, judgement: &Judgement) -> bool;
}

/// How much a program is asked to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CheckInput {
    OneLine,
    ManyLines,
}
