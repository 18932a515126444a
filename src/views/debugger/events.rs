//! What has happened, in plain words. A click goes to that step.

use egui::{ScrollArea, Ui};

use crate::views::View;
use crate::views::widgets::{LIST_ROW_HEIGHT, list_row};
use crate::workbench::Command;

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>, height: f32) {
    let history = view.workbench.history();
    let (count, past) = (
        history.tree().count_events_until(history.last_step()),
        history.tree().count_events_until(history.step()),
    );
    if count == 0 {
        ui.weak("Nothing has happened yet.");
        return;
    }
    let height = (height / LIST_ROW_HEIGHT).floor() * LIST_ROW_HEIGHT;
    let mut list = ScrollArea::vertical()
        .id_salt("events")
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true]);
    // Follow the cursor when it passes an event, and otherwise leave the scrolling to the user.
    let id = ui.scope_id().with("followed");
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), past)) != past {
        let rows_above = (past + 1).min(count) as f32 * LIST_ROW_HEIGHT - height;
        list = list.vertical_scroll_offset(rows_above.max(0.0));
    }
    let lead_width = 14.0 + 8.5 * history.last_step().to_string().len() as f32;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, LIST_ROW_HEIGHT, count, |ui, rows| {
            for (index, event) in
                rows.filter_map(|index| Some((index, history.tree().event(index)?)))
            {
                let lead = (&*event.step.to_string(), lead_width, view.palette().faint);
                let mut row = list_row(
                    ui,
                    lead,
                    &event.value.to_string(),
                    index + 1 == past,
                    index < past,
                );
                if let Some(action) = history.tree().action_at(event.step) {
                    row = row.on_hover_text(format!("Action: {action}"));
                }
                if row.clicked() {
                    view.send(Command::Seek(event.step));
                }
            }
        });
    });
}
