//! The picture on the home page: a lucky run of dice.

use egui::pos2;

use super::die::Die;
use crate::views::widgets::Canvas;

pub(super) fn paint(canvas: &Canvas) {
    canvas.backdrop(canvas.palette.tint(canvas.palette.amber));
    for (x, y, side, face, angle) in [
        (52.0, 118.0, 54.0, 3, -0.3),
        (190.0, 122.0, 50.0, 1, 0.35),
        (124.0, 78.0, 84.0, 6, 0.16),
    ] {
        let die = Die {
            centre: pos2(x, y),
            side,
            face: Some(face),
            angle,
        };
        die.paint(canvas);
    }
}
