//! Building blocks for dialogs.

use egui::{Context, Frame, Id, Modal, ScrollArea, Ui, vec2};

use super::fields::{line_field, was_submitted};
use super::theme::GAP;

/// Shows a modal dialog. Returns whether the user closed it.
pub(crate) fn modal(ctx: &Context, name: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::popup(&ctx.global_style()).inner_margin(2.0 * GAP);
    let modal = Modal::new(Id::unique(name)).frame(frame).show(ctx, |ui| {
        let room = ctx.content_rect().size() - vec2(8.0 * GAP, 5.0 * GAP);
        ui.set_width(width.min(room.x).max(200.0));
        // Scroll, so that the buttons at the bottom can be reached in a short window.
        ScrollArea::vertical()
            .max_height(room.y)
            .min_scrolled_height(room.y)
            .show(ui, contents);
    });
    modal.should_close()
}

/// A text field that takes the focus if nothing else has it. Returns whether Enter was pressed.
pub(crate) fn main_field(ui: &mut Ui, text: &mut String, name: &str) -> bool {
    let field = line_field(text).margin(6.0).desired_width(f32::INFINITY);
    let response = ui.add(field).accessible_name(name);
    let was_entered = was_submitted(&response);
    let is_focus_free = ui.memory(|memory| memory.focused().is_none())
        && !ui.ctx().any_popup_open()
        && !ui.input(|input| input.pointer.any_down());
    if is_focus_free {
        response.request_focus();
    }
    was_entered
}
