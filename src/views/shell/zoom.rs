//! The user's zoom of the whole interface, with its commands and their keys.

use egui::gui_zoom::kb_shortcuts;
use egui::{Context, KeyboardShortcut};
use serde::{Deserialize, Serialize};

use crate::views::widgets::key_text;

/// It multiplies the zoom that suits the window's size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "f32")]
pub(crate) struct Zoom(pub f32);

impl Default for Zoom {
    fn default() -> Self {
        Self(1.0)
    }
}

impl From<f32> for Zoom {
    fn from(factor: f32) -> Self {
        Self((factor.clamp(0.5, 3.0) * 10.0).round() / 10.0)
    }
}

pub(super) struct ZoomCommand {
    pub label: &'static str,
    keys: &'static [KeyboardShortcut],
    change: fn(f32) -> f32,
}

pub(super) const ZOOMS: [ZoomCommand; 3] = [
    ZoomCommand {
        label: "Zoom in",
        keys: &[kb_shortcuts::ZOOM_IN, kb_shortcuts::ZOOM_IN_SECONDARY],
        change: |factor| factor + 0.1,
    },
    ZoomCommand {
        label: "Zoom out",
        keys: &[kb_shortcuts::ZOOM_OUT],
        change: |factor| factor - 0.1,
    },
    ZoomCommand {
        label: "Reset zoom",
        keys: &[kb_shortcuts::ZOOM_RESET],
        change: |_| 1.0,
    },
];

impl ZoomCommand {
    pub(super) fn key_text(&self) -> String {
        key_text(self.keys[0].modifiers, self.keys[0].logical_key)
    }

    pub(super) fn carry_out(&self, zoom: &mut Zoom) {
        *zoom = (self.change)(zoom.0).into();
    }
}

pub(crate) fn take_zoom_keys(ctx: &Context, zoom: &mut Zoom) {
    for command in ZOOMS {
        if ctx.input_mut(|input| command.keys.iter().any(|it| input.consume_shortcut(it))) {
            command.carry_out(zoom);
        }
    }
}
