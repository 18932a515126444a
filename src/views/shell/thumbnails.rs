//! A cache of thumbnails of slides. Views request them, and the app draws them.

use std::sync::Arc;

use egui::{Image, Rect, StrokeKind, TextureHandle, Ui};

use crate::views::widgets::theme::{Palette, ROUNDING};
use crate::workbench::lecture::Slide;

/// More than any screen shows at once.
const MAX_KEPT: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ThumbnailSubject {
    pub slide: Arc<Slide>,
    pub index: usize,
    /// The total number of slides, which appears in each slide's footer.
    pub count: usize,
}

impl ThumbnailSubject {
    /// Whether this subject's thumbnail can stand in while the thumbnail of `other` is drawn.
    fn resembles(&self, other: &Self) -> bool {
        let (one, two) = (&self.slide, &other.slide);
        (one.lab, one.branch, one.step, self.index) == (two.lab, two.branch, two.step, other.index)
    }
}

pub(crate) struct Thumbnail {
    pub texture: TextureHandle,
    /// Whether the slide holds more than fits on it.
    pub is_overfull: bool,
}

/// The newest is last. There is no thumbnail for a slide that could not be drawn.
#[derive(Default)]
pub(crate) struct Thumbnails(Vec<(ThumbnailSubject, Option<Thumbnail>)>);

impl Thumbnails {
    pub(crate) fn has(&self, subject: &ThumbnailSubject) -> bool {
        self.0.iter().any(|(known, _)| known == subject)
    }

    /// If the cache is full, evicts the oldest thumbnail that is not `visible`.
    pub(crate) fn add(
        &mut self,
        subject: ThumbnailSubject,
        thumbnail: Option<Thumbnail>,
        visible: &[ThumbnailSubject],
    ) {
        if self.0.len() >= MAX_KEPT
            && let Some(oldest) = self
                .0
                .iter()
                .position(|(known, _)| !visible.contains(known))
        {
            self.0.remove(oldest);
        }
        self.0.push((subject, thumbnail));
    }

    /// Draws the thumbnail in `place`. Until it is ready, draws a similar one or an empty frame.
    /// Returns whether the slide is overfull.
    pub(super) fn paint(&self, ui: &Ui, subject: &ThumbnailSubject, place: Rect) -> bool {
        let palette = Palette::of_ui(ui);
        ui.painter().rect_filled(place, ROUNDING, palette.paper);
        let exact = self.0.iter().find(|(known, _)| known == subject);
        let best = exact.or_else(|| self.0.iter().rfind(|(known, _)| known.resembles(subject)));
        let best = best.and_then(|(_, thumbnail)| thumbnail.as_ref());
        if let Some(Thumbnail { texture, .. }) = best {
            let size = texture.resolution_vec2();
            let fitting =
                Rect::from_center_size(place.center(), size * (place.size() / size).min_elem());
            Image::new(texture)
                .corner_radius(ROUNDING)
                .paint_at(ui, fitting);
        }
        let is_overfull = best.is_some_and(|it| it.is_overfull);
        let border = if is_overfull {
            (2.0, palette.amber)
        } else {
            (1.0, palette.line)
        };
        ui.painter()
            .rect_stroke(place, ROUNDING, border, StrokeKind::Inside);
        is_overfull
    }
}
