//! Sheets of paper, and the places that they are laid in.

use egui::{Align, Frame, Layout, Rect, Ui, UiBuilder, Vec2};

use super::theme::{CARD_ROUNDING, GAP, MARGIN, Palette};

pub(crate) const HORIZONTAL: usize = 0;
pub(crate) const VERTICAL: usize = 1;

pub(crate) fn card_frame(ui: &Ui) -> Frame {
    Frame::new()
        .fill(Palette::of_ui(ui).paper)
        .corner_radius(CARD_ROUNDING)
        .inner_margin(MARGIN)
}

/// Fills the available space with a card.
pub(crate) fn paper_frame(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    card_frame(ui).show(ui, |ui| {
        ui.set_min_size(ui.available_size().max(Vec2::ZERO));
        contents(ui);
    });
}

/// A `Ui` that fills `place`, and draws nothing outside it.
pub(crate) fn child(ui: &mut Ui, name: &str, place: Rect) -> Ui {
    let place = Rect::from_min_size(place.min, place.size().max(Vec2::ZERO));
    let builder = UiBuilder::new().id_salt(name).max_rect(place);
    let mut child = ui.new_child(builder.layout(Layout::top_down(Align::Min)));
    child.shrink_clip_rect(place.expand(2.0));
    child
}

/// The first part gets `share` of the room.
pub(crate) fn split(room: Rect, axis: usize, share: f32) -> [Rect; 2] {
    let (mut first, mut second) = (room, room);
    first.max[axis] = (room.min[axis] + (room.size()[axis] - GAP).max(0.0) * share).round();
    second.min[axis] = first.max[axis] + GAP;
    [first, second]
}

/// Puts `contents` halfway down the available space, by the height that they had last time.
pub(crate) fn in_the_middle(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let (id, room) = (
        ui.scope_id().with("middle"),
        ui.available_rect_before_wrap(),
    );
    let known = ui.data(|data| data.get_temp::<f32>(id));
    let above = (room.height() - known.unwrap_or(room.height())).max(0.0) / 2.0;
    let place = room.translate(Vec2::DOWN * above.floor());
    let height = ui
        .scope_builder(UiBuilder::new().max_rect(place), contents)
        .response
        .rect
        .height();
    if known.is_none_or(|known| (known - height).abs() > 1.0) {
        ui.data_mut(|data| data.insert_temp(id, height));
        ui.ctx().request_discard("it is centred by its height");
        ui.ctx().request_repaint();
    }
}
