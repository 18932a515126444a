//! The form in which a lecturer corrects the draft of an exercise.

use egui::{Grid, RichText, TextEdit, TextStyle, Ui, vec2};

use super::{MAKE_TOOLTIP, file_button, pack_button, page_title, test_button, trial};
use crate::views::request::{ExerciseRequest, FilePurpose, Request, Requests};
use crate::views::shell::context::ViewContext;
use crate::views::shell::exercise_state::DraftForm;
use crate::views::widgets::theme::GAP;
use crate::views::widgets::{for_screen, heading, line_field, primary_button};

/// From this width on, the results stand beside the form and not under it.
const TWO_COLUMNS_WIDTH: f32 = 720.0;
const MAX_CHARS: usize = 20_000;
const PATTERN_HELP: [[&str; 2]; 5] = [
    ["{1..100}", "A whole number"],
    ["{-5.0..5.0}", "A decimal"],
    ["{yes|no}", "One of these"],
    ["{n=1..8}", "A number, named n"],
    ["{n times 1..9}", "n numbers on a line"],
];

pub(super) fn buttons(ui: &mut Ui, view: &mut ViewContext<'_>) {
    heading(ui, "Are the cases enough?");
    ui.label("steplab makes small mistakes in your solution, and lists those that still pass.");
    test_button(ui, view);
    heading(ui, "When they are");
    ui.horizontal_wrapped(|ui| {
        let tooltip = "A folder with exercise.toml and your solution, to mark with";
        let save = primary_button(ui, "Save the exercise…", true).on_hover_text(tooltip);
        if save.clicked() {
            view.ask(Request::ChooseFile(FilePurpose::SaveExercise));
        }
        pack_button(ui, view);
    });
    ui.weak("The draft has one rule. To add more, save it and edit exercise.toml.");
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        let label = "Another solution…";
        file_button(ui, view, label, MAKE_TOOLTIP, FilePurpose::Solution);
        let hide = ui
            .button("Hide the draft")
            .on_hover_text("It is kept until steplab closes");
        if hide.clicked() {
            view.state.exercise.shows_draft = false;
            ui.ctx().request_repaint();
        }
    });
}

pub(super) fn form(ui: &mut Ui, form: &mut DraftForm, requests: &mut Requests) {
    let title = format!("A new exercise from {}", form.solution_name);
    page_title(ui, &for_screen(&title));
    if ui.available_width() < TWO_COLUMNS_WIDTH {
        fields(ui, form, requests);
        return results(ui, form);
    }
    let usual_spacing = ui.spacing().item_spacing;
    ui.spacing_mut().item_spacing.x = 3.0 * GAP;
    ui.columns_const(|[left, right]| {
        left.spacing_mut().item_spacing = usual_spacing;
        right.spacing_mut().item_spacing = usual_spacing;
        left.vertical(|ui| fields(ui, form, requests));
        right.vertical(|ui| results(ui, form));
    });
}

fn fields(ui: &mut Ui, form: &mut DraftForm, requests: &mut Requests) {
    let texts = &mut form.texts;
    field(ui, "Title", line_field(&mut texts.title));
    let statement = TextEdit::multiline(&mut texts.statement)
        .hint_text("What students are asked to write")
        .desired_rows(3);
    field(ui, "Statement", statement.char_limit(MAX_CHARS));
    if !form.drafted.arguments.is_empty() {
        let arguments = line_field(&mut texts.arguments).font(TextStyle::Monospace);
        field(ui, "Pattern of the arguments", arguments);
    }
    let label = match form.key {
        "call" => "Pattern of the call",
        "args" => "Pattern of the arguments",
        _ => "Pattern of the input",
    };
    let pattern = TextEdit::multiline(&mut texts.pattern)
        .font(TextStyle::Monospace)
        .desired_rows(2);
    field(ui, label, pattern.char_limit(MAX_CHARS));
    let tooltip = "Run the solution on the cases that this pattern gives";
    if ui
        .button("Try the pattern")
        .on_hover_text(tooltip)
        .clicked()
    {
        requests.push(Request::Exercise(ExerciseRequest::Samples));
    }
    let help = Grid::new("pattern help")
        .min_row_height(0.0)
        .spacing(vec2(2.0 * GAP, 2.0));
    help.show(ui, |ui| {
        for [pattern, meaning] in PATTERN_HELP {
            ui.label(RichText::new(pattern).monospace().weak());
            ui.weak(meaning);
            ui.end_row();
        }
    });
}

fn field(ui: &mut Ui, label: &str, edit: TextEdit<'_>) {
    heading(ui, label);
    // An explicit id lets the field keep the focus when the page changes to one column.
    let edit = edit
        .id(egui::Id::unique(("draft", label)))
        .desired_width(f32::INFINITY)
        .margin(vec2(4.0, 4.0));
    ui.add(edit)
        .accessible_name(format!("Edit the {}", label.to_lowercase()));
}

fn results(ui: &mut Ui, form: &mut DraftForm) {
    if form.tried.pattern == form.texts.pattern && form.tried.arguments == form.texts.arguments {
        trial::show(ui, &mut form.trial);
    } else {
        heading(ui, "Sample cases");
        ui.weak("The pattern has changed. Try it to see its cases.");
    }
}
