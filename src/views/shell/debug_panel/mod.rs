//! The Debug panel, which is the same for every lab.

mod branches;
mod breakpoints;
mod comparison;
mod loop_range;

use egui::{CollapsingHeader, RichText, Ui};

use super::context::ViewContext;
use crate::views::labs::Part;
use crate::views::widgets::{event_list, focus_ring, fonts, inspector};
use crate::workbench::Command;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum AtFirst {
    Open,
    Closed,
}

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    view.draw_lab(ui, Part::DebugPanel);
    let history = view.history;
    if let Some(other) = view.compared_branch() {
        ui.scope(|ui| comparison::show(ui, history, other));
    } else {
        section(ui, "Variables", AtFirst::Open, |ui| {
            inspector(ui, history, view.state.secrets, |_| true);
        });
    }

    // Changing the id resets the section, so that it opens when a second branch appears.
    let at_first = if history.tree().branches().len() > 1 {
        AtFirst::Open
    } else {
        AtFirst::Closed
    };
    ui.push_id(at_first, |ui| {
        section(ui, "Branches", at_first, |ui| branches::list(ui, view));
    });
    section(ui, "Breakpoints", AtFirst::Open, |ui| {
        breakpoints::show(ui, view);
    });
    section(ui, "Events", AtFirst::Open, |ui| {
        if let Some(step) = event_list(ui, history, 110.0) {
            view.send(Command::Seek(step));
        }
    });
    section(ui, "Loop", AtFirst::Closed, |ui| {
        ui.horizontal_wrapped(|ui| loop_range::buttons(ui, view));
    });
}

fn section(ui: &mut Ui, title: &str, at_first: AtFirst, contents: impl FnOnce(&mut Ui)) {
    let header = CollapsingHeader::new(RichText::new(title).font(fonts::bold(15.0)))
        .default_open(at_first == AtFirst::Open);
    let shown = header.show_unindented(ui, contents);
    focus_ring(ui, &shown.header_response);
}
