//! A die, at rest or tumbling.

use std::f32::consts::{FRAC_PI_2, PI};

use egui::{Align2, Color32, Pos2, Vec2, vec2};

use crate::views::widgets::Canvas;

const INK: Color32 = Color32::from_rgb(23, 32, 51);
/// The radius of a corner, as a fraction of the side.
const ROUNDNESS: f32 = 0.18;
const POINTS_PER_CORNER: usize = 8;

pub(super) struct Die {
    pub centre: Pos2,
    pub side: f32,
    /// `None` before the first roll.
    pub face: Option<u8>,
    /// In radians.
    pub angle: f32,
}

impl Die {
    /// Returns this die as it looks partway through its roll. `progress` goes from 0 to 1.
    pub(super) fn tumbling(self, progress: f32) -> Self {
        let turns_to_come = (5.0 * (1.0 - progress)) as u8;
        let hop = libm::sinf(PI * progress);
        Self {
            centre: self.centre - vec2(0.0, 0.14 * self.side * hop),
            side: self.side * (1.0 - 0.25 * hop),
            face: self.face.map(|face| (face - 1 + turns_to_come) % 6 + 1),
            angle: (progress - 1.0) * 2.0 * PI,
        }
    }

    /// Converts an offset from the die's centre, measured in side lengths, to a canvas position.
    fn at(&self, place: Vec2) -> Pos2 {
        let (sin, cos) = libm::sincosf(self.angle);
        let turned = vec2(cos * place.x - sin * place.y, sin * place.x + cos * place.y);
        self.centre + turned * self.side
    }

    fn outline(&self) -> Vec<Pos2> {
        let mut points = Vec::new();
        let corners = [
            vec2(1.0, 1.0),
            vec2(-1.0, 1.0),
            vec2(-1.0, -1.0),
            vec2(1.0, -1.0),
        ];
        for (quarter, corner) in corners.into_iter().enumerate() {
            for point in 0..=POINTS_PER_CORNER {
                let quarters = quarter as f32 + point as f32 / POINTS_PER_CORNER as f32;
                let (sin, cos) = libm::sincosf(quarters * FRAC_PI_2);
                points.push(self.at(corner * (0.5 - ROUNDNESS) + vec2(cos, sin) * ROUNDNESS));
            }
        }
        points
    }

    pub(super) fn paint(&self, canvas: &Canvas) {
        let has_lost = self.face == Some(1) && self.angle == 0.0;
        let ink = if has_lost { canvas.palette.red } else { INK };
        let outline = self.outline();
        let shadow = outline
            .iter()
            .map(|&point| point + vec2(0.0, self.side * 0.04));
        canvas.polygon(shadow, canvas.palette.line);
        canvas.polygon(outline.clone(), Color32::WHITE);
        canvas.border(outline, (self.side * 0.02).max(1.5), ink);

        let Some(face) = self.face else {
            let size = self.side * 0.55;
            canvas.bold_text(self.centre, Align2::CENTER_CENTER, "?", size, Color32::GRAY);
            return;
        };
        // Pips come in opposite pairs, with one in the middle of an odd face.
        let pip = |place: Vec2| canvas.disc(self.at(place * 0.26), self.side * 0.09, ink);
        let pairs = [vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)];
        for place in pairs.into_iter().take(usize::from(face / 2)) {
            pip(place);
            pip(-place);
        }
        if face % 2 == 1 {
            pip(Vec2::ZERO);
        }
    }
}
