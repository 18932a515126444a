//! Shrinks text until it fits its place, and notes when even the least size does not.

use egui::{Context, Id, ScrollArea, TextStyle, Ui};

use super::theme::{MIN_TEXT_SIZE, set_text_size};

/// Fills at most the available height. What is still too tall at the least size scrolls.
pub(crate) fn shrink_to_fit(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let room = ui.available_size();
    let id = ui.scope_id().with(("fit", room.x as i32, room.y as i32));
    let usual = TextStyle::Body.resolve(ui.style()).size;
    let size = ui.data(|data| data.get_temp(id)).unwrap_or(usual);
    let list = ScrollArea::vertical()
        .auto_shrink([false, true])
        .min_scrolled_height(0.0);
    let shown = list.show(ui, |ui| {
        set_text_size(ui, size);
        contents(ui);
    });
    let height = shown.content_size.y;
    if height <= room.y + 0.5 {
        return;
    }
    if size <= MIN_TEXT_SIZE {
        return report_overflow(ui.ctx());
    }
    // Wrapped text loses both rows and height as it shrinks.
    let smaller = (size * (room.y.max(0.0) / height).sqrt()).floor();
    ui.data_mut(|data| data.insert_temp(id, smaller.min(size - 1.0).max(MIN_TEXT_SIZE)));
    ui.ctx().request_discard("text is shrunk to fit");
    ui.ctx().request_repaint();
}

/// Notes that something can only be seen by scrolling, which a slide or a PDF cannot do.
pub(crate) fn report_overflow(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(Id::unique("overflow"), true));
}

/// Whether an overflow has been reported since the last call.
pub(crate) fn take_overflow(ctx: &Context) -> bool {
    ctx.data_mut(|data| data.remove_temp(Id::unique("overflow")).unwrap_or(false))
}
