//! The picture on the home page: a few lines of code, and the list that they have built.

use egui::{Align2, Rect, pos2, vec2};

use crate::views::widgets::Canvas;

pub(super) fn paint(canvas: &Canvas) {
    let palette = canvas.palette;
    canvas.backdrop(palette.control);
    let page = Rect::from_min_size(pos2(20.0, 16.0), vec2(200.0, 86.0));
    canvas.fill(page, 7.0, palette.paper);
    let lit = Rect::from_min_size(page.min + vec2(5.0, 43.0), vec2(190.0, 17.0));
    canvas.fill(lit, 3.0, palette.paper.lerp_to_gamma(palette.amber, 0.3));
    let lines = [
        (0.0, 30.0, 80.0),
        (14.0, 22.0, 104.0),
        (28.0, 0.0, 96.0),
        (14.0, 36.0, 40.0),
    ];
    for (row, (indent, keyword, rest)) in (0_u8..).zip(lines) {
        let start = page.min + vec2(16.0 + indent, 12.0 + 18.0 * f32::from(row));
        canvas.fill(
            Rect::from_min_size(start, vec2(keyword + rest, 7.0)),
            3.5,
            palette.faint,
        );
        if keyword > 0.0 {
            canvas.fill(
                Rect::from_min_size(start, vec2(keyword, 7.0)),
                3.5,
                palette.purple,
            );
        }
    }
    for index in 0..3_u8 {
        let node = Rect::from_min_size(
            pos2(20.0 + 76.0 * f32::from(index), 122.0),
            vec2(48.0, 38.0),
        );
        canvas.fill(node, 6.0, palette.paper);
        canvas.outline(node, 6.0, 2.0, palette.blue);
        canvas.bold_text(
            node.center(),
            Align2::CENTER_CENTER,
            index + 1,
            20.0,
            palette.text,
        );
        if index < 2 {
            canvas.arrow(
                node.right_center(),
                node.right_center() + vec2(27.0, 0.0),
                2.2,
                palette.blue,
            );
        }
    }
}
