//! The main area: a line that says what to do, and the lab or one of its charts.

use egui::{
    Align, Align2, Button, CentralPanel, FontId, Frame, Label, Layout, Rect, RichText, Ui,
    UiBuilder, Vec2, vec2,
};

use super::shortcuts::{Shortcut, neighbouring_bookmarks};
use super::theme::{GAP, MARGIN, ROUNDING};
use super::widgets::chip;
use super::{Panel, View, check};

/// The name under which the lab itself stands among its charts.
pub(crate) const GAME: &str = "Lab";

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>) {
    view.shows_marks = view.lab().shows_marks(view);
    CentralPanel::default()
        .frame(Frame::new().fill(view.palette().stage).inner_margin(MARGIN))
        .show(ui, |ui| {
            view.stage_rect = ui.max_rect();
            if !note(ui, view) {
                hint(ui, view);
            }
            if view.panel() == Panel::Explain {
                chart_tabs(ui, view);
            }
            content(ui, view);
            pause_notice(ui, view);
        });
}

/// The lab or its chart with nothing around it.
pub(crate) fn lab_alone(ui: &mut Ui, view: &mut View<'_>, shows_marks: bool) {
    (view.is_alone, view.shows_marks) = (true, shows_marks);
    CentralPanel::default()
        .frame(Frame::new().fill(view.palette().paper))
        .show(ui, |ui| content(ui, view));
}

/// The natural size of [`lab_alone`].
pub(crate) fn canvas_size(view: &View<'_>, shows_marks: bool) -> Vec2 {
    if chart(view).is_some() {
        vec2(800.0, 600.0)
    } else {
        view.lab().canvas_size(shows_marks)
    }
}

/// The chart that takes the lab's place, if one does.
pub(crate) fn chart(view: &View<'_>) -> Option<&'static str> {
    let (charts, chosen) = (view.lab().charts(view.workbench), &view.forms.choices.chart);
    let chart = charts
        .iter()
        .find(|name| name.eq_ignore_ascii_case(chosen))
        .or(charts.first());
    chart
        .copied()
        .filter(|_| view.panel() == Panel::Explain && !chosen.eq_ignore_ascii_case(GAME))
}

fn content(ui: &mut Ui, view: &mut View<'_>) {
    view.lab_rect = ui.available_rect_before_wrap();
    let ui = &mut ui.new_child(
        UiBuilder::new()
            .id_salt(view.workbench.lab)
            .max_rect(view.lab_rect),
    );
    if let Some(chart) = chart(view) {
        view.lab().chart(ui, view, chart);
    } else if view.panel() != Panel::Check || !check::picture(ui, view) {
        view.lab().stage(ui, view);
    }
}

fn hint(ui: &mut Ui, view: &mut View<'_>) {
    if view.is_folded() {
        ui.horizontal(|ui| {
            view.lab().moves(ui, view);
            ui.weak("Page Down steps on, D or E shows the panel, and Esc ends.");
        });
    } else if view.panel() != Panel::Explain {
        let hint = match view.panel() {
            Panel::Check => {
                "Check what your own program prints: paste it on the right, or drop files here."
            }
            _ => view.lab().hint(),
        };
        // A notice takes this line's place, and the lab below must not jump.
        let is_covered = view.shell.is_some_and(|shell| shell.notice.is_some());
        ui.vertical_centered(|ui| {
            ui.add_visible(!is_covered, Label::new(RichText::new(hint).weak()))
        });
    }
}

fn chart_tabs(ui: &mut Ui, view: &mut View<'_>) {
    let shown = chart(view).unwrap_or(GAME);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        for &name in view.lab().charts(view.workbench).iter().chain([&GAME]) {
            if chip(ui, name, name == shown).clicked() {
                name.clone_into(&mut view.forms.choices.chart);
            }
        }
    });
}

/// The latest bookmark's note. It stays up on the way to the next one, as a question should.
fn note(ui: &mut Ui, view: &mut View<'_>) -> bool {
    let history = view.workbench.history();
    let [previous, next] = neighbouring_bookmarks(history);
    let here = history.bookmark_here();
    let Some(bookmark) = here
        .or(previous.filter(|_| next.is_some()))
        .filter(|it| !it.note.is_empty())
    else {
        return false;
    };
    let palette = view.palette();
    let frame = Frame::new()
        .fill(palette.tint(palette.amber))
        .stroke((1.0, palette.amber))
        .corner_radius(ROUNDING);
    frame.inner_margin(GAP).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            for (label, target) in [("Next", next), ("Back", previous)] {
                if let (true, Some(target)) = (
                    ui.add_enabled(target.is_some(), Button::new(label))
                        .clicked(),
                    target,
                ) {
                    view.go_to_bookmark(target);
                }
            }
            let note = egui::ScrollArea::vertical()
                .max_height(110.0)
                .min_scrolled_height(0.0);
            ui.vertical(|ui| {
                note.show(ui, |ui| {
                    ui.add(Label::new(RichText::new(&bookmark.note).size(16.0)).wrap())
                })
            });
        });
    });
    true
}

/// Says why nothing moves, so that a paused lab never looks hung.
fn pause_notice(ui: &Ui, view: &View<'_>) {
    let (workbench, key) = (view.workbench, Shortcut::Play.keys());
    let text = match workbench.playback.stopped_by() {
        // A presented note is meant to stand still.
        _ if view.shell.is_none()
            || (view.forms.is_presenting && workbench.history().bookmark_here().is_some()) =>
        {
            return;
        }
        Some(reason) => format!("Breakpoint: {reason}"),
        None if workbench.history().lab().needs_ticks()
            && !workbench.is_moving()
            && chart(view).is_none()
            && view.panel() != Panel::Check =>
        {
            format!("Paused: press {key} to go on")
        }
        None => return,
    };
    let palette = view.palette();
    let galley = ui.painter().layout(
        text,
        FontId::proportional(14.0),
        palette.paper,
        view.lab_rect.width().max(100.0) - 3.0 * GAP,
    );
    let place: Rect = Align2::CENTER_BOTTOM.anchor_size(
        view.lab_rect.center_bottom() - vec2(0.0, GAP),
        galley.size(),
    );
    ui.painter().rect_filled(
        place.expand2(vec2(GAP * 1.5, GAP / 2.0)),
        2 * ROUNDING,
        palette.text.gamma_multiply(0.88),
    );
    let said = galley.text().to_owned();
    ui.painter().galley(place.min, galley, palette.paper);
    ui.interact(place, ui.scope_id().with("pause"), egui::Sense::hover())
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &said));
}
