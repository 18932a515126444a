//! A slide's task: the controls for doing it, and the progress towards its goals.

use egui::Ui;

use super::feedback::{paragraph, verdict};
use crate::views::labs::Part;
use crate::views::shell::context::ViewContext;
use crate::views::shell::stage;
use crate::workbench::SlideCommand;
use crate::workbench::lecture::{Answer, Goal, Shown, Slide};

/// Shows an unfinished task. `hint` is set once the user has clicked "How am I doing?".
pub(super) fn show(
    ui: &mut Ui,
    view: &mut ViewContext<'_>,
    slide: &Slide,
    goals: &[Goal],
    hint: Option<&String>,
) {
    if view.is_export() {
        ui.weak("A task to do in steplab.");
        return;
    }
    controls(ui, view, slide);
    ui.horizontal_wrapped(|ui| {
        if ui.button("Start again").clicked() {
            view.send_to_slides(SlideCommand::Show(view.workbench.lecture.index()));
        }
        if hint.is_none() && ui.button("How am I doing?").clicked() {
            view.send_to_slides(SlideCommand::Answer(Answer::Done(false)));
        }
    });
    if let Some(unmet_goal) = check_goals(view, goals)
        && let Some(hint) = hint
    {
        verdict(ui, false, &unmet_goal);
        paragraph(ui, hint);
    }
}

pub(super) fn controls(ui: &mut Ui, view: &mut ViewContext<'_>, slide: &Slide) {
    if view.is_export() {
        return;
    }
    ui.scope(|ui| view.draw_lab(ui, Part::TaskControls));
    if !slide.shows(Shown::Game) {
        stage::moves_alone(ui, view);
    }
}

/// Returns a message about the first unmet goal. If all are met, records the task as done.
pub(super) fn check_goals(view: &mut ViewContext<'_>, goals: &[Goal]) -> Option<String> {
    for goal in goals {
        let (name, unit) = (&goal.number, view.state.lab_view().unit_of(&goal.number));
        match view.read_number(name) {
            Some(reading) if goal.is_met_by(reading.value) => {}
            Some(reading) => {
                return Some(format!(
                    "“{name}” is {}, and should be {goal}{unit}.",
                    reading.text
                ));
            }
            None => {
                return Some(format!(
                    "“{name}” has no value yet, and should be {goal}{unit}."
                ));
            }
        }
    }
    // A value does not count while its slider is still being dragged.
    if view.workbench.previewed_lab().is_none() {
        view.send_to_slides(SlideCommand::Answer(Answer::Done(true)));
    }
    None
}
