//! The Check panel: a program or its output goes in, and a verdict with its evidence comes out.

mod checklist;
mod class;
mod input;
mod marking;
mod reports;

use egui::style::ScrollAnimation;
use egui::{ScrollArea, Ui};

use self::checklist::Detail;
use super::check_state::Shown;
use super::context::ViewContext;
use crate::grading::verdict::Verdict;
use crate::views::labs::Part;
use crate::views::options::Panel;
use crate::views::widgets::{heading, paper_frame, primary_button};
use crate::workbench::Command;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let paste = input::paste_in_this_frame(ui);
    let check = &view.state.check;
    let has_list = check.shown == Shown::Reports && check.reports.len() > 1;
    // A list needs the room, but still gives way to a paste.
    let has_room = !has_list && check.shown != Shown::Class;
    let has_report = check.selected_report().is_some();
    match check.shown {
        Shown::Own => marking::own(ui, view),
        Shown::Class => marking::class(ui, view),
        Shown::Reports if has_report => report(ui, view, has_list),
        Shown::Nothing | Shown::Reports => marking::invitation(ui, view),
    }
    if view.state.lab_view().check_input().is_some() && (has_room || paste.is_some()) {
        if !has_report {
            heading(ui, "Or check what it prints");
        }
        view.draw_lab(ui, Part::CheckInstructions);
        input::show(ui, view, paste);
    }
    if has_report {
        marking::invitation(ui, view);
    } else if has_room && view.state.lab_view().check_input().is_none() {
        view.state.lab_view().about().show_rules(ui);
    }
}

fn report(ui: &mut Ui, view: &mut ViewContext<'_>, has_list: bool) {
    if has_list {
        reports::list(ui, view);
    }
    if let Some(report) = view.state.check.selected_report() {
        reports::details(ui, report);
        if let Some(trace) = report.trace()
            && primary_button(ui, "Step through it", true).clicked()
        {
            view.send(Command::RunScript(trace));
            view.state.panel = Panel::Debug;
        }
        ui.separator();
    }
}

/// The line above the central panel.
pub(super) fn hint(view: &ViewContext<'_>) -> &'static str {
    let takes_output = view.state.lab_view().check_input().is_some();
    let host = view.host();
    let own = view.state.check.own_on_show();
    match view.state.check.shown {
        Shown::Own if own.is_some_and(|marks| marks.verdict() == Verdict::Fault) => {
            "Click a broken rule to see the step at which your program breaks it."
        }
        Shown::Own => "Each rule, and what steplab saw when it played your program.",
        Shown::Class => "Click a student to see their checklist, or a heading to sort by it.",
        Shown::Nothing | Shown::Reports => {
            match (takes_output, host.runs_programs(), host.takes_drops()) {
                (true, true, true) => {
                    "Check what your own program prints, or mark its source: drop either here."
                }
                (true, true, false) => {
                    "Check what your own program prints, or mark its source: use the panel."
                }
                (true, false, _) => {
                    "Check what your own program prints: paste it into the panel, or drop files here."
                }
                (false, true, true) => {
                    "Mark your own program: drop its source here, or a class's folder or zip."
                }
                (false, true, false) => "Mark your own program: choose its file in the panel.",
                (false, false, _) => {
                    "Open a replay from your feedback to step through a broken rule."
                }
            }
        }
    }
}

/// Fills the central panel with the marks or the open report's picture, or else with the lab.
pub(super) fn picture(ui: &mut Ui, view: &mut ViewContext<'_>) {
    if let Some(roster) = view.state.check.roster_on_show() {
        return paper_frame(ui, |ui| class::show(ui, roster));
    }
    let is_new = std::mem::take(&mut view.state.check.has_new_marks);
    if let Some(marks) = view.state.check.own_on_show() {
        return paper_frame(ui, |ui| {
            let list = ScrollArea::vertical()
                .id_salt("checklist")
                .min_scrolled_height(0.0);
            list.show(ui, |ui| {
                let broken = checklist::show(ui, marks, Detail::Full, &mut view.requests);
                if let Some(place) = broken.filter(|_| is_new) {
                    ui.scroll_to_rect_animation(place, None, ScrollAnimation::none());
                }
            });
        });
    }
    if let Some(report) = view.state.check.selected_report()
        && let Ok(judgement) = &report.outcome
        && view.state.lab_view().draw_judgement(ui, judgement)
    {
        return;
    }
    view.draw_lab(ui, Part::Picture);
}
