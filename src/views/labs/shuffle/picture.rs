//! The bars, which are 400 × 400 in the plain picture, and the debugger's overlays around them.

use egui::{Align2, Color32, Pos2, Rect, Ui, Vec2, pos2, vec2};

use super::Context;
use crate::labs::shuffle::Shuffle;
use crate::sim::RunsCode;
use crate::views::widgets::Canvas;

const SIDE: f32 = 400.0;
pub(super) const SIZE: Vec2 = Vec2::splat(SIDE);
pub(super) const SIZE_WITH_OVERLAYS: Vec2 = vec2(SIDE + OVERLAYS.x, SIDE + OVERLAYS.y);
/// The room that the overlays take, half on each side.
const OVERLAYS: Vec2 = vec2(140.0, 28.0);
/// The most that a bar takes on the stage.
const MAX_BAR: Vec2 = vec2(640.0, 40.0);
const LABEL_HEIGHT: f32 = 14.0;

struct Layout {
    picture: Rect,
    rows: f32,
    /// The range of the values. An imported trace may count from 0, or contain any numbers.
    least: f64,
    greatest: f64,
}

impl Layout {
    fn new(shuffle: &Shuffle, picture: Rect) -> Self {
        let (least, greatest) = shuffle.value_range();
        Self {
            picture,
            rows: shuffle.items.len().max(1) as f32,
            least: least as f64,
            greatest: greatest as f64,
        }
    }

    fn row(&self, index: usize) -> Rect {
        let size = self.picture.size();
        let corner = self.picture.min + vec2(0.0, size.y * index as f32 / self.rows);
        Rect::from_min_size(corner, vec2(size.x, size.y / self.rows))
    }

    fn bar(&self, index: usize, value: i64) -> Rect {
        let share = (value as f64 - self.least + 1.0) / (self.greatest - self.least + 1.0);
        self.row(index)
            .with_max_x(self.picture.left() + self.picture.width() * share.clamp(0.0, 1.0) as f32)
    }
}

/// The picture on the home page: two bars have just been swapped.
pub(super) fn cover(canvas: &Canvas) {
    let palette = canvas.palette;
    canvas.backdrop(palette.tint(palette.blue));
    for (row, value) in (0_u8..).zip([3.0, 7.0, 1.0, 8.0, 5.0, 2.0, 6.0, 4.0]) {
        let corner = pos2(28.0, 19.0 + 18.0 * f32::from(row));
        let colour = if row == 3 || row == 5 {
            palette.red
        } else {
            palette.blue
        };
        canvas.fill(
            Rect::from_min_size(corner, vec2(23.0 * value, 15.0)),
            3.0,
            colour,
        );
    }
}

pub(super) fn show(ui: &mut Ui, context: &mut Context<'_>) {
    let animation = context.animation();
    let shuffle = animation.as_ref().map_or(context.shown, |it| &it.after);
    let (canvas, size) = match (context.env.is_plain, context.env.shows_overlays) {
        (true, true) => (context.canvas(ui, SIZE_WITH_OVERLAYS), SIZE),
        (true, false) => (context.canvas(ui, SIZE), SIZE),
        (false, _) => {
            let canvas = context.stage(ui, ui.available_size());
            let most = MAX_BAR * vec2(1.0, shuffle.items.len() as f32);
            let size = (canvas.bounds().size() - OVERLAYS).clamp(Vec2::ZERO, most);
            (canvas, size)
        }
    };
    let palette = canvas.palette;
    let layout = Layout::new(
        shuffle,
        Rect::from_center_size(canvas.bounds().center(), size),
    );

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
        number_rows(&canvas, &layout);
        pointers(&canvas, &layout, shuffle);
        settled_strip(&canvas, &layout, shuffle);
        mistake_label(&canvas, &layout, shuffle);
    }
    let outline_width = (layout.row(0).height() / 3.0).min(2.0);
    for index in shuffle.outlined_rows() {
        canvas.outline(layout.row(index), 0.0, outline_width, palette.red);
    }
}

/// Numbers the rows, or as many of them as there is room for.
fn number_rows(canvas: &Canvas, layout: &Layout) {
    let height = layout.row(0).height();
    let has_room = |&step: &usize| step as f32 * height * canvas.scale >= LABEL_HEIGHT;
    let step = [1, 2, 5, 10, 20].into_iter().find(has_room).unwrap_or(50);
    for index in (0..layout.rows as usize).step_by(step) {
        let beside = layout.row(index).left_center() - vec2(5.0, 0.0);
        let size = (0.55 * height).min(16.0);
        canvas.text(
            beside,
            Align2::RIGHT_CENTER,
            index,
            size,
            canvas.palette.faint,
        );
    }
}

fn label_bar(canvas: &Canvas, value: i64, bar: Rect) {
    let palette = canvas.palette;
    if bar.height() * canvas.scale < LABEL_HEIGHT - 1.0 {
        return;
    }
    let size = (bar.height() * 0.6).clamp(12.0, 20.0);
    canvas.line([bar.left_top(), bar.right_top()], 1.5, palette.paper);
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
    let colour = canvas.palette.text;
    let tip_at = |name| Some(layout.row(shuffle.row_of(name)?).left_center() - vec2(28.0, 0.0));
    let (i, j) = (tip_at("i"), tip_at("j"));
    for tip in [i, j].into_iter().flatten() {
        canvas.arrow(tip - vec2(14.0, 0.0), tip, 1.8, colour);
    }
    let label = |tip: Option<Pos2>, name| {
        let Some(tip) = tip else { return };
        canvas.bold_text(
            tip - vec2(17.0, 0.0),
            Align2::RIGHT_CENTER,
            name,
            15.0,
            colour,
        );
    };
    match i.zip(j) {
        Some((i, j)) if i.distance(j) < LABEL_HEIGHT + 2.0 => label(Some(i.lerp(j, 0.5)), "i, j"),
        _ => {
            label(i, "i");
            label(j, "j");
        }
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
    canvas.bold_text(beside, Align2::LEFT_CENTER, text, 12.0, green);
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
