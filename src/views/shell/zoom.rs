//! The commands that zoom the whole interface. egui itself handles their keys.

use egui::gui_zoom::{self, kb_shortcuts};
use egui::{Context, KeyboardShortcut};

use crate::views::widgets::key_text;

pub(super) struct Zoom {
    pub label: &'static str,
    keys: KeyboardShortcut,
    pub carry_out: fn(&Context),
}

pub(super) const ZOOMS: [Zoom; 3] = [
    Zoom {
        label: "Zoom in",
        keys: kb_shortcuts::ZOOM_IN,
        carry_out: gui_zoom::zoom_in,
    },
    Zoom {
        label: "Zoom out",
        keys: kb_shortcuts::ZOOM_OUT,
        carry_out: gui_zoom::zoom_out,
    },
    Zoom {
        label: "Reset zoom",
        keys: kb_shortcuts::ZOOM_RESET,
        carry_out: |ctx| ctx.set_zoom_factor(1.0),
    },
];

impl Zoom {
    pub(super) fn key_text(&self) -> String {
        key_text(self.keys.modifiers, self.keys.logical_key)
    }
}
