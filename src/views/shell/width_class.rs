//! Classifies the window's width, which decides the layout of the shell.

use egui::Ui;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WidthClass {
    /// For example, a tablet held upright, or an iframe in a course's web page.
    Narrow,
    Medium,
    Wide,
}

impl WidthClass {
    pub(super) fn of(ui: &Ui) -> Self {
        match ui.ctx().content_rect().width() {
            ..800.0 => Self::Narrow,
            ..=924.0 => Self::Medium,
            _ => Self::Wide,
        }
    }
}
