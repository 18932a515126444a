//! What a program has drawn in its window, in pixels from the top left corner.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

const MAX_SHAPES: usize = 50_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Picture {
    pub size: [u16; 2],
    /// The colour as `0xRRGGBBAA`.
    pub background: u32,
    pub shapes: Vec<Arc<Shape>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shape {
    pub form: Form,
    pub colour: u32,
    pub points: Vec<[f32; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Form {
    /// A convex polygon.
    Fill,
    Line {
        width: f32,
    },
    Dots {
        width: f32,
    },
    /// The shape's only point is the bottom left corner of the text.
    Text {
        text: String,
        letter_width: f32,
    },
}

/// How a frame differs from the one before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FrameDiff {
    size: [u16; 2],
    background: u32,
    count: usize,
    /// The shapes that changed, each with its index in the picture, sorted by index.
    pub shapes: Vec<(usize, Arc<Shape>)>,
}

impl Picture {
    pub(crate) fn diff_to(&self, new: Self) -> FrameDiff {
        let is_new = |(index, shape): &(usize, Arc<Shape>)| self.shapes.get(*index) != Some(shape);
        FrameDiff {
            size: new.size,
            background: new.background,
            count: new.shapes.len(),
            shapes: new.shapes.into_iter().enumerate().filter(is_new).collect(),
        }
    }

    pub(crate) fn redraw(&mut self, diff: &FrameDiff) {
        self.size = diff.size;
        self.background = diff.background;
        for (index, shape) in &diff.shapes {
            if let Some(old) = self.shapes.get_mut(*index) {
                *old = Arc::clone(shape);
            } else if self.shapes.len() < MAX_SHAPES {
                self.shapes.push(Arc::clone(shape));
            }
        }
        self.shapes.truncate(diff.count);
    }
}
