//! The table of terms.

use egui::{Align2, Color32, FontId, ScrollArea, Sense, Ui, vec2};

use crate::labs::exp::Exp;
use crate::sim::number::rounded;
use crate::views::fonts;
use crate::views::theme::Palette;

const ROW_HEIGHT: f32 = 21.0;

fn row(ui: &mut Ui, width: f32, cells: &[String; 3], font: &FontId, fill: Color32) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, cells.join(", ")));
    ui.painter().rect_filled(rect, 3, fill);
    for (cell, share) in cells.iter().zip([0.17, 0.55, 0.99]) {
        ui.painter().text(
            rect.left_center() + vec2(width * share, 0.0),
            Align2::RIGHT_CENTER,
            cell,
            font.clone(),
            ui.visuals().text_color(),
        );
    }
}

pub(crate) fn show(ui: &mut Ui, exp: Exp, palette: &Palette) {
    let width = ui.available_width() - ui.spacing().scroll.allocated_width();
    let digits = if width > 320.0 { 10 } else { 6 };
    let height = (ui.available_height() - 150.0).max(7.0 * ROW_HEIGHT);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        row(
            ui,
            width,
            &["k", "term", "sum"].map(str::to_owned),
            &fonts::bold(14.0),
            Color32::TRANSPARENT,
        );
        let list = ScrollArea::vertical()
            .id_salt("terms")
            .max_height(height)
            .stick_to_bottom(true)
            .auto_shrink([false, true]);
        list.show_rows(ui, ROW_HEIGHT, exp.n + 1, |ui, rows| {
            for it in exp.method.partials(exp.x).take(rows.end).skip(rows.start) {
                let fill = if it.k == exp.n {
                    palette.tint(palette.blue)
                } else if it.k % 2 == 0 {
                    palette.stage
                } else {
                    Color32::TRANSPARENT
                };
                let [term, sum] =
                    [(it.term, digits - 2), (it.sum, digits)].map(|(value, digits)| {
                        if value.is_finite() {
                            rounded(value, digits)
                        } else {
                            "overflow".into()
                        }
                    });
                row(
                    ui,
                    width,
                    &[it.k.to_string(), term, sum],
                    &FontId::monospace(13.0),
                    fill,
                );
            }
        });
    });
}
