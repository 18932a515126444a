//! Syntax highlighting for keywords, strings and comments.

use egui::text::LayoutJob;
use egui::{Color32, FontId, TextFormat};

use crate::trace::Language;
use crate::trace::syntax::{Kind, tokens};
use crate::views::widgets::theme::Palette;

/// Scripts are tokenised as C++, which does not have these keywords.
const SCRIPT_KEYWORDS: [&str; 4] = ["in", "let", "loop", "fn"];
const FUNCTIONS: [&str; 2] = ["random", "swap"];

fn colour_of(kind: Kind, palette: &Palette) -> Color32 {
    match kind {
        Kind::Keyword => palette.purple,
        Kind::Text => palette.green,
        Kind::Comment => palette.faint,
        Kind::Name | Kind::Number | Kind::Space | Kind::Punctuation => palette.text,
    }
}

/// With no language, the source is a script or a built-in listing.
pub(super) fn highlighted(
    source: &str,
    language: Option<Language>,
    size: f32,
    palette: &Palette,
) -> LayoutJob {
    let format = |colour: Color32| TextFormat::simple(FontId::monospace(size), colour);
    if source.is_empty() {
        // Even empty text needs a font, because the font sets the height of the cursor.
        return LayoutJob::single_section(String::new(), format(palette.text));
    }
    let mut job = LayoutJob::default();
    for token in tokens(source, language.unwrap_or(Language::Cpp)) {
        let colour = match token.text {
            _ if language.is_some() => colour_of(token.kind, palette),
            word if SCRIPT_KEYWORDS.contains(&word) => palette.purple,
            word if FUNCTIONS.contains(&word) => palette.blue,
            _ => colour_of(token.kind, palette),
        };
        job.append(token.text, 0.0, format(colour));
    }
    job
}

/// The tokens of every line of a file. The whole file is tokenised once, because a block comment
/// can start anywhere above the visible lines.
pub(crate) struct Highlighting {
    /// For each line, the length in bytes and the kind of each token.
    lines: Vec<Vec<(usize, Kind)>>,
    /// The 95th percentile of the line lengths, in characters.
    pub(super) typical_length: usize,
}

impl Highlighting {
    pub(crate) fn of(source: &str, language: Language) -> Self {
        let mut lines = vec![Vec::new()];
        for token in tokens(source, language) {
            for (index, piece) in token.text.split('\n').enumerate() {
                if index > 0 {
                    lines.push(Vec::new());
                }
                if let Some(line) = lines.last_mut() {
                    line.push((piece.len(), token.kind));
                }
            }
        }
        let width_of = |line: &str| line.chars().count() + 3 * line.matches('\t').count();
        let mut lengths: Vec<_> = source.lines().map(width_of).collect();
        lengths.sort_unstable();
        let typical_length = lengths.get(lengths.len() * 19 / 20).copied().unwrap_or(0);
        Self {
            lines,
            typical_length,
        }
    }

    pub(crate) fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// Highlights line number `line`, counting from 1. `text` is that line, possibly truncated.
    pub(super) fn job(
        &self,
        line: usize,
        mut text: &str,
        size: f32,
        palette: &Palette,
    ) -> LayoutJob {
        let mut job = LayoutJob::default();
        for &(length, kind) in self.lines.get(line - 1).into_iter().flatten() {
            let (token, rest) = text.split_at(text.floor_char_boundary(length));
            job.append(
                token,
                0.0,
                TextFormat::simple(FontId::monospace(size), colour_of(kind, palette)),
            );
            text = rest;
            if text.is_empty() {
                break;
            }
        }
        job
    }
}
