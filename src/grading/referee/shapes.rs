//! Recognises boxes and discs in a picture, even if they are drawn as several triangles or lines.

use crate::trace::{Form, Picture, Shape};

/// Corners this close count as the same point, because programs often round them to whole pixels.
const CORNER_TOLERANCE: f32 = 1.1;
/// A polygon with at least this many corners is meant to be round.
const CORNERS_OF_A_DISC: usize = 6;

/// In pixels from the top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::grading) struct Bounds {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::grading) struct DrawnShape {
    pub bounds: Bounds,
    pub colour: u32,
    pub is_filled: bool,
    pub corners: Vec<[f32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::grading) enum Hue {
    Red,
    Green,
    Blue,
    Other,
}

pub(in crate::grading) fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    libm::hypotf(a[0] - b[0], a[1] - b[1])
}

impl Bounds {
    fn around(points: &[[f32; 2]]) -> Self {
        let along = |axis: usize| points.iter().map(move |point| point[axis]);
        Self {
            left: along(0).fold(f32::INFINITY, f32::min),
            right: along(0).fold(f32::NEG_INFINITY, f32::max),
            top: along(1).fold(f32::INFINITY, f32::min),
            bottom: along(1).fold(f32::NEG_INFINITY, f32::max),
        }
    }

    pub(in crate::grading) fn width(self) -> f32 {
        self.right - self.left
    }

    pub(in crate::grading) fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub(in crate::grading) fn longer_side(self) -> f32 {
        self.width().max(self.height())
    }

    pub(in crate::grading) fn shorter_side(self) -> f32 {
        self.width().min(self.height())
    }

    pub(in crate::grading) fn centre(self) -> [f32; 2] {
        [
            self.left.midpoint(self.right),
            self.top.midpoint(self.bottom),
        ]
    }

    /// With a negative margin, the point must be at least that far inside.
    pub(in crate::grading) fn contains(self, [x, y]: [f32; 2], margin: f32) -> bool {
        (self.left - margin..=self.right + margin).contains(&x)
            && (self.top - margin..=self.bottom + margin).contains(&y)
    }
}

impl DrawnShape {
    fn new(shape: &Shape, corners: Vec<[f32; 2]>) -> Self {
        Self {
            bounds: Bounds::around(&corners),
            colour: shape.colour,
            is_filled: !matches!(shape.form, Form::Line { .. }),
            corners,
        }
    }

    /// Whether the figure is an axis-aligned rectangle.
    pub(in crate::grading) fn is_box(&self) -> bool {
        let Bounds {
            left,
            top,
            right,
            bottom,
        } = self.bounds;
        let all = [[left, top], [right, top], [left, bottom], [right, bottom]];
        let is_near = |a: &[f32; 2], b: &[f32; 2]| {
            (a[0] - b[0]).abs() < CORNER_TOLERANCE && (a[1] - b[1]).abs() < CORNER_TOLERANCE
        };
        let are_among = |points: &[[f32; 2]], others: &[[f32; 2]]| {
            points.iter().all(|a| others.iter().any(|b| is_near(a, b)))
        };
        self.corners.len() >= 4 && are_among(&all, &self.corners) && are_among(&self.corners, &all)
    }

    pub(in crate::grading) fn is_disc(&self) -> bool {
        let (width, height) = (self.bounds.width(), self.bounds.height());
        (self.corners.len() >= CORNERS_OF_A_DISC || self.is_box())
            && (width - height).abs() <= (0.3 * width.max(height)).max(CORNER_TOLERANCE)
    }

    pub(in crate::grading) fn hue(&self) -> Hue {
        let [red, green, blue, _] = self.colour.to_be_bytes().map(i32::from);
        let dominates =
            |level: i32, others: [i32; 2]| others.iter().all(|other| level > other + 30);
        match () {
            () if dominates(red, [green + 30, blue]) => Hue::Red,
            () if dominates(green, [red, blue]) => Hue::Green,
            () if blue > red + 30 && blue >= green => Hue::Blue,
            () => Hue::Other,
        }
    }

    /// Whether the shape is another triangle or line of this figure. A filled box that already has
    /// both its triangles is complete.
    fn is_continued_by(&self, shape: &Shape) -> bool {
        let shared = shape
            .points
            .iter()
            .filter(|point| self.corners.contains(point))
            .count();
        match (&shape.form, shape.points.len()) {
            (Form::Fill, 3) => {
                self.is_filled && shared >= 2 && !(self.is_box() && self.corners.len() >= 6)
            }
            (Form::Line { .. }, 2) => !self.is_filled && shared >= 1 && self.colour == shape.colour,
            _ => false,
        }
    }
}

/// The figures in drawing order. Each dot becomes a small box, and text is ignored.
pub(in crate::grading) fn find_figures(picture: &Picture) -> Vec<DrawnShape> {
    let mut figures: Vec<DrawnShape> = Vec::new();
    for shape in &picture.shapes {
        match (&shape.form, figures.last_mut()) {
            (Form::Text { .. }, _) => {}
            (Form::Dots { width }, _) => {
                let half = width / 2.0;
                for &[x, y] in &shape.points {
                    let corners = [[-half, -half], [half, -half], [half, half], [-half, half]];
                    figures.push(DrawnShape::new(
                        shape,
                        corners.map(|[dx, dy]| [x + dx, y + dy]).into(),
                    ));
                }
            }
            (_, Some(last)) if last.is_continued_by(shape) => {
                last.corners.extend(&shape.points);
                last.bounds = Bounds::around(&last.corners);
            }
            _ => figures.push(DrawnShape::new(shape, shape.points.clone())),
        }
    }
    figures
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    fn figures(form: &Form, shapes: &[&[[f32; 2]]]) -> Vec<DrawnShape> {
        let shape = |points: &&[[f32; 2]]| {
            Arc::new(Shape {
                form: form.clone(),
                colour: 0x00c0_00ff,
                points: points.to_vec(),
            })
        };
        find_figures(&Picture {
            shapes: shapes.iter().map(shape).collect(),
            ..Picture::default()
        })
    }

    #[test]
    fn two_triangles_are_one_box_and_a_box_that_touches_it_is_another() {
        let bar = |top: f32| {
            [
                [[0.0, top], [40.0, top], [40.0, top + 20.0]],
                [[0.0, top], [40.0, top + 20.0], [0.0, top + 20.0]],
            ]
        };
        let (upper, lower) = (bar(0.0), bar(20.0));
        let found = figures(&Form::Fill, &[&upper[0], &upper[1], &lower[0], &lower[1]]);
        assert_eq!(
            found
                .iter()
                .map(|figure| (figure.is_box(), figure.bounds.top))
                .collect::<Vec<_>>(),
            [(true, 0.0), (true, 20.0)]
        );
        assert_eq!(found[0].hue(), Hue::Green);
    }

    #[test]
    fn a_slanting_barrel_is_neither_a_box_nor_a_disc() {
        let barrel = &figures(
            &Form::Fill,
            &[&[[0.0, 3.0], [3.0, 0.0], [20.0, 17.0], [17.0, 20.0]]],
        )[0];
        assert!(!barrel.is_box() && !barrel.is_disc());
        let line = &figures(&Form::Line { width: 1.0 }, &[&[[0.0, 0.0], [20.0, 20.0]]])[0];
        assert!(!line.is_box() && !line.is_disc());
    }
}
