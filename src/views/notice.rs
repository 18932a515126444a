//! A short message over the main area.

use egui::{Align2, Area, Context, Frame, Id, Label, Order, vec2};

use super::theme::{GAP, MARGIN, ROUNDING};
use super::widgets::{Icon, icon_button, sentence};
use super::{Request, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Done,
    /// A refused move or value.
    Warning,
    /// Stays until it is dismissed.
    Failure,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    pub tone: Tone,
    pub text: String,
    /// In the interface's own seconds.
    pub since: f64,
}

pub(crate) fn show(ctx: &Context, view: &mut View<'_>) {
    let Some(notice) = view
        .shell
        .and_then(|shell| shell.notice.as_ref())
        .filter(|_| view.forms.dialog.is_none())
    else {
        return;
    };
    let palette = view.palette();
    let (colour, text) = match notice.tone {
        Tone::Done => (palette.green, notice.text.clone()),
        Tone::Warning => (palette.amber, sentence(&notice.text)),
        Tone::Failure => (palette.red, notice.text.clone()),
    };
    // Over the line of hints, where it hides none of the lab.
    let place = view.stage_rect.center_top() - vec2(0.0, GAP);
    let area = Area::new(Id::unique(("notice", &notice.text)))
        .order(Order::Foreground)
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(place);
    area.show(ctx, |ui| {
        let frame = Frame::new()
            .fill(palette.tint(colour))
            .stroke((1.5, colour))
            .corner_radius(ROUNDING);
        frame
            .inner_margin(egui::Margin::symmetric(MARGIN, 1))
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    let width = (view.stage_rect.width() - 80.0).max(200.0);
                    ui.add(Label::new(ui.painter().layout(
                        text,
                        egui::FontId::proportional(15.0),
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
