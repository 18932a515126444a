//! Picks out keywords, steplab's own functions, and comments.

use egui::text::LayoutJob;
use egui::{Color32, FontId, TextFormat};

use crate::views::widgets::theme::Palette;

#[rustfmt::skip]
const KEYWORDS: [&str; 14] = [
    "for", "in", "let", "if", "else", "while", "loop", "fn", "break", "return",
    "int", "long", "float", "double",
];
const FUNCTIONS: [&str; 2] = ["random", "swap"];
pub(super) const USUAL_SIZE: f32 = 14.0;

pub(super) fn highlighted(source: &str, size: f32, palette: &Palette) -> LayoutJob {
    let format = |colour: Color32| TextFormat::simple(FontId::monospace(size), colour);
    if source.is_empty() {
        // Even an empty text needs a font, which gives the cursor its height.
        return LayoutJob::single_section(String::new(), format(palette.text));
    }
    let mut job = LayoutJob::default();
    for line in source.split_inclusive('\n') {
        let (mut code, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
        while !code.is_empty() {
            let (token, rest) = split_token(code);
            job.append(token, 0.0, format(colour_of(token, palette)));
            code = rest;
        }
        job.append(comment, 0.0, format(palette.faint));
    }
    job
}

/// Splits off a word, or whatever stands before the next word.
fn split_token(code: &str) -> (&str, &str) {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_word = code.starts_with(is_in_word);
    let end = code.find(|letter| is_in_word(letter) != is_word);
    code.split_at(end.unwrap_or(code.len()))
}

fn colour_of(token: &str, palette: &Palette) -> Color32 {
    if KEYWORDS.contains(&token) {
        palette.purple
    } else if FUNCTIONS.contains(&token) {
        palette.blue
    } else {
        palette.text
    }
}
