//! Draws each sequence of random choices (a path) as a brick, stacked above the order it produces.

use egui::{Align2, Color32, Rect, Ui, pos2, vec2};
use itertools::Itertools;

use crate::labs::shuffle::Algorithm;
use crate::labs::shuffle::analysis::exact::{Orders, paths};
use crate::sim::number::rounded;
use crate::views::widgets::theme::ACCENT;
use crate::views::widgets::{Canvas, chart_title};

const MAX_ITEMS: usize = 3;
// In the canvas's units.
const COLUMN: f32 = 104.0;
const BRICK: f32 = 42.0;
const LABELS: f32 = 92.0;
const ROOM_ABOVE: f32 = 12.0;
const ROOM_BELOW: f32 = 76.0;

/// Whether there are few enough paths, and the values of j are enough to identify each path.
pub(super) fn can_show(algorithm: Algorithm, size: usize) -> bool {
    size <= MAX_ITEMS && algorithm != Algorithm::RandomSwaps
}

pub(super) fn show(ui: &mut Ui, algorithm: Algorithm, orders: &Orders, title: &str) {
    chart_title(ui, &format!("{title}. A brick lists the j of each round"));
    let tallest = orders.outcomes.values().map(|outcome| outcome.ways).max();
    let ground = ROOM_ABOVE + BRICK * tallest.unwrap_or(0).max(2) as f32;
    let width = LABELS + COLUMN * orders.outcomes.len() as f32;
    let canvas = Canvas::new(ui, vec2(width, ground + ROOM_BELOW), || title.to_owned());
    let palette = canvas.palette;

    // Draw the fair-share line first, so that it does not cover the numbers on the bricks.
    let share = orders.paths as f64 / orders.possible_orders() as f64;
    let level = ground - BRICK * share as f32;
    canvas.dashes(
        [pos2(LABELS - 8.0, level), pos2(width, level)],
        3.0,
        palette.amber,
    );
    let fair = format!("fair: {}", rounded(share, 2));
    canvas.bold_text(
        pos2(0.0, level),
        Align2::LEFT_CENTER,
        fair,
        19.0,
        palette.amber,
    );

    let all_paths = paths(algorithm, orders.size);
    for (index, (order, outcome)) in orders.outcomes.iter().enumerate() {
        let middle = LABELS + COLUMN * (index as f32 + 0.5);
        let own_paths = all_paths.iter().filter(|path| path.order == *order);
        for (height, path) in own_paths.enumerate() {
            let centre = pos2(middle, ground - BRICK * (height as f32 + 0.5));
            let brick = Rect::from_center_size(centre, vec2(COLUMN - 22.0, BRICK - 4.0));
            canvas.fill(brick, 5.0, ACCENT);
            canvas.text(
                centre,
                Align2::CENTER_CENTER,
                path.draws.iter().join(" "),
                22.0,
                Color32::WHITE,
            );
        }
        canvas.bold_text(
            pos2(middle, ground + 22.0),
            Align2::CENTER_CENTER,
            order.iter().join(" "),
            24.0,
            palette.text,
        );
        canvas.bold_text(
            pos2(middle, ground + 56.0),
            Align2::CENTER_CENTER,
            outcome.ways,
            24.0,
            palette.blue,
        );
    }
    canvas.line(
        [pos2(LABELS, ground + 2.0), pos2(width, ground + 2.0)],
        2.0,
        palette.faint,
    );
    canvas.text(
        pos2(0.0, ground + 22.0),
        Align2::LEFT_CENTER,
        "order",
        20.0,
        palette.faint,
    );
    canvas.text(
        pos2(0.0, ground + 56.0),
        Align2::LEFT_CENTER,
        "paths",
        20.0,
        palette.faint,
    );
}
