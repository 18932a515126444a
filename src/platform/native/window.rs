//! Opens the desktop window, or explains in one sentence why it cannot be opened.

use std::any::Any;
use std::env::consts::OS;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{ColorImage, Context, Rect, ViewportBuilder, pos2, vec2};

use crate::sim::{Error, Result, refuse};

const WITHOUT_A_WINDOW: &str = "or draw the labs without a window, with `steplab gallery DIR`";

static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// Runs the app that `create` builds until its window is closed. `create` receives the screen's
/// bounds, if the system reports them.
pub(crate) fn open_window(
    viewport: ViewportBuilder,
    create: impl FnOnce(&Context, Option<Rect>) -> Box<dyn eframe::App>,
) -> Result {
    // Some libraries are loaded on first use, and the loader panics if one is missing.
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_OPEN.load(Ordering::Relaxed) {
            previous_hook(info);
        }
    }));

    let options = eframe::NativeOptions {
        viewport,
        ..Default::default()
    };
    let creator: eframe::AppCreator<'_> = Box::new(|context| {
        IS_OPEN.store(true, Ordering::Relaxed);
        // steplab is a console program, so that its commands can use the terminal. Detaching closes
        // a console that Windows opened just for us, but leaves the user's terminal open.
        #[cfg(windows)]
        let _ = winsafe::FreeConsole();
        Ok(create(&context.egui_ctx, screen_of(context)))
    });
    let run = AssertUnwindSafe(|| eframe::run_native("steplab", options, creator));
    let result = panic::catch_unwind(run);

    let was_open = IS_OPEN.load(Ordering::Relaxed);
    match result {
        Ok(Ok(())) => Ok(()),
        Ok(Err(error)) if was_open => {
            refuse!("the window was lost, and your work is under File → Recent: {error}")
        }
        Ok(Err(error)) => Err(explain(&format!("{error} {error:?}"), OS)),
        Err(payload) if was_open => panic::resume_unwind(payload),
        Err(payload) => Err(explain(text_of_panic(&*payload), OS)),
    }
}

/// Copies a link to the clipboard and returns a status message. `fragment` follows the `#`.
pub(crate) fn share_link(
    ctx: &Context,
    page: &str,
    fragment: &str,
) -> impl Future<Output = String> {
    ctx.copy_text(format!("{page}#{fragment}"));
    std::future::ready(if page.is_empty() {
        "The end of a link is on the clipboard. File → Course's page gives it an address."
            .to_owned()
    } else {
        format!("A link to {page} is on the clipboard.")
    })
}

pub(crate) fn copy_picture(ctx: &Context, image: ColorImage) -> impl Future<Output = Result> {
    ctx.copy_image(image);
    std::future::ready(Ok(()))
}

/// The bounds of the screen that the window opens on, in logical points.
fn screen_of(context: &eframe::CreationContext<'_>) -> Option<Rect> {
    let window = context.winit_window()?;
    // Under Wayland, a window is on no screen until it has been drawn.
    let monitor = window
        .current_monitor()
        .or_else(|| window.available_monitors().next())?;
    let corner = monitor.position().to_logical(monitor.scale_factor());
    let size = monitor.size().to_logical(monitor.scale_factor());
    let screen = Rect::from_min_size(pos2(corner.x, corner.y), vec2(size.width, size.height));
    screen.is_positive().then_some(screen)
}

fn text_of_panic(payload: &(dyn Any + Send)) -> &str {
    if let Some(text) = payload.downcast_ref::<String>() {
        return text;
    }
    payload.downcast_ref::<&str>().copied().unwrap_or_default()
}

/// Turns an error from the window system into a message with a cause and a fix. The original text
/// is unsuitable for users, because it may quote a library's source files.
fn explain(report: &str, system: &str) -> Error {
    let library = report
        .split(|letter: char| !(letter.is_alphanumeric() || "-_.".contains(letter)))
        .map(|word| word.trim_end_matches('.'))
        .find(|word| word.starts_with("lib") && word.contains(".so"));
    let lower_case = report.to_lowercase();
    let is_about_opengl = ["glutin", "opengl", "egl", "glx", "wgl"]
        .iter()
        .any(|word| lower_case.contains(word));

    let advice = match (system, library, is_about_opengl) {
        ("windows" | "macos", _, true) => {
            "OpenGL is not available: update the graphics driver, or use steplab in a browser"
                .to_owned()
        }
        ("windows" | "macos", _, false) => {
            "the window cannot be opened: run steplab from this computer's own desktop".to_owned()
        }
        (_, Some(library), _) => format!(
            "the system library {library} is missing: install the packages that the README lists"
        ),
        (_, None, true) => {
            "OpenGL is not available: install its libraries and driver (on Debian, libgl1 and \
             libgl1-mesa-dri)"
                .to_owned()
        }
        (_, None, false) => {
            "there is no display to open a window on: run steplab on a desktop".to_owned()
        }
    };
    Error::new(format_args!("{advice}, {WITHOUT_A_WINDOW}"))
}

#[cfg(test)]
mod tests {
    use super::explain;

    #[test]
    fn a_missing_library_is_named() {
        let report = "Library libxkbcommon-x11.so could not be loaded.";
        let sentence = explain(report, "linux").to_string();
        let start = "the system library libxkbcommon-x11.so is missing";
        assert!(sentence.starts_with(start), "{sentence}");
    }

    #[test]
    fn packages_are_suggested_only_on_linux() {
        for (system, names_packages) in [("linux", true), ("windows", false), ("macos", false)] {
            let sentence = explain("egui_glow requires opengl 2.0+", system).to_string();
            assert!(sentence.starts_with("OpenGL is not available"));
            assert_eq!(sentence.contains("libgl1"), names_packages, "{sentence}");
        }
    }
}
