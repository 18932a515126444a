//! Helpers for formatting and styling text.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Galley, Rect, RichText, TextFormat, Ui, Vec2};

use super::fonts;
use super::theme::{GAP, MIN_TEXT_SIZE, Palette};

/// Prepares a message for the window: turns backticks into quotation marks, and truncates a very
/// long message, which could take seconds to lay out.
pub(crate) fn for_screen(message: &str) -> String {
    const MAX_CHARS: usize = 1_000;
    let mut text = String::new();
    let mut is_in_quotes = false;
    for (count, letter) in message.chars().enumerate() {
        if count == MAX_CHARS {
            text.push('…');
            break;
        }
        if letter == '`' {
            text.push(if is_in_quotes { '”' } else { '“' });
            is_in_quotes = !is_in_quotes;
        } else {
            text.push(letter);
        }
    }
    text
}

/// Prepares a program's input, output or source for the window. A control character is written as
/// its escape, because the font would draw a box. A very long text is cut short.
pub(crate) fn program_text(text: &str) -> String {
    const MAX_CHARS: usize = 600;
    let mut shown = String::new();
    for (count, letter) in text.chars().enumerate() {
        match letter {
            _ if count == MAX_CHARS => return shown + "…",
            '\r' => {}
            '\n' | '\t' => shown.push(letter),
            _ if letter.is_control() => shown.extend(letter.escape_default()),
            _ => shown.push(letter),
        }
    }
    shown
}

/// Lays out `text`, shrinking the font until the text fits in `room`. The font has a minimum size,
/// so very long text may still overflow.
pub(crate) fn fitted(ui: &Ui, text: &str, mut font: FontId, room: Vec2) -> Arc<Galley> {
    let colour = Color32::PLACEHOLDER;
    loop {
        let galley = ui
            .painter()
            .layout(text.to_owned(), font.clone(), colour, room.x);
        if galley.size().y <= room.y || font.size <= MIN_TEXT_SIZE {
            return galley;
        }
        font.size -= 1.0;
    }
}

/// Paints one line of a table's cell, cut short if it does not fit.
pub(crate) fn cell_text(ui: &Ui, cell: Rect, text: &str, font: FontId, colour: Color32) {
    let mut job = LayoutJob::simple_singleline(for_screen(text), font, colour);
    job.wrap = TextWrapping::truncate_at_width(cell.width() - GAP);
    let galley = ui.painter().layout_job(job);
    let start = cell.left_center() + Vec2::new(GAP / 2.0, -galley.size().y / 2.0);
    ui.painter().galley(start, galley, colour);
}

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(GAP / 2.0);
    ui.label(RichText::new(text).font(fonts::bold(15.0)));
}

/// Gives a phrase a capital letter, for a menu or a label.
pub(crate) fn capitalised(phrase: &str) -> String {
    sentence(phrase).trim_end_matches('.').to_owned()
}

/// Turns an error message into a sentence, with a capital letter and a full stop.
pub(crate) fn sentence(message: &str) -> String {
    let message = for_screen(message);
    let mut characters = message.chars();
    let Some(first) = characters.next() else {
        return ".".to_owned();
    };
    let rest = characters.as_str().trim_end_matches('.');
    // A lone letter is a variable such as x, and keeps its case.
    let starts_with_word = rest.starts_with(char::is_alphabetic) || message.starts_with("a ");
    if starts_with_word {
        format!("{}{rest}.", first.to_uppercase())
    } else {
        format!("{first}{rest}.")
    }
}

/// Lays out a number with its first `correct` significant digits in green, and the rest in red.
pub(crate) fn coloured_digits(
    number: &str,
    correct: usize,
    size: f32,
    palette: &Palette,
) -> LayoutJob {
    let exponent_start = number.find('e').unwrap_or(number.len());
    let (mantissa, exponent) = number.split_at(exponent_start);
    let (good, bad) = mantissa.split_at(first_wrong_digit(mantissa, correct));
    // With no correct digit, `good` holds only the sign and the leading zeros.
    let good_colour = if correct > 0 {
        palette.green
    } else {
        palette.red
    };
    let gap = if correct > 0 && !bad.is_empty() {
        size / 4.0
    } else {
        0.0
    };

    let regular = |colour| TextFormat::simple(FontId::proportional(size), colour);
    let bold = |colour| TextFormat::simple(fonts::bold(size), colour);
    let mut job = LayoutJob::default();
    job.append(good, 0.0, bold(good_colour));
    job.append(bad, gap, regular(palette.red));
    job.append(exponent, 0.0, regular(palette.text));
    job
}

/// Returns the offset of the digit after `correct` significant digits, or the length if none.
fn first_wrong_digit(mantissa: &str, correct: usize) -> usize {
    let mut significant = 0;
    for (offset, character) in mantissa.char_indices() {
        let is_leading_zero = character == '0' && significant == 0;
        if character.is_ascii_digit() && !is_leading_zero {
            if significant == correct {
                return offset;
            }
            significant += 1;
        }
    }
    mantissa.len()
}

/// A placeholder for a result that is still being computed.
pub(crate) fn pending_label(ui: &mut Ui) {
    ui.weak("Working it out…");
}
