//! A PNG of the window as it is, or of the lab alone.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use egui::{ColorImage, Context, Pos2, Rect, vec2};

use super::jobs::{JobResult, Jobs};
use crate::export::raster;
use crate::labs::LabId;
use crate::platform::{Folder, write_new_file};
use crate::sim::{Context as _, Named, Result};
use crate::views::request::ScreenshotOf;

pub(super) struct Screenshots {
    /// Where the lab was last drawn, in points.
    pub lab_rect: Rect,
    folder: Folder,
    pending: Option<PendingScreenshot>,
    /// egui delivers the pixels through a callback, after the frame has been drawn.
    sender: Sender<Capture>,
    taken: Receiver<Capture>,
}

struct PendingScreenshot {
    subject: ScreenshotOf,
    /// Gives an open menu or a notice time to disappear.
    frames_to_wait: u8,
}

struct Capture {
    window: Arc<ColorImage>,
    /// In pixels. It may extend beyond the window.
    region: Rect,
    lab: LabId,
}

impl Screenshots {
    pub(super) fn new(folder: Folder) -> Self {
        let (sender, taken) = mpsc::channel();
        Self {
            lab_rect: Rect::ZERO,
            folder,
            pending: None,
            sender,
            taken,
        }
    }

    pub(super) fn ask_for(&mut self, subject: ScreenshotOf) {
        self.pending = Some(PendingScreenshot {
            subject,
            frames_to_wait: 1,
        });
    }

    /// Call once a frame.
    pub(super) fn update(&mut self, ctx: &Context, lab: LabId, jobs: &mut Jobs) {
        self.write_if_taken(jobs);
        let Some(pending) = &mut self.pending else {
            return;
        };
        ctx.request_repaint();
        if pending.frames_to_wait > 0 {
            pending.frames_to_wait -= 1;
            return;
        }
        let region = match pending.subject {
            ScreenshotOf::Window => Rect::EVERYTHING,
            ScreenshotOf::Lab => self.lab_rect * ctx.pixels_per_point(),
        };
        self.pending = None;
        let sender = self.sender.clone();
        let to_wake = ctx.clone();
        ctx.request_screenshot(move |window| {
            _ = sender.send(Capture {
                window,
                region,
                lab,
            });
            to_wake.request_repaint();
        });
    }

    pub(super) fn write_if_taken(&self, jobs: &mut Jobs) {
        for capture in self.taken.try_iter() {
            let folder = self.folder.clone();
            jobs.start_in_background(async move |_| {
                let stem = format!("steplab-{}", capture.lab.name());
                let file = write_new_file(&folder, &stem, "png", &capture.png()?)
                    .at(|| "No screenshot")?;
                Ok(JobResult::Written(file.to_string()))
            });
        }
    }
}

impl Capture {
    fn png(&self) -> Result<Vec<u8>> {
        let size = vec2(self.window.width() as f32, self.window.height() as f32);
        let whole = Rect::from_min_size(Pos2::ZERO, size);
        let region = self.region.intersect(whole);
        let part = self.window.region(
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
}
