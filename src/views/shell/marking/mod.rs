//! The marking screen: the students, the chosen one's source, and their rules with points.

mod action;
mod composer;
mod keys;
mod question;
mod rules;
mod source;
mod start;
mod students;
mod summary;
mod toolbar;

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

pub(crate) use self::action::Action;
pub(super) use self::keys::{action_for, help};
use super::context::ViewContext;
use crate::views::widgets::theme::{GAP, MARGIN, Palette};

/// In a narrower window, the rules go under the source.
const THREE_COLUMN_WIDTH: f32 = 960.0;
const NOTICE_ROOM: f32 = 60.0;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let has_dialog = view.has_dialog();
    let state = &mut *view.state;
    let Some(class) = state.marking.shown_class_mut() else {
        return super::page::show(ui, view, start::contents);
    };
    class.follow_preference(state.preferences.hides_names);
    let palette = Palette::of_ui(ui);
    let panel = Frame::new()
        .fill(palette.panel)
        .inner_margin(Margin::symmetric(MARGIN, GAP as i8));
    let size = ui.available_size();
    let mut actions = Vec::new();
    Panel::top("marking toolbar")
        .frame(panel)
        .show(ui, |ui| toolbar::show(ui, class, &mut actions));
    if let Some(fraction) = view.status.and_then(|it| it.search) {
        Panel::bottom("search for causes")
            .frame(panel)
            .show(ui, |ui| {
                super::checklist::search_progress(ui, fraction, &mut view.requests);
            });
    }
    Panel::bottom("marking keys")
        .frame(panel)
        .show(ui, |ui| keys::footer(ui, class, &mut actions));
    let list = Panel::left("students")
        .frame(panel)
        .resizable(false)
        .exact_size((size.x * 0.2).clamp(200.0, 340.0));
    list.show(ui, |ui| students::show(ui, class, &mut actions));
    let is_wide = size.x >= THREE_COLUMN_WIDTH;
    let is_writing = class.composer.is_some() || class.is_fixing;
    if !class.shows_summary && class.selected().is_some() && (is_wide || !is_writing) {
        let rules = if is_wide {
            Panel::right("rules").exact_size((size.x * 0.3).clamp(330.0, 520.0))
        } else {
            Panel::bottom("rules below").exact_size(size.y * 0.38)
        };
        rules
            .frame(panel)
            .resizable(false)
            .show(ui, |ui| rules::show(ui, class, &mut actions));
    }
    CentralPanel::default()
        .frame(panel.fill(palette.paper))
        .show(ui, |ui| {
            // A notice appears at the top of this, which must be clear of the controls that are in use.
            let top = if is_writing {
                ui.max_rect().center().y - NOTICE_ROOM
            } else {
                ui.max_rect().bottom() - NOTICE_ROOM
            };
            view.central_rect = ui.max_rect().with_min_y(top);
            if class.shows_summary {
                summary::show(ui, class, has_dialog, &mut actions);
            } else {
                source::show(ui, class, has_dialog, &mut actions);
            }
        });
    for action in actions {
        action.carry_out(view);
        ui.ctx().request_repaint();
    }
    question::show(ui.ctx(), view);
}
