//! A preview of the export, redrawn in the background whenever the options change.

use std::sync::Arc;

use egui::{Image, Rect, Sense, StrokeKind, TextureHandle, TextureOptions, Ui, vec2};

use crate::export::{self, ExportOptions, Format, Preview};
use crate::platform::{JobRunner, Memo};
use crate::views::widgets::theme::Palette;
use crate::workbench::Workbench;

const HEIGHT: f32 = 220.0;

#[derive(Default)]
pub(super) struct PreviewPane {
    /// The cache key is the format and the options as JSON.
    preview: Memo<(Format, String), Preview>,
    displayed: Option<(Arc<Preview>, TextureHandle)>,
}

impl PreviewPane {
    /// Returns true if the export is an animation in which nothing moves.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        runner: &JobRunner,
        workbench: &Workbench,
        options: &ExportOptions,
        format: Format,
    ) -> bool {
        let cache_key = (format, serde_json::json!(options).to_string());
        let (workbench, options) = (workbench.clone(), options.clone());
        let current =
            self.preview
                .get_incremental(runner, &cache_key, async move |_, progress, _| {
                    export::preview(workbench, &options, format, progress).await
                });
        if let Some(latest) = self.preview.latest()
            && self
                .displayed
                .as_ref()
                .is_none_or(|(shown, _)| !Arc::ptr_eq(shown, &latest))
        {
            let texture =
                ui.ctx()
                    .load_texture("preview", latest.image.clone(), TextureOptions::LINEAR);
            self.displayed = Some((latest, texture));
        }

        let (room, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
        if let Some((_, texture)) = &self.displayed {
            let size = texture.resolution_vec2();
            let place =
                Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
            Image::new(texture).paint_at(ui, place);
            ui.painter().rect_stroke(
                place,
                0,
                (1.0, Palette::of_ui(ui).line),
                StrokeKind::Outside,
            );
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Preview"));
        }
        current.is_some_and(|preview| preview.is_static)
    }
}
