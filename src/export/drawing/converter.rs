//! Converts each kind of egui shape into drawing operations.

use egui::epaint::{CircleShape, ColorMode, Mesh, PathShape, RectShape, TextShape};
use egui::text::LayoutJob;
use egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, TextFormat, TextureId, Vec2, pos2};
use tiny_skia::{Path, PathBuilder, Transform};

use super::op::{DrawOp, Edges, Glyph};
use super::paths;
use crate::export::glyphs::{EM, Glyphs};
use crate::sim::number::excerpt;
use crate::sim::{Result, refuse};

pub(super) struct ShapeConverter<'a> {
    ops: Vec<DrawOp>,
    pixels_per_point: f32,
    glyphs: &'a mut Glyphs,
}

impl<'a> ShapeConverter<'a> {
    pub(super) fn new(pixels_per_point: f32, glyphs: &'a mut Glyphs) -> Self {
        Self {
            ops: Vec::new(),
            pixels_per_point,
            glyphs,
        }
    }

    pub(super) fn convert(&mut self, shape: &Shape) -> Result<impl Iterator<Item = DrawOp>> {
        self.shape(shape)?;
        Ok(self.ops.drain(..))
    }

    fn shape(&mut self, shape: &Shape) -> Result {
        match shape {
            Shape::Noop => {}
            Shape::Vec(parts) => {
                for part in parts {
                    self.shape(part)?;
                }
            }
            Shape::Circle(circle) => self.circle(circle),
            Shape::LineSegment { points, stroke } => self.line_segment(*points, *stroke),
            Shape::Path(path) => self.path(path)?,
            Shape::Rect(rect) if is_plain(rect) => self.rect(rect),
            Shape::Text(text) => self.text(text),
            Shape::Mesh(mesh) if mesh.texture_id == TextureId::default() => self.mesh(mesh)?,
            other => {
                let description = excerpt(format_args!("{other:?}"));
                refuse!("this kind of shape cannot be exported: {description}");
            }
        }
        Ok(())
    }

    /// Rounds a coordinate, in points, to the nearest pixel boundary.
    fn snap(&self, coordinate: f32) -> f32 {
        (coordinate * self.pixels_per_point).round() / self.pixels_per_point
    }

    fn snap_point(&self, point: Pos2) -> Pos2 {
        pos2(self.snap(point.x), self.snap(point.y))
    }

    fn fill(&mut self, path: Option<Path>, colour: Color32, edges: Edges) {
        if let Some(path) = path
            && colour.a() > 0
        {
            self.ops.push(DrawOp::Fill {
                path,
                colour,
                edges,
            });
        }
    }

    fn stroke(&mut self, path: Option<Path>, stroke: Stroke) {
        if let Some(path) = path
            && !stroke.is_empty()
        {
            self.ops.push(DrawOp::Stroke { path, stroke });
        }
    }

    fn circle(&mut self, circle: &CircleShape) {
        let disc = paths::circle(circle.center, circle.radius);
        self.fill(disc, circle.fill, Edges::Soft);
        let rim = paths::circle(circle.center, circle.radius + circle.stroke.width / 2.0);
        self.stroke(rim, circle.stroke);
    }

    /// Vertical and horizontal lines are snapped to whole pixels, as in the window.
    fn line_segment(&mut self, [from, to]: [Pos2; 2], stroke: Stroke) {
        let half_width = stroke.width / 2.0;
        let mut shift = Vec2::ZERO;
        if from.x == to.x {
            shift.x = self.snap(from.x - half_width) + half_width - from.x;
        }
        if from.y == to.y {
            shift.y = self.snap(from.y - half_width) + half_width - from.y;
        }
        self.stroke(paths::polyline(&[from + shift, to + shift]), stroke);
    }

    fn path(&mut self, shape: &PathShape) -> Result {
        let ColorMode::Solid(colour) = shape.stroke.color else {
            refuse!("a line with a gradient cannot be exported");
        };
        self.fill(paths::polygon(&shape.points), shape.fill, Edges::Soft);
        let outline = if shape.closed {
            paths::polygon(&shape.points)
        } else {
            paths::polyline(&shape.points)
        };
        self.stroke(outline, Stroke::new(shape.stroke.width, colour));
        Ok(())
    }

