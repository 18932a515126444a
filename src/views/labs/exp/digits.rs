//! A table of partial sums, digit by digit. Digits that rounding has made wrong are red.

use egui::{Align2, Color32, Pos2, Rect, Ui, pos2, vec2};
use itertools::Itertools;

use crate::labs::exp::analysis::{Analysis, Sizes};
use crate::views::widgets::{Canvas, chart_title};

const MAX_ROWS: usize = 7;
const MAX_COLUMNS: i32 = 26;
/// How many digits of the answer are shown, where there is room.
const ANSWER_DIGITS: i32 = 5;
// In the canvas's units.
const DIGIT_SIZE: f32 = 30.0;
const COLUMN: f32 = 22.0;
const DECIMAL_POINT_WIDTH: f32 = 10.0;
const ROW: f32 = 38.0;
const LABELS: f32 = 120.0;
const HEADER: f32 = 34.0;

/// The range of powers of ten that the table shows, with one column for each.
struct Columns {
    highest: i32,
    lowest: i32,
}

impl Columns {
    fn left_of(&self, power: i32) -> f32 {
        let point = if power < 0 { DECIMAL_POINT_WIDTH } else { 0.0 };
        LABELS + COLUMN * (self.highest - power) as f32 + point
    }

    fn right(&self) -> f32 {
        self.left_of(self.lowest - 1)
    }
}

/// Returns the decimal exponent of `value`, and its significant digits.
fn decimal_digits(value: f64) -> (i32, Vec<char>) {
    let text = format!("{:.*e}", MAX_COLUMNS as usize, value.abs());
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let digits = mantissa.chars().filter(char::is_ascii_digit).collect();
    (exponent.parse().unwrap_or(0), digits)
}

/// Picks evenly spaced rows that end at the last sum. They start at the largest sum if x is
/// negative and enough rows follow that sum, and otherwise at the first sum.
fn rows_of(analysis: &Analysis) -> Vec<(Sizes, f64)> {
    let input = analysis.input;
    let sums: Vec<_> = input.method.partials(input.x).take(input.n + 1).collect();
    let mut rows: Vec<_> = analysis
        .sizes
        .iter()
        .map(|&sizes| (sizes, sums[sizes.k].sum))
        .collect();
    rows.retain(|(_, sum)| sum.is_finite());
    let size_of = |index: &usize| rows[*index].1.abs();
    let largest = (0..rows.len()).max_by(|a, b| size_of(a).total_cmp(&size_of(b)));
    let last = rows.len().saturating_sub(1);
    let first = largest.filter(|&index| index + MAX_ROWS < rows.len() && input.x < 0.0);
    let first = first.unwrap_or(0);
    (0..MAX_ROWS)
        .map(|row| first + (last - first) * row / (MAX_ROWS - 1))
        .dedup()
        .filter_map(|index| rows.get(index).copied())
        .collect()
}

pub(super) fn show(ui: &mut Ui, analysis: &Analysis) {
    chart_title(ui, "The sum, digit by digit");
    let rows = rows_of(analysis);
    let target = analysis.input.target();
    if !target.is_normal() {
        ui.label("eˣ is outside the range of a double, so it has no digits to compare.");
        return;
    }
    let sums = rows.iter().map(|&(_, sum)| sum).chain([target, 1.0]);
    let highest = sums.map(|sum| decimal_digits(sum).0).max().unwrap_or(0);
    let wanted = (decimal_digits(target).0 - ANSWER_DIGITS + 1).min(highest - 17);
    let columns = Columns {
        highest,
        lowest: wanted.max(highest - MAX_COLUMNS + 1),
    };
    let height = HEADER + ROW * (rows.len() + 1) as f32 + 10.0;
    let size = vec2(
        columns.right() + if columns.lowest < 0 { 4.0 } else { 70.0 },
        height,
    );
    let canvas = Canvas::new(ui, size, || "The sum, digit by digit".to_owned());
    let palette = canvas.palette;

    let mut top = HEADER;
    let mut has_wrong_digits = false;
    for (sizes, sum) in rows {
        // The error's leading digit makes its own column wrong, and every column to its right.
        let first_wrong_power = sizes.rounding.floor().clamp(-1e4, highest.into()) as i32;
        if first_wrong_power >= columns.lowest {
            let band = Rect::from_x_y_ranges(
                columns.left_of(first_wrong_power)..=columns.right(),
                top..=top + ROW,
            );
            canvas.fill(band, 0.0, palette.tint(palette.red));
            has_wrong_digits = true;
        }
        let colour_of = |power| {
            if power <= first_wrong_power {
                palette.red
            } else {
                palette.text
            }
        };
        let label = format!("k = {}", sizes.k);
        write_row(&canvas, &columns, top, &label, sum, colour_of);
        top += ROW;
    }
    if has_wrong_digits {
        let corner = pos2(columns.right(), HEADER - 6.0);
        canvas.bold_text(
            corner,
            Align2::RIGHT_BOTTOM,
            "spoilt by rounding",
            20.0,
            palette.red,
        );
    }
    canvas.line(
        [pos2(0.0, top + 4.0), pos2(columns.right(), top + 4.0)],
        2.0,
        palette.line,
    );
    write_row(&canvas, &columns, top + 8.0, "true eˣ", target, |_| {
        palette.green
    });
}

fn write_row(
    canvas: &Canvas,
    columns: &Columns,
    top: f32,
    label: &str,
    value: f64,
    colour_of: impl Fn(i32) -> Color32,
) {
    let faint = canvas.palette.faint;
    let middle = top + ROW / 2.0;
    let centre_of = |power| -> Pos2 { pos2(columns.left_of(power) + COLUMN / 2.0, middle) };
    canvas.text(pos2(0.0, middle), Align2::LEFT_CENTER, label, 21.0, faint);

    let (first, digits) = decimal_digits(value);
    let leftmost = first.max(0);
    for power in columns.lowest..=leftmost {
        let place = centre_of(power);
        match usize::try_from(first - power)
            .ok()
            .and_then(|index| digits.get(index))
        {
            Some(digit) => canvas.bold_text(
                place,
                Align2::CENTER_CENTER,
                digit,
                DIGIT_SIZE,
                colour_of(power),
            ),
            None => canvas.text(
                place,
                Align2::CENTER_CENTER,
                '0',
                DIGIT_SIZE,
                faint.gamma_multiply(0.6),
            ),
        }
    }
    if value < 0.0 {
        let place = centre_of(leftmost + 1);
        canvas.bold_text(
            place,
            Align2::CENTER_CENTER,
            '−',
            DIGIT_SIZE,
            colour_of(leftmost),
        );
    }
    if columns.lowest < 0 {
        canvas.disc(
            pos2(
                columns.left_of(-1) - DECIMAL_POINT_WIDTH / 2.0,
                middle + 10.0,
            ),
            2.6,
            canvas.palette.text,
        );
    } else {
        let scale = format!("e{}", columns.lowest);
        canvas.text(
            pos2(columns.right() + 4.0, middle),
            Align2::LEFT_CENTER,
            scale,
            21.0,
            faint,
        );
    }
}
