//! Shows which compilers were found, whether programs are confined, and how to add what is missing.

use egui::{Label, RichText, Ui};

use crate::platform::{JobRunner, Memo};
use crate::runner::{Requirement, requirements};
use crate::views::widgets::theme::{GAP, Palette};
use crate::views::widgets::{fonts, primary_button};

pub(super) fn show(ui: &mut Ui, found: &mut Memo<(), Vec<Requirement>>, jobs: &JobRunner) {
    ui.heading("Compilers and sandbox");
    ui.weak("The labs need none of these. Recording and marking need the tools for the program's language.");
    match found.get(jobs, &(), |()| requirements()) {
        Some(all) => all.iter().for_each(|it| requirement(ui, it)),
        None => _ = ui.label("Looking for them…"),
    }
    ui.add_space(GAP);
    ui.horizontal(|ui| {
        if primary_button(ui, "Done", true).clicked() {
            ui.close();
        }
        if ui.button("Look again").clicked() {
            *found = Memo::default();
        }
    });
}

fn requirement(ui: &mut Ui, requirement: &Requirement) {
    let palette = Palette::of_ui(ui);
    let (state, colour) = if requirement.found {
        ("found", palette.green)
    } else {
        ("missing", palette.red)
    };
    ui.add_space(GAP / 2.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new(requirement.name).font(fonts::bold(15.0)));
        ui.colored_label(colour, state);
    });
    ui.add(Label::new(&requirement.detail).wrap());
    if let Some(command) = &requirement.command {
        ui.horizontal_wrapped(|ui| {
            ui.label("To add it, run");
            ui.code(command);
            let copy = ui.button("Copy").accessible_name(format!("Copy {command}"));
            if copy.clicked() {
                ui.copy_text(command.clone());
            }
        });
    }
}
