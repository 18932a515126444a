//! The main area: the status line, and under it the lab, its chart or what Check has found.

use egui::{Align2, CentralPanel, FontId, Frame, Margin, Ui, UiBuilder, Vec2, vec2};

use super::context::{Framing, ViewContext};
use super::ui_state::UiState;
use super::{check_panel, slide, stage, status_line};
use crate::views::labs::Part;
use crate::views::options::Panel;
use crate::views::widgets::fitted;
use crate::views::widgets::theme::{GAP, MARGIN, Palette};

const CHART_SIZE: Vec2 = vec2(800.0, 600.0);

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let frame = Frame::new()
        .fill(Palette::of_ui(ui).background)
        .inner_margin(Margin {
            top: 6,
            ..Margin::same(MARGIN)
        });
    CentralPanel::default().frame(frame).show(ui, |ui| {
        view.central_rect = ui.max_rect();
        if let Some(index) = slide::banner::slide_index(view) {
            slide::banner::show(ui, view, index);
        }
        status_line::show(ui, view);
        lab_or_chart(ui, view);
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
        Panel::Check => check_panel::picture(ui, view),
        _ if !view.state.shows_chart() => stage::show(ui, view),
        _ if matches!(view.framing, Framing::Workbench) => stage::with_chart(ui, view),
        _ => view.draw_lab(ui, Part::Chart),
    }
}
