//! The checkboxes that stop the program when a variable changes.

use std::collections::BTreeSet;

use egui::Ui;

use super::Context;
use crate::sim::number::excerpt;
use crate::workbench::Command;

const MAX_CALLS: usize = 8;
const MAX_VARIABLES: usize = 60;

/// There is one for each variable that is on the stack, global or already watched.
pub(super) fn show(ui: &mut Ui, context: &mut Context<'_>) {
    let (snapshot, set) = (&context.lab.snapshot, context.history.breakpoints());
    let scopes = snapshot.scopes().take(MAX_CALLS).chain([None]);
    let visible = scopes
        .flat_map(|scope| snapshot.variables(scope))
        .map(|slot| &*slot.name);
    let names: BTreeSet<_> = set
        .variables
        .iter()
        .map(String::as_str)
        .chain(visible)
        .take(MAX_VARIABLES)
        .collect();
    ui.small("Click a line's number to stop there. Or stop when a variable changes:");
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for name in names {
            if ui
                .checkbox(&mut set.variables.contains(name), excerpt(name))
                .accessible_name(format!("Stop when {name} changes"))
                .changed()
            {
                let mut changed = set.clone();
                if !changed.variables.remove(name) {
                    changed.variables.insert(name.to_owned());
                }
                context.send(Command::SetBreakpoints(changed));
            }
        }
    });
}
