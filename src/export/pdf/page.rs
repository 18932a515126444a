//! Writes a drawing as the content stream of one PDF page.

use egui::Color32;
use pdf_writer::{Content, Name, Str};
use tiny_skia::{Path, PathSegment, Point};

use super::{Resources, opacity_name};
use crate::export::drawing::{DrawOp, Drawing, Edges, Glyph};
use crate::export::glyphs::EM;

const SEAM_WIDTH: f32 = 0.3;

pub(super) fn content(drawing: &Drawing, resources: &mut Resources) -> Vec<u8> {
    let mut page = Page {
        content: Content::new(),
        resources,
        colour: None,
    };
    // In a drawing y points down, but in a PDF it points up.
    page.content
        .transform([1.0, 0.0, 0.0, -1.0, 0.0, drawing.size.y]);
    for run in drawing.items.chunk_by(|a, b| a.clip == b.clip) {
        page.content.save_state();
        if let Some(clip) = run[0].clip {
            page.content
                .rect(clip.left(), clip.top(), clip.width(), clip.height());
            page.content.clip_nonzero().end_path();
        }
        for item in run {
            page.draw(&item.op);
        }
        page.content.restore_state();
        page.colour = None;
    }
    page.content.finish().into_vec()
}

struct Page<'a> {
    content: Content,
    resources: &'a mut Resources,
    /// The current colour, for both filling and stroking.
    colour: Option<Color32>,
}

impl Page<'_> {
    fn draw(&mut self, op: &DrawOp) {
        match op {
            DrawOp::Fill {
                path,
                colour,
                edges,
            } => {
                self.set_colour(*colour);
                // PDF viewers anti-alias every edge. A thin stroke hides the resulting seams.
                if *edges == Edges::Crisp && colour.is_opaque() {
                    add_path(self.content.set_line_width(SEAM_WIDTH), path);
                    self.content.fill_nonzero_and_stroke();
                } else {
                    add_path(&mut self.content, path);
                    self.content.fill_nonzero();
                }
            }
            DrawOp::Stroke { path, stroke } => {
                self.set_colour(stroke.color);
                self.content.set_line_width(stroke.width);
                add_path(&mut self.content, path);
                self.content.stroke();
            }
            DrawOp::Text { glyphs, .. } => {
                self.content.begin_text();
                for glyph in glyphs {
                    self.write(glyph);
                }
                self.content.end_text();
            }
        }
    }

    fn write(&mut self, glyph: &Glyph) {
        self.set_colour(glyph.colour);
        let (font, code) = self.resources.fonts.font_and_code(glyph);
        // Flip y back, because it points up in a font.
        let place = glyph.page_from_outline.pre_scale(EM, -EM);
        self.content.set_font(Name(font.as_bytes()), 1.0);
        self.content
            .set_text_matrix([place.sx, place.ky, place.kx, place.sy, place.tx, place.ty]);
        self.content.show(Str(&[code]));
    }

    fn set_colour(&mut self, colour: Color32) {
        if self.colour.replace(colour) == Some(colour) {
            return;
        }
        let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
        let [red, green, blue] = [red, green, blue].map(|part| f32::from(part) / 255.0);
        self.resources.opacities.insert(alpha);
        self.content
            .set_fill_rgb(red, green, blue)
            .set_stroke_rgb(red, green, blue);
        self.content
            .set_parameters(Name(opacity_name(alpha).as_bytes()));
    }
}

pub(super) fn add_path(content: &mut Content, path: &Path) {
    let mut pen = Point::zero();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => {
                content.move_to(to.x, to.y);
                pen = to;
            }
            PathSegment::LineTo(to) => {
                content.line_to(to.x, to.y);
                pen = to;
            }
            // PDF has no quadratic curves, so convert this one to the equivalent cubic.
            PathSegment::QuadTo(control, to) => {
                let handle = |end: Point| {
                    (
                        (end.x + 2.0 * control.x) / 3.0,
                        (end.y + 2.0 * control.y) / 3.0,
                    )
                };
                let ((x1, y1), (x2, y2)) = (handle(pen), handle(to));
                content.cubic_to(x1, y1, x2, y2, to.x, to.y);
                pen = to;
            }
            PathSegment::CubicTo(first, second, to) => {
                content.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
                pen = to;
            }
            PathSegment::Close => _ = content.close_path(),
        }
    }
}
