//! The Check panel, which takes a program or its output and shows a verdict with the evidence.

mod exercise;
mod input;
mod marking;
mod outputs;
#[cfg(not(target_arch = "wasm32"))]
mod rules;

use egui::{ScrollArea, Ui, vec2};

use super::check_state::Shown;
use super::checklist;
use super::context::ViewContext;
use crate::grading::verdict::Judgement;
use crate::views::labs::Part;
use crate::views::widgets::{heading, paper_frame};

/// The share of the height that a table gets, when there is a picture under it.
const TABLE_SHARE: f32 = 0.4;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    if view.state.shows_exercises() {
        return exercise::side_panel(ui, view);
    }
    let paste = input::paste_in_this_frame(ui);
    // Dropping the verdict moves the controls below it, which must wait until a drag has ended.
    if !ui.input(|input| input.pointer.any_down())
        && let Some(checker) = view.state.lab_view().checker(view.workbench)
    {
        view.state.check.follow_settings(&checker.settings());
    }
    let check = &view.state.check;
    let (shown, has_table) = (check.shown, check.current_table().is_some());
    match shown {
        Shown::Own => marking::own_program(ui, view),
        Shown::Outputs => marking::selected_row(ui, view),
        Shown::Nothing => marking::start_buttons(ui, view),
    }
    let takes_output = view.state.lab_view().check_input().is_some();
    // While a table is shown there is no room for the text field, but pasting still works.
    if takes_output && (!has_table || paste.is_some()) {
        if shown != Shown::Outputs {
            heading(ui, "Or check what it prints");
        }
        view.draw_lab(ui, Part::CheckInstructions);
        input::show(ui, view, paste);
    }
    #[cfg(not(target_arch = "wasm32"))]
    if shown == Shown::Nothing && view.host().runs_programs() {
        return rules::show(ui, view);
    }
    if shown == Shown::Outputs {
        marking::start_buttons(ui, view);
    } else if !has_table && !takes_output {
        view.state.lab_view().about().show_rules(ui, true);
    }
}

/// The hint shown above the central panel.
pub(super) fn hint(view: &ViewContext<'_>) -> &'static str {
    if view.state.shows_exercises()
        && let Some(hint) = exercise::hint(view)
    {
        return hint;
    }
    let takes_output = view.state.lab_view().check_input().is_some();
    let host = view.host();
    let own = view.state.check.current_own();
    match view.state.check.shown {
        Shown::Own
            if own.is_some_and(|marks| marks.rules.iter().any(|it| it.example.is_some())) =>
        {
            "Click a broken rule to see the step at which your program breaks it."
        }
        Shown::Own => "Each rule, and what steplab saw when it played your program.",
        Shown::Outputs if view.state.check.shows_marking() => {
            "Click a file to see its verdict, or a heading to sort by it."
        }
        Shown::Nothing | Shown::Outputs => {
            match (
                takes_output,
                host.runs_programs(),
                host.supports_file_drops(),
            ) {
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

/// Fills the central panel with the marks or a picture of the checked output, or else with the lab.
pub(super) fn picture(ui: &mut Ui, view: &mut ViewContext<'_>) {
    if view.state.shows_exercises() && exercise::page(ui, view) {
        return;
    }
    let selected = view.state.check.selected();
    let judgement = selected.and_then(|marks| marks.judgement().cloned());
    if let Some(table) = view.state.check.current_table_mut() {
        let Some(judgement) = judgement.filter(Judgement::has_picture) else {
            return paper_frame(ui, |ui| outputs::show(ui, table));
        };
        let size = ui.available_size() * vec2(1.0, TABLE_SHARE);
        ui.allocate_ui(size, |ui| paper_frame(ui, |ui| outputs::show(ui, table)));
        view.state.lab_view().draw_judgement(ui, &judgement);
        return;
    }
    let is_new = std::mem::take(&mut view.state.check.has_new_marks);
    if let Some(marks) = view.state.check.current_own() {
        return paper_frame(ui, |ui| {
            let list = ScrollArea::vertical()
                .id_salt("checklist")
                .min_scrolled_height(0.0);
            let list = if is_new {
                list.vertical_scroll_offset(0.0)
            } else {
                list
            };
            list.show(ui, |ui| {
                checklist::own_program(ui, marks, &mut view.requests);
            });
        });
    }
    if !judgement.is_some_and(|it| view.state.lab_view().draw_judgement(ui, &it)) {
        super::stage::show(ui, view);
    }
}
