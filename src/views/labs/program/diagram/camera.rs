//! Which part of a scene is in view. It follows the program until the user pans or zooms.

use egui::emath::TSTransform;
use egui::{Rect, Response, Ui, Vec2};

use super::scene::Scene;

/// Room for the arrows that go round the outermost cards.
pub(super) const MARGIN: f32 = 20.0;
/// A scene is not made smaller than this unless the user asks, because its text could not be read.
pub(crate) const MIN_READABLE_SCALE: f32 = 0.75;
/// But it is made a little smaller if that is enough for all of it to fit.
const MIN_FITTED_SCALE: f32 = 0.6;
const MAX_AUTOMATIC_SCALE: f32 = 1.25;
const MIN_SCALE: f32 = 0.002;
const MAX_SCALE: f32 = 3.0;

/// The scale at which a scene of this size fits in `room`.
pub(super) fn fitting_scale(size: Vec2, room: Vec2) -> f32 {
    (room / (size + Vec2::splat(2.0 * MARGIN))).min_elem()
}

/// `extent` is the most room that the run needs. With it, the scale stays the same throughout.
/// For the same reason it does not count on `reserve`, a height that will be taken later.
pub(super) fn following(
    scene: &Scene,
    extent: Vec2,
    room: Rect,
    reserve: f32,
    text_scale: f32,
) -> TSTransform {
    let lasting = room.size() - Vec2::Y * reserve.min(room.height() / 2.0);
    let fitting = fitting_scale(extent.max(scene.size), lasting);
    let scale = fitting.clamp(
        MIN_READABLE_SCALE,
        MAX_AUTOMATIC_SCALE * text_scale.max(1.0),
    );
    let own = fitting_scale(scene.size, lasting);
    let scale = if own >= MIN_FITTED_SCALE {
        scale.min(own)
    } else {
        scale
    };
    let visible = room.size() / scale - Vec2::splat(2.0 * MARGIN);
    let focus = scene.focus.unwrap_or(Rect::ZERO);
    let shift = (focus.max - visible)
        .min(focus.min)
        .to_vec2()
        .max(Vec2::ZERO);
    let corner = room.min + (Vec2::splat(MARGIN) - shift) * scale;
    TSTransform::new(corner.round().to_vec2(), scale)
}

/// Centres an area of the scene in `room`.
pub(super) fn showing(area: Rect, room: Rect) -> TSTransform {
    let scale = (room.size() / area.size()).min_elem();
    let scale = if scale.is_finite() {
        scale.clamp(MIN_SCALE, MAX_SCALE)
    } else {
        1.0
    };
    TSTransform::new(room.center() - area.center() * scale, scale)
}

/// Enlarges the picture around a point on the screen.
pub(super) fn zoomed(camera: TSTransform, factor: f32, centre: egui::Pos2) -> TSTransform {
    let scale = (camera.scaling * factor).clamp(MIN_SCALE, MAX_SCALE);
    TSTransform::new(centre - (camera.inverse() * centre) * scale, scale)
}

/// Applies dragging, scrolling and pinching. Returns `None` if there was none.
pub(super) fn moved(ui: &Ui, response: &Response, camera: TSTransform) -> Option<TSTransform> {
    let pointer = ui
        .pointer_hover_pos()
        .filter(|_| response.contains_pointer());
    let (zoom, scroll) = match pointer {
        Some(_) => ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta())),
        None => (1.0, Vec2::ZERO),
    };
    let shift = response.drag_delta() + scroll;
    (zoom != 1.0 || shift != Vec2::ZERO).then(|| {
        let centre = pointer.unwrap_or(response.rect.center());
        TSTransform::from_translation(shift) * zoomed(camera, zoom, centre)
    })
}
