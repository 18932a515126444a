//! The timeline as a bar, with its events, bookmarks and loop.

use egui::{Rangef, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::View;
use super::widgets::focus_ring;
use crate::workbench::Command;

const HANDLE_RADIUS: f32 = 8.0;
/// Events closer together than this share a mark.
const MARK_SPACING: f32 = 4.0;

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let (history, palette) = (view.workbench.history(), view.palette());
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width().max(40.0), 32.0),
        Sense::click_and_drag(),
    );
    response.widget_info(|| WidgetInfo::slider(true, history.step() as f64, "Timeline"));
    let rail = Rect::from_center_size(rect.center(), vec2(rect.width() - 2.0 * HANDLE_RADIUS, 5.0));
    let steps = history.last_step().max(1) as f32;
    let x_from_step = |step: usize| rail.left() + rail.width() * step as f32 / steps;
    let step_from_x = |x: f32| {
        (((x - rail.left()) / rail.width() * steps).round() as usize).min(history.last_step())
    };

    let painter = ui.painter();
    if let Some(crate::sim::LoopRange { from, to }) = history.loop_range() {
        let span = Rect::from_x_y_ranges(
            x_from_step(from)..=x_from_step(to),
            rect.y_range().shrink(4.0),
        );
        painter.rect_filled(span, 3, palette.tint(palette.purple));
    }
    let handle = pos2(x_from_step(history.step()), rail.center().y);
    painter.rect_filled(rail, 3, palette.line);
    painter.rect_filled(rail.with_max_x(handle.x), 3, palette.blue);

    let mut marked = 0;
    for slot in 1..=(rail.width() / MARK_SPACING).ceil() as usize {
        let count = history
            .tree()
            .count_events_until(step_from_x(rail.left() + slot as f32 * MARK_SPACING));
        if let Some(step) = history
            .tree()
            .event(marked)
            .map(|event| event.step)
            .filter(|_| count > marked)
        {
            painter.vline(
                x_from_step(step),
                Rangef::new(rail.bottom() + 3.0, rail.bottom() + 9.0),
                Stroke::new(1.5, palette.faint),
            );
        }
        marked = count;
    }
    for bookmark in history.tree().bookmarks() {
        let tip = pos2(x_from_step(bookmark.step), rail.top() - 4.0);
        painter.add(Shape::convex_polygon(
            vec![tip, tip + vec2(-5.0, -8.0), tip + vec2(5.0, -8.0)],
            palette.amber,
            Stroke::NONE,
        ));
    }
    painter.circle(
        handle,
        HANDLE_RADIUS - 1.0,
        palette.paper,
        Stroke::new(2.5, palette.blue),
    );
    focus_ring(ui, &response);

    if let Some(pointer) = response.interact_pointer_pos() {
        view.send(Command::Seek(step_from_x(pointer.x)));
    } else if let Some(pointer) = response.hover_pos() {
        let near = history
            .tree()
            .count_events_until(step_from_x(pointer.x + MARK_SPACING))
            .checked_sub(1)
            .and_then(|index| history.tree().event(index));
        response.on_hover_text_at_pointer(
            match near.filter(|event| x_from_step(event.step) > pointer.x - MARK_SPACING) {
                Some(event) => format!("step {}: {}", event.step, event.value),
                None => format!("step {}", step_from_x(pointer.x)),
            },
        );
    }
}
