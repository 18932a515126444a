//! The marking screen before a class is open: the gradebooks, and the way to a new one.

use egui::{RichText, Ui};

use crate::grading::Exercise;
use crate::sim::number::{ago, counted};
use crate::views::request::{ClassRequest, FilePurpose, Request};
use crate::views::shell::context::ViewContext;
use crate::views::shell::page::{ROW_HEIGHT, row_button, section, tall_row_button};
use crate::views::shell::width_class::WidthClass;
use crate::views::widgets::theme::GAP;
use crate::views::widgets::{fonts, for_screen, pending_label};

const STEPS: [(&str, &str); 3] = [
    (
        "1. steplab marks",
        "Give it the download from Canvas, Moodle, Blackboard, Brightspace or Gradescope, or a folder of your own. It runs each program against the rules.",
    ),
    (
        "2. You decide",
        "Read the code, give the points that take a person, and comment. Students with the same mistake are grouped, and one key settles them all.",
    ),
    (
        "3. Send it back",
        "steplab fills in the sheet that you downloaded from your course system, and makes a page of feedback for each student.",
    ),
];

pub(super) fn contents(ui: &mut Ui, view: &mut ViewContext<'_>) {
    if !std::mem::replace(&mut view.state.marking.has_asked_for_list, true) {
        view.state.marking.gradebooks = None;
        view.ask(Request::Class(ClassRequest::List));
    }
    ui.add_space(2.0 * GAP);
    ui.label(RichText::new("Marking").font(fonts::bold(34.0)));
    ui.label(RichText::new("From a class's download to its grades and feedback.").size(17.0));
    if WidthClass::of(ui) == WidthClass::Narrow {
        gradebooks(ui, view);
        exercises(ui, view);
        steps(ui);
    } else {
        steps(ui);
        ui.spacing_mut().item_spacing.x = 3.0 * GAP;
        ui.columns_const(|[left, right]| {
            left.vertical(|ui| gradebooks(ui, view));
            right.vertical(|ui| exercises(ui, view));
        });
    }
    ui.add_space(2.0 * GAP);
}

fn steps(ui: &mut Ui) {
    let count = if WidthClass::of(ui) == WidthClass::Narrow {
        1
    } else {
        STEPS.len()
    };
    ui.columns(count, |columns| {
        for (index, (title, text)) in STEPS.into_iter().enumerate() {
            columns[index % count].vertical(|ui| section(ui, title, text));
        }
    });
}

/// Lets Enter press this row when the keyboard is free.
fn offer(ui: &Ui, view: &ViewContext<'_>, row: &egui::Response) {
    if !view.has_dialog()
        && !ui.ctx().any_popup_open()
        && ui.memory(|memory| memory.focused().is_none())
    {
        row.request_focus();
    }
}

fn gradebooks(ui: &mut Ui, view: &mut ViewContext<'_>) {
    section(
        ui,
        "Your classes",
        "Each is kept with your decisions and comments.",
    );
    let mut chosen = None;
    match &view.state.marking.gradebooks {
        None => pending_label(ui),
        Some(gradebooks) if gradebooks.is_empty() => _ = ui.label("There are none yet."),
        Some(gradebooks) => {
            for (index, it) in gradebooks.iter().enumerate() {
                let place = if it.is_elsewhere {
                    it.root.file("").name()
                } else {
                    it.class.clone()
                };
                let remark = format!(
                    "{}, {}",
                    counted(it.students, "student"),
                    ago(it.age).to_lowercase()
                );
                let row = row_button(
                    ui,
                    &for_screen(&format!("{}: {place}", it.exercise)),
                    &remark,
                );
                if index == 0 {
                    offer(ui, view, &row);
                }
                if row
                    .on_hover_text(for_screen(&it.root.to_string()))
                    .clicked()
                {
                    chosen = Some(it.root.clone());
                }
            }
        }
    }
    if let Some(root) = chosen {
        view.ask(Request::Class(ClassRequest::Open(root)));
    }
    if row_button(ui, "Open a gradebook's folder…", "").clicked() {
        view.ask(Request::ChooseFile(FilePurpose::Gradebook));
    }
}

fn exercises(ui: &mut Ui, view: &mut ViewContext<'_>) {
    section(
        ui,
        "Mark a new class",
        "Choose the exercise, and then the download.",
    );
    let row_button = |ui: &mut Ui, text: &str| tall_row_button(ui, text, "", 1.5 * ROW_HEIGHT);
    let own = row_button(ui, "An exercise of your own…");
    if view
        .state
        .marking
        .gradebooks
        .as_ref()
        .is_some_and(Vec::is_empty)
    {
        offer(ui, view, &own);
    }
    if own.clicked() {
        view.ask(Request::ChooseFile(FilePurpose::ExerciseOfClass));
    }
    for classic in Exercise::classics() {
        if row_button(ui, &format!("{}…", classic.title)).clicked() {
            view.ask(Request::Class(ClassRequest::Start(classic.name.clone())));
        }
    }
}
