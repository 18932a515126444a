//! Converts the OpenGL primitives that a program draws into lines and convex polygons.

use std::sync::Arc;

use serde::Deserialize;
use strum::VariantArray;

use crate::trace::{Form, Picture, Shape};

#[derive(Debug, Deserialize)]
pub(super) struct Frame {
    size: [u16; 2],
    background: u32,
    shapes: Vec<Primitive>,
}

/// The vertices between one `glBegin` and its `glEnd`, or a piece of text.
#[derive(Debug, Deserialize)]
struct Primitive {
    mode: usize,
    /// The width of a line, a dot or a character.
    size: Tenths,
    text: String,
    corners: Vec<(Tenths, Tenths, u32)>,
}

/// Of a pixel. Whole numbers are much quicker to write and to read.
#[derive(Clone, Copy, Debug, Deserialize)]
struct Tenths(i32);

/// x, y and the colour.
type Corner = (f32, f32, u32);

/// OpenGL's primitive modes, in the order of their numeric values.
#[derive(Clone, Copy, VariantArray)]
enum Mode {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    Triangles,
    TriangleStrip,
    TriangleFan,
    Quads,
    QuadStrip,
    Polygon,
}

impl Tenths {
    fn pixels(self) -> f32 {
        self.0 as f32 / 10.0
    }
}

impl Frame {
    pub(super) fn into_picture(self) -> Picture {
        let shapes = self.shapes.iter().flat_map(Primitive::shapes);
        Picture {
            size: self.size,
            background: self.background,
            shapes: shapes.map(Arc::new).collect(),
        }
    }
}

impl Primitive {
    fn shapes(&self) -> Vec<Shape> {
        let corners: Vec<Corner> = (self.corners.iter())
            .map(|&(x, y, colour)| (x.pixels(), y.pixels(), colour))
            .collect();
        let (corners, width) = (&corners[..], self.size.pixels());
        let Some(&mode) = Mode::VARIANTS
            .get(self.mode)
            .filter(|_| !corners.is_empty())
        else {
            return Vec::new();
        };
        if !self.text.is_empty() {
            let form = Form::Text {
                text: self.text.clone(),
                letter_width: width,
            };
            return vec![shape(form, corners)];
        }
        let line = |corners: &[Corner]| shape(Form::Line { width }, corners);
        let fill = |corners: &[Corner]| shape(Form::Fill, corners);
        match mode {
            Mode::Points => {
                let runs = corners.chunk_by(|a, b| a.2 == b.2);
                runs.map(|dots| shape(Form::Dots { width }, dots)).collect()
            }
            Mode::Lines => corners.chunks_exact(2).map(line).collect(),
            Mode::LineStrip => vec![line(corners)],
            Mode::LineLoop => vec![line(&[corners, &corners[..1]].concat())],
            Mode::Triangles => corners.chunks_exact(3).map(fill).collect(),
            Mode::TriangleStrip => corners.windows(3).map(fill).collect(),
            Mode::TriangleFan | Mode::Polygon => fan(corners),
            Mode::Quads => corners.chunks_exact(4).flat_map(fan).collect(),
            Mode::QuadStrip => {
                let quads = corners.windows(4).step_by(2);
                quads
                    .flat_map(|quad| fan(&[quad[0], quad[1], quad[3], quad[2]]))
                    .collect()
            }
        }
    }
}

/// Uses a single polygon if the fan is convex, because separate triangles show seams.
fn fan(corners: &[Corner]) -> Vec<Shape> {
    if corners.len() < 3 {
        return Vec::new();
    }
    // A disc is often drawn as a fan around its centre, and the centre is not part of the outline.
    let rim = &corners[1..];
    let is_disc = rim.len() > 3 && distance(rim[0], rim[rim.len() - 1]) < 0.5;
    let outline = if is_disc { &rim[1..] } else { corners };
    if is_convex(outline) {
        return vec![shape(Form::Fill, outline)];
    }
    let triangles = rim.windows(2);
    triangles
        .map(|edge| shape(Form::Fill, &[corners[0], edge[0], edge[1]]))
        .collect()
}

fn distance(a: Corner, b: Corner) -> f32 {
    (a.0 - b.0).abs() + (a.1 - b.1).abs()
}

/// Ignores dents of less than a pixel, because programs often round corners to whole pixels.
fn is_convex(corners: &[Corner]) -> bool {
    let at = |index: usize| corners[index % corners.len()];
    let bulges = || {
        (0..corners.len()).map(|index| {
            let (a, b, c) = (at(index), at(index + 1), at(index + 2));
            let area = (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0);
            area / distance(a, c).max(1.0)
        })
    };
    bulges().all(|bulge| bulge > -1.0) || bulges().all(|bulge| bulge < 1.0)
}

/// The shape gets the mean colour of its corners.
fn shape(form: Form, corners: &[Corner]) -> Shape {
    let mean_of = |channel: usize| {
        let values = corners
            .iter()
            .map(|corner| usize::from(corner.2.to_be_bytes()[channel]));
        (values.sum::<usize>() / corners.len()) as u8
    };
    Shape {
        form,
        colour: u32::from_be_bytes([0, 1, 2, 3].map(mean_of)),
        points: corners.iter().map(|&(x, y, _)| [x, y]).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn corner_counts(mode: Mode, points: &[(f32, f32)]) -> Vec<usize> {
        let tenths = |pixels: f32| Tenths(10 * pixels as i32);
        let corners = (points.iter().map(|&(x, y)| (tenths(x), tenths(y), 0xff))).collect();
        let primitive = Primitive {
            mode: mode as usize,
            size: Tenths(10),
            text: String::new(),
            corners,
        };
        primitive
            .shapes()
            .iter()
            .map(|shape| shape.points.len())
            .collect()
    }

    #[test]
    fn a_convex_fan_is_one_polygon_and_any_other_is_triangles() {
        let square = [(0.0, 0.0), (90.0, 0.0), (90.0, 90.0), (0.0, 90.0)];
        assert_eq!(corner_counts(Mode::TriangleFan, &square), [4]);
        let from_centre = [&[(45.0, 45.0)], &square[..], &square[..1]].concat();
        assert_eq!(corner_counts(Mode::TriangleFan, &from_centre), [4]);
        let dart = [(70.0, 20.0), (0.0, 0.0), (90.0, 0.0), (90.0, 90.0)];
        assert_eq!(corner_counts(Mode::Polygon, &dart), [3, 3]);
    }

    #[test]
    fn corners_that_are_left_over_draw_nothing() {
        let five = [(0.0, 0.0), (9.0, 0.0), (9.0, 9.0), (0.0, 9.0), (4.0, 4.0)];
        assert_eq!(corner_counts(Mode::Quads, &five), [4]);
        assert_eq!(corner_counts(Mode::Lines, &five), [2, 2]);
        assert_eq!(corner_counts(Mode::LineLoop, &five), [6]);
        assert_eq!(corner_counts(Mode::Polygon, &five[..2]), [0; 0]);
    }
}
