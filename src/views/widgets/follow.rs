//! Scrolls a list when its cursor moves, and otherwise leaves the scrolling to the user.

use egui::{Id, ScrollArea, Ui};

/// Scrolls to `offset` if `cursor` has changed since the last call with this `id`.
pub(crate) fn follow<T>(ui: &Ui, id: Id, list: ScrollArea, cursor: T, offset: f32) -> ScrollArea
where
    T: Copy + PartialEq + Send + Sync + 'static,
{
    let before = ui.data(|data| data.get_temp::<T>(id));
    ui.data_mut(|data| data.insert_temp(id, cursor));
    if before == Some(cursor) {
        list
    } else {
        list.vertical_scroll_offset(offset.max(0.0))
    }
}
