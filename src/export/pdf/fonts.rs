//! Embeds a document's glyphs as Type 3 fonts, so that its text can be searched and copied.

use std::collections::HashMap;
use std::sync::Arc;

use pdf_writer::types::{SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};
use tiny_skia::Path;

use super::page::add_path;
use crate::export::drawing::Glyph;
use crate::export::glyphs::EM;

/// A character code is one byte.
const GLYPHS_PER_FONT: usize = 256;

#[derive(Default)]
pub(super) struct Fonts {
    /// In the order of their first use.
    glyphs: Vec<(char, Arc<Path>)>,
    /// Indices into `glyphs`, keyed by the address of the outline that all uses of a glyph share.
    indices: HashMap<usize, usize>,
}

fn font_name(number: usize) -> String {
    format!("F{number}")
}

impl Fonts {
    /// Returns the name of the glyph's font and its code in that font. Adds the glyph if it is new.
    pub(super) fn font_and_code(&mut self, glyph: &Glyph) -> (String, u8) {
        let index = *self
            .indices
            .entry(Arc::as_ptr(&glyph.outline).addr())
            .or_insert_with(|| {
                self.glyphs
                    .push((glyph.character, Arc::clone(&glyph.outline)));
                self.glyphs.len() - 1
            });
        (
            font_name(index / GLYPHS_PER_FONT),
            (index % GLYPHS_PER_FONT) as u8,
        )
    }

    /// Returns each font's name and object reference.
    pub(super) fn write(&self, pdf: &mut Pdf, next_id: &mut Ref) -> Vec<(String, Ref)> {
        let fonts = self.glyphs.chunks(GLYPHS_PER_FONT).enumerate();
        fonts
            .map(|(number, glyphs)| (font_name(number), write_font(glyphs, pdf, next_id)))
            .collect()
    }
}

/// Each glyph is positioned separately, so its width only helps a viewer to find word breaks.
fn width_of(outline: &Path) -> f32 {
    let bounds = outline.bounds();
    bounds.right() + bounds.left().max(0.0)
}

fn write_font(glyphs: &[(char, Arc<Path>)], pdf: &mut Pdf, next_id: &mut Ref) -> Ref {
    let system = SystemInfo {
        registry: Str(b"Adobe"),
        ordering: Str(b"UCS"),
        supplement: 0,
    };
    let mut to_unicode = UnicodeCmap::<u8>::new(Name(b"Custom"), system);
    let mut streams = Vec::new();
    for ((character, outline), code) in glyphs.iter().zip(0..=u8::MAX) {
        let bounds = outline.bounds();
        let mut glyph = Content::new();
        glyph.start_shape_glyph(
            width_of(outline),
            bounds.left(),
            -bounds.bottom(),
            bounds.right(),
            -bounds.top(),
        );
        glyph.transform([1.0, 0.0, 0.0, -1.0, 0.0, 0.0]);
        add_path(&mut glyph, outline);
        glyph.fill_nonzero();
        let id = next_id.bump();
        pdf.stream(id, &glyph.finish());
        streams.push((format!("g{code}"), id));
        to_unicode.pair(code, *character);
    }
    let (id, to_unicode_id) = (next_id.bump(), next_id.bump());
    pdf.cmap(to_unicode_id, &to_unicode.finish());
    let mut font = pdf.type3_font(id);
    font.bbox(Rect::new(-EM, -EM, 2.0 * EM, 2.0 * EM))
        .matrix([EM.recip(), 0.0, 0.0, EM.recip(), 0.0, 0.0])
        .first_char(0)
        .last_char((glyphs.len() - 1) as u8)
        .widths(glyphs.iter().map(|(_, outline)| width_of(outline)))
        .to_unicode(to_unicode_id);
    font.char_procs().pairs(super::named(&streams));
    font.encoding_custom()
        .differences()
        .consecutive(0, super::named(&streams).map(|(name, _)| name));
    id
}
