//! Confetti for a win. Each frame depends only on the time, so it can be rewound and exported.

use egui::{pos2, vec2};

use super::canvas::Canvas;
use crate::sim::{Rng, WIN_TICKS};

const PIECES: usize = 140;

/// Draws confetti that is thrown up from both bottom corners of the canvas, and then falls.
pub(crate) fn confetti(canvas: &Canvas, ticks: u32) {
    let (palette, size) = (canvas.palette, canvas.bounds().size());
    let colours = [
        palette.blue,
        palette.red,
        palette.green,
        palette.amber,
        palette.purple,
    ];
    let age = ticks as f32 / WIN_TICKS as f32;
    // The same seed gives the same pieces in every frame.
    let mut rng = Rng::new(0, "confetti");
    for (index, &colour) in colours.iter().cycle().take(PIECES).enumerate() {
        let reach = rng.real(0.05, 0.75) as f32;
        let height = rng.real(0.4, 1.0) as f32;
        let lifetime = rng.real(0.6, 1.0) as f32;
        let spin = rng.real(-25.0, 25.0) as f32;

        let time = age / lifetime;
        let inwards = reach * time * (2.0 - time.min(1.0));
        let across = if index % 2 == 0 {
            inwards
        } else {
            1.0 - inwards
        };
        let up = 4.0 * height * time * (1.0 - time) - 0.02;
        let centre = pos2(across * size.x, (1.0 - up) * size.y);
        let (dy, dx) = libm::sincosf(spin * age);
        let long = vec2(dx, dy) * 8.0;
        let short = -long.rot90() * 0.5;
        let corners = [long + short, short - long, -long - short, long - short];
        canvas.polygon(corners.map(|corner| centre + corner), colour);
    }
}
