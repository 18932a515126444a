//! The three operations that a drawing is made of: fills, strokes and text.

use std::sync::Arc;

use egui::{Color32, Rect, Stroke, pos2};
use tiny_skia::{Path, Transform};

pub(crate) enum DrawOp {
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
        glyphs: Vec<Glyph>,
    },
}

impl DrawOp {
    /// Drops the glyphs that are far outside `visible`, such as most of a long script. Returns
    /// whether anything is left to draw.
    pub(super) fn keep_near(&mut self, visible: Rect) -> bool {
        /// In points. No glyph extends this far from its origin.
        const REACH: f32 = 200.0;
        let Self::Text { glyphs, .. } = self else {
            return true;
        };
        let near = visible.expand(REACH);
        glyphs.retain(|glyph| {
            let place = glyph.page_from_outline;
            near.contains(pos2(place.tx, place.ty))
        });
        !glyphs.is_empty()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edges {
    /// Anti-aliased.
    Soft,
    /// Not anti-aliased, so that there is no seam between neighbouring paths.
    Crisp,
}

pub(crate) struct Glyph {
    pub character: char,
    pub outline: Arc<Path>,
    pub page_from_outline: Transform,
    pub colour: Color32,
}
