//! The saved settings, and the zoom that suits the window and what it shows.

use egui::{Context, Vec2, vec2};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::platform::{File, Folder, Host, MayReplace, write_file};
use crate::sim::{Context as _, Result};
use crate::views::options::Preferences;
use crate::views::shell::{Screen, UiState, Zoom};
use crate::views::widgets::theme;
use crate::workbench::Workbench;

pub(super) const MIN_WINDOW_SIZE: Vec2 = vec2(600.0, 400.0);
const MAX_WINDOW_SIZE: Vec2 = Vec2::splat(8_000.0);
const MAX_FILE_BYTES: usize = 64 << 10;
/// A slide is zoomed in until the screen is about this size, in points.
const MIN_SLIDE_SIZE: Vec2 = vec2(850.0, 540.0);
/// The same for every other screen, so that a large monitor or a projector is filled.
const ROOMY_SIZE: Vec2 = vec2(1440.0, 860.0);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    #[serde(flatten)]
    pub preferences: Preferences,
    /// A file from before this setting keeps the theme that it has.
    #[serde(default = "bool::default")]
    pub follows_system_theme: bool,
    pub course_page: Option<String>,
    pub zoom: Zoom,
    /// The window's width and height.
    pub window: [f32; 2],
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            preferences: Preferences::default(),
            follows_system_theme: true,
            course_page: None,
            zoom: Zoom::default(),
            window: [1280.0, 800.0],
        }
    }
}

impl Settings {
    /// A missing or damaged file gives the defaults.
    pub(super) fn load(file: &File) -> Self {
        let text = file.read_text(MAX_FILE_BYTES).unwrap_or_default();
        let stored: Self = serde_json::from_str(&text).unwrap_or_default();
        Self {
            window: Vec2::from(stored.window)
                .clamp(MIN_WINDOW_SIZE, MAX_WINDOW_SIZE)
                .into(),
            ..stored
        }
    }
}

/// Keeps the settings in step with the window.
pub(super) struct SettingsStore {
    settings: Settings,
    /// The settings as this window last loaded or saved them.
    saved: Settings,
    file: File,
    host: Host,
    /// The number of frames until egui has applied our zoom and window size.
    frames_until_settled: u8,
}

impl SettingsStore {
    pub(super) fn new(settings: Settings, file: File, host: Host) -> Self {
        Self {
            saved: settings.clone(),
            settings,
            file,
            host,
            frames_until_settled: 2,
        }
    }

    /// Call at the end of every frame.
    pub(super) fn follow(&mut self, ctx: &Context, ui_state: &UiState, workbench: &Workbench) {
        self.settings.preferences = ui_state.preferences;
        self.settings.follows_system_theme = ui_state.follows_system_theme;
        self.settings.course_page.clone_from(&ui_state.course_page);
        self.settings.zoom = ui_state.zoom;
        theme::select(ctx, ui_state.preferences.theme);
        let size = ctx.content_rect().size() * ctx.zoom_factor();
        // In whole tenths, so that rounding cannot make the zoom flicker.
        let filling =
            |least: Vec2| ((size / least).min_elem().max(1.0) * 10.0 + 0.01).floor() / 10.0;
        let zoom = if ui_state.screen(workbench) == Screen::Slide {
            filling(MIN_SLIDE_SIZE)
        } else {
            filling(ROOMY_SIZE) * ui_state.zoom.0
        };
        let is_full_screen = ctx.input(|input| input.viewport().fullscreen == Some(true));
        if zoom != ctx.zoom_factor() {
            ctx.set_zoom_factor(zoom);
            self.frames_until_settled = 2;
        } else if self.frames_until_settled > 0 {
            self.frames_until_settled -= 1;
            ctx.request_repaint();
        } else if !is_full_screen && self.host.has_window() {
            self.settings.window = size.round().into();
        }
    }

    /// Writes only the settings that this window changed. Another window may have changed others.
    pub(super) fn save(&mut self) -> Result {
        if self.settings == self.saved {
            return Ok(());
        }
        let before = json!(std::mem::replace(&mut self.saved, self.settings.clone()));
        let mut stored = json!(Settings::load(&self.file));
        for (name, value) in json!(self.settings).as_object().into_iter().flatten() {
            if *value != before[name] {
                stored[name] = value.clone();
            }
        }
        let text = serde_json::to_vec_pretty(&stored).at(|| "the settings")?;
        Folder::of(&self.file).create()?;
        Ok(write_file(&self.file, &text, MayReplace::Anything)?)
    }
}
