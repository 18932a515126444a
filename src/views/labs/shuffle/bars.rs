//! The classic 400 × 400 picture, and the debugger's marks around it.

use egui::{Align2, Color32, Rect, Ui, Vec2, pos2, vec2};

use crate::labs::shuffle::Shuffle;
use crate::sim::{Mistake, RunsCode};
use crate::views::View;
use crate::views::widgets::Canvas;

const SIDE: f32 = 400.0;
const MARGIN: Vec2 = vec2(70.0, 14.0);

pub(crate) fn size(shows_marks: bool) -> Vec2 {
    Vec2::splat(SIDE)
        + if shows_marks {
            2.0 * MARGIN
        } else {
            Vec2::ZERO
        }
}

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let shuffle = view.shown::<crate::labs::shuffle::Shuffle>();
    let canvas = Canvas::new(ui, view, size(view.shows_marks));
    let picture =
        Rect::from_center_size((size(view.shows_marks) / 2.0).to_pos2(), Vec2::splat(SIDE));
    let count = shuffle.items.len().max(1) as f32;
    // A trace may count from 0, or hold any numbers at all.
    let (least, greatest) = shuffle.value_range();
    let row = |index: usize| {
        Rect::from_min_size(
            picture.min + vec2(0.0, SIDE * index as f32 / count),
            vec2(SIDE, SIDE / count),
        )
    };
    let bar = |index: usize| {
        let share = (shuffle.items[index] as f64 - least as f64 + 1.0)
            / (greatest as f64 - least as f64 + 1.0);
        row(index).with_max_x(picture.left() + SIDE * share.clamp(0.0, 1.0) as f32)
    };
    let red_rows = shuffle.red_rows();
    for index in 0..shuffle.items.len() {
        canvas.fill(
            bar(index),
            0.0,
            if red_rows.contains(&index) {
                canvas.palette.red
            } else {
                canvas.palette.blue
            },
        );
    }
    if view.shows_marks {
        (0..shuffle.items.len())
            .for_each(|index| label_row(&canvas, index, shuffle.items[index], bar(index)));
        marks(&canvas, &shuffle, picture, row);
    }
    for index in shuffle.outlined_rows() {
        canvas.outline(
            row(index),
            0.0,
            (SIDE / count / 3.0).min(2.0),
            canvas.palette.red,
        );
    }
}

fn label_row(canvas: &Canvas, index: usize, value: i64, bar: Rect) {
    let size = (bar.height() * 0.62).min(15.0);
    let is_legible = size * canvas.scale >= 7.0;
    if is_legible {
        canvas.line([bar.left_top(), bar.right_top()], 0.7, canvas.palette.paper);
        let fits = bar.width() > size * 0.7 * value.to_string().len() as f32 + 5.0;
        let (offset, anchor, ink) = if fits {
            (-4.0, Align2::RIGHT_CENTER, Color32::WHITE)
        } else {
            (3.0, Align2::LEFT_CENTER, canvas.palette.text)
        };
        canvas.bold_text(
            bar.right_center() + vec2(offset, 0.0),
            anchor,
            value,
            size,
            ink,
        );
    }
    if is_legible || index.is_multiple_of(10) {
        let size = if is_legible { size.min(11.0) } else { 9.0 };
        canvas.text(
            bar.left_center() - vec2(5.0, 0.0),
            Align2::RIGHT_CENTER,
            index,
            size,
            canvas.palette.faint,
        );
    }
}

fn marks(canvas: &Canvas, shuffle: &Shuffle, picture: Rect, row: impl Fn(usize) -> Rect) {
    let palette = canvas.palette;
    canvas.outline(picture.expand(0.7), 0.0, 0.7, palette.line);
    let (i, j) = (shuffle.row_of("i"), shuffle.row_of("j"));
    let pointers = if i == j {
        vec![("i, j", i)]
    } else {
        vec![("i", i), ("j", j)]
    };
    for (name, index) in pointers {
        let Some(tip) = index.map(|index| row(index).left_center() - vec2(24.0, 0.0)) else {
            continue;
        };
        canvas.arrow(tip - vec2(16.0, 0.0), tip, 1.8, palette.text);
        canvas.bold_text(
            tip - vec2(19.0, 0.0),
            Align2::RIGHT_CENTER,
            name,
            14.0,
            palette.text,
        );
    }
    if let Some(last) = shuffle.settled_rows().checked_sub(1) {
        let strip = Rect::from_min_max(
            picture.right_top() + vec2(6.0, 0.0),
            row(last).right_bottom() + vec2(10.0, 0.0),
        );
        canvas.fill(strip, 2.0, palette.green);
        canvas.bold_text(
            pos2(strip.right() + 5.0, strip.center().y),
            Align2::LEFT_CENTER,
            if shuffle.is_done {
                "finished"
            } else {
                "in place"
            },
            11.0,
            palette.green,
        );
    }
    if let Some(Mistake { line, .. }) = shuffle
        .mistake()
        .filter(|trouble| shuffle.failure().is_some() || shuffle.last_line() == Some(trouble.line))
    {
        canvas.label(
            picture.center_bottom() - vec2(0.0, 6.0),
            Align2::CENTER_BOTTOM,
            format!("✗ Line {line} goes wrong"),
            13.0,
            palette.red,
        );
    }
}
