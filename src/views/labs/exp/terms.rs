//! The table of terms.

use egui::{Align2, Color32, FontId, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use crate::labs::exp::Exp;
use crate::views::labs::measurement::Measurement;
use crate::views::widgets::fonts;
use crate::views::widgets::theme::Palette;

const ROW_HEIGHT: f32 = 21.0;
/// The right edge of each column, as a fraction of the table's width.
const COLUMN_ENDS: [f32; 3] = [0.17, 0.55, 0.99];

pub(super) fn show(ui: &mut Ui, exp: Exp) {
    let palette = Palette::of_ui(ui);
    let width = ui.available_width() - ui.spacing().scroll.allocated_width();
    let digits = if width > 320.0 { 10 } else { 6 };
    let height = (ui.available_height() - ROW_HEIGHT - 4.0).max(3.0 * ROW_HEIGHT);
    let height = (height / ROW_HEIGHT).floor() * ROW_HEIGHT;
    let list = ScrollArea::vertical()
        .id_salt("terms")
        .max_height(height)
        .min_scrolled_height(height)
        .stick_to_bottom(true)
        .auto_shrink([false, true]);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let headers = ["k", "term", "sum"].map(str::to_owned);
        row(
            ui,
            width,
            &headers,
            &fonts::bold(14.0),
            Color32::TRANSPARENT,
        );
        list.show_rows(ui, ROW_HEIGHT, exp.n + 1, |ui, rows| {
            for partial in exp.method.partials(exp.x).take(rows.end).skip(rows.start) {
                let fill = if partial.k == exp.n {
                    palette.tint(palette.blue)
                } else if partial.k % 2 == 0 {
                    palette.background
                } else {
                    Color32::TRANSPARENT
                };
                let cells = [
                    partial.k.to_string(),
                    Measurement::float(partial.term, digits - 2).text,
                    Measurement::float(partial.sum, digits).text,
                ];
                row(ui, width, &cells, &FontId::monospace(13.0), fill);
            }
        });
    });
}

fn row(ui: &mut Ui, width: f32, cells: &[String; 3], font: &FontId, fill: Color32) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, cells.join(", ")));
    ui.painter().rect_filled(rect, 3, fill);
    let colour = ui.visuals().text_color();
    for (cell, share) in cells.iter().zip(COLUMN_ENDS) {
        let end = rect.left_center() + vec2(width * share, 0.0);
        ui.painter()
            .text(end, Align2::RIGHT_CENTER, cell, font.clone(), colour);
    }
}
