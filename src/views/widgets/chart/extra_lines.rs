//! Optional lines, which a chart hides until the user switches them on in the legend.

use std::collections::BTreeSet;

#[derive(Debug, Default)]
pub(crate) struct ExtraLines {
    /// The names of the lines that the user has switched on.
    pub chosen: BTreeSet<String>,
    /// Whether the legend lets the user toggle lines. This is false on slides and in pictures.
    pub can_toggle: bool,
}

impl ExtraLines {
    pub(super) fn toggle(&mut self, name: &str) {
        if !self.chosen.remove(name) {
            self.chosen.insert(name.to_owned());
        }
    }
}
