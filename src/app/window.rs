//! Runs the app in a native window.

use egui::{Color32, IconData, ViewportBuilder};

use super::screen::fit_window;
use super::settings::{MIN_WINDOW_SIZE, Settings};
use super::{App, Start};
use crate::platform::{DeferredSignals, FrameLog, Host, Instant, UserPaths, open_window};
use crate::sim::{Named, Result};
use crate::views::widgets::theme::ACCENT;

const ICON_SIDE: i32 = 64;

struct Window {
    app: App,
    log: Option<FrameLog>,
}

impl eframe::App for Window {
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        // A signal cannot be postponed, so rely on the final autosave when the app is dropped.
        if DeferredSignals::has_arrived() {
            self.app.close_at_once();
        }
        self.app.keep_work_safe();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let began = Instant::now();
        self.app.frame(ui);
        if let Some(log) = &self.log {
            let workbench = &self.app.document.workbench;
            log.record(began, workbench.lab.name(), workbench.history().step());
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        self.app.background()
    }
}

/// Returns once the window has been closed.
pub(crate) fn open(start: Start) -> Result {
    let _signals = DeferredSignals::hold();
    let log = FrameLog::if_enabled();
    let paths = UserPaths::of_user();
    let settings = Settings::load(&paths.settings);
    let viewport = ViewportBuilder::default()
        .with_app_id("steplab")
        .with_title("steplab")
        .with_icon(icon())
        .with_inner_size(settings.window)
        .with_min_inner_size(MIN_WINDOW_SIZE);
    open_window(viewport, |ctx, screen| {
        if let Some(screen) = screen {
            fit_window(ctx, screen, &settings);
        }
        let to_wake = ctx.clone();
        DeferredSignals::on_signal(move || to_wake.request_repaint());
        let app = App::new(ctx, start, Host::current(), paths, settings);
        Box::new(Window { app, log })
    })
}

/// Four shuffled bars, one of them just swapped, on a rounded square.
fn icon() -> IconData {
    let mut rgba = Vec::new();
    for y in 0..ICON_SIDE {
        for x in 0..ICON_SIDE {
            rgba.extend(icon_colour(x, y).to_array());
        }
    }
    IconData {
        rgba,
        width: ICON_SIDE as u32,
        height: ICON_SIDE as u32,
    }
}

fn icon_colour(x: i32, y: i32) -> Color32 {
    const BARS: [(i32, Color32); 4] = [
        (22, Color32::WHITE),
        (44, Color32::from_rgb(255, 110, 95)),
        (14, Color32::WHITE),
        (34, Color32::WHITE),
    ];
    // How far a pixel's centre lies into a rounded corner, in half pixels.
    let into_corner = |at: i32| ((2 * at + 1 - ICON_SIDE).abs() - 40).max(0);
    if into_corner(x).pow(2) + into_corner(y).pow(2) > 24 * 24 {
        return Color32::TRANSPARENT;
    }
    for ((length, colour), top) in BARS.into_iter().zip([10, 22, 34, 46]) {
        if (10..10 + length).contains(&x) && (top..top + 8).contains(&y) {
            return colour;
        }
    }
    ACCENT
}
