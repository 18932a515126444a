//! All drawing. State comes in and requests go out: no view changes a lab or lets time pass.

mod check;
mod choices;
mod debugger;
pub(crate) mod dialogs;

mod labs;
mod menu_bar;
mod notice;
mod scrubber;
mod shortcuts;
mod side_panel;
mod stage;

mod transport;
mod view;
pub(crate) mod widgets;

pub(crate) use choices::{Choices, Figure, Forms, Panel, Preferences, SCALE_LIMITS};
pub(crate) use notice::{Notice, Tone};
pub(crate) use shortcuts::read_keys;
pub(crate) use stage::{canvas_size, lab_alone};
pub(crate) use view::{Purpose, Recent, Request, Shell, View};
pub(crate) use widgets::theme::Theme;
pub(crate) use widgets::{fonts, theme};

use crate::workbench::Workbench;
use crate::workbench::checks::Task;

/// Draws the whole workbench.
pub(crate) fn workbench(ui: &mut egui::Ui, view: &mut View<'_>) {
    menu_bar::show(ui, view);
    transport::show(ui, view);
    if !view.is_folded() {
        side_panel::show(ui, view);
    }
    stage::show(ui, view);
    notice::show(ui.ctx(), view);
    dialogs::show(ui.ctx(), view);
}

/// The Explain charts of the lab on show.
pub(crate) fn chart_names(workbench: &Workbench) -> &'static [&'static str] {
    labs::view_of(workbench.lab).charts(workbench)
}

/// What a program's output would be checked against in the lab on show.
pub(crate) fn task(view: &View<'_>) -> Option<Task> {
    view.lab().task(view)
}
