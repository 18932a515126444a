//! The Check panel: a program's output goes in, and a verdict with its evidence comes out.

mod input;
mod reports;

use egui::Ui;

use super::context::ViewContext;
use crate::views::labs::Part;
use crate::views::options::Panel;
use crate::views::widgets::primary_button;
use crate::workbench::Command;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let has_list = view.state.check.reports.len() > 1;
    if has_list {
        reports::list(ui, view);
    }
    if let Some(report) = view.state.check.selected_report() {
        reports::details(ui, report);
        if let Some(trace) = report.trace()
            && primary_button(ui, "Step through it", true).clicked()
        {
            view.send(Command::RunListing(trace));
            view.state.panel = Panel::Debug;
        }
        ui.separator();
    }
    let paste = input::paste_in_this_frame(ui);
    // A list needs the room, but still gives way to a paste.
    if !has_list || paste.is_some() {
        view.draw_lab(ui, Part::CheckInstructions);
        input::show(ui, view, paste);
    }
}

/// Fills the central panel with the open report's picture, or with the lab if there is none.
pub(super) fn picture(ui: &mut Ui, view: &mut ViewContext<'_>) {
    if let Some(report) = view.state.check.selected_report()
        && let Ok(judgement) = &report.outcome
        && view.state.lab_view().draw_judgement(ui, judgement)
    {
        return;
    }
    view.draw_lab(ui, Part::Picture);
}
