//! Text in the few styles that the interface has.

use egui::text::LayoutJob;
use egui::{FontId, Frame, RichText, TextFormat, Ui};

use super::fonts;
use super::theme::{GAP, MARGIN, Palette, ROUNDING};

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(GAP / 2.0);
    ui.label(RichText::new(text).font(fonts::bold(15.0)));
}

/// An error message, which starts in lower case, as a sentence of its own.
pub(crate) fn sentence(message: &str) -> String {
    let mut characters = message.chars();
    // A lone letter is a variable such as x.
    let is_word =
        message.chars().nth(1).is_some_and(char::is_alphabetic) || message.starts_with("a ");
    let first: String = characters
        .next()
        .map(|c| {
            if is_word {
                c.to_uppercase().collect()
            } else {
                c.to_string()
            }
        })
        .unwrap_or_default();
    format!("{first}{}.", characters.as_str().trim_end_matches('.'))
}

/// A number with its first `correct` significant digits in green, and a gap before the rest in red.
pub(crate) fn marked_digits(
    number: &str,
    correct: usize,
    size: f32,
    palette: &Palette,
) -> LayoutJob {
    let (mantissa, exponent) = number.split_at(number.find('e').unwrap_or(number.len()));
    let significant = mantissa
        .char_indices()
        .skip_while(|(_, c)| !('1'..='9').contains(c))
        .filter(|(_, c)| c.is_ascii_digit());
    let (good, bad) = mantissa.split_at(
        significant
            .map(|(index, _)| index)
            .nth(correct)
            .unwrap_or(mantissa.len()),
    );
    let mut job = LayoutJob::default();
    job.append(
        good,
        0.0,
        TextFormat::simple(
            fonts::bold(size),
            if correct > 0 {
                palette.green
            } else {
                palette.red
            },
        ),
    );
    job.append(
        bad,
        if correct > 0 && !bad.is_empty() {
            size / 4.0
        } else {
            0.0
        },
        TextFormat::simple(FontId::proportional(size), palette.red),
    );
    job.append(
        exponent,
        0.0,
        TextFormat::simple(FontId::proportional(size), palette.text),
    );
    job
}

/// A sheet of paper that fills the room, for a chart to stand on.
pub(crate) fn sheet(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new()
        .fill(Palette::of_ui(ui).paper)
        .corner_radius(ROUNDING)
        .inner_margin(MARGIN)
        .show(ui, |ui| {
            ui.set_min_size(ui.available_size().max(egui::Vec2::ZERO));
            contents(ui);
        });
}

/// Stands in for an answer that is still being computed.
pub(crate) fn working(ui: &mut Ui) {
    ui.weak("Working it out…");
}
