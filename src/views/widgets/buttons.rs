//! Buttons and tabs.

use egui::{Button, Color32, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use super::focus::focus_ring;
use super::fonts;
use super::theme::{ACCENT, GAP, Palette, ROUNDING, text_scale};

pub(crate) fn primary_button(ui: &mut Ui, label: &str, is_enabled: bool) -> Response {
    let text = RichText::new(label)
        .font(fonts::bold(15.0 * text_scale(ui)))
        .color(Color32::WHITE);
    let button = Button::new(text).fill(ACCENT).min_size(vec2(80.0, 0.0));
    let response = ui.add_enabled(is_enabled, button);
    focus_ring(ui, &response);
    response
}

pub(crate) fn tab(ui: &mut Ui, label: &str, is_selected: bool, text_size: f32) -> Response {
    let palette = Palette::of_ui(ui);
    let font = fonts::bold(text_size);
    let galley = ui
        .painter()
        .layout_no_wrap(label.to_owned(), font, Color32::PLACEHOLDER);
    let size = vec2(galley.size().x.max(20.0) + 2.5 * GAP, 30.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_selected, label));

    if is_selected {
        let underline = rect.with_min_y(rect.bottom() - 3.0).shrink2(vec2(4.0, 0.0));
        ui.painter().rect_filled(underline, 1, palette.blue);
    } else if response.hovered() {
        ui.painter().rect_filled(rect, ROUNDING, palette.control);
    }
    let colour = if is_selected {
        palette.text
    } else {
        palette.faint
    };
    ui.painter()
        .galley(rect.center() - galley.size() / 2.0, galley, colour);
    focus_ring(ui, &response);
    response
}

/// A small selectable button, for use in a row of alternatives.
pub(crate) fn chip(ui: &mut Ui, label: &str, is_selected: bool) -> Response {
    ui.add(Button::new(label).selected(is_selected))
}
