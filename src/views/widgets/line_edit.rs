//! An edit to a line of code, as it was and as it is mended.

use egui::{Label, RichText, Ui};

use super::program_text;
use super::theme::Palette;

pub(crate) fn line_edit(ui: &mut Ui, before: &str, after: &str) {
    let palette = Palette::of_ui(ui);
    let lines = before
        .lines()
        .chain(after.lines())
        .filter(|it| !it.trim().is_empty());
    let indent = lines
        .map(|it| it.len() - it.trim_start_matches([' ', '\t']).len())
        .min();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (sign, text, colour) in [('−', before, palette.red), ('+', after, palette.green)] {
            let mut lines: Vec<_> = text
                .lines()
                .filter_map(|it| it.get(indent.unwrap_or(0)..))
                .collect();
            if text.trim().is_empty() {
                lines = vec!["(nothing)"];
            }
            for line in lines {
                let text = RichText::new(program_text(&format!("{sign} {line}")));
                ui.add(Label::new(text.monospace().size(13.5).color(colour)).wrap());
            }
        }
    });
}
