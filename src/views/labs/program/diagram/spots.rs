//! Lets the user click the values in a scene, and describes them to a screen reader.

use egui::emath::TSTransform;
use egui::{CursorIcon, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo};

use super::paint::MIN_DETAILED_SCALE;
use super::scene::{Card, CardId, Scene, Subject};
use crate::labs::program::Program;
use crate::sim::number::excerpt;
use crate::trace::Place;
use crate::views::widgets::focus_ring;
use crate::views::widgets::theme::Palette;

const MAX_VALUE_CHARS: usize = 200;

/// Outlines the value that is `asked` about. Returns what was clicked.
pub(super) fn show(
    ui: &Ui,
    program: &Program,
    scene: &Scene,
    camera: TSTransform,
    room: Rect,
    asked: Option<&Place>,
) -> Option<Subject> {
    let mut clicked = None;
    let is_in_view =
        |card: &&Card| camera.scaling >= MIN_DETAILED_SCALE && room.intersects(camera * card.rect);
    for card in scene.cards.iter().filter(is_in_view) {
        let id = ui.scope_id().with(card.id);
        let whole = ui.interact((camera * card.rect).intersect(room), id, Sense::hover());
        whole.widget_info(|| WidgetInfo::labeled(Role::Group, true, &card.description));
        for (index, spot) in card.spots.iter().enumerate() {
            let rect = (camera * spot.rect.translate(card.rect.min.to_vec2())).intersect(room);
            let has_value = spot
                .subject
                .place()
                .is_none_or(|it| program.snapshot.stored(it).is_some());
            if !rect.is_positive() || !has_value || matches!(spot.subject, Subject::Whole(_)) {
                continue;
            }
            // The Tab key visits the variables, but not every item of every array.
            let is_in_object = matches!(card.id, CardId::Object(_) | CardId::TreeCall(_));
            let sense = if is_in_object {
                Sense::CLICK
            } else {
                Sense::click()
            };
            let response = ui.interact(rect, id.with(index), sense);
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Link, true, label(program, card, &spot.subject))
            });
            focus_ring(ui, &response);
            if response.hovered() || (asked.is_some() && spot.subject.place() == asked) {
                let stroke = (1.0, Palette::of_ui(ui).blue);
                ui.painter()
                    .rect_stroke(rect, 2, stroke, StrokeKind::Inside);
            }
            let response = response
                .on_hover_cursor(CursorIcon::PointingHand)
                .on_hover_ui_at_pointer(|ui| {
                    if let Some(place) = spot.subject.place() {
                        ui.monospace(assignment(program, place));
                    }
                    ui.weak(match spot.subject {
                        Subject::Fold(_) => "Click to unfold",
                        Subject::Step(_) => "Click to go to this call",
                        _ => "Click to ask why",
                    });
                });
            if response.clicked() {
                clicked = Some(spot.subject.clone());
            }
        }
    }
    clicked
}

fn label(program: &Program, card: &Card, subject: &Subject) -> String {
    match subject {
        Subject::Value(place) | Subject::Item(place) | Subject::Whole(place) => {
            assignment(program, place)
        }
        Subject::Result => {
            let value = program
                .returned()
                .map(|it| program.written(it, MAX_VALUE_CHARS));
            format!("It returns {}", value.unwrap_or_default())
        }
        Subject::Unreachable(_) => format!("Why? {}", card.description),
        Subject::Fold(_) => format!("Unfold {}", card.description),
        Subject::Step(_) => format!("Go to {}", card.description.trim_end()),
    }
}

fn assignment(program: &Program, place: &Place) -> String {
    let value = program
        .snapshot
        .stored(place)
        .map(|it| program.written(it, MAX_VALUE_CHARS));
    format!(
        "{} = {}",
        excerpt(program.snapshot.full_name(place)),
        value.unwrap_or_default()
    )
}
