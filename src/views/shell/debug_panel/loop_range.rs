//! Buttons that set the range of steps that Play repeats.

use egui::{Button, Ui};

use crate::sim::LoopRange;
use crate::views::shell::context::ViewContext;
use crate::workbench::Command;

pub(super) fn buttons(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let here = view.history.step();
    let whole = LoopRange {
        from: 0,
        to: view.history.last_step(),
    };
    let current = view.history.loop_range();
    // Keep the loop's other end, unless that would make the range empty or reversed.
    let LoopRange { from, to } = current.unwrap_or(whole);
    let from_here = LoopRange {
        from: here,
        to: if here < to { to } else { whole.to },
    };
    let to_here = LoopRange {
        from: if from < here { from } else { 0 },
        to: here,
    };
    for (label, range) in [("Loop from here", from_here), ("to here", to_here)] {
        let button = ui
            .add_enabled(range.from < range.to, Button::new(label))
            .on_hover_text("Play repeats the steps of the loop");
        if button.clicked() {
            view.send(Command::SetLoop(Some(range)));
        }
    }
    if current.is_some() && ui.button(format!("Clear loop {from}–{to}")).clicked() {
        view.send(Command::SetLoop(None));
    }
}
