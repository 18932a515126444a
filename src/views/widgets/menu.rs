//! The entries of menus.

use egui::{Ui, Widget};

/// Adds an entry to a menu. Returns whether it was chosen.
///
/// This closes the menu itself, because egui does so after a click but not after Enter or Space.
pub(crate) fn menu_entry(ui: &mut Ui, entry: impl Widget) -> bool {
    let entry = ui.add(entry);
    if entry.gained_focus() {
        entry.scroll_to_me(None);
    }
    if entry.clicked() {
        ui.close();
    }
    entry.clicked()
}
