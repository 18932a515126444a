//! Shows the last few factorials in binary, and which of their bits fit in an int or a long.

use egui::{Align2, Rect, Ui, pos2, vec2};

use crate::labs::exp::{Exp, Method};
use crate::sim::number::grouped;
use crate::views::widgets::{Canvas, chart_title};

const ROWS: usize = 3;
/// How many of the bits that do not fit are shown.
const OVERFLOW_BITS: u32 = 6;
// In the canvas's units.
const WIDTH: f32 = 700.0;
const ROW: f32 = 104.0;
const CELL_HEIGHT: f32 = 34.0;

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

/// If the current method does not compute a factorial, this shows what an int would hold.
pub(super) fn show(ui: &mut Ui, exp: Exp) {
    let (method, name, bits) = match exp.method {
        Method::LongFactorial => (Method::LongFactorial, "long", i64::BITS),
        _ => (Method::IntFactorial, "int", i32::BITS),
    };
    let title = format!("k! in the {bits} bits of the type {name}");
    chart_title(ui, &title);
    let canvas = Canvas::new(ui, vec2(WIDTH, ROW * ROWS as f32), || title.clone());
    let first = (exp.n + 1).saturating_sub(ROWS);
    for (row, k) in (first..=exp.n).enumerate() {
        let factorial = Factorial::new(k, method);
        let top = ROW * row as f32 + 8.0;
        caption(&canvas, &factorial, name, bits, top);
        cells(&canvas, factorial.low_bits, bits, top + 38.0);
    }
}

fn caption(canvas: &Canvas, factorial: &Factorial, name: &str, bits: u32, top: f32) {
    let palette = canvas.palette;
    let size = if bits > i32::BITS { 16.0 } else { 23.0 };
    let (verdict, colour) = if factorial.fits() {
        ("✓ it fits".to_owned(), palette.green)
    } else {
        let sign = if factorial.stored < 0 { "−" } else { "" };
        let stored = grouped(factorial.stored.unsigned_abs());
        (format!("✗ the {name} holds {sign}{stored}"), palette.red)
    };
    let baseline = top + 32.0;
    canvas.bold_text(
        pos2(2.0, baseline),
        Align2::LEFT_BOTTOM,
        factorial.true_value(),
        size,
        palette.text,
    );
    canvas.bold_text(
        pos2(WIDTH - 2.0, baseline),
        Align2::RIGHT_BOTTOM,
        verdict,
        size,
        colour,
    );
}

/// Draws the bits that fit inside a box, and the bits that overflow to the left of the box.
fn cells(canvas: &Canvas, value: u128, bits: u32, top: f32) {
    let palette = canvas.palette;
    let width = (WIDTH - 4.0) / (bits + OVERFLOW_BITS) as f32;
    let cell = |bit: u32| {
        let corner = pos2(WIDTH - 2.0 - width * (bit + 1) as f32, top);
        Rect::from_min_size(corner, vec2(width, CELL_HEIGHT))
    };
    let used_bits = u128::BITS - value.leading_zeros();
    for bit in 0..used_bits.clamp(bits, bits + OVERFLOW_BITS) {
        let colour = if bit >= bits {
            palette.red
        } else {
            palette.blue
        };
        let is_set = value >> bit & 1 == 1;
        if bit < used_bits {
            canvas.fill(cell(bit).shrink(0.7), 2.0, palette.tint(colour));
        }
        let ink = if is_set { colour } else { palette.faint };
        let digit = u8::from(is_set);
        canvas.bold_text(
            cell(bit).center(),
            Align2::CENTER_CENTER,
            digit,
            1.25 * width,
            ink,
        );
    }
    let stored_bits = cell(0).union(cell(bits - 1));
    canvas.outline(stored_bits.expand(1.5), 3.0, 2.0, palette.text);
    if used_bits > bits {
        let below = stored_bits.left_bottom() + vec2(-5.0, 2.0);
        canvas.bold_text(below, Align2::RIGHT_TOP, "lost", 18.0, palette.red);
    }
}
