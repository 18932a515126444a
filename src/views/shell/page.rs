//! A page of headings and rows to click, as on the home screen and the list of classes.

use egui::{Align2, Button, CentralPanel, FontId, Frame, Response, ScrollArea, Ui, vec2};

use super::context::ViewContext;
use crate::views::widgets::focus_ring;
use crate::views::widgets::theme::{GAP, Palette};

const MAX_PAGE_WIDTH: f32 = 1440.0;
pub(super) const ROW_HEIGHT: f32 = 30.0;

/// Fills the window with a column that scrolls.
pub(super) fn show(
    ui: &mut Ui,
    view: &mut ViewContext<'_>,
    contents: fn(&mut Ui, &mut ViewContext<'_>),
) {
    let frame = Frame::new().fill(Palette::of_ui(ui).background);
    CentralPanel::default().frame(frame).show(ui, |ui| {
        view.central_rect = ui.max_rect().shrink(2.0 * GAP);
        let side = ((ui.available_width() - MAX_PAGE_WIDTH) / 2.0).max(3.0 * GAP);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let page = ui.available_rect_before_wrap().shrink2(vec2(side, 0.0));
            ui.scope_builder(egui::UiBuilder::new().max_rect(page), |ui| {
                contents(ui, view);
            });
        });
    });
}

pub(super) fn section(ui: &mut Ui, title: &str, description: &str) {
    ui.spacing_mut().item_spacing = vec2(GAP, GAP / 2.0);
    ui.add_space(2.0 * GAP);
    ui.heading(title);
    ui.weak(description);
    ui.add_space(GAP / 2.0);
}

pub(super) fn row_button(ui: &mut Ui, text: &str, remark: &str) -> Response {
    tall_row_button(ui, text, remark, ROW_HEIGHT)
}

pub(super) fn tall_row_button(ui: &mut Ui, text: &str, remark: &str, height: f32) -> Response {
    let button = Button::new(text)
        .shortcut_text(remark)
        .fill(Palette::of_ui(ui).paper);
    let button = button.wrap().min_size(vec2(ui.available_width(), height));
    let response = ui.add(button);
    if remark.is_empty() {
        // A white row with only a name would look like a text field.
        let at = response.rect.right_center() - vec2(1.5 * GAP, 0.0);
        let (font, colour) = (FontId::proportional(18.0), Palette::of_ui(ui).faint);
        ui.painter()
            .text(at, Align2::RIGHT_CENTER, "›", font, colour);
    }
    focus_ring(ui, &response);
    response
}
