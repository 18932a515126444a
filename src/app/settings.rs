//! What the window remembers, and presentation mode, which sets it aside for a while.

use std::path::Path;

use egui::{Vec2, ViewportCommand, vec2};
use serde::{Deserialize, Serialize};

use super::App;
use crate::views::Preferences;
use crate::workbench::files;

pub(crate) const SMALLEST_WINDOW: Vec2 = vec2(800.0, 600.0);
/// Presenting enlarges everything until the screen holds about this many points.
const PRESENTED: Vec2 = vec2(860.0, 560.0);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    #[serde(flatten)]
    pub preferences: Preferences,
    pub zoom: f32,
    pub window: [f32; 2],
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            preferences: Preferences::default(),
            zoom: 1.0,
            window: [1280.0, 800.0],
        }
    }
}

impl Settings {
    /// A missing or damaged file gives the defaults.
    pub(crate) fn load(path: &Path) -> Self {
        let stored: Self = files::read_text(path, 64 << 10)
            .ok()
            .and_then(|text| serde_json::from_str(&text).ok())
            .unwrap_or_default();
        let window = Vec2::from(stored.window)
            .clamp(SMALLEST_WINDOW, Vec2::splat(8_000.0))
            .into();
        Self {
            zoom: stored.zoom.clamp(0.5, 3.0),
            window,
            ..stored
        }
    }

    /// Settings are not worth an interruption, so a failure goes unmentioned.
    pub(crate) fn save(&self, path: &Path) {
        if let (true, Ok(text)) = (*self != Self::load(path), serde_json::to_vec_pretty(self)) {
            _ = std::fs::create_dir_all(files::folder_of(path));
            _ = files::write_bytes(path, &text);
        }
    }
}

impl App {
    pub(super) fn toggle_presenting(&mut self) {
        (self.forms.is_presenting, self.forms.is_unfolded) = (!self.forms.is_presenting, false);
        self.ctx
            .send_viewport_cmd(ViewportCommand::Fullscreen(self.forms.is_presenting));
        self.ctx.set_zoom_factor(self.settings.zoom);
        self.frames_until_settled = 3;
    }

    pub(super) fn keep_settings(&mut self) {
        let zoom = self.ctx.zoom_factor();
        let size = self.ctx.content_rect().size() * zoom;
        self.settings.preferences = self.forms.preferences;
        if self.forms.is_presenting {
            let wanted = ((size / PRESENTED).min_elem().max(1.0) * 10.0 + 0.01).floor() / 10.0;
            self.ctx.set_zoom_factor(wanted);
        } else if self.frames_until_settled > 0 {
            // The zoom and the size on show are still those of the presentation.
            self.frames_until_settled -= 1;
            self.ctx.request_repaint();
        } else if !self
            .ctx
            .input(|input| input.viewport().fullscreen.unwrap_or(false))
        {
            (self.settings.zoom, self.settings.window) = (zoom, size.round().into());
        }
    }
}
