//! A frame's shapes as plain paths, which both the SVG writer and the rasteriser take.

use std::sync::Arc;

use egui::epaint::{ClippedShape, ColorMode, Mesh, RectShape, TextShape};
use egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use tiny_skia::{Path, PathBuilder, Transform};

use super::glyphs::{EM, Glyphs};
use crate::sim::{Result, refuse};

pub(crate) struct Drawing {
    /// In points.
    pub size: Vec2,
    /// Pixels for each point.
    pub scale: f32,
    pub items: Vec<Item>,
}

pub(crate) struct Item {
    /// Set only where it cuts something off.
    pub clip: Option<Rect>,
    pub ink: Ink,
}

pub(crate) enum Ink {
    /// A crisp path has no soft edge, so that it leaves no seam beside its neighbour.
    Fill {
        path: Path,
        colour: Color32,
        is_crisp: bool,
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

pub(crate) struct Letter {
    pub outline: Arc<Path>,
    pub place: Transform,
    pub colour: Color32,
}

fn polyline(points: &[Pos2], is_closed: bool) -> Option<Path> {
    let mut path = PathBuilder::new();
    add_polyline(&mut path, points, is_closed);
    path.finish()
}

fn add_polyline(path: &mut PathBuilder, points: &[Pos2], is_closed: bool) {
    let Some((first, rest)) = points.split_first() else {
        return;
    };
    path.move_to(first.x, first.y);
    for point in rest {
        path.line_to(point.x, point.y);
    }
    if is_closed {
        path.close();
    }
}

/// `radii` go clockwise from the top right.
fn rounded_rect(rect: Rect, radii: [f32; 4]) -> Option<Path> {
    // How far along its tangents a cubic's handles must reach to follow a quarter circle.
    const HANDLE: f32 = 0.552_284_8;
    let corners = [
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
        rect.left_top(),
    ];
    if radii.iter().all(|&radius| radius <= 0.0) {
        return polyline(&corners, true);
    }
    let mut path = PathBuilder::new();
    let mut heading = vec2(1.0, 0.0);
    for (corner, radius) in corners.into_iter().zip(radii) {
        let radius = radius.min(rect.size().min_elem() / 2.0).max(0.0);
        let turned = -heading.rot90();
        let (start, end) = (corner - heading * radius, corner + turned * radius);
        let (first, second) = (start.lerp(corner, HANDLE), end.lerp(corner, HANDLE));
        if path.is_empty() {
            path.move_to(start.x, start.y);
        } else {
            path.line_to(start.x, start.y);
        }
        path.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
        heading = turned;
    }
    path.close();
    path.finish()
}

struct Tracer<'a> {
    inks: Vec<Ink>,
    scale: f32,
    glyphs: &'a mut Glyphs,
}

impl Drawing {
    /// Fails on a kind of shape that it cannot draw, so that nothing is ever silently left out.
    pub(crate) fn new(
        size: Vec2,
        scale: f32,
        shapes: &[ClippedShape],
        glyphs: &mut Glyphs,
    ) -> Result<Self> {
        let page = Rect::from_min_size(Pos2::ZERO, size);
        let mut tracer = Tracer {
            inks: Vec::new(),
            scale,
            glyphs,
        };
        let mut items = Vec::new();
        for ClippedShape {
            clip_rect, shape, ..
        } in shapes
        {
            let bounds = shape.visual_bounding_rect().intersect(page);
            if clip_rect.intersect(bounds).is_positive() {
                tracer.shape(shape)?;
                let clip = (!clip_rect.contains_rect(bounds)).then(|| clip_rect.intersect(page));
                items.extend(tracer.inks.drain(..).map(|ink| Item { clip, ink }));
            }
        }
        Ok(Self { size, scale, items })
    }

    pub(crate) fn pixels(&self) -> [u32; 2] {
        [self.size.x, self.size.y].map(|side| (side * self.scale).round() as u32)
    }
}

impl Tracer<'_> {
    fn shape(&mut self, shape: &Shape) -> Result {
        match shape {
            Shape::Noop => {}
            Shape::Vec(shapes) => shapes.iter().try_for_each(|shape| self.shape(shape))?,
            Shape::Circle(circle) => {
                let round =
                    |radius| PathBuilder::from_circle(circle.center.x, circle.center.y, radius);
                self.fill(round(circle.radius), circle.fill, false);
                self.stroke(
                    round(circle.radius + circle.stroke.width / 2.0),
                    circle.stroke,
                );
            }
            Shape::LineSegment {
                points: [from, to],
                stroke,
            } => {
                // Upright and level lines go onto whole pixels, as in the window.
                let snap = |at: f32| self.snap(at - stroke.width / 2.0) + stroke.width / 2.0;
                let shift = vec2(
                    if from.x == to.x {
                        snap(from.x) - from.x
                    } else {
                        0.0
                    },
                    if from.y == to.y {
                        snap(from.y) - from.y
                    } else {
                        0.0
                    },
                );
                self.stroke(polyline(&[*from + shift, *to + shift], false), *stroke);
            }
            Shape::Path(path) => {
                let ColorMode::Solid(colour) = path.stroke.color else {
                    refuse!("a line with a gradient cannot be exported")
                };
                self.fill(polyline(&path.points, true), path.fill, false);
                self.stroke(
                    polyline(&path.points, path.closed),
                    Stroke::new(path.stroke.width, colour),
                );
            }
            Shape::Rect(rect)
                if rect.brush.is_none() && rect.angle == 0.0 && rect.blur_width == 0.0 =>
            {
                self.rect(rect);
            }
            Shape::Text(text) => self.text(text),
            Shape::Mesh(mesh) if mesh.texture_id == egui::TextureId::default() => {
                self.mesh(mesh)?;
            }
            other => {
                refuse!(
                    "this kind of shape cannot be exported: {}",
                    crate::sim::number::excerpt(&format!("{other:?}"))
                )
            }
        }
        Ok(())
    }

