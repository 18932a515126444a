//! The letters that a document uses, as Type 3 fonts: outlines that a reader can search and copy.

use std::collections::HashMap;
use std::sync::Arc;

use pdf_writer::types::{SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};
use tiny_skia::Path;

use super::page::add_path;
use crate::export::drawing::Letter;
use crate::export::glyphs::EM;

/// A letter's code is one byte.
const LETTERS_IN_A_FONT: usize = 256;

#[derive(Default)]
pub(super) struct Fonts {
    /// In the order of their first use.
    letters: Vec<(char, Arc<Path>)>,
    /// By the address of the outline, which all the uses of a letter share.
    indices: HashMap<usize, usize>,
}

fn font_name(number: usize) -> String {
    format!("F{number}")
}

impl Fonts {
    /// The name of its font, and its code there.
    pub(super) fn place_of(&mut self, letter: &Letter) -> (String, u8) {
        let index = *self
            .indices
            .entry(Arc::as_ptr(&letter.outline).addr())
            .or_insert_with(|| {
                self.letters
                    .push((letter.sign, Arc::clone(&letter.outline)));
                self.letters.len() - 1
            });
        (
            font_name(index / LETTERS_IN_A_FONT),
            (index % LETTERS_IN_A_FONT) as u8,
        )
    }

    /// Gives each font's name and object.
    pub(super) fn write(&self, pdf: &mut Pdf, next_id: &mut Ref) -> Vec<(String, Ref)> {
        let fonts = self.letters.chunks(LETTERS_IN_A_FONT).enumerate();
        fonts
            .map(|(number, letters)| (font_name(number), write_font(letters, pdf, next_id)))
            .collect()
    }
}

/// Every letter is placed by itself, so this only helps a reader to find the spaces between words.
fn width_of(outline: &Path) -> f32 {
    let bounds = outline.bounds();
    bounds.right() + bounds.left().max(0.0)
}

fn write_font(letters: &[(char, Arc<Path>)], pdf: &mut Pdf, next_id: &mut Ref) -> Ref {
    let system = SystemInfo {
        registry: Str(b"Adobe"),
        ordering: Str(b"UCS"),
        supplement: 0,
    };
    let mut meanings = UnicodeCmap::<u8>::new(Name(b"Custom"), system);
    let mut glyphs = Vec::new();
    for ((sign, outline), code) in letters.iter().zip(0..=u8::MAX) {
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
        glyphs.push((format!("g{code}"), id));
        meanings.pair(code, *sign);
    }
    let (id, meanings_id) = (next_id.bump(), next_id.bump());
    pdf.cmap(meanings_id, &meanings.finish());
    let mut font = pdf.type3_font(id);
    font.bbox(Rect::new(-EM, -EM, 2.0 * EM, 2.0 * EM))
        .matrix([EM.recip(), 0.0, 0.0, EM.recip(), 0.0, 0.0])
        .first_char(0)
        .last_char((letters.len() - 1) as u8)
        .widths(letters.iter().map(|(_, outline)| width_of(outline)))
        .to_unicode(meanings_id);
    font.char_procs().pairs(super::named(&glyphs));
    font.encoding_custom()
        .differences()
        .consecutive(0, super::named(&glyphs).map(|(name, _)| name));
    id
}
