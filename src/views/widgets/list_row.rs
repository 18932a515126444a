//! A clickable line of a list.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Response, Role, Sense, Ui, WidgetInfo, vec2};

use super::focus::focus_ring;
use super::text::for_screen;
use super::theme::Palette;

/// A narrower list has smaller text.
pub(super) const NARROW_WIDTH: f32 = 300.0;

pub(crate) struct ListRow<'a> {
    /// A short text in front, such as the number of a step.
    pub lead: &'a str,
    /// If this is 0, only a screen reader gets the lead.
    pub lead_width: f32,
    pub lead_colour: Color32,
    pub text: &'a str,
    pub text_colour: Color32,
    pub is_selected: bool,
}

impl ListRow<'_> {
    pub(crate) const HEIGHT: f32 = 22.0;

    pub(crate) fn show(&self, ui: &mut Ui) -> Response {
        let palette = Palette::of_ui(ui);
        let text = for_screen(self.text);
        let size = vec2(ui.available_width(), Self::HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| {
            let label = format!("{} {text}", self.lead);
            WidgetInfo::selected(Role::Button, true, self.is_selected, label)
        });

        let painter = ui.painter();
        if self.is_selected {
            painter.rect_filled(rect, 4, palette.tint(palette.blue));
        } else if response.hovered() {
            painter.rect_filled(rect, 4, palette.control);
        }
        let font = FontId::proportional(if size.x < NARROW_WIDTH { 12.5 } else { 13.5 });
        let lead_start = rect.left_center() + vec2(4.0, 0.0);
        if self.lead_width > 0.0 {
            let (lead, colour) = (self.lead, self.lead_colour);
            painter.text(lead_start, Align2::LEFT_CENTER, lead, font.clone(), colour);
        }
        let indent = self.lead_width.max(4.0);

        let mut job = LayoutJob::simple_singleline(text.clone(), font, self.text_colour);
        job.wrap = TextWrapping::truncate_at_width((rect.width() - indent).max(10.0));
        let galley = painter.layout_job(job);
        let is_cut = galley.elided;
        let text_start = rect.left_center() + vec2(indent, -galley.size().y / 2.0);
        painter.galley(text_start, galley, self.text_colour);

        focus_ring(ui, &response);
        if is_cut {
            response.on_hover_text(text)
        } else {
            response
        }
    }
}
