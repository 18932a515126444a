//! Shows the last few factorials in binary, and which of their bits fit in an int or a long. For a
//! method with no factorial, it shows the bits of the sum.

use egui::{Align2, Rect, Ui, pos2, vec2};

use crate::labs::exp::{Exp, Method};
use crate::sim::number::{exact, grouped};
use crate::views::widgets::{Canvas, chart_title};

const ROWS: usize = 3;
/// How many of the bits that do not fit are shown.
const OVERFLOW_BITS: u32 = 6;
// In the canvas's units.
const WIDTH: f32 = 480.0;
const ROW: f32 = 90.0;
const CELL_HEIGHT: f32 = 30.0;

struct Factorial {
    k: usize,
    /// The lowest 128 bits of the true value of k!.
    low_bits: u128,
    fits_in_u128: bool,
    /// The value in the method's int or long variable, which may have overflowed.
    stored: i64,
}

impl Factorial {
    fn new(k: usize, method: Method) -> Self {
        let factors = 1..=k as u128;
        Self {
            k,
            low_bits: factors.clone().fold(1, u128::wrapping_mul),
            fits_in_u128: factors.clone().try_fold(1, u128::checked_mul).is_some(),
            stored: method.partial(1.0, k).factorial,
        }
    }

    fn fits(&self) -> bool {
        self.fits_in_u128 && u128::try_from(self.stored) == Ok(self.low_bits)
    }

    fn true_value(&self) -> String {
        if self.fits_in_u128 && self.low_bits < 10_u128.pow(21) {
            format!("{}! = {}", self.k, grouped(self.low_bits))
        } else {
            let digits = libm::lgamma(self.k as f64 + 1.0) / std::f64::consts::LN_10;
            format!("{}! has {} digits", self.k, grouped(digits as usize + 1))
        }
    }
}

/// One number, as its type holds it.
struct Row {
    title: String,
    /// What has become of it, if that is worth saying. True if it is as it should be.
    verdict: Option<(String, bool)>,
    bits: u128,
}

pub(super) fn show(ui: &mut Ui, exp: Exp) {
    let ks = (exp.n + 1).saturating_sub(ROWS)..=exp.n;
    let (name, width) = match exp.method {
        Method::IntFactorial => ("int", 32),
        Method::LongFactorial => ("long", 64),
        Method::SinglePrecision => ("float", 32),
        _ => ("double", 64),
    };
    let has_factorial = exp.method.factorial_bits().is_some();
    let subject = if has_factorial { "k!" } else { "The sum" };
    let title = format!("{subject} in the {width} bits of the type {name}");
    chart_title(ui, &title);
    if !has_factorial {
        ui.weak("The sign comes first, then the exponent in amber, and then the fraction.");
    }
    let canvas = Canvas::filling(ui, vec2(WIDTH, ROW * ROWS as f32), || title.clone());
    let pitch = (canvas.bounds().height() / ROWS as f32).min(1.4 * ROW);
    for (index, k) in ks.enumerate() {
        let row = if has_factorial {
            factorial_row(&Factorial::new(k, exp.method), name)
        } else {
            sum_row(k, exp.method.partial(exp.x, k).sum, width)
        };
        paint(&canvas, &row, width, has_factorial, pitch * index as f32);
    }
}

fn factorial_row(factorial: &Factorial, name: &str) -> Row {
    let verdict = if factorial.fits() {
        "✓ it fits".to_owned()
    } else {
        let sign = if factorial.stored < 0 { "−" } else { "" };
        format!(
            "✗ the {name} holds {sign}{}",
            grouped(factorial.stored.unsigned_abs())
        )
    };
    Row {
        title: factorial.true_value(),
        verdict: Some((verdict, factorial.fits())),
        bits: factorial.low_bits,
    }
}

fn sum_row(k: usize, sum: f64, width: u32) -> Row {
    Row {
        title: format!("After term {k}: {}", exact(sum)),
        verdict: None,
        bits: if width == 32 {
            (sum as f32).to_bits().into()
        } else {
            sum.to_bits().into()
        },
    }
}

/// Draws the bits that fit inside a box, and any that overflow to the left of the box.
fn paint(canvas: &Canvas, row: &Row, width: u32, is_integer: bool, top: f32) {
    let palette = canvas.palette;
    canvas.bold_text(
        pos2(2.0, top + 26.0),
        Align2::LEFT_BOTTOM,
        &row.title,
        19.0,
        palette.text,
    );
    let spare = if is_integer { OVERFLOW_BITS } else { 0 };
    let right = canvas.bounds().right() - 3.0;
    let cell_width = (right - 3.0) / (width + spare) as f32;
    let cell = |bit: u32| {
        let corner = pos2(right - cell_width * (bit + 1) as f32, top + 31.0);
        Rect::from_min_size(corner, vec2(cell_width, CELL_HEIGHT))
    };
    let used_bits = u128::BITS - row.bits.leading_zeros();
    let exponent = if width == 32 { 23..31 } else { 52..63 };
    let digit_size = (1.25 * cell_width).min(22.0);
    for bit in 0..used_bits.clamp(width, width + spare) {
        let colour = match bit {
            _ if bit >= width => palette.red,
            _ if !is_integer && exponent.contains(&bit) => palette.amber,
            _ => palette.blue,
        };
        let (is_set, place) = (row.bits >> bit & 1 == 1, cell(bit).shrink(0.6));
        // Where a cell is too narrow for a digit, it is filled for a 1.
        if !canvas.is_legible(digit_size) {
            canvas.fill(
                place,
                1.0,
                if is_set { colour } else { palette.tint(colour) },
            );
            continue;
        }
        if bit < used_bits || !is_integer {
            canvas.fill(place, 2.0, palette.tint(colour));
        }
        let ink = if is_set { colour } else { palette.faint };
        canvas.bold_text(
            place.center(),
            Align2::CENTER_CENTER,
            u8::from(is_set),
            digit_size,
            ink,
        );
    }
    let stored = cell(0).union(cell(width - 1));
    canvas.outline(stored.expand(1.5), 3.0, 2.0, palette.text);
    if used_bits > width {
        let below = pos2(2.0, stored.bottom() + 4.0);
        canvas.bold_text(below, Align2::LEFT_TOP, "lost", 17.0, palette.red);
    }
    if let Some((verdict, is_right)) = &row.verdict {
        let colour = if *is_right {
            palette.green
        } else {
            palette.red
        };
        let below = stored.right_bottom() + vec2(0.0, 4.0);
        canvas.bold_text(below, Align2::RIGHT_TOP, verdict, 17.0, colour);
    }
}
