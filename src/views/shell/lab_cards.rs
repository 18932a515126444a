//! The home page's card for each lab.

use egui::{Align2, FontId, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::context::ViewContext;
use crate::labs::LabId;
use crate::sim::Named;
use crate::views::labs::COVER_SIZE;
use crate::views::widgets::theme::{CARD_ROUNDING, GAP, Palette};
use crate::views::widgets::{Canvas, focus_ring, fonts};

const PER_ROW: usize = 3;
const CARD_GAP: f32 = 2.0 * GAP;
const TEXT_HEIGHT: f32 = 62.0;

/// Fills `height`, unless the cards would then be out of shape.
pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>, height: f32) {
    let counts = vec2(PER_ROW as f32, LabId::ALL.len().div_ceil(PER_ROW) as f32);
    let room = vec2(ui.available_width(), height) + Vec2::splat(CARD_GAP);
    let mut size = (room / counts - Vec2::splat(CARD_GAP)).floor();
    size.y = (size.y - TEXT_HEIGHT).min(1.05 * size.x).max(0.5 * size.x) + TEXT_HEIGHT;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(CARD_GAP);
        for row in LabId::ALL.chunks(PER_ROW) {
            ui.horizontal(|ui| {
                for &lab in row {
                    card(ui, view, lab, size);
                }
            });
        }
    });
}

fn card(ui: &mut Ui, view: &mut ViewContext<'_>, lab: LabId, size: Vec2) {
    let (place, response) = ui.allocate_exact_size(size, Sense::click());
    let (palette, painter) = (Palette::of_ui(ui), ui.painter());
    let lab_view = view.state.views.get(lab);
    let about = lab_view.about();
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, about.description));

    painter.rect_filled(place, CARD_ROUNDING, palette.paper);
    let cover = place.with_max_y(place.bottom() - TEXT_HEIGHT);
    lab_view.cover(&Canvas::over(ui, cover, COVER_SIZE));
    let line = |down: f32| cover.left_bottom() + vec2(1.5 * GAP, down);
    painter.text(
        line(9.0),
        Align2::LEFT_TOP,
        about.title,
        fonts::bold(19.0),
        palette.text,
    );
    painter.text(
        line(34.0),
        Align2::LEFT_TOP,
        about.topic,
        FontId::proportional(14.0),
        palette.faint,
    );
    let border = if response.hovered() {
        (2.0, palette.blue)
    } else {
        (1.0, palette.line)
    };
    painter.rect_stroke(place, CARD_ROUNDING, border, StrokeKind::Inside);
    focus_ring(ui, &response);
    if response.clicked() {
        view.show_lab(lab);
    }
}
