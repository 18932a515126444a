//! Lets a widget notice that something has changed since the last frame.

use egui::{Id, Ui};

/// Whether `value` differs from the one that was last given under this id, or from the default.
pub(super) fn has_changed<T>(ui: &Ui, id: Id, value: T) -> bool
where
    T: Copy + Default + PartialEq + Send + Sync + 'static,
{
    let before: T = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.data_mut(|data| data.insert_temp(id, value));
    before != value
}
