//! The buttons in the diagram's corner. They show only when they are of use.

use egui::emath::TSTransform;
use egui::{Align, Button, Layout, Pos2, Rect, Ui, UiBuilder, Vec2};

use super::scene::{Scene, Subject};
use super::{Viewpoint, camera};

const BUTTON_SIDE: f32 = 24.0;
const ZOOM_STEP: f32 = 1.3;

/// Returns a new camera, if a button moved it.
pub(super) fn show(
    ui: &mut Ui,
    room: Rect,
    scene: &Scene,
    camera: TSTransform,
    chosen: &mut Viewpoint,
) -> Option<TSTransform> {
    let whole = Rect::from_min_size(Pos2::ZERO, scene.size);
    let is_cut = !room.contains_rect(camera * whole);
    if !is_cut && chosen.is_default() && !ui.rect_contains_pointer(room) {
        return None;
    }
    let inside = room.shrink(4.0);
    let builder = UiBuilder::new().max_rect(inside.with_min_y(inside.bottom() - BUTTON_SIDE));
    let ui = &mut ui.new_child(builder.layout(Layout::right_to_left(Align::Center)));
    ui.spacing_mut().item_spacing.x = 3.0;
    let mut button = |text: &str, name: &str, tooltip: &str| {
        let button = ui.add(Button::new(text).small().min_size(Vec2::splat(BUTTON_SIDE)));
        button
            .accessible_name(name)
            .on_hover_text(tooltip)
            .clicked()
    };
    let mut moved = None;
    for (text, name, factor) in [
        ("+", "Zoom in", ZOOM_STEP),
        ("−", "Zoom out", 1.0 / ZOOM_STEP),
    ] {
        if button(text, name, &format!("{name}. Drag the diagram to move it.")) {
            let centre = room.clamp((camera * whole).intersect(room).center());
            moved = Some(camera::zoomed(camera, factor, centre));
        }
    }
    if is_cut && button("Fit", "Fit", "Zoom out until everything is in view") {
        moved = Some(camera::showing(whole.expand(camera::MARGIN), room));
    }
    let mut spots = scene.cards.iter().flat_map(|card| &card.spots);
    let is_toggled = if chosen.is_default() {
        spots.any(|it| matches!(it.subject, Subject::Fold(_)))
            && button("Unfold", "Unfold everything", "Unfold everything (Z)")
    } else {
        button(
            "Reset",
            "Reset the view",
            "Fold what is large, and follow the program again (Z)",
        )
    };
    if is_toggled {
        chosen.toggle();
    }
    moved
}
