//! Opens the real window, or says in one sentence why it cannot.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use egui::{Color32, IconData, ViewportBuilder};

use super::frame_log::FrameLog;
use super::settings::SMALLEST_WINDOW;
use super::{App, Folders, Settings};
use crate::sim::{Error, Result};
use crate::views::Choices;
use crate::views::theme::{ACCENT, Palette};
use crate::workbench::Workbench;

const WITHOUT_A_WINDOW: &str = "or draw the labs with no window, by `steplab gallery DIR`";

/// What the window starts with.
pub(crate) struct Start {
    pub workbench: Workbench,
    pub file: Option<PathBuf>,
    pub choices: Choices,
    pub warning: Option<String>,
}

struct Window {
    app: App,
    log: Option<FrameLog>,
}

impl eframe::App for Window {
    /// Also runs while the window is hidden, when there are no frames.
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.app.keep_work();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let began = Instant::now();
        self.app.frame(ui);
        self.log
            .iter()
            .for_each(|log| log.record(began, &self.app.workbench));
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        Palette::of(self.app.forms.preferences.theme)
            .stage
            .to_normalized_gamma_f32()
    }
}

/// Four shuffled bars, one of them just swapped, on a rounded square.
fn icon() -> IconData {
    const SIDE: i32 = 64;
    let colour = |x: i32, y: i32| {
        let [right, down] = [x, y].map(|at| ((2 * at + 1 - SIDE).abs() - 40).max(0));
        let bar = [22, 44, 14, 34]
            .into_iter()
            .zip(0..)
            .find(|&(length, row)| {
                (0..length).contains(&(x - 10)) && (0..8).contains(&(y - 10 - 12 * row))
            });
        match bar {
            _ if right * right + down * down > 24 * 24 => Color32::TRANSPARENT,
            Some((_, 1)) => Color32::from_rgb(255, 110, 95),
            Some(_) => Color32::WHITE,
            None => ACCENT,
        }
    };
    let rgba = (0..SIDE * SIDE)
        .flat_map(|pixel| colour(pixel % SIDE, pixel / SIDE).to_array())
        .collect();
    IconData {
        rgba,
        width: SIDE as u32,
        height: SIDE as u32,
    }
}

/// Turns what the window system said, which may quote its own source files, into a cause and a remedy.
fn explain(report: &str) -> Error {
    let words = report.split(|c: char| !(c.is_alphanumeric() || "-_.".contains(c)));
    let library = words
        .map(|word| word.trim_end_matches('.'))
        .find(|word| word.starts_with("lib") && word.contains(".so"));
    let lower = report.to_lowercase();
    Error::new(match library {
        Some(library) => format!(
            "the system library {library} is missing: install the packages that the README lists, {WITHOUT_A_WINDOW}"
        ),
        None if ["glutin", "opengl", "egl", "glx"]
            .iter()
            .any(|word| lower.contains(word)) =>
        {
            format!(
                "OpenGL is not available: install its libraries and driver (on Debian, libgl1 and libgl1-mesa-dri), {WITHOUT_A_WINDOW}"
            )
        }
        None => format!(
            "there is no display to open a window on: run steplab on a desktop, {WITHOUT_A_WINDOW}"
        ),
    })
}

pub(crate) fn open(start: Start) -> Result {
    static IS_OPEN: AtomicBool = AtomicBool::new(false);
    let log = FrameLog::if_wanted();
    let folders = Folders::of_user();
    let settings = Settings::load(&folders.settings);
    let viewport = ViewportBuilder::default()
        .with_app_id("steplab")
        .with_icon(icon());
    let options = eframe::NativeOptions {
        viewport: viewport
            .with_inner_size(settings.window)
            .with_min_inner_size(SMALLEST_WINDOW),
        ..Default::default()
    };

    // Some libraries are loaded on first use, and the loader panics if one is missing.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_OPEN.load(Ordering::Relaxed) {
            usual_hook(info);
        }
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        eframe::run_native(
            "steplab",
            options,
            Box::new(|context| {
                IS_OPEN.store(true, Ordering::Relaxed);
                Ok(Box::new(Window {
                    app: App::new(&context.egui_ctx, start, folders, settings),
                    log,
                }))
            }),
        )
    }));
    match outcome {
        Ok(Err(error)) if IS_OPEN.load(Ordering::Relaxed) => Err(Error::new(format_args!(
            "the window was lost, and your work is under File → Recent: {error}"
        ))),
        Ok(result) => result.map_err(|error| explain(&format!("{error} {error:?}"))),
        Err(payload) if IS_OPEN.load(Ordering::Relaxed) => panic::resume_unwind(payload),
        Err(payload) => Err(explain(
            payload
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(payload.downcast_ref::<&str>().copied())
                .unwrap_or(""),
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::explain;

    #[test]
    fn a_missing_library_is_named() {
        let sentence = explain("Library libxkbcommon-x11.so could not be loaded.").to_string();
        assert!(
            sentence.starts_with("the system library libxkbcommon-x11.so is missing"),
            "{sentence}"
        );
    }
}
