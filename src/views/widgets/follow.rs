//! Lets a list follow its cursor, and otherwise leave the scrolling to the user.

use egui::{Id, ScrollArea, Ui};

/// egui holds an offset within the length that the list had in the frame before, so a list that has
/// just grown must be told twice.
const FRAMES_TO_ARRIVE: u8 = 2;

/// Scrolls to `offset` whenever `cursor` differs from the one that was last given under this id.
pub(super) fn follow<T>(ui: &Ui, id: Id, list: ScrollArea, cursor: T, offset: f32) -> ScrollArea
where
    T: Copy + PartialEq + Send + Sync + 'static,
{
    let frames_left = match ui.data(|data| data.get_temp::<(T, u8)>(id)) {
        Some((before, frames_left)) if before == cursor => frames_left,
        _ => FRAMES_TO_ARRIVE,
    };
    ui.data_mut(|data| data.insert_temp(id, (cursor, frames_left.saturating_sub(1))));
    if frames_left == 0 {
        return list;
    }
    ui.ctx().request_repaint();
    list.vertical_scroll_offset(offset.max(0.0))
}
