//! Small pictures of labs and slides. A view asks for one, and the app has it drawn.

use std::sync::Arc;

use egui::{Image, Rect, StrokeKind, TextureHandle, Ui};

use crate::labs::LabId;
use crate::views::widgets::theme::{Palette, ROUNDING};
use crate::workbench::lecture::Slide;

/// More than any screen shows at once.
const MAX_KEPT: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    /// In mid-play.
    Lab(LabId),
    Slide {
        slide: Arc<Slide>,
        index: usize,
        /// Of all the slides, which each one's picture names.
        count: usize,
    },
}

impl Subject {
    /// Whether a picture of the one will do until that of the other is ready.
    fn resembles(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Slide { slide: one, .. }, Self::Slide { slide: two, .. }) => {
                (one.lab, one.branch, one.step) == (two.lab, two.branch, two.step)
            }
            _ => self == other,
        }
    }
}

/// The newest is last. One that could not be drawn has no texture.
#[derive(Default)]
pub(crate) struct Thumbnails(Vec<(Subject, Option<TextureHandle>)>);

impl Thumbnails {
    pub(crate) fn has(&self, subject: &Subject) -> bool {
        self.0.iter().any(|(known, _)| known == subject)
    }

    /// Makes room by dropping one that is not `on_show`.
    pub(crate) fn add(
        &mut self,
        subject: Subject,
        texture: Option<TextureHandle>,
        on_show: &[Subject],
    ) {
        if self.0.len() >= MAX_KEPT
            && let Some(oldest) = self
                .0
                .iter()
                .position(|(known, _)| !on_show.contains(known))
        {
            self.0.remove(oldest);
        }
        self.0.push((subject, texture));
    }

    /// Fills `place` with as much of the picture as is there yet.
    pub(super) fn paint(&self, ui: &Ui, subject: &Subject, place: Rect) {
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
