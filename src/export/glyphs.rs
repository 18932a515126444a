//! Letters as outlines, so that a picture needs no installed font.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{FontDefinitions, FontFamily};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{Path, PathBuilder};

use crate::views::widgets::fonts;

/// Outlines are this many units to the font's size, with y downwards from the baseline.
pub(crate) const EM: f32 = 1000.0;

pub(crate) struct Glyphs {
    fonts: FontDefinitions,
    outlines: HashMap<(FontFamily, char), Option<Arc<Path>>>,
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, -y);
    }
    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, -y);
    }
    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to(cx, -cy, x, -y);
    }
    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.cubic_to(cx0, -cy0, cx1, -cy1, x, -y);
    }
    fn close(&mut self) {
        self.0.close();
    }
}

impl Glyphs {
    pub(crate) fn new() -> Self {
        Self {
            fonts: fonts::definitions(),
            outlines: HashMap::new(),
        }
    }

    /// `None` for a space. A letter that no font has becomes a box, as in the window.
    pub(crate) fn outline(&mut self, family: &FontFamily, letter: char) -> Option<Arc<Path>> {
        let trace = || {
            let faces =
                self.fonts.families.get(family)?.iter().filter_map(|name| {
                    FontRef::new((**self.fonts.font_data.get(name)?).as_ref()).ok()
                });
            let find = |letter: char| {
                faces
                    .clone()
                    .find_map(|face| face.outline_glyphs().get(face.charmap().map(letter)?))
            };
            let mut pen = Pen(PathBuilder::new());
            find(letter)
                .or_else(|| find('◻'))?
                .draw((Size::new(EM), LocationRef::default()), &mut pen)
                .ok()?;
            pen.0.finish().map(Arc::new)
        };
        if letter.is_whitespace() {
            None
        } else {
            self.outlines
                .entry((family.clone(), letter))
                .or_insert_with(trace)
                .clone()
        }
    }
}
