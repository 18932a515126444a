//! Draws a note with bullets, **bold** and `code`. Every other character stands for itself, so
//! that arithmetic such as `a*b*c` or `2**n` is never mistaken for markup.

use egui::text::LayoutJob;
use egui::{FontId, Label, TextFormat, TextStyle, Ui};

use super::fonts;
use super::theme::Palette;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Span {
    Plain,
    Bold,
    Code,
}

/// Draws each line as a paragraph, with `gap` lines' height between them.
pub(crate) fn marked_up(ui: &mut Ui, text: &str, gap: f32) {
    let size = TextStyle::Body.resolve(ui.style()).size;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = size * egui::vec2(0.5, gap);
        ui.spacing_mut().interact_size.y = 0.0;
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            let Some(point) = bullet_point(line) else {
                paragraph(ui, line, size);
                continue;
            };
            ui.horizontal_top(|ui| {
                ui.colored_label(Palette::of_ui(ui).blue, "•");
                ui.vertical(|ui| paragraph(ui, point, size));
            });
        }
    });
}

/// The text after the line's bullet, if it has one.
pub(crate) fn bullet_point(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix(['-', '*', '•'])?;
    rest.strip_prefix(' ')
}

fn paragraph(ui: &mut Ui, line: &str, size: f32) {
    let palette = Palette::of_ui(ui);
    let mut job = LayoutJob::default();
    for (span, text) in spans(line) {
        let format = match span {
            Span::Plain => TextFormat::simple(FontId::proportional(size), palette.text),
            Span::Bold => TextFormat::simple(fonts::bold(size), palette.text),
            Span::Code => TextFormat::simple(FontId::monospace(size), palette.purple),
        };
        job.append(text, 0.0, format);
    }
    ui.add(Label::new(job).wrap());
}

fn spans(line: &str) -> Vec<(Span, &str)> {
    let mut spans = Vec::new();
    let mut plain_from = 0;
    for (at, _) in line.match_indices(['*', '`']) {
        let (span, mark) = if line[at..].starts_with('`') {
            (Span::Code, "`")
        } else {
            (Span::Bold, "**")
        };
        let starts_word = !line[..at].ends_with(|it: char| it.is_alphanumeric() || it == ')');
        let rest = line[at..].strip_prefix(mark).filter(|_| starts_word);
        if let Some((inside, _)) = rest.and_then(|it| it.split_once(mark))
            && at >= plain_from
            && !inside.is_empty()
            && inside.trim() == inside
        {
            spans.extend([(Span::Plain, &line[plain_from..at]), (span, inside)]);
            plain_from = at + inside.len() + 2 * mark.len();
        }
    }
    spans.push((Span::Plain, &line[plain_from..]));
    spans.retain(|(_, text)| !text.is_empty());
    spans
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bold_and_code_are_found_and_arithmetic_is_left_alone() {
        use Span::{Bold, Code, Plain};
        assert_eq!(
            spans("**Never** write `2**n`."),
            [
                (Bold, "Never"),
                (Plain, " write "),
                (Code, "2**n"),
                (Plain, ".")
            ]
        );
        for line in [
            "2**3 + 4**5",
            "a ** b ** c",
            "a*b*c",
            "one ` tick",
            "****",
            "é**",
        ] {
            assert_eq!(spans(line), [(Plain, line)]);
        }
        assert_eq!(
            (bullet_point(" - a"), bullet_point("-20")),
            (Some("a"), None)
        );
    }
}
