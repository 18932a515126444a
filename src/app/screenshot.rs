//! A PNG of the window as it is, or of the lab alone.

use std::sync::{Arc, mpsc};

use egui::{ColorImage, Pos2, Rect, vec2};

use super::App;
use super::work::Done;
use crate::export::raster;
use crate::sim::{Context, Named, Result};
use crate::workbench::files;

#[derive(Debug)]
pub(crate) struct Screenshot {
    pub lab_rect: Rect,
    /// Whether it is of the lab alone, and the frames to wait for a menu or a notice to go.
    pending: Option<(bool, u8)>,
}

impl Default for Screenshot {
    fn default() -> Self {
        Self {
            lab_rect: Rect::ZERO,
            pending: None,
        }
    }
}

/// `region` is in pixels, and may reach past the image.
fn encode(image: &ColorImage, region: Rect) -> Result<Vec<u8>> {
    let whole = Rect::from_min_size(
        Pos2::ZERO,
        vec2(image.width() as f32, image.height() as f32),
    );
    let region = region.intersect(whole);
    let part = image.region(
        if region.is_positive() {
            &region
        } else {
            &whole
        },
        None,
    );
    raster::png(
        part.resolution().map(|side| side as u32),
        part.as_raw(),
        None,
    )
}

impl App {
    pub(super) fn ask_for_screenshot(&mut self, lab_alone: bool) {
        self.shell.notice = None;
        self.screenshot.pending = Some((lab_alone, 1));
    }

    pub(super) fn shoot(&mut self) {
        let Some((lab_alone, frames)) = self.screenshot.pending.take() else {
            return;
        };
        self.ctx.request_repaint();
        if frames > 0 {
            self.screenshot.pending = Some((lab_alone, frames - 1));
            return;
        }
        let region = if lab_alone {
            self.screenshot.lab_rect * self.ctx.pixels_per_point()
        } else {
            Rect::EVERYTHING
        };
        let (folder, stem) = (
            self.folders.screenshots.clone(),
            format!("steplab-{}", self.workbench.lab.name()),
        );
        let (sender, image) = mpsc::channel::<Arc<ColorImage>>();
        self.ctx
            .request_screenshot(move |image| _ = sender.send(image));
        self.start_errand(move || {
            let image = image
                .recv()
                .at(|| "No screenshot: the window gave no picture")?;
            let path = files::write_fresh(&folder, &stem, "png", &encode(&image, region)?)
                .at(|| "No screenshot")?;
            Ok(Done::Written(path.display().to_string()))
        });
    }
}
