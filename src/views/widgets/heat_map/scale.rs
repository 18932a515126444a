//! The colour scales for heat maps, and their legends. Both scales are colour-blind safe.

use egui::{Align2, Color32, FontId, Mesh, Rect, Sense, Ui, pos2, vec2};

// Sizes are in points.
pub(super) const FONT: FontId = FontId::proportional(13.0);
const LEGEND_HEIGHT: f32 = 34.0;
const LEGEND_BAR_HEIGHT: f32 = 12.0;
const MAX_LEGEND_BAR_WIDTH: f32 = 440.0;

const LEGEND_STRIPES: usize = 64;

/// A scale interpolates between this many evenly spaced colours.
const STOPS: usize = 5;
/// Blue through near-white to orange.
const DIVERGING: [[u8; 3]; STOPS] = [
    [23, 80, 160],
    [120, 170, 215],
    [244, 244, 240],
    [245, 170, 90],
    [175, 75, 5],
];
/// Pale yellow through teal to deep blue, darker all the way.
const SEQUENTIAL: [[u8; 3]; STOPS] = [
    [250, 245, 190],
    [150, 212, 170],
    [55, 165, 180],
    [40, 95, 165],
    [25, 30, 95],
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct ColourScale {
    low: f64,
    high: f64,
    colours: &'static [[u8; 3]; STOPS],
    /// Values within this distance of the middle all get the middle colour.
    flat_reach: f64,
}

impl ColourScale {
    pub(crate) fn around(middle: f64, reach: f64) -> Self {
        Self {
            low: middle - reach,
            high: middle + reach,
            colours: &DIVERGING,
            flat_reach: 0.0,
        }
    }

    pub(crate) fn between(low: f64, high: f64) -> Self {
        Self {
            low,
            high,
            colours: &SEQUENTIAL,
            flat_reach: 0.0,
        }
    }

    pub(crate) fn flat_within(self, flat_reach: f64) -> Self {
        Self { flat_reach, ..self }
    }

    pub(super) fn colour(self, value: f64) -> Color32 {
        if (value - f64::midpoint(self.low, self.high)).abs() < self.flat_reach {
            return self.stop(STOPS / 2);
        }
        let share = ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0);
        let place = share as f32 * (STOPS - 1) as f32;
        let below = (place as usize).min(STOPS - 2);
        self.stop(below)
            .lerp_to_gamma(self.stop(below + 1), place - below as f32)
    }

    fn stop(self, index: usize) -> Color32 {
        let [red, green, blue] = self.colours[index];
        Color32::from_rgb(red, green, blue)
    }

    /// Draws a colour bar, with labels for its low end, its middle and its high end.
    pub(crate) fn legend(self, ui: &mut Ui, labels: [String; 3]) {
        let size = vec2(ui.available_width(), LEGEND_HEIGHT);
        let (row, _) = ui.allocate_exact_size(size, Sense::hover());
        let bar = Rect::from_center_size(
            row.center_top() + vec2(0.0, 7.0),
            vec2(row.width().min(MAX_LEGEND_BAR_WIDTH), LEGEND_BAR_HEIGHT),
        );
        ui.painter().add(self.stripes(bar));

        let colour = ui.visuals().text_color();
        let anchors = [Align2::LEFT_TOP, Align2::CENTER_TOP, Align2::RIGHT_TOP];
        for (label, anchor) in labels.into_iter().zip(anchors) {
            let position = pos2(anchor.pos_in_rect(&bar).x, bar.bottom() + 3.0);
            ui.painter().text(position, anchor, label, FONT, colour);
        }
    }

    /// The bar is made of solid stripes, because the exporter does not support gradients.
    fn stripes(self, bar: Rect) -> Mesh {
        let left_of = |stripe| bar.left() + bar.width() * stripe as f32 / LEGEND_STRIPES as f32;
        let last_stripe = (LEGEND_STRIPES - 1) as f64;
        let mut mesh = Mesh::default();
        for stripe in 0..LEGEND_STRIPES {
            let rect = Rect::from_x_y_ranges(left_of(stripe)..=left_of(stripe + 1), bar.y_range());
            let value = self.low + (self.high - self.low) * stripe as f64 / last_stripe;
            mesh.add_colored_rect(rect, self.colour(value));
        }
        mesh
    }
}
