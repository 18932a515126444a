//! Lays out the source, the drawing, the variables and the console.

use egui::{Align, Layout, Rect, ScrollArea, Ui, UiBuilder};

use super::{Context, ProgramView, SourceAnalysis, array, messages, stack, window};
use crate::labs::program::arrays::arrays_in;
use crate::views::labs::context::Neighbour;
use crate::views::widgets::Highlighting;
use crate::views::widgets::theme::{GAP, Palette, ROUNDING};

const HORIZONTAL: usize = 0;
const VERTICAL: usize = 1;
/// Below this width, the source is always placed above the other panes.
const WIDTH_FOR_COLUMNS: f32 = 520.0;
/// The source is placed beside the other panes only if it needs at most this fraction of the width.
const MAX_SOURCE_FRACTION: f32 = 0.63;

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
enum Pane {
    Window,
    Array,
    Variables,
    Console,
}

pub(super) fn show(
    ui: &mut Ui,
    view: &mut ProgramView,
    context: &mut Context<'_>,
    analysis: &SourceAnalysis,
) {
    let program = context.lab;
    let beside = context.env.beside;
    let margin = if beside == Neighbour::SidePanel {
        0.0
    } else {
        GAP / 2.0
    };
    let ui = &mut child(
        ui,
        "program",
        ui.available_rect_before_wrap().shrink(margin),
    );
    messages::show(ui, context);

    let arrays = arrays_in(&program.snapshot);
    let is_at_line = !program.snapshot.calls.is_empty();
    let mut panes = Vec::new();
    if analysis.draws {
        panes.push((Pane::Window, 3.0));
    }
    if let Some(max_items) = arrays.iter().map(|array| array.items.len()).max() {
        panes.push((Pane::Array, (0.6 + 0.15 * max_items as f32).clamp(1.3, 2.4)));
    }
    if beside != Neighbour::SidePanel && is_at_line {
        panes.push((Pane::Variables, 1.4));
    }
    if !analysis.draws || view.console.has_content(program) {
        panes.push((Pane::Console, 1.1));
    }

    let mut room = ui.available_rect_before_wrap();
    let mut axis = VERTICAL;
    let is_only_a_frame = analysis.draws && !is_at_line && program.failure().is_none();
    if beside == Neighbour::SidePanel || (beside == Neighbour::Nothing && !is_only_a_frame) {
        let (source_axis, share) = place_for_source(room, analysis, is_only_a_frame);
        let places = split_area(room, source_axis, &[share, 1.0 - share]);
        view.source
            .show(&mut child(ui, "source", places[0]), context, analysis);
        room = places[1];
        axis = 1 - source_axis;
    }
    // Panes that are side by side get equal widths, because a console needs its width too.
    let weight_of = |&(_, weight): &(Pane, f32)| if axis == VERTICAL { weight } else { 1.0 };
    let weights: Vec<_> = panes.iter().map(weight_of).collect();
    for ((pane, _), place) in panes.into_iter().zip(split_area(room, axis, &weights)) {
        let palette = Palette::of_ui(ui);
        ui.painter().rect(
            place,
            ROUNDING,
            palette.paper,
            (1.0, palette.line),
            egui::StrokeKind::Inside,
        );
        let ui = &mut child(ui, pane, place.shrink(GAP * 0.75));
        match pane {
            Pane::Window => window::show(ui, program),
            Pane::Array => array::show(
                ui,
                context,
                &arrays,
                &analysis.indexes,
                &mut view.options.array,
            ),
            Pane::Variables => {
                _ = ScrollArea::vertical()
                    .min_scrolled_height(0.0)
                    .show(ui, |ui| stack::show_with_links(ui, context));
            }
            Pane::Console => view.console.show(ui, context),
        }
    }
}

/// Returns the axis along which to split `room`, and the fraction that the source gets. A source
/// with long lines gets the full width.
fn place_for_source(room: Rect, analysis: &SourceAnalysis, is_only_a_frame: bool) -> (usize, f32) {
    let widths = analysis
        .highlightings
        .iter()
        .map(Highlighting::readable_width);
    let share = widths.fold(0.0, f32::max) / room.width().max(1.0);
    if room.width() < WIDTH_FOR_COLUMNS {
        (VERTICAL, if is_only_a_frame { 0.25 } else { 0.5 })
    } else if is_only_a_frame {
        (HORIZONTAL, 0.33)
    } else if share <= MAX_SOURCE_FRACTION {
        (HORIZONTAL, (share + 0.05).clamp(0.5, MAX_SOURCE_FRACTION))
    } else {
        (VERTICAL, 0.56)
    }
}

fn child(ui: &mut Ui, name: impl std::hash::Hash + std::fmt::Debug, place: Rect) -> Ui {
    let place = Rect::from_min_size(place.min, place.size().max(egui::Vec2::ZERO));
    let mut child = ui.new_child(
        UiBuilder::new()
            .id_salt(name)
            .max_rect(place)
            .layout(Layout::top_down(Align::Min)),
    );
    child.shrink_clip_rect(place.expand(2.0));
    child
}

fn split_area(room: Rect, axis: usize, weights: &[f32]) -> Vec<Rect> {
    let length = room.size()[axis] - GAP * (weights.len() as f32 - 1.0);
    let length_per_weight = length.max(0.0) / weights.iter().sum::<f32>();
    let mut place = room;
    let mut places = Vec::new();
    for weight in weights {
        place.max[axis] = (place.min[axis] + length_per_weight * weight).round();
        places.push(place);
        place.min[axis] = place.max[axis] + GAP;
    }
    places
}
