//! A short message about what has just happened, with a button to dismiss it.

use egui::{
    Align, Align2, Area, Context, FontId, Frame, Id, Label, Layout, Margin, Order, Ui, vec2,
};

use super::context::ViewContext;
use super::status::Tone;
use crate::views::request::Request;
use crate::views::widgets::theme::{GAP, MARGIN, Palette, ROUNDING};
use crate::views::widgets::{Icon, for_screen, icon_button, sentence};

/// The frame, the button and the gaps around them.
const TRIMMINGS: f32 = 60.0;

/// For a screen that has no status line.
pub(super) fn float(ctx: &Context, view: &mut ViewContext<'_>) {
    let Some(notice) = view.notice().filter(|_| !view.has_dialog()) else {
        return;
    };
    let area = Area::new(Id::unique(("notice", &notice.text)))
        .order(Order::Foreground)
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(view.central_rect.center_top() - vec2(0.0, GAP));
    area.show(ctx, |ui| show(ui, view));
}

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let Some(notice) = view.notice() else { return };
    let palette = Palette::of_ui(ui);
    let (colour, text) = match notice.tone {
        Tone::Done => (palette.green, notice.text.clone()),
        Tone::Warning => (palette.amber, sentence(&notice.text)),
        Tone::Failure => (palette.red, notice.text.clone()),
    };
    let frame = Frame::new()
        .fill(palette.tint(colour))
        .stroke((1.0, colour))
        .corner_radius(ROUNDING)
        .inner_margin(Margin::symmetric(MARGIN, 1));
    let width = (view.central_rect.width() - TRIMMINGS).max(200.0);
    let text = (ui.painter()).layout(
        for_screen(&text),
        FontId::proportional(15.0),
        palette.text,
        width,
    );
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        frame.show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.add(Label::new(text));
                if icon_button(ui, Icon::Cross, "Dismiss", true).clicked() {
                    view.ask(Request::DismissNotice);
                }
            });
        });
    });
}
