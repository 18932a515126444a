//! Glyph outlines, so that an exported picture does not depend on installed fonts.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{FontDefinitions, FontFamily};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{OutlineGlyph, OutlinePen};
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{Path, PathBuilder};

use crate::views::widgets::fonts;

/// Units per em. In an outline, y points down from the baseline.
pub(crate) const EM: f32 = 1000.0;
/// Drawn in place of a character that no font has, as in the window.
const MISSING_GLYPH: char = '◻';

pub(crate) struct Glyphs {
    fonts: FontDefinitions,
    outlines: HashMap<(FontFamily, char), Option<Arc<Path>>>,
}

impl Glyphs {
    pub(crate) fn new() -> Self {
        Self {
            fonts: fonts::definitions(),
            outlines: HashMap::new(),
        }
    }

    /// Returns `None` for whitespace.
    pub(crate) fn outline(&mut self, family: &FontFamily, character: char) -> Option<Arc<Path>> {
        if character.is_whitespace() {
            return None;
        }
        self.outlines
            .entry((family.clone(), character))
            .or_insert_with(|| load_outline(&self.fonts, family, character))
            .clone()
    }
}

fn load_outline(
    fonts: &FontDefinitions,
    family: &FontFamily,
    character: char,
) -> Option<Arc<Path>> {
    let glyph = find_glyph(fonts, family, character)
        .or_else(|| find_glyph(fonts, family, MISSING_GLYPH))?;
    let mut pen = Pen {
        path: PathBuilder::new(),
    };
    let settings = (Size::new(EM), LocationRef::default());
    glyph.draw(settings, &mut pen).ok()?;
    pen.path.finish().map(Arc::new)
}

fn find_glyph<'a>(
    fonts: &'a FontDefinitions,
    family: &FontFamily,
    character: char,
) -> Option<OutlineGlyph<'a>> {
    let names = fonts.families.get(family)?;
    names.iter().find_map(|name| {
        let data = fonts.font_data.get(name)?;
        let font = FontRef::new((**data).as_ref()).ok()?;
        let id = font.charmap().map(character)?;
        font.outline_glyphs().get(id)
    })
}

/// Copies an outline and flips it vertically, because y points up in a font.
struct Pen {
    path: PathBuilder,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(x, -y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.quad_to(cx, -cy, x, -y);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.path.cubic_to(cx0, -cy0, cx1, -cy1, x, -y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
