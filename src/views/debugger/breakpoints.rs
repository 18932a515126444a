//! Which events stop the clock.

use egui::Ui;

use crate::views::View;
use crate::workbench::Command;

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let history = view.workbench.history();
    let mut breakpoints = history.breakpoints().clone();
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for trigger in history.lab().profile().triggers {
            let mut is_set = breakpoints.events.remove(trigger.name);
            ui.checkbox(&mut is_set, trigger.label)
                .on_hover_text("Stop the clock when this happens");
            breakpoints
                .events
                .extend(is_set.then(|| trigger.name.to_owned()));
        }
    });
    view.lab().narrow_breakpoints(ui, view, &mut breakpoints);
    if breakpoints != *history.breakpoints() {
        view.send(Command::SetBreakpoints(breakpoints));
    }
}
