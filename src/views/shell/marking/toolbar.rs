//! The row above a class: its name, how far the marking has come, and what can be done with it all.

use egui::{Align, Button, Label, Layout, RichText, TextWrapMode, Ui};

use super::action::Action;
use super::keys::{FILL_SHEET, attach, key_of};
use crate::views::request::{ClassExport, FilePurpose};
use crate::views::shell::marking_state::ClassView;
use crate::views::widgets::{chip, fonts, for_screen, menu_entry};

/// With less room, the buttons get a row of their own.
const ONE_ROW_WIDTH: f32 = 1_000.0;

pub(super) fn show(ui: &mut Ui, class: &ClassView, actions: &mut Vec<Action>) {
    let is_one_row = ui.available_width() >= ONE_ROW_WIDTH;
    if !is_one_row {
        ui.horizontal(|ui| title(ui, class, actions));
    }
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons(ui, class, actions);
            if is_one_row {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    title(ui, class, actions);
                });
            }
        });
    });
}

fn title(ui: &mut Ui, class: &ClassView, actions: &mut Vec<Action>) {
    if ui.button("← Classes").clicked() {
        actions.push(Action::CloseClass);
    }
    let review = &class.review;
    let title = RichText::new(for_screen(&review.exercise.title)).font(fonts::bold(17.0));
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width() / 2.0);
        ui.add(Label::new(title).truncate());
    });
    ui.add(Label::new(RichText::new(&class.summary.progress).weak()).truncate());
}

/// From right to left.
fn buttons(ui: &mut Ui, class: &ClassView, actions: &mut Vec<Action>) {
    let send_back = [
        ("Fill in the course's sheet…", FILL_SHEET),
        ("Feedback as a zip…", Action::Export(ClassExport::Feedback)),
        (
            "Mark sheet, with every rule…",
            Action::Export(ClassExport::MarkSheet),
        ),
        (
            "This student's results for Gradescope…",
            Action::Export(ClassExport::Results),
        ),
        (
            "Autograder for Gradescope…",
            Action::Export(ClassExport::Autograder),
        ),
    ];
    ui.menu_button("Send back", |ui| entries(ui, &send_back, actions));
    let gradebook = [
        ("Mark again, or add late work…", Action::MarkAgain),
        ("Score by a rubric…", Action::Choose(FilePurpose::Rubric)),
        (
            "Save in a folder…",
            Action::Choose(FilePurpose::SaveGradebook),
        ),
    ];
    ui.menu_button("Gradebook", |ui| {
        entries(ui, &gradebook, actions);
        if menu_entry(ui, Button::new("Copy its path, for steplab grades")) {
            ui.ctx().copy_text(class.review.root.to_string());
        }
    });
    attach(
        chip(ui, "Summary", class.shows_summary),
        Action::ToggleSummary,
        actions,
    );
    attach(
        chip(ui, "Hide names", class.hides_names),
        Action::ToggleNames,
        actions,
    );
    for (label, action, next) in [
        ("Redo", Action::Redo, class.review.next_redo()),
        ("Undo", Action::Undo, class.review.next_undo()),
    ] {
        let button = ui.add_enabled(next.is_some(), Button::new(label));
        let tooltip = format!(
            "{label} {} ({})",
            for_screen(next.unwrap_or_default()),
            key_of(action)
        );
        actions.extend(button.on_hover_text(tooltip).clicked().then_some(action));
    }
}

fn entries(ui: &mut Ui, entries: &[(&str, Action)], actions: &mut Vec<Action>) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    for &(label, action) in entries {
        actions.extend(
            menu_entry(ui, Button::new(label).shortcut_text(key_of(action))).then_some(action),
        );
    }
}
