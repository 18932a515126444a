//! The timeline slider, with markers for events and slides, and the loop range.

use egui::{Painter, Rangef, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::context::ViewContext;
use crate::sim::History;
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{focus_ring, for_screen};
use crate::workbench::Command;

const HANDLE_RADIUS: f32 = 8.0;
/// Events that are closer together than this, in points, share one marker.
const MARKER_SPACING: f32 = 4.0;

struct Track<'a> {
    rect: Rect,
    history: &'a History,
    palette: &'static Palette,
}

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let history = view.history;
    let palette = Palette::of_ui(ui);
    let size = vec2(ui.available_width().max(40.0), 32.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, history.step() as f64, "Timeline"));
    let track_size = vec2(rect.width() - 2.0 * HANDLE_RADIUS, 5.0);
    let track = Track {
        rect: Rect::from_center_size(rect.center(), track_size),
        history,
        palette,
    };

    let painter = ui.painter();
    if let Some(range) = history.loop_range() {
        let xs = track.x_from_step(range.from)..=track.x_from_step(range.to);
        let span = Rect::from_x_y_ranges(xs, rect.y_range().shrink(4.0));
        painter.rect_filled(span, 3, palette.tint(palette.purple));
    }
    let handle = pos2(track.x_from_step(history.step()), track.rect.center().y);
    painter.rect_filled(track.rect, 3, palette.line);
    painter.rect_filled(track.rect.with_max_x(handle.x), 3, palette.blue);
    track.draw_event_markers(painter);
    for slide in view.workbench.slides_on_branch() {
        track.draw_slide_marker(painter, slide.step);
    }
    painter.circle(
        handle,
        HANDLE_RADIUS - 1.0,
        palette.paper,
        Stroke::new(2.5, palette.blue),
    );
    focus_ring(ui, &response);

    if let Some(pointer) = response.interact_pointer_pos() {
        view.send(Command::Seek(track.step_from_x(pointer.x)));
    } else if let Some(pointer) = response.hover_pos() {
        response.on_hover_text_at_pointer(for_screen(&track.describe(pointer.x)));
    }
}

impl Track<'_> {
    fn steps(&self) -> f32 {
        self.history.last_step().max(1) as f32
    }

    fn x_from_step(&self, step: usize) -> f32 {
        self.rect.left() + self.rect.width() * step as f32 / self.steps()
    }

    fn step_from_x(&self, x: f32) -> usize {
        let step = (x - self.rect.left()) / self.rect.width() * self.steps();
        (step.round() as usize).min(self.history.last_step())
    }

    /// Iterates over positions on the bar, because there may be millions of events.
    fn draw_event_markers(&self, painter: &Painter) {
        let tree = self.history.tree();
        let below = Rangef::new(self.rect.bottom() + 3.0, self.rect.bottom() + 9.0);
        let stroke = Stroke::new(1.5, self.palette.faint);
        let mut drawn = 0;
        for slot in 1..=(self.rect.width() / MARKER_SPACING).ceil() as usize {
            let slot_end = self.step_from_x(self.rect.left() + slot as f32 * MARKER_SPACING);
            let count = tree.count_events_until(slot_end);
            if count > drawn
                && let Some(first) = tree.event(drawn)
            {
                painter.vline(self.x_from_step(first.step), below, stroke);
            }
            drawn = count;
        }
    }

    fn draw_slide_marker(&self, painter: &Painter, step: usize) {
        let tip = pos2(self.x_from_step(step), self.rect.top() - 4.0);
        let corners = vec![tip, tip + vec2(-5.0, -8.0), tip + vec2(5.0, -8.0)];
        painter.add(Shape::convex_polygon(
            corners,
            self.palette.amber,
            Stroke::NONE,
        ));
    }

    /// The tooltip for position `x`: a nearby event, or else the step number.
    fn describe(&self, x: f32) -> String {
        let mut events = self
            .history
            .tree()
            .events_until(self.step_from_x(x + MARKER_SPACING));
        match events.next_back() {
            Some(event) if self.x_from_step(event.step) > x - MARKER_SPACING => {
                format!("step {}: {}", event.step, event.value)
            }
            _ => format!("step {}", self.step_from_x(x)),
        }
    }
}
