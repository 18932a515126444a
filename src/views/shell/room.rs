//! How much room the window has, which decides how the shell is laid out.

use egui::Ui;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Room {
    /// A tablet held upright, or a frame in a course's page.
    Narrow,
    Tight,
    Ample,
}

impl Room {
    pub(super) fn of(ui: &Ui) -> Self {
        match ui.ctx().content_rect().width() {
            ..800.0 => Self::Narrow,
            ..=924.0 => Self::Tight,
            _ => Self::Ample,
        }
    }
}
