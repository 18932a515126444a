//! The log of a lab's events.

use egui::{ScrollArea, Ui};

use super::follow::follow;
use super::list_row::{ListRow, NARROW_WIDTH};
use super::theme::Palette;
use crate::sim::History;

/// Returns the step of the event that was clicked, if any.
pub(crate) fn event_list(
    ui: &mut Ui,
    history: &History,
    height: f32,
    has_steps: bool,
) -> Option<usize> {
    let tree = history.tree();
    let count = tree.count_events_until(history.last_step());
    let past_count = tree.count_events_until(history.step());
    if count == 0 {
        ui.weak("Nothing has happened yet.");
        return None;
    }
    let height = (height / ListRow::HEIGHT).floor() * ListRow::HEIGHT;
    let list = ScrollArea::vertical()
        .id_salt("events")
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true]);
    let offset = (past_count + 1).min(count) as f32 * ListRow::HEIGHT - height;
    let id = ui.scope_id().with("followed");
    let list = follow(ui, id, list, (past_count, count, height), offset);

    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, ListRow::HEIGHT, count, |ui, rows| {
            for index in rows {
                clicked = event_row(ui, history, index, past_count, has_steps).or(clicked);
            }
        });
    });
    clicked
}

/// `past_count` is the number of events up to the current step.
fn event_row(
    ui: &mut Ui,
    history: &History,
    index: usize,
    past_count: usize,
    has_steps: bool,
) -> Option<usize> {
    let palette = Palette::of_ui(ui);
    let event = history.tree().event(index)?;
    let row = ListRow {
        lead: &event.step.to_string(),
        // The end of a line says more than its step does.
        lead_width: if !has_steps || ui.available_width() < NARROW_WIDTH {
            0.0
        } else {
            14.0 + 8.5 * history.last_step().to_string().len() as f32
        },
        lead_colour: palette.faint,
        text: &event.value.to_string(),
        text_colour: if index < past_count {
            palette.text
        } else {
            palette.faint
        },
        is_selected: index + 1 == past_count,
    };
    row.show(ui).clicked().then_some(event.step)
}
