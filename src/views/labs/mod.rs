//! Each lab's own drawing. A new lab's view is registered here.

mod cannon;
mod exp;
mod memory;
mod pig;
mod shuffle;

use egui::{Ui, Vec2, vec2};

use super::widgets::heading;
use super::{Panel, View, debugger, side_panel};
use crate::labs::LabId;
use crate::labs::checker::Judgement;
use crate::sim::Breakpoints;
use crate::workbench::Workbench;
use crate::workbench::checks::Task;

pub(crate) fn view_of(lab: LabId) -> &'static dyn LabView {
    match lab {
        LabId::Exp => &exp::ExpView,
        LabId::Pig => &pig::PigView,
        LabId::Memory => &memory::MemoryView,
        LabId::Shuffle => &shuffle::ShuffleView,
        LabId::Cannon => &cannon::CannonView,
    }
}

pub(crate) trait LabView {
    fn title(&self) -> &'static str;

    /// One line that says what to do.
    fn hint(&self) -> &'static str;

    fn rules(&self) -> &'static [&'static str];

    /// The size of the lab alone, at scale 1.
    fn canvas_size(&self, _shows_marks: bool) -> Vec2 {
        vec2(800.0, 600.0)
    }

    /// Whether the window draws the debugger's marks on the lab.
    fn shows_marks(&self, view: &View<'_>) -> bool {
        view.panel() != Panel::Play
    }

    /// The lab itself, in the main area.
    fn stage(&self, ui: &mut Ui, view: &mut View<'_>);

    /// What Space does.
    fn own_move(&self, view: &mut View<'_>);

    /// A row of big buttons.
    fn moves(&self, ui: &mut Ui, view: &mut View<'_>);

    /// The settings and the score, which are always on show.
    fn controls(&self, ui: &mut Ui, view: &mut View<'_>);

    /// The Play panel.
    fn overview(&self, ui: &mut Ui, view: &mut View<'_>) {
        side_panel::rules(ui, view);
        heading(ui, "So far");
        debugger::event_list(ui, view, (ui.available_height() - 4.0).max(110.0));
    }

    /// What the Debug panel shows above the parts that all labs share.
    fn debug(&self, _ui: &mut Ui, _view: &mut View<'_>) {}

    fn narrow_breakpoints(
        &self,
        _ui: &mut Ui,
        _view: &mut View<'_>,
        _breakpoints: &mut Breakpoints,
    ) {
    }

    /// The Explain panel.
    fn explain(&self, ui: &mut Ui, view: &mut View<'_>);

    /// The names of the charts that Explain can put in the main area.
    fn charts(&self, workbench: &Workbench) -> &'static [&'static str];

    fn chart(&self, ui: &mut Ui, view: &mut View<'_>, name: &str);

    /// What a student's program is checked against, in a lab that has a Check panel.
    fn task(&self, _view: &View<'_>) -> Option<Task> {
        None
    }

    /// Tells the student what to print.
    fn describe_task(&self, _ui: &mut Ui, _view: &mut View<'_>) {}

    /// Draws the evidence of a check, and tells whether there was any to draw.
    fn evidence(&self, _ui: &mut Ui, _view: &mut View<'_>, _picture: &Judgement) -> bool {
        false
    }
}
