//! The three kinds of mark that a drawing is made of.

use std::sync::Arc;

use egui::{Color32, Rect, Stroke, pos2};
use tiny_skia::{Path, Transform};

pub(crate) enum Ink {
    Fill {
        path: Path,
        colour: Color32,
        edges: Edges,
    },
    Stroke {
        path: Path,
        stroke: Stroke,
    },
    Text {
        text: String,
        letters: Vec<Letter>,
    },
}

impl Ink {
    /// Drops the letters that lie far outside `visible`, as most of a long script's do. Tells
    /// whether anything is left to draw.
    pub(super) fn keep_near(&mut self, visible: Rect) -> bool {
        /// In points, and more than any letter reaches from its origin.
        const REACH: f32 = 200.0;
        let Self::Text { letters, .. } = self else {
            return true;
        };
        let near = visible.expand(REACH);
        letters.retain(|letter| {
            let place = letter.page_from_outline;
            near.contains(pos2(place.tx, place.ty))
        });
        !letters.is_empty()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edges {
    /// Anti-aliased.
    Soft,
    /// On whole pixels, so that a path leaves no seam beside its neighbour.
    Crisp,
}

pub(crate) struct Letter {
    pub sign: char,
    pub outline: Arc<Path>,
    pub page_from_outline: Transform,
    pub colour: Color32,
}
