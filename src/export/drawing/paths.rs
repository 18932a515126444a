//! Builds paths for simple shapes. A shape with too few points to draw gives `None`.

use egui::{Pos2, Rect, vec2};
use tiny_skia::{Path, PathBuilder};

/// The length of a cubic Bézier's handles, as a fraction of the radius, for a quarter circle.
const HANDLE: f32 = 0.552_284_8;

pub(super) fn circle(centre: Pos2, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(centre.x, centre.y, radius)
}

pub(super) fn polyline(points: &[Pos2]) -> Option<Path> {
    let mut path = PathBuilder::new();
    add_polyline(&mut path, points);
    path.finish()
}

pub(super) fn polygon(corners: &[Pos2]) -> Option<Path> {
    let mut path = PathBuilder::new();
    add_polygon(&mut path, corners);
    path.finish()
}

fn add_polyline(path: &mut PathBuilder, points: &[Pos2]) {
    let Some((first, rest)) = points.split_first() else {
        return;
    };
    path.move_to(first.x, first.y);
    for point in rest {
        path.line_to(point.x, point.y);
    }
}

pub(super) fn add_polygon(path: &mut PathBuilder, corners: &[Pos2]) {
    if !corners.is_empty() {
        add_polyline(path, corners);
        path.close();
    }
}

/// Clockwise from the top right.
fn corners(rect: Rect) -> [Pos2; 4] {
    [
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
        rect.left_top(),
    ]
}

pub(super) fn rectangle(rect: Rect) -> Option<Path> {
    polygon(&corners(rect))
}

/// `radii` go clockwise from the top right.
pub(super) fn rounded_rectangle(rect: Rect, radii: [f32; 4]) -> Option<Path> {
    if radii.iter().all(|&radius| radius <= 0.0) {
        return rectangle(rect);
    }
    let largest_radius = rect.size().min_elem() / 2.0;
    let mut path = PathBuilder::new();
    let mut heading = vec2(1.0, 0.0);
    for (corner, radius) in corners(rect).into_iter().zip(radii) {
        let radius = radius.min(largest_radius).max(0.0);
        let next_heading = -heading.rot90();
        let start = corner - heading * radius;
        let end = corner + next_heading * radius;
        if path.is_empty() {
            path.move_to(start.x, start.y);
        } else {
            path.line_to(start.x, start.y);
        }
        let first = start.lerp(corner, HANDLE);
        let second = end.lerp(corner, HANDLE);
        path.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
        heading = next_heading;
    }
    path.close();
    path.finish()
}
