//! Lets a list follow its cursor, and otherwise leave the scrolling to the user.

use egui::{Id, ScrollArea, Ui};

/// Scrolls to `offset` whenever `cursor` differs from the one that was last given under this id.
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
