//! What a lab's view must provide.

use egui::{CollapsingHeader, Key, RichText, Ui, Vec2};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::context::LabContext;
use super::measurement::Measurement;
use crate::grading::output::checker::Checker;
use crate::grading::verdict::Judgement;
use crate::labs::Listed;
use crate::sim::Result;
use crate::views::options::Panel;
use crate::views::widgets::theme::Theme;
use crate::views::widgets::{Canvas, focus_ring, fonts};
use crate::workbench::Workbench;

/// In a panel shorter than this, the log goes above the code so that its last row stays visible.
const HEIGHT_FOR_CODE_AND_LOG: f32 = 500.0;
pub(crate) const COVER_SIZE: Vec2 = Vec2::new(240.0, 180.0);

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

    /// Draws the picture on the lab's card on the home page, which is [`COVER_SIZE`] or larger.
    fn cover(canvas: &Canvas);

    /// The buttons under the picture, with the main one first. `None` once the game is over.
    fn moves(_lab: &Self::Lab) -> Option<Vec<Move>> {
        Some(Vec::new())
    }

    /// Draws the settings, which are visible in every panel.
    fn controls(&mut self, ui: &mut Ui, context: &mut LabContext<'_, Self::Lab>);

    /// Draws the lab's own buttons in the transport bar. See [`ViewInfo::has_calls`].
    fn step_buttons(&mut self, _ui: &mut Ui, _context: &mut LabContext<'_, Self::Lab>) {}

    fn play_panel(&mut self, ui: &mut Ui, context: &mut LabContext<'_, Self::Lab>) {
        let has_code = !context.env.has_code_on_stage;
        let is_short = has_code && ui.available_height() < HEIGHT_FOR_CODE_AND_LOG;
        if is_short {
            context.log(ui, 0.0);
            ui.separator();
        }
        if has_code {
            self.code(ui, context);
        }
        Self::ABOUT.show_rules(ui, !has_code);
        if !is_short {
            context.log(ui, ui.available_height());
        }
    }

    /// What the Debug panel shows above the parts that all labs share.
    fn debug_panel(&mut self, _ui: &mut Ui, _context: &mut LabContext<'_, Self::Lab>) {}

    /// What the Debug panel shows under the list of breakpoints.
    fn breakpoint_options(&mut self, _ui: &mut Ui, _context: &mut LabContext<'_, Self::Lab>) {}

    fn explain_panel(&mut self, ui: &mut Ui, context: &mut LabContext<'_, Self::Lab>);

    /// The chart that Explain opens on.
    fn first_chart(_lab: &Self::Lab) -> Self::Chart {
        Self::Chart::VARIANTS[0]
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

    /// What follows a value of this number, such as `%` or ` m`.
    fn unit(_metric: Self::Metric) -> &'static str {
        ""
    }

    /// Draws the lab's code, with the current line lit.
    fn code(&mut self, ui: &mut Ui, context: &mut LabContext<'_, Self::Lab>);

    /// Draws the settings that a student needs for a slide's task.
    fn task_controls(&mut self, _ui: &mut Ui, _context: &mut LabContext<'_, Self::Lab>) {}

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

/// A button on the stage, which does what its key does.
pub(crate) struct Move {
    pub label: &'static str,
    pub key: Key,
    pub allowed: Result,
}

impl Move {
    pub(super) fn new(label: &'static str, key: Key, allowed: Result) -> Self {
        Self {
            label,
            key,
            allowed,
        }
    }
}

/// How much room a lab's code needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Code {
    Short,
    /// On a slide it needs a column of its own.
    Long,
    /// It is the point of the lab, so it goes on the stage where there is room.
    Main,
}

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
    /// The labels of the button that starts again: during a game, and once it is over.
    pub new_game: [&'static str; 2],
    pub code: Code,
    /// Whether it steps over and out of calls. It then adds buttons to the transport bar, and its
    /// picture, which holds the source too, takes the whole stage.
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

    pub(crate) fn show_rules(&self, ui: &mut Ui, starts_open: bool) {
        let title = if self.has_calls {
            "How it works"
        } else {
            "Rules"
        };
        let header = CollapsingHeader::new(RichText::new(title).font(fonts::bold(15.0)));
        let shown = header
            .id_salt(starts_open)
            .default_open(starts_open)
            .show_unindented(ui, |ui| {
                for &rule in self.rules {
                    ui.weak(rule);
                }
            });
        focus_ring(ui, &shown.header_response);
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
