//! The Check panel of a tab that has no exercise of its own. The user opens one there, or makes one.

mod draft;
mod start;
mod statement;
mod trial;

use egui::{Label, RichText, ScrollArea, Ui};

use super::marking::{self, class_button, file_button};
use crate::sim::number::excerpt;
use crate::views::request::{ExerciseRequest, FilePurpose, Request};
use crate::views::shell::check_state::Shown;
use crate::views::shell::context::ViewContext;
use crate::views::shell::shortcuts::Shortcut;
use crate::views::widgets::theme::GAP;
use crate::views::widgets::{fonts, heading, paper_frame, primary_button};

const OPEN_TOOLTIP: &str =
    "An exercise.toml or its folder, a packed .exercise file, or a folder of .in and .out files";
const MAKE_TOOLTIP: &str = "Choose your solution. steplab runs it, and drafts the rest";

pub(super) fn side_panel(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let state = &view.state.exercise;
    if state.shown_draft().is_some() {
        return draft::buttons(ui, view);
    }
    let Some(exercise) = &state.opened else {
        return start::example(ui);
    };
    let has_solution = exercise.has_solution;
    ui.add_space(GAP / 2.0);
    ui.add(Label::new(RichText::new(&exercise.title).font(fonts::bold(15.0))).truncate());
    match view.state.check.shown {
        Shown::Own => marking::own_program(ui, view),
        Shown::Outputs => return marking::selected_row(ui, view),
        Shown::Nothing => marking_buttons(ui, view),
    }
    if view.state.check.shown == Shown::Own {
        if ui.button("Show the statement").clicked() {
            view.state.check.shown = Shown::Nothing;
            ui.ctx().request_repaint();
        }
    } else if has_solution {
        heading(ui, "Before you hand it out");
        ui.horizontal_wrapped(|ui| {
            test_button(ui, view);
            pack_button(ui, view);
        });
    }
    heading(ui, "Another exercise");
    ui.horizontal_wrapped(|ui| {
        file_button(ui, view, "Open one…", OPEN_TOOLTIP, FilePurpose::Exercise);
        file_button(ui, view, "Make one…", MAKE_TOOLTIP, FilePurpose::Solution);
        back_to_draft(ui, view);
    });
}

fn marking_buttons(ui: &mut Ui, view: &mut ViewContext<'_>) {
    ui.horizontal_wrapped(|ui| {
        if let Some(program) = &view.state.exercise.program {
            let label = format!("Mark {}", excerpt(program));
            Shortcut::MarkAgain.attach(primary_button(ui, &label, true), view);
            marking::another_program_button(ui, view);
        } else {
            marking::program_button(ui, view);
        }
        class_button(ui, view, "Mark a class…");
    });
    marking::earlier_marks(ui, view);
}

fn back_to_draft(ui: &mut Ui, view: &mut ViewContext<'_>) {
    if view.state.exercise.draft.is_some() && ui.button("Back to the draft").clicked() {
        view.state.exercise.shows_draft = true;
        ui.ctx().request_repaint();
    }
}

fn test_button(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let tooltip = "Make small changes to the solution, and list those that no rule catches";
    if ui.button("Test the rules").on_hover_text(tooltip).clicked() {
        view.ask(Request::Exercise(ExerciseRequest::TestRules));
    }
}

fn pack_button(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let tooltip = "One file to hand out, with no solution and no hidden rule";
    let button = ui.button("Pack for students…").on_hover_text(tooltip);
    if button.clicked() {
        view.ask(Request::Exercise(ExerciseRequest::Pack));
    }
    let tooltip = "An autograder's zip, with the solution and the hidden rules";
    if ui
        .button("Pack for Gradescope…")
        .on_hover_text(tooltip)
        .clicked()
    {
        view.ask(Request::Exercise(ExerciseRequest::PackForGradescope));
    }
}

/// `None` while marks are shown, because they have the same hints in every lab.
pub(super) fn hint(view: &ViewContext<'_>) -> Option<&'static str> {
    let state = &view.state.exercise;
    Some(if state.shown_draft().is_some() {
        "Make the pattern fit your statement, and then look at the sample cases."
    } else if state.opened.is_none() {
        "Mark programs against any exercise."
    } else if view.state.check.shows_marking() {
        return None;
    } else if view.host().supports_file_drops() {
        "Drop a program here to mark it, or a class's folder or zip."
    } else {
        "Choose a program or a class to mark in the panel."
    })
}

/// Returns `false`, and draws nothing, while marks are shown.
pub(super) fn page(ui: &mut Ui, view: &mut ViewContext<'_>) -> bool {
    let state = &view.state.exercise;
    if state.is_ready_to_mark() && view.state.check.shows_marking() {
        return false;
    }
    let scroll = ScrollArea::vertical()
        .id_salt(("exercise", state.shows_draft))
        .auto_shrink(false)
        .min_scrolled_height(0.0);
    let contents = |ui: &mut Ui| {
        let state = &mut view.state.exercise;
        match (&mut state.draft, &mut state.opened) {
            (Some(form), _) if state.shows_draft => draft::form(ui, form, &mut view.requests),
            (_, Some(exercise)) => statement::show(ui, exercise),
            (_, None) => start::page(ui, view),
        }
    };
    paper_frame(ui, |ui| _ = scroll.show(ui, contents));
    true
}

fn page_title(ui: &mut Ui, title: &str) {
    ui.add(Label::new(RichText::new(title).font(fonts::bold(22.0))).wrap());
}
