//! The three kinds of mark that a drawing is made of.

use std::sync::Arc;

use egui::{Color32, Stroke};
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edges {
    /// Anti-aliased.
    Soft,
    /// On whole pixels, so that a path leaves no seam beside its neighbour.
    Crisp,
}

pub(crate) struct Letter {
    pub outline: Arc<Path>,
    pub page_from_outline: Transform,
    pub colour: Color32,
}
