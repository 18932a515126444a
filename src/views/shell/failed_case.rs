//! A test case that a program got wrong, with the difference picked out in colour.

use egui::text::LayoutJob;
use egui::{FontId, Frame, Label, TextFormat, Ui};

use crate::grading::failed_case::{Excerpt, FailedCase};
use crate::views::widgets::program_text;
use crate::views::widgets::theme::{GAP, Palette, ROUNDING, code_size};

const HEADING_WIDTH: f32 = 80.0;

/// Each text passes through `mask` before it is shown.
pub(super) fn show(ui: &mut Ui, case: &FailedCase, mask: impl Fn(&str) -> String) {
    let frame = Frame::new()
        .fill(Palette::of_ui(ui).paper)
        .corner_radius(ROUNDING)
        .inner_margin(GAP * 0.75);
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.x = 0.0;
        for mut excerpt in case.excerpts() {
            excerpt.parts = excerpt.parts.map(|it| mask(&it));
            ui.horizontal_top(|ui| {
                let heading = ui.weak(excerpt.heading);
                ui.add_space((HEADING_WIDTH - heading.rect.width()).max(GAP / 2.0));
                if excerpt.parts.iter().all(String::is_empty) {
                    ui.weak("(nothing)");
                } else {
                    ui.add(Label::new(highlighted(ui, &excerpt)).wrap());
                }
            });
        }
    });
}

fn highlighted(ui: &Ui, excerpt: &Excerpt) -> LayoutJob {
    let palette = Palette::of_ui(ui);
    let colour = if excerpt.heading == "Expected" {
        palette.green
    } else {
        palette.red
    };
    let plain = TextFormat::simple(FontId::monospace(code_size(ui)), palette.text);
    // The underline shows the difference to someone who cannot tell the colours apart.
    let different = TextFormat {
        background: palette.paper.lerp_to_gamma(colour, 0.3),
        underline: (1.5, colour).into(),
        ..plain.clone()
    };
    let [before, part, after] = excerpt.parts.each_ref().map(|it| program_text(it));
    let mut job = LayoutJob::default();
    job.append(&before, 0.0, plain.clone());
    // A line break has no width, so it needs a sign to carry the colour.
    job.append(&part.replace('\n', "¶\n"), 0.0, different);
    job.append(&after, 0.0, plain);
    job
}
