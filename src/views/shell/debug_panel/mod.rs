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
enum InitialState {
    Open,
    Closed,
}

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    view.draw_lab(ui, Part::DebugPanel);
    let history = view.history;
    if let Some(other) = view.compared_branch() {
        ui.scope(|ui| comparison::show(ui, history, other));
    } else {
        section(ui, "Variables", InitialState::Open, |ui| {
            inspector(ui, history, view.state.secrets, |_| true);
        });
    }

    // Changing the id resets the section, so that it opens when a second branch appears.
    let initial_state = if history.tree().branches().len() > 1 {
        InitialState::Open
    } else {
        InitialState::Closed
    };
    ui.push_id(initial_state, |ui| {
        section(ui, "Branches", initial_state, |ui| branches::list(ui, view));
    });
    section(ui, "Breakpoints", InitialState::Open, |ui| {
        breakpoints::show(ui, view);
    });
    section(ui, "Events", InitialState::Open, |ui| {
        if let Some(step) = event_list(ui, history, 110.0, true) {
            view.send(Command::Seek(step));
        }
    });
    section(ui, "Loop", InitialState::Closed, |ui| {
        ui.horizontal_wrapped(|ui| loop_range::buttons(ui, view));
    });
}

fn section(ui: &mut Ui, title: &str, initial_state: InitialState, contents: impl FnOnce(&mut Ui)) {
    let header = CollapsingHeader::new(RichText::new(title).font(fonts::bold(15.0)))
        .default_open(initial_state == InitialState::Open);
    let section_response = header.show_unindented(ui, contents);
    focus_ring(ui, &section_response.header_response);
}
