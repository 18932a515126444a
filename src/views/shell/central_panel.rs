//! The main area: a one-line hint above the lab or one of its charts.

use egui::{
    Align2, CentralPanel, FontId, Frame, Label, RichText, Role, Sense, Ui, UiBuilder, Vec2,
    WidgetInfo, vec2,
};

use super::context::{Framing, ViewContext};
use super::shortcuts::Shortcut;
use super::ui_state::UiState;
use super::{check_panel, slide};
use crate::views::labs::Part;
use crate::views::options::Panel;
use crate::views::widgets::theme::{GAP, MARGIN, Palette, ROUNDING};
use crate::views::widgets::{fitted, for_screen};

const CHART_SIZE: Vec2 = vec2(800.0, 600.0);

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let frame = Frame::new()
        .fill(Palette::of_ui(ui).background)
        .inner_margin(MARGIN);
    CentralPanel::default().frame(frame).show(ui, |ui| {
        view.central_rect = ui.max_rect();
        match slide::banner::slide_index(view) {
            Some(index) => slide::banner::show(ui, view, index),
            None => hint(ui, view),
        }
        if view.state.panel() == Panel::Explain {
            view.draw_lab(ui, Part::ChartTabs);
        }
        lab_or_chart(ui, view);
        if let Some(reason) = reason_for_pause(view) {
            pause_label(ui, view, &reason);
        }
    });
}

/// Draws only the lab or its chart, with no menus or panels.
pub(crate) fn lab_alone(ui: &mut Ui, view: &mut ViewContext<'_>, shows_overlays: bool) {
    view.framing = Framing::Nothing { shows_overlays };
    let frame = Frame::new().fill(Palette::of_ui(ui).paper);
    CentralPanel::default()
        .frame(frame)
        .show(ui, |ui| lab_or_chart(ui, view));
}

pub(crate) fn caption(ui: &mut Ui, text: &str, height: f32) {
    let frame = Frame::new()
        .fill(Palette::of_ui(ui).paper)
        .inner_margin(vec2(2.0 * GAP, 2.0));
    let panel = egui::Panel::bottom("caption")
        .exact_size(height)
        .frame(frame);
    panel.resizable(false).show(ui, |ui| {
        let text = fitted(ui, text, FontId::proportional(20.0), ui.available_size());
        let place = Align2::CENTER_CENTER.align_size_within_rect(text.size(), ui.max_rect());
        ui.painter()
            .galley(place.min, text, Palette::of_ui(ui).text);
    });
}

pub(crate) fn size_of_lab_alone(state: &UiState, shows_overlays: bool) -> Vec2 {
    if state.shows_chart() {
        return CHART_SIZE;
    }
    let about = state.lab_view().about();
    match about.size_with_overlays {
        Some(size) if shows_overlays => size,
        _ => about.size,
    }
}

fn lab_or_chart(ui: &mut Ui, view: &mut ViewContext<'_>) {
    view.lab_rect = ui.available_rect_before_wrap();
    let builder = UiBuilder::new()
        .id_salt(view.workbench.lab)
        .max_rect(view.lab_rect);
    let ui = &mut ui.new_child(builder);
    match view.state.panel() {
        Panel::Play | Panel::Debug => view.draw_lab(ui, Part::Picture),
        Panel::Explain => view.draw_lab(ui, Part::Chart),
        Panel::Check => check_panel::picture(ui, view),
    }
}

fn hint(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let hint = match view.state.panel() {
        Panel::Play | Panel::Debug => view.state.lab_view().hint(view.workbench),
        Panel::Check => check_panel::hint(view),
        Panel::Explain => return,
    };
    // A notice covers the hint. Keep the hint's space, so that the lab below does not move.
    let is_visible = view.notice().is_none();
    ui.vertical_centered(|ui| ui.add_visible(is_visible, Label::new(RichText::new(hint).weak())));
}

/// Explains why nothing is moving, so that a paused lab does not look frozen.
fn reason_for_pause(view: &ViewContext<'_>) -> Option<String> {
    if view.is_export() {
        return None;
    }
    if let Some(reason) = view.workbench.playback.stopped_by() {
        return Some(format!("Breakpoint: {reason}"));
    }
    let is_paused = view.history.lab().needs_ticks() && !view.workbench.is_moving();
    let shows_lab = !view.state.shows_chart() && view.state.panel() != Panel::Check;
    (is_paused && shows_lab).then(|| {
        format!(
            "Paused: press {} to go on",
            Shortcut::Play.key_text(view.host())
        )
    })
}

fn pause_label(ui: &Ui, view: &ViewContext<'_>, text: &str) {
    let palette = Palette::of_ui(ui);
    let painter = ui.painter();
    let width = view.lab_rect.width().max(100.0) - 3.0 * GAP;
    let galley = painter.layout(
        for_screen(text),
        FontId::proportional(14.0),
        palette.paper,
        width,
    );
    let foot = view.lab_rect.center_bottom() - vec2(0.0, GAP);
    let place = Align2::CENTER_BOTTOM.anchor_size(foot, galley.size());
    let patch = place.expand2(vec2(GAP * 1.5, GAP / 2.0));
    painter.rect_filled(patch, 2 * ROUNDING, palette.text.gamma_multiply(0.88));
    painter.galley(place.min, galley, palette.paper);
    let response = ui.interact(place, ui.scope_id().with("pause"), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
}
