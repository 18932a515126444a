//! Draws a short message over the hint line, where it does not hide the lab.

use egui::{Align2, Area, Context, FontId, Frame, Id, Label, Margin, Order, vec2};

use super::context::ViewContext;
use super::status::Tone;
use crate::views::request::Request;
use crate::views::widgets::theme::{GAP, MARGIN, Palette, ROUNDING};
use crate::views::widgets::{Icon, for_screen, icon_button, sentence};

pub(super) fn show(ctx: &Context, view: &mut ViewContext<'_>) {
    let Some(notice) = view.notice() else { return };
    if view.has_dialog() {
        return;
    }
    let palette = Palette::of(view.state.preferences.theme);
    let (colour, text) = match notice.tone {
        Tone::Done => (palette.green, notice.text.clone()),
        Tone::Warning => (palette.amber, sentence(&notice.text)),
        Tone::Failure => (palette.red, notice.text.clone()),
    };
    let area = Area::new(Id::unique(("notice", &notice.text)))
        .order(Order::Foreground)
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(view.central_rect.center_top() - vec2(0.0, GAP));
    let frame = Frame::new()
        .fill(palette.tint(colour))
        .stroke((1.5, colour))
        .corner_radius(ROUNDING)
        .inner_margin(Margin::symmetric(MARGIN, 1));
    let width = (view.central_rect.width() - 80.0).max(200.0);
    area.show(ctx, |ui| {
        frame.show(ui, |ui| {
            ui.horizontal(|ui| {
                let font = FontId::proportional(15.0);
                ui.add(Label::new(ui.painter().layout(
                    for_screen(&text),
                    font,
                    palette.text,
                    width,
                )));
                if icon_button(ui, Icon::Cross, "Dismiss", true).clicked() {
                    view.ask(Request::DismissNotice);
                }
            });
        });
    });
}
