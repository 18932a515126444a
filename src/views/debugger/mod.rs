//! The Debug panel, which is the same for every lab.

mod bookmarks;
mod branches;
mod breakpoints;
mod events;
mod inspector;

use egui::{CollapsingHeader, RichText, Ui};

pub(crate) use self::branches::compared_branch;
pub(crate) use self::events::show as event_list;
pub(crate) use self::inspector::show as inspector;
use super::{View, fonts};

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>) {
    view.lab().debug(ui, view);
    let branch_count = view.workbench.history().tree().branches().len();
    match compared_branch(view) {
        Some(other) => branches::comparison(ui, view, other),
        None => section(ui, "Variables", true, |ui| inspector::show(ui, view)),
    }
    ui.push_id(branch_count > 1, |ui| {
        section(ui, "Branches", branch_count > 1, |ui| {
            branches::show(ui, view);
        });
    });
    section(ui, "Breakpoints", true, |ui| breakpoints::show(ui, view));
    section(ui, "Events", true, |ui| events::show(ui, view, 110.0));
    section(ui, "Bookmarks and loop", false, |ui| {
        bookmarks::show(ui, view);
    });
}

fn section(ui: &mut Ui, title: &str, starts_open: bool, contents: impl FnOnce(&mut Ui)) {
    let header = CollapsingHeader::new(RichText::new(title).font(fonts::bold(15.0)))
        .default_open(starts_open);
    let response = header.show_unindented(ui, contents).header_response;
    super::widgets::focus_ring(ui, &response);
}