    fn snap(&self, at: f32) -> f32 {
        (at * self.scale).round() / self.scale
    }

    fn fill(&mut self, path: Option<Path>, colour: Color32, is_crisp: bool) {
        self.inks
            .extend(path.filter(|_| colour.a() > 0).map(|path| Ink::Fill {
                path,
                colour,
                is_crisp,
            }));
    }

    fn stroke(&mut self, path: Option<Path>, stroke: Stroke) {
        self.inks.extend(
            path.filter(|_| !stroke.is_empty())
                .map(|path| Ink::Stroke { path, stroke }),
        );
    }

    fn rect(&mut self, shape: &RectShape) {
        let [min, max] = [shape.rect.min, shape.rect.max]
            .map(|corner| egui::pos2(self.snap(corner.x), self.snap(corner.y)));
        // A bar thinner than a pixel would snap to nothing.
        let is_snapped = shape.rect.size().min_elem() * self.scale >= 1.0;
        let rect = if is_snapped {
            Rect::from_min_max(min, max)
        } else {
            shape.rect
        };
        let corner = shape.corner_radius;
        let radii = [corner.ne, corner.se, corner.sw, corner.nw].map(f32::from);
        self.fill(
            rounded_rect(rect, radii),
            shape.fill,
            is_snapped && radii == [0.0; 4],
        );
        let outwards = match shape.stroke_kind {
            StrokeKind::Inside => -shape.stroke.width / 2.0,
            StrokeKind::Middle => 0.0,
            StrokeKind::Outside => shape.stroke.width / 2.0,
        };
        self.stroke(
            rounded_rect(
                rect.expand(outwards),
                radii.map(|radius| if radius > 0.0 { radius + outwards } else { 0.0 }),
            ),
            shape.stroke,
        );
    }

    /// Flat triangles, with neighbours of one colour joined into one path.
    fn mesh(&mut self, mesh: &Mesh) -> Result {
        let triangles: Vec<_> = mesh
            .indices
            .as_chunks::<3>()
            .0
            .iter()
            .map(|corners| corners.map(|index| mesh.vertices[index as usize]))
            .collect();
        if triangles
            .iter()
            .any(|[a, b, c]| a.color != b.color || a.color != c.color)
        {
            refuse!("a gradient cannot be exported");
        }
        for run in triangles.chunk_by(|a, b| a[0].color == b[0].color) {
            let mut path = PathBuilder::new();
            for corners in run {
                add_polyline(&mut path, &corners.map(|corner| corner.pos), true);
            }
            self.fill(path.finish(), run[0][0].color, true);
        }
        Ok(())
    }

    fn text(&mut self, shape: &TextShape) {
        let job = &shape.galley.job;
        let (sin, cos) = libm::sincosf(shape.angle);
        let origin = Transform::from_row(
            cos,
            sin,
            -sin,
            cos,
            self.snap(shape.pos.x),
            self.snap(shape.pos.y),
        );
        // A galley has one glyph for each character but the line breaks, which tells each glyph's section.
        let mut offsets = job
            .text
            .char_indices()
            .filter(|(_, letter)| *letter != '\n')
            .map(|(offset, _)| offset);
        let mut letters = Vec::new();
        for (row, glyph) in shape
            .galley
            .rows
            .iter()
            .flat_map(|row| row.glyphs.iter().map(move |glyph| (row, glyph)))
        {
            let offset = offsets.next().unwrap_or(job.text.len());
            let section = job
                .sections
                .iter()
                .rfind(|section| usize::from(section.byte_range.start) <= offset);
            let Some(format) = section.map(|section| &section.format) else {
                continue;
            };
            let at = row.pos + glyph.pos.to_vec2();
            let patch = glyph
                .logical_rect()
                .translate(shape.pos.to_vec2() + row.pos.to_vec2())
                .expand(format.expand_bg);
            self.fill(rounded_rect(patch, [0.0; 4]), format.background, true);
            let own_colour = if format.color == Color32::PLACEHOLDER {
                shape.fallback_color
            } else {
                format.color
            };
            let colour = shape
                .override_text_color
                .unwrap_or(own_colour)
                .gamma_multiply(shape.opacity_factor);
            let place = origin
                .pre_translate(at.x, at.y)
                .pre_scale(format.font_id.size / EM, format.font_id.size / EM);
            letters.extend(
                self.glyphs
                    .outline(&format.font_id.family, glyph.chr)
                    .map(|outline| Letter {
                        outline,
                        place,
                        colour,
                    }),
            );
        }
        self.inks.push(Ink::Text {
            text: job.text.clone(),
            letters,
        });
    }
}
