//! The lines that a chart leaves out until they are asked for.

use std::collections::BTreeSet;

#[derive(Debug, Default)]
pub(crate) struct ExtraLines {
    /// The names of those that the user has switched on.
    pub chosen: BTreeSet<String>,
    /// Whether the legend offers the others. A slide's or a picture's does not.
    pub are_offered: bool,
}

impl ExtraLines {
    pub(super) fn switch(&mut self, name: &str) {
        if !self.chosen.remove(name) {
            self.chosen.insert(name.to_owned());
        }
    }
}
