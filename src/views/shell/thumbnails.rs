//! A cache of thumbnails of labs and slides. Views request them, and the app draws them.

use std::sync::Arc;

use egui::{Image, Rect, StrokeKind, TextureHandle, Ui};

use crate::labs::LabId;
use crate::views::widgets::theme::{Palette, ROUNDING};
use crate::workbench::lecture::Slide;

/// More than any screen shows at once.
const MAX_KEPT: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ThumbnailSubject {
    /// A lab in the middle of a game.
    Lab(LabId),
    Slide {
        slide: Arc<Slide>,
        index: usize,
        /// The total number of slides, which appears in each slide's footer.
        count: usize,
    },
}

impl ThumbnailSubject {
    /// Whether this subject's thumbnail can stand in while the thumbnail of `other` is drawn.
    fn resembles(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Slide { slide: one, .. }, Self::Slide { slide: two, .. }) => {
                (one.lab, one.branch, one.step) == (two.lab, two.branch, two.step)
            }
            _ => self == other,
        }
    }
}

/// The newest is last. A thumbnail that could not be drawn has no texture.
#[derive(Default)]
pub(crate) struct Thumbnails(Vec<(ThumbnailSubject, Option<TextureHandle>)>);

impl Thumbnails {
    pub(crate) fn has(&self, subject: &ThumbnailSubject) -> bool {
        self.0.iter().any(|(known, _)| known == subject)
    }

    /// If the cache is full, evicts the oldest thumbnail that is not `visible`.
    pub(crate) fn add(
        &mut self,
        subject: ThumbnailSubject,
        texture: Option<TextureHandle>,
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
        self.0.push((subject, texture));
    }

    /// Draws the thumbnail in `place`. Until it is ready, draws a similar one or an empty frame.
    pub(super) fn paint(&self, ui: &Ui, subject: &ThumbnailSubject, place: Rect) {
        let palette = Palette::of_ui(ui);
        ui.painter().rect_filled(place, ROUNDING, palette.paper);
        let exact = self.0.iter().find(|(known, _)| known == subject);
        let best = exact.or_else(|| self.0.iter().rfind(|(known, _)| known.resembles(subject)));
        if let Some((_, Some(texture))) = best {
            let size = texture.resolution_vec2();
            let fitting =
                Rect::from_center_size(place.center(), size * (place.size() / size).min_elem());
            Image::new(texture)
                .corner_radius(ROUNDING)
                .paint_at(ui, fitting);
        }
        ui.painter()
            .rect_stroke(place, ROUNDING, (1.0, palette.line), StrokeKind::Inside);
    }
}
