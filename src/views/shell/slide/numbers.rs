//! The lab's numbers, in a row of tiles along the bottom of a slide.

use egui::{Align2, FontId, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::views::shell::context::ViewContext;
use crate::views::widgets::fonts;
use crate::views::widgets::theme::{GAP, MIN_TEXT_SIZE, Palette, ROUNDING};
use crate::workbench::lecture::Slide;

const TILE_HEIGHT: f32 = 52.0;
const MIN_TILE_WIDTH: f32 = 104.0;

/// Draws the tiles at the bottom of `room`, and returns the height that they used.
pub(super) fn show(ui: &Ui, view: &mut ViewContext<'_>, slide: &Slide, room: Rect) -> f32 {
    let names = view.state.lab_view().numbers_on(slide);
    let max_per_row = ((room.width() / (MIN_TILE_WIDTH + GAP)) as usize).max(1);
    let rows = names.len().div_ceil(max_per_row).max(1);
    let height = rows as f32 * (TILE_HEIGHT + GAP) - GAP;
    let mut top = room.bottom() - height;
    for row in names.chunks(names.len().div_ceil(rows).max(1)) {
        let pitch = (room.width() + GAP) / row.len() as f32;
        for (index, name) in row.iter().enumerate() {
            let corner = pos2(room.left() + pitch * index as f32, top);
            let text = view
                .read_number(name)
                .map_or("–".to_owned(), |reading| reading.text);
            tile(
                ui,
                Rect::from_min_size(corner, vec2(pitch - GAP, TILE_HEIGHT)),
                name,
                &text,
            );
        }
        top += TILE_HEIGHT + GAP;
    }
    height
}

fn tile(ui: &Ui, place: Rect, name: &str, value: &str) {
    let (palette, painter) = (Palette::of_ui(ui), ui.painter());
    painter.rect_filled(place, ROUNDING, palette.paper);
    let write = |text: &str, font: FontId, colour, height: f32| {
        let width = painter
            .layout_no_wrap(text.to_owned(), font.clone(), colour)
            .size()
            .x;
        let size = font
            .size
            .min((font.size * (place.width() - GAP) / width).floor())
            .max(MIN_TEXT_SIZE);
        let centre = place.center_top() + vec2(0.0, height);
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            text,
            FontId { size, ..font },
            colour,
        );
    };
    write(name, FontId::proportional(15.0), palette.faint, 13.0);
    write(value, fonts::bold(22.0), palette.text, 35.0);
    let response = ui.interact(place, ui.scope_id().with(name), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}: {value}")));
}
