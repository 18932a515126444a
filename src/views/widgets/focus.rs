//! Shows the keyboard focus, and decides which widget receives the arrow keys.

use egui::{Context, Id, Response, Stroke, StrokeKind, Ui};

use super::theme::{Palette, ROUNDING};

pub(crate) fn focus_ring(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect,
            ROUNDING,
            Stroke::new(2.0, Palette::of_ui(ui).amber),
            StrokeKind::Inside,
        );
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
}

/// While this widget has the focus, the arrow keys go to it instead of acting as shortcuts.
pub(crate) fn claim_arrows(response: &Response) {
    if response.has_focus() {
        response
            .ctx
            .data_mut(|data| data.insert_temp(Id::unique("arrows"), response.id));
    }
}

pub(crate) fn has_claimed_arrows(ctx: &Context) -> bool {
    let claimant = ctx.data(|data| data.get_temp::<Id>(Id::unique("arrows")));
    claimant.is_some() && claimant == ctx.memory(egui::Memory::focused)
}
