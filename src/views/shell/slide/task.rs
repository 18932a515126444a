//! A task in the lab: the means to do it, and how near it is to being done.

use egui::Ui;

use super::feedback::{say, verdict};
use crate::views::labs::Part;
use crate::views::shell::context::ViewContext;
use crate::workbench::SlideCommand;
use crate::workbench::lecture::{Answer, Goal};

/// A task that is not done yet. `hint` is there once the user has asked how it stands.
pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>, goals: &[Goal], hint: Option<&String>) {
    if view.is_export() {
        ui.weak("A task to do in steplab.");
        return;
    }
    controls(ui, view);
    ui.horizontal(|ui| {
        if ui.button("Start again").clicked() {
            view.send_to_slides(SlideCommand::Show(view.workbench.lecture.index()));
        }
        if hint.is_none() && ui.button("How am I doing?").clicked() {
            view.send_to_slides(SlideCommand::Answer(Answer::Done(false)));
        }
    });
    if let Some(complaint) = watch(view, goals)
        && let Some(hint) = hint
    {
        verdict(ui, false, &complaint);
        say(ui, hint);
    }
}

pub(super) fn controls(ui: &mut Ui, view: &mut ViewContext<'_>) {
    if !view.is_export() {
        ui.scope(|ui| view.draw_lab(ui, Part::TaskControls));
    }
}

/// Records that the current slide's task is done, or else says which goal is not met.
pub(super) fn watch(view: &mut ViewContext<'_>, goals: &[Goal]) -> Option<String> {
    for goal in goals {
        let name = &goal.number;
        match view.read_number(name) {
            Some(reading) if goal.is_met_by(reading.value) => {}
            Some(reading) => {
                return Some(format!(
                    "“{name}” is {}, and should be {goal}.",
                    reading.text
                ));
            }
            None => return Some(format!("“{name}” has no value yet, and should be {goal}.")),
        }
    }
    // A slider that is only passing by has done nothing yet.
    if view.workbench.previewed_lab().is_none() {
        view.send_to_slides(SlideCommand::Answer(Answer::Done(true)));
    }
    None
}
