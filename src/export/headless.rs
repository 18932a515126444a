//! Runs the views on an egui context that has no window.

use egui::{Context, Pos2, RawInput, Rect, Vec2, ViewportId, vec2};

use super::drawing::Drawing;
use super::glyphs::Glyphs;
use crate::sim::number::grouped;
use crate::sim::{Result, Speed, refuse};
use crate::views::{self, Figure, Forms, SCALE_LIMITS, View, theme};
use crate::workbench::analyses::Analyses;
use crate::workbench::{Command, Workbench};

const WORKBENCH_SIZE: Vec2 = vec2(1280.0, 800.0);
const LONGEST_SIDE: usize = 8_192;

pub(crate) struct HeadlessRenderer {
    pub(super) workbench: Workbench,
    pub(super) figure: Figure,
    size: Vec2,
    ctx: Context,
    forms: Forms,
    analyses: Analyses,
    glyphs: Glyphs,
}

impl HeadlessRenderer {
    pub(crate) fn new(mut workbench: Workbench, figure: &Figure) -> Result<Self> {
        // The same scene must give the same bytes, whatever the clock was doing.
        workbench.execute(Command::SetSpeed(Speed::default()))?;
        workbench.playback.pause();
        let mut forms = Forms::new(figure.preferences, figure.choices.clone(), workbench.lab);
        let analyses = Analyses::new(None);
        let size = if figure.canvas {
            views::canvas_size(
                &View::new(&workbench, &analyses, None, &mut forms),
                figure.marks,
            )
        } else {
            WORKBENCH_SIZE
        };
        let longest = (f64::from(size.max_elem()) * figure.scale).round();
        if longest > LONGEST_SIDE as f64 || figure.scale < *SCALE_LIMITS.start() {
            refuse!(
                "a picture's limit is {} px a side, and this scale gives {}: choose one from {} to {:.2}",
                grouped(LONGEST_SIDE),
                grouped(longest),
                SCALE_LIMITS.start(),
                LONGEST_SIDE as f32 / size.max_elem() - 0.005
            );
        }
        let ctx = Context::default();
        theme::install(&ctx);
        theme::select(&ctx, figure.preferences.theme);
        Ok(Self {
            workbench,
            figure: figure.clone(),
            size,
            ctx,
            forms,
            analyses,
            glyphs: Glyphs::new(),
        })
    }

    pub(super) fn seek(&mut self, step: usize) -> Result {
        self.workbench.execute(Command::Seek(step))
    }

    pub(super) fn draw(&mut self) -> Result<Drawing> {
        let mut shapes = Vec::new();
        // Grids, axes and scroll areas learn their sizes from the frame before.
        for _ in 0..if self.ctx.cumulative_frame_nr() == 0 {
            3
        } else {
            2
        } {
            let mut input = RawInput {
                screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)),
                ..RawInput::default()
            };
            input
                .viewports
                .entry(ViewportId::ROOT)
                .or_default()
                .native_pixels_per_point = Some(self.figure.scale.clamp(1.0, 2.0) as f32);
            let mut output = self.ctx.run_ui(input, |ui| {
                let mut view = View::new(&self.workbench, &self.analyses, None, &mut self.forms);
                if self.figure.canvas {
                    views::lab_alone(ui, &mut view, self.figure.marks);
                } else {
                    views::workbench(ui, &mut view);
                }
            });
            output.textures_delta.clear();
            shapes = output.shapes;
        }
        Drawing::new(
            self.size,
            self.figure.scale as f32,
            &shapes,
            &mut self.glyphs,
        )
    }

    /// The moment at the cursor, for the clipboard.
    pub(crate) fn image(&mut self) -> Result<egui::ColorImage> {
        let pixels = super::raster::paint(&self.draw()?)?;
        Ok(egui::ColorImage::from_rgba_premultiplied(
            [pixels.width() as usize, pixels.height() as usize],
            pixels.data(),
        ))
    }
}
