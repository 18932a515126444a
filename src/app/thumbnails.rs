//! Draws the thumbnails that the views ask for, one at a time in the background.

use egui::{ColorImage, TextureFilter, TextureOptions};

use super::App;
use crate::export::{self, Figure};
use crate::platform::{Job, Progress};
use crate::sim::Result;
use crate::views::options::Preferences;
use crate::views::shell::{ThumbnailSubject, Thumbnails};
use crate::workbench::{SlideCommand, Workbench};

/// A fraction of the picture's full size. It is multiplied by the screen's pixels per point.
const LAB_SCALE: f64 = 0.5;
const SLIDE_SCALE: f64 = 0.75;

#[derive(Default)]
pub(super) struct ThumbnailRenderer {
    running: Option<(ThumbnailSubject, Job<ColorImage>)>,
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
            let texture = result
                .ok()
                .map(|image| self.ctx.load_texture("thumbnail", image, options));
            self.status.thumbnails.add(subject, texture, visible);
            self.ctx.request_repaint();
        }
        if self.thumbnail_renderer.running.is_none()
            && let Some(subject) = visible
                .iter()
                .find(|subject| !self.status.thumbnails.has(subject))
        {
            let (wanted, workbench) = (subject.clone(), self.document.workbench.clone());
            let figure = Figure {
                scale: self.ctx.pixels_per_point().min(2.0).into(),
                preferences: self.thumbnail_renderer.preferences,
                ..Figure::default()
            };
            let job = self
                .jobs
                .runner
                .start(async move |progress| paint(wanted, workbench, figure, progress).await);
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

async fn paint(
    subject: ThumbnailSubject,
    mut workbench: Workbench,
    mut figure: Figure,
    progress: &Progress,
) -> Result<ColorImage> {
    match subject {
        ThumbnailSubject::Lab(lab) => {
            workbench = export::gallery::thumbnail_scene(lab)?;
            figure.canvas = true;
            figure.scale *= LAB_SCALE;
        }
        ThumbnailSubject::Slide { index, .. } => {
            workbench.lecture_command(SlideCommand::Show(index))?;
            figure.scale *= SLIDE_SCALE;
        }
    }
    export::image(workbench, figure, progress).await
}