    fn rect(&mut self, shape: &RectShape) {
        let corner = shape.corner_radius;
        let radii = [corner.ne, corner.se, corner.sw, corner.nw].map(f32::from);
        let mut rect = shape.rect;
        let mut edges = Edges::Soft;
        // A bar thinner than a pixel would snap to nothing.
        if rect.size().min_elem() * self.pixels_per_point >= 1.0 {
            rect = Rect::from_min_max(self.snap_point(rect.min), self.snap_point(rect.max));
            if radii == [0.0; 4] {
                edges = Edges::Crisp;
            }
        }
        self.fill(paths::rounded_rectangle(rect, radii), shape.fill, edges);

        let outwards = match shape.stroke_kind {
            StrokeKind::Inside => -shape.stroke.width / 2.0,
            StrokeKind::Middle => 0.0,
            StrokeKind::Outside => shape.stroke.width / 2.0,
        };
        let outline_radii = radii.map(|radius| if radius > 0.0 { radius + outwards } else { 0.0 });
        let outline = paths::rounded_rectangle(rect.expand(outwards), outline_radii);
        self.stroke(outline, shape.stroke);
    }

    /// Consecutive triangles of the same colour are joined into one path.
    fn mesh(&mut self, mesh: &Mesh) -> Result {
        let triangles = flat_triangles(mesh)?;
        for run in triangles.chunk_by(|a, b| a.colour == b.colour) {
            let mut path = PathBuilder::new();
            for triangle in run {
                paths::add_polygon(&mut path, &triangle.corners);
            }
            self.fill(path.finish(), run[0].colour, Edges::Crisp);
        }
        Ok(())
    }

    fn text(&mut self, shape: &TextShape) {
        let job = &shape.galley.job;
        let (sin, cos) = libm::sincosf(shape.angle);
        let origin = self.snap_point(shape.pos);
        let page_from_text = Transform::from_row(cos, sin, -sin, cos, origin.x, origin.y);
        let mut offsets = glyph_offsets(&job.text);
        let mut glyphs = Vec::new();
        for row in &shape.galley.rows {
            let row_origin = shape.pos.to_vec2() + row.pos.to_vec2();
            for glyph in &row.glyphs {
                let offset = offsets.next().unwrap_or(job.text.len());
                let Some(format) = format_at(job, offset) else {
                    continue;
                };
                let cell = glyph.logical_rect().translate(row_origin);
                let background = paths::rectangle(cell.expand(format.expand_bg));
                self.fill(background, format.background, Edges::Crisp);

                let Some(outline) = self.glyphs.outline(&format.font_id.family, glyph.chr) else {
                    continue;
                };
                let position = row.pos + glyph.pos.to_vec2();
                let scale = format.font_id.size / EM;
                let page_from_glyph = page_from_text.pre_translate(position.x, position.y);
                glyphs.push(Glyph {
                    character: glyph.chr,
                    outline,
                    page_from_outline: page_from_glyph.pre_scale(scale, scale),
                    colour: text_colour(shape, format),
                });
            }
        }
        self.ops.push(DrawOp::Text {
            text: job.text.clone(),
            glyphs,
        });
    }
}

/// Whether a rectangle has no texture, rotation or blur.
fn is_plain(rect: &RectShape) -> bool {
    rect.brush.is_none() && rect.angle == 0.0 && rect.blur_width == 0.0
}

struct Triangle {
    corners: [Pos2; 3],
    colour: Color32,
}

fn flat_triangles(mesh: &Mesh) -> Result<Vec<Triangle>> {
    let (triples, _) = mesh.indices.as_chunks::<3>();
    let mut triangles = Vec::with_capacity(triples.len());
    for indices in triples {
        let [a, b, c] = indices.map(|index| mesh.vertices[index as usize]);
        if a.color != b.color || a.color != c.color {
            refuse!("a gradient cannot be exported");
        }
        triangles.push(Triangle {
            corners: [a.pos, b.pos, c.pos],
            colour: a.color,
        });
    }
    Ok(triangles)
}

/// The byte offset of each glyph in the text. Every character except a line break has one glyph.
fn glyph_offsets(text: &str) -> impl Iterator<Item = usize> {
    text.char_indices()
        .filter(|(_, letter)| *letter != '\n')
        .map(|(offset, _)| offset)
}

fn format_at(job: &LayoutJob, offset: usize) -> Option<&TextFormat> {
    // Use a binary search, because a long script has many thousands of sections.
    let begun = job
        .sections
        .partition_point(|section| usize::from(section.byte_range.start) <= offset);
    let section = job.sections[..begun].last()?;
    Some(&section.format)
}

fn text_colour(shape: &TextShape, format: &TextFormat) -> Color32 {
    let colour = if let Some(colour) = shape.override_text_color {
        colour
    } else if format.color == Color32::PLACEHOLDER {
        shape.fallback_color
    } else {
        format.color
    };
    colour.gamma_multiply(shape.opacity_factor)
}
