//! Checkboxes for the events that pause playback.

use egui::{TextWrapMode, Ui};

use crate::sim::Trigger;
use crate::views::labs::Part;
use crate::views::shell::context::ViewContext;
use crate::workbench::Command;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        for trigger in view.history.lab().profile().triggers {
            checkbox(ui, view, trigger);
        }
    });
    view.draw_lab(ui, Part::BreakpointOptions);
}

fn checkbox(ui: &mut Ui, view: &mut ViewContext<'_>, trigger: &Trigger) {
    let mut is_set = view.history.breakpoints().events.contains(trigger.name);
    let checkbox = ui
        .checkbox(&mut is_set, trigger.label)
        .on_hover_text("Stop the clock when this happens");
    if !checkbox.changed() {
        return;
    }
    let mut breakpoints = view.history.breakpoints().clone();
    if is_set {
        breakpoints.events.insert(trigger.name.to_owned());
    } else {
        breakpoints.events.remove(trigger.name);
    }
    view.send(Command::SetBreakpoints(breakpoints));
}
