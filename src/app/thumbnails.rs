//! Draws the thumbnails that the views ask for, one at a time in the background.

use egui::{ColorImage, TextureFilter, TextureOptions};

use super::App;
use crate::export::{self, Figure};
use crate::platform::Job;
use crate::views::options::Preferences;
use crate::views::shell::{Thumbnail, ThumbnailSubject, Thumbnails};
use crate::workbench::SlideCommand;

/// A fraction of the picture's full size. It is multiplied by the screen's pixels per point.
const SCALE: f64 = 0.75;

#[derive(Default)]
pub(super) struct ThumbnailRenderer {
    running: Option<(ThumbnailSubject, Job<(ColorImage, bool)>)>,
    /// The preferences that the cached thumbnails were drawn with.
    preferences: Preferences,
}

impl App {
    /// Call after every frame, with the thumbnails that were visible in it.
    pub(super) fn render_thumbnails(&mut self, visible: &[ThumbnailSubject]) {
        if self.thumbnail_renderer.preferences != self.ui_state.preferences {
            self.forget_thumbnails();
        }
        if let Some(result) = self
            .thumbnail_renderer
            .running
            .as_ref()
            .and_then(|(_, job)| job.poll())
            && let Some((subject, _)) = self.thumbnail_renderer.running.take()
        {
            // Use mipmaps, because the slide list draws the texture much smaller than it is.
            let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
            let thumbnail = result.ok().map(|(image, is_overfull)| Thumbnail {
                texture: self.ctx.load_texture("thumbnail", image, options),
                is_overfull,
            });
            self.status.thumbnails.add(subject, thumbnail, visible);
            self.ctx.request_repaint();
        }
        if self.thumbnail_renderer.running.is_none()
            && let Some(subject) = visible
                .iter()
                .find(|subject| !self.status.thumbnails.has(subject))
        {
            let (index, mut workbench) = (subject.index, self.document.workbench.clone());
            let figure = Figure {
                scale: SCALE * f64::from(self.ctx.pixels_per_point().min(2.0)),
                preferences: self.thumbnail_renderer.preferences,
                ..Figure::default()
            };
            let job = self.jobs.runner.start(async move |progress| {
                workbench.lecture_command(SlideCommand::Show(index))?;
                export::thumbnail(workbench, figure, progress).await
            });
            self.thumbnail_renderer.running = Some((subject.clone(), job));
        }
    }

    /// Clears the cache, which is only valid for one workbench and one set of preferences.
    pub(super) fn forget_thumbnails(&mut self) {
        if let Some((_, job)) = self.thumbnail_renderer.running.take() {
            job.progress().cancel();
        }
        self.thumbnail_renderer.preferences = self.ui_state.preferences;
        self.status.thumbnails = Thumbnails::default();
    }
}
