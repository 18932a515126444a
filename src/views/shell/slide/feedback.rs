//! Widgets for the feedback on an answer.

use egui::{Color32, Frame, Label, Ui, vec2};

use crate::views::widgets::theme::{GAP, Palette, ROUNDING};

pub(super) fn paragraph(ui: &mut Ui, text: &str) {
    if !text.is_empty() {
        ui.add(Label::new(text).wrap());
    }
}

/// Uses a symbol as well as a colour, so that the result does not depend on colour alone.
pub(super) fn verdict(ui: &mut Ui, is_right: bool, text: &str) {
    let palette = Palette::of_ui(ui);
    let (sign, colour) = if is_right {
        ('✓', palette.green)
    } else {
        ('✗', palette.red)
    };
    tinted(ui, colour, &format!("{sign}  {text}"));
}

pub(super) fn tinted(ui: &mut Ui, colour: Color32, text: &str) {
    let frame = Frame::new()
        .fill(Palette::of_ui(ui).tint(colour))
        .stroke((1.5, colour));
    frame
        .corner_radius(ROUNDING)
        .inner_margin(vec2(GAP, GAP / 2.0))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            paragraph(ui, text);
        });
}
