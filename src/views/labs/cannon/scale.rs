//! The only place where the field's metres are converted to the canvas's pixels.

use egui::{Pos2, Rect, pos2};

use crate::labs::cannon::{Area, FIELD, Shot, Vector};

const PIXELS_PER_METRE: f64 = 10.0;

pub(super) fn canvas_from_field(point: Vector) -> Pos2 {
    let x = point.x * PIXELS_PER_METRE;
    let y = (FIELD.height - point.y) * PIXELS_PER_METRE;
    pos2(x as f32, y as f32)
}

pub(super) fn canvas_rect(area: Area) -> Rect {
    let lower_left = Vector {
        x: area.x,
        y: area.y,
    };
    let upper_right = Vector {
        x: area.x + area.width,
        y: area.y + area.height,
    };
    Rect::from_two_pos(
        canvas_from_field(lower_left),
        canvas_from_field(upper_right),
    )
}

pub(super) fn canvas_trail(shot: &Shot) -> impl Iterator<Item = Pos2> {
    shot.trail().map(|body| canvas_from_field(body.position))
}
