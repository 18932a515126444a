//! The classic 400 × 400 picture, and the debugger's overlays around it.

use egui::{Align2, Color32, Rect, Ui, Vec2, pos2, vec2};

use super::Context;
use crate::labs::shuffle::Shuffle;
use crate::sim::RunsCode;
use crate::views::widgets::Canvas;

const SIDE: f32 = 400.0;
pub(super) const SIZE: Vec2 = Vec2::splat(SIDE);
pub(super) const SIZE_WITH_OVERLAYS: Vec2 = vec2(SIDE + 140.0, SIDE + 28.0);

struct Layout {
    picture: Rect,
    rows: f32,
    /// The range of the values. An imported trace may count from 0, or contain any numbers.
    least: f64,
    greatest: f64,
}

impl Layout {
    fn new(shuffle: &Shuffle, canvas_size: Vec2) -> Self {
        let (least, greatest) = shuffle.value_range();
        Self {
            picture: Rect::from_center_size((canvas_size / 2.0).to_pos2(), SIZE),
            rows: shuffle.items.len().max(1) as f32,
            least: least as f64,
            greatest: greatest as f64,
        }
    }

    fn row(&self, index: usize) -> Rect {
        let corner = self.picture.min + vec2(0.0, SIDE * index as f32 / self.rows);
        Rect::from_min_size(corner, vec2(SIDE, SIDE / self.rows))
    }

    fn bar(&self, index: usize, value: i64) -> Rect {
        let share = (value as f64 - self.least + 1.0) / (self.greatest - self.least + 1.0);
        self.row(index)
            .with_max_x(self.picture.left() + SIDE * share.clamp(0.0, 1.0) as f32)
    }
}

pub(super) fn show(ui: &mut Ui, context: &mut Context<'_>) {
    let animation = context.animation();
    let shuffle = animation.as_ref().map_or(context.shown, |it| &it.after);
    let size = if context.env.shows_overlays {
        SIZE_WITH_OVERLAYS
    } else {
        SIZE
    };
    let canvas = context.canvas(ui, size);
    let palette = canvas.palette;
    let layout = Layout::new(shuffle, size);

    let red_rows = shuffle.red_rows();
    let shows_overlays = context.env.shows_overlays;
    let paint_bar = |bar: Rect, value: i64, colour| {
        canvas.fill(bar, 0.0, colour);
        if shows_overlays {
            label_bar(&canvas, value, bar);
        }
    };
    let sliding = animation
        .as_ref()
        .zip(<[usize; 2]>::try_from(&red_rows[..]).ok());
    for (index, &value) in shuffle.items.iter().enumerate() {
        if !red_rows.contains(&index) {
            paint_bar(layout.bar(index, value), value, palette.blue);
        } else if sliding.is_none() {
            paint_bar(layout.bar(index, value), value, palette.red);
        }
    }
    if let Some((animation, [upper, lower])) = sliding {
        let mut slides = [(upper, lower), (lower, upper)];
        // The shorter bar passes in front.
        slides.sort_by_key(|&(_, to)| std::cmp::Reverse(shuffle.items[to]));
        for (from, to) in slides {
            let value = shuffle.items[to];
            let bar = layout
                .bar(from, value)
                .lerp_towards(&layout.bar(to, value), animation.progress());
            canvas.fill(bar.expand(1.2), 0.0, palette.paper);
            paint_bar(bar, value, palette.red);
        }
    }

    if shows_overlays {
        for index in 0..shuffle.items.len() {
            number_row(&canvas, index, layout.row(index));
        }
        canvas.outline(layout.picture.expand(0.7), 0.0, 0.7, palette.line);
        pointers(&canvas, &layout, shuffle);
        settled_strip(&canvas, &layout, shuffle);
        mistake_label(&canvas, &layout, shuffle);
    }
    let outline_width = (SIDE / layout.rows / 3.0).min(2.0);
    for index in shuffle.outlined_rows() {
        canvas.outline(layout.row(index), 0.0, outline_width, palette.red);
    }
}

/// Returns the font size for this row, or `None` if the text would be too small to read.
fn text_size(canvas: &Canvas, row: Rect) -> Option<f32> {
    let size = (row.height() * 0.62).min(22.0);
    (size * canvas.scale >= 7.0).then_some(size)
}

/// Draws the row's number. If the rows are too thin, only every tenth row is numbered.
fn number_row(canvas: &Canvas, index: usize, row: Rect) {
    let size = match text_size(canvas, row) {
        Some(size) => (0.9 * size).min(16.0),
        None if index.is_multiple_of(10) => 9.0,
        None => return,
    };
    let beside = row.left_center() - vec2(5.0, 0.0);
    canvas.text(
        beside,
        Align2::RIGHT_CENTER,
        index,
        size,
        canvas.palette.faint,
    );
}

fn label_bar(canvas: &Canvas, value: i64, bar: Rect) {
    let palette = canvas.palette;
    let Some(size) = text_size(canvas, bar) else {
        return;
    };
    canvas.line([bar.left_top(), bar.right_top()], 0.7, palette.paper);
    let fits = bar.width() > size * 0.7 * value.to_string().len() as f32 + 5.0;
    if fits {
        let inside = bar.right_center() - vec2(4.0, 0.0);
        canvas.bold_text(inside, Align2::RIGHT_CENTER, value, size, Color32::WHITE);
    } else {
        let outside = bar.right_center() + vec2(3.0, 0.0);
        canvas.bold_text(outside, Align2::LEFT_CENTER, value, size, palette.text);
    }
}

/// Draws arrows that point at rows i and j.
fn pointers(canvas: &Canvas, layout: &Layout, shuffle: &Shuffle) {
    let point_at = |row: Option<usize>, name: &str| {
        let Some(row) = row else { return };
        let tip = layout.row(row).left_center() - vec2(24.0, 0.0);
        let colour = canvas.palette.text;
        canvas.arrow(tip - vec2(16.0, 0.0), tip, 1.8, colour);
        canvas.bold_text(
            tip - vec2(19.0, 0.0),
            Align2::RIGHT_CENTER,
            name,
            14.0,
            colour,
        );
    };
    let i = shuffle.row_of("i");
    let j = shuffle.row_of("j");
    if i == j {
        point_at(i, "i, j");
    } else {
        point_at(i, "i");
        point_at(j, "j");
    }
}

/// Draws a strip next to the rows that will not change again.
fn settled_strip(canvas: &Canvas, layout: &Layout, shuffle: &Shuffle) {
    let Some(last) = shuffle.settled_rows().checked_sub(1) else {
        return;
    };
    let strip = Rect::from_min_max(
        layout.picture.right_top() + vec2(6.0, 0.0),
        layout.row(last).right_bottom() + vec2(10.0, 0.0),
    );
    let green = canvas.palette.green;
    canvas.fill(strip, 2.0, green);
    let text = if shuffle.is_done {
        "finished"
    } else {
        "settled"
    };
    let beside = pos2(strip.right() + 5.0, strip.center().y);
    canvas.bold_text(beside, Align2::LEFT_CENTER, text, 11.0, green);
}

fn mistake_label(canvas: &Canvas, layout: &Layout, shuffle: &Shuffle) {
    let Some(mistake) = shuffle.mistake() else {
        return;
    };
    let is_reached = shuffle.failure().is_some() || shuffle.last_line() == Some(mistake.line);
    if is_reached {
        let text = format!("✗ Line {} goes wrong", mistake.line);
        let at = layout.picture.center_bottom() - vec2(0.0, 6.0);
        canvas.label(at, Align2::CENTER_BOTTOM, text, 13.0, canvas.palette.red);
    }
}
