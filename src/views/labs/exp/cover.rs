//! The picture on the home page: partial sums that close in on eˣ.

use egui::pos2;

use crate::labs::exp::{Exp, Method};
use crate::views::widgets::Canvas;

pub(super) fn paint(canvas: &Canvas) {
    let palette = canvas.palette;
    canvas.backdrop(palette.tint(palette.green));
    let place = |x: f64, y: f64| pos2(108.0 + 40.0 * x as f32, 146.0 - 9.5 * y as f32);
    let xs = (-22..=26).map(|tenths| f64::from(tenths) / 10.0);
    canvas.line([place(-2.3, 0.0), place(2.8, 0.0)], 1.2, palette.faint);
    canvas.line([place(0.0, -1.6), place(0.0, 13.4)], 1.2, palette.faint);
    for n in 1..=4 {
        let method = Method::RunningTerm;
        let sums = xs.clone().map(|x| place(x, Exp { x, n, method }.sum()));
        let colour = palette
            .paper
            .lerp_to_gamma(palette.blue, 0.3 + 0.175 * n as f32);
        canvas.line(sums, 2.5, colour);
    }
    canvas.line(xs.map(|x| place(x, libm::exp(x))), 3.5, palette.amber);
}
