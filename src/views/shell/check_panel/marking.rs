//! The side panel's buttons for marking a program or a class, and its summary of the result.

use egui::Ui;

use crate::sim::number::{counted, excerpt};
use crate::sim::{ScriptKind, UserScript};
use crate::views::options::Panel;
use crate::views::request::{FilePurpose, Request};
use crate::views::shell::check_state::Shown;
use crate::views::shell::checklist;
use crate::views::shell::context::ViewContext;
use crate::views::shell::shortcuts::Shortcut;
use crate::views::widgets::{heading, primary_button};
use crate::workbench::Command;

pub(super) fn file_button(
    ui: &mut Ui,
    view: &mut ViewContext<'_>,
    label: &str,
    tooltip: &str,
    purpose: FilePurpose,
) {
    if ui.button(label).on_hover_text(tooltip).clicked() {
        view.ask(Request::ChooseFile(purpose));
    }
}

pub(super) fn class_button(ui: &mut Ui, view: &mut ViewContext<'_>, label: &str) {
    let tooltip = "A folder of submissions, or a zip from Canvas, Moodle, Blackboard, Brightspace or Gradescope";
    file_button(ui, view, label, tooltip, FilePurpose::MarkClass);
    Shortcut::Marking.attach(ui.button("Marked classes"), view);
}

pub(super) fn program_button(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let button = primary_button(ui, "Mark a program…", true);
    if button
        .on_hover_text("Java, C++, C or Python, as it is")
        .clicked()
    {
        view.ask(Request::ChooseFile(FilePurpose::MarkProgram));
    }
}

pub(super) fn another_program_button(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let tooltip = "Choose its main file, or its folder";
    file_button(
        ui,
        view,
        "Another program…",
        tooltip,
        FilePurpose::MarkProgram,
    );
}

pub(super) fn start_buttons(ui: &mut Ui, view: &mut ViewContext<'_>) {
    heading(ui, "Mark your program");
    if !view.host().runs_programs() {
        ui.label("That takes steplab on the desktop, which has your compiler. The replays that it makes of broken rules open here.");
        return earlier_marks(ui, view);
    }
    ui.label("steplab plays it against each rule, and shows the step at which one breaks.");
    ui.horizontal_wrapped(|ui| {
        program_button(ui, view);
        class_button(ui, view, "Mark a class…");
    });
    earlier_marks(ui, view);
}

/// Draws the buttons that bring back hidden results.
pub(super) fn earlier_marks(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let check = &mut view.state.check;
    let own = (check.own.as_ref()).map(|marks| {
        (
            Shown::Own,
            format!("Show {} again", excerpt(&marks.student)),
        )
    });
    let outputs = check.outputs.as_ref().map(|table| {
        let files = counted(table.rows.len(), "checked file");
        (Shown::Outputs, format!("Show {files} again"))
    });
    for (shown, label) in own.into_iter().chain(outputs) {
        if shown != check.shown && ui.button(label).clicked() {
            check.shown = shown;
            ui.ctx().request_repaint();
        }
    }
}

pub(super) fn own_program(ui: &mut Ui, view: &mut ViewContext<'_>) {
    heading(ui, "Mark your program");
    ui.horizontal_wrapped(|ui| {
        Shortcut::MarkAgain.attach(primary_button(ui, Shortcut::MarkAgain.label(), true), view);
        another_program_button(ui, view);
        class_button(ui, view, "Mark a class…");
    });
    ui.weak(format!(
        "When you have changed your file, save it and press {}.",
        Shortcut::MarkAgain.key_text(view.host())
    ));
    if let Some(fraction) = view.status.and_then(|it| it.search) {
        checklist::search_progress(ui, fraction, &mut view.requests);
    }
    earlier_marks(ui, view);
}

/// Draws the table's buttons, and the checklist of the selected output.
pub(super) fn selected_row(ui: &mut Ui, view: &mut ViewContext<'_>) {
    if view.state.check.current_table().is_some() {
        ui.horizontal_wrapped(|ui| table_buttons(ui, view));
        ui.separator();
    }
    let Some(marks) = view.state.check.selected() else {
        return;
    };
    checklist::headline(ui, marks);
    ui.scope(|ui| checklist::rules(ui, marks, marks.rules.iter(), &mut view.requests));
    if let Some(text) = marks.judgement().and_then(|it| it.trace.clone())
        && primary_button(ui, "Step through it", true).clicked()
    {
        let (name, kind) = ("checked".to_owned(), ScriptKind::Trace);
        view.send(Command::RunScript(UserScript { name, kind, text }));
        view.state.choose_panel(Panel::Debug);
    }
}

fn table_buttons(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let tooltip = "A CSV file that opens in Excel";
    file_button(
        ui,
        view,
        "Save mark sheet…",
        tooltip,
        FilePurpose::MarkSheet,
    );
    let tooltip = "Check one file, or every file in a folder";
    file_button(ui, view, "Other files…", tooltip, FilePurpose::Check);
    if ui
        .button("Hide")
        .on_hover_text("The marks are kept")
        .clicked()
    {
        view.state.check.shown = Shown::Nothing;
        ui.ctx().request_repaint();
    }
}
