//! Runs the views on an egui context that has no window.

use egui::epaint::ClippedShape;
use egui::{Context, Pos2, RawInput, Rect, Vec2, ViewportId, vec2};

use super::drawing::Drawing;
use super::glyphs::Glyphs;
use super::options::{Figure, MAX_CAPTION_CHARS, SCALE_LIMITS};
use crate::platform::{JobRunner, Progress};
use crate::sim::number::grouped;
use crate::sim::{Result, Speed, refuse};
use crate::views::shell::{self, SLIDE_SIZE, UiState, ViewContext};
use crate::views::widgets::{take_overflow, theme};
use crate::workbench::{Command, Workbench};

const WORKBENCH_SIZE: Vec2 = vec2(1280.0, 800.0);
const WIDE_WORKBENCH_SIZE: Vec2 = vec2(1280.0, 720.0);
const CAPTION_HEIGHT: f32 = 44.0;
const MAX_SIDE_PIXELS: usize = 8_192;

pub(super) struct HeadlessRenderer {
    pub(super) workbench: Workbench,
    pub(super) figure: Figure,
    /// In points.
    size: Vec2,
    ctx: Context,
    state: UiState,
    jobs: JobRunner,
    progress: Progress,
    /// The lecture's visit count at the last drawing. It changes when a slide is opened.
    drawn_visit: Option<u64>,
    glyphs: Glyphs,
    /// Whether the last drawing left something out for lack of room.
    pub(super) is_overfull: bool,
}

impl HeadlessRenderer {
    /// Any analysis that a view starts runs as part of the job that `progress` belongs to.
    pub(super) fn new(
        mut workbench: Workbench,
        figure: &Figure,
        progress: &Progress,
    ) -> Result<Self> {
        // Reset the playback, so that the same scene always gives the same bytes.
        workbench.execute(Command::SetSpeed(Speed::default()))?;
        workbench.playback.pause();

        let mut state = UiState::new(figure.preferences, workbench.lab);
        state.set_panel_options(&figure.panels)?;
        state.follow(&workbench);
        if figure.caption.chars().count() > MAX_CAPTION_CHARS {
            refuse!("a caption holds {MAX_CAPTION_CHARS} characters at most");
        }
        let size = size_of(figure, &state, &workbench);
        check_scale(size, figure.scale)?;

        let ctx = Context::default();
        theme::install(&ctx);
        theme::select(&ctx, figure.preferences.theme);
        Ok(Self {
            workbench,
            figure: figure.clone(),
            size,
            ctx,
            state,
            jobs: JobRunner::inline(progress),
            progress: progress.clone(),
            drawn_visit: None,
            glyphs: Glyphs::new(),
            is_overfull: false,
        })
    }

    pub(super) fn pixel_count(&self) -> usize {
        let pixels = self.size * self.figure.scale as f32;
        (pixels.x * pixels.y) as usize
    }

    /// What the picture is of, for a reader who cannot see it.
    pub(super) fn title(&self) -> String {
        let lecture = &self.workbench.lecture;
        let slide = lecture
            .current()
            .filter(|_| lecture.is_shown() && !self.figure.canvas);
        let titles = [
            self.figure.caption.as_str(),
            slide.map_or("", |it| &it.title),
        ];
        let title = titles.into_iter().find(|it| !it.is_empty());
        title
            .unwrap_or(self.state.lab_view().about().description)
            .to_owned()
    }

    /// Draws the workbench at its current step.
    pub(super) fn draw(&mut self) -> Result<Drawing> {
        self.state.follow(&self.workbench);
        // Grids, axes and scroll areas take their sizes from the previous frame.
        let visit = self.workbench.lecture.visits();
        let layout_passes = if self.drawn_visit.replace(visit) == Some(visit) {
            1
        } else {
            2
        };
        for _ in 0..layout_passes {
            self.run_frame();
            self.progress.stop_if_cancelled()?;
        }
        let shapes = self.run_frame();
        Drawing::new(
            self.size,
            self.figure.scale as f32,
            &shapes,
            &mut self.glyphs,
        )
    }

    fn run_frame(&mut self) -> Vec<ClippedShape> {
        let screen = Rect::from_min_size(Pos2::ZERO, self.size);
        let mut input = RawInput {
            screen_rect: Some(screen),
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(self.figure.scale.clamp(1.0, 2.0) as f32);
        let mut output = self.ctx.run_ui(input, |ui| {
            let mut view = ViewContext::new(&self.workbench, &mut self.state, &self.jobs, None);
            if !self.figure.caption.is_empty() {
                shell::caption(ui, &self.figure.caption, CAPTION_HEIGHT);
            }
            if self.figure.canvas {
                shell::lab_alone(ui, &mut view, self.figure.marks);
            } else {
                shell::show(ui, &mut view);
            }
            self.is_overfull = take_overflow(ui.ctx());
        });
        // Letters are drawn from their outlines, so the font atlas is not needed.
        output.textures_delta.clear();
        output.shapes
    }
}

/// The picture's size in points. A caption adds to the height, unless the picture is 16:9.
fn size_of(figure: &Figure, state: &UiState, workbench: &Workbench) -> Vec2 {
    let caption = if figure.caption.is_empty() {
        Vec2::ZERO
    } else {
        vec2(0.0, CAPTION_HEIGHT)
    };
    match (figure.canvas, figure.wide) {
        (true, true) => SLIDE_SIZE,
        (true, false) => shell::size_of_lab_alone(state, figure.marks) + caption,
        (false, _) if workbench.lecture.is_shown() => SLIDE_SIZE,
        (false, true) => WIDE_WORKBENCH_SIZE,
        (false, false) => WORKBENCH_SIZE + caption,
    }
}

fn check_scale(size: Vec2, scale: f64) -> Result {
    let longest_side = f64::from(size.max_elem());
    let pixels = (longest_side * scale).round();
    // Round down to hundredths, so that the scale that the message suggests is accepted.
    let largest_scale = (100.0 * MAX_SIDE_PIXELS as f64 / longest_side).floor() / 100.0;
    let choices = format!(
        "choose one from {} to {largest_scale}",
        SCALE_LIMITS.start()
    );
    if scale < *SCALE_LIMITS.start() {
        refuse!("this scale is too small: {choices}");
    }
    if pixels > MAX_SIDE_PIXELS as f64 {
        refuse!(
            "a picture's limit is {} px a side, and this scale gives {}: {choices}",
            grouped(MAX_SIDE_PIXELS),
            grouped(pixels),
        );
    }
    Ok(())
}
