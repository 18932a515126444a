//! What surrounds the field: the sky, the hills, the ground and the scale. None of it is in the rules.

use std::f32::consts::PI;

use egui::{Align2, Color32, Mesh, Pos2, Rect, pos2, vec2};

use super::scale::{canvas_from_field, canvas_rect};
use crate::labs::cannon::{FIELD, Vector};
use crate::sim::Rng;
use crate::views::widgets::Canvas;
use crate::views::widgets::theme::rgb;

/// The sky is made of flat bands, because a gradient cannot be exported.
const SKY_BANDS: u8 = 40;
/// The least distance between the numbers of the scale, in points.
const LABEL_SPACING: f32 = 44.0;

/// Nothing here is green or red, because those colours mean an obstacle and the target.
pub(super) struct Look {
    pub zenith: Color32,
    horizon: Color32,
    cloud: Color32,
    hills: [Color32; 2],
    pub ground: Color32,
    pub stone: Color32,
    pub iron: Color32,
}

const DAY: Look = Look {
    zenith: rgb(0xb4_d9f7),
    horizon: rgb(0xf1_f8fd),
    cloud: rgb(0xfb_fdff),
    hills: [rgb(0xdb_e7f1), rgb(0xcb_dbe8)],
    ground: rgb(0xe6_d5b3),
    stone: rgb(0xa8_9878),
    iron: rgb(0x27_3247),
};

const NIGHT: Look = Look {
    zenith: rgb(0x0b_1328),
    horizon: rgb(0x22_3252),
    cloud: rgb(0xc9_d5ee),
    hills: [rgb(0x1d_2b47), rgb(0x17_233b)],
    ground: rgb(0x38_3229),
    stone: rgb(0x6b_614f),
    iron: rgb(0xb7_c2d8),
};

impl Look {
    pub(super) fn of(canvas: &Canvas) -> &'static Self {
        if canvas.palette.is_dark() {
            &NIGHT
        } else {
            &DAY
        }
    }
}

pub(super) fn sky(canvas: &Canvas) {
    let (look, bounds) = (Look::of(canvas), canvas.bounds());
    let sky = bounds.with_max_y(canvas_rect(FIELD).bottom());
    let mut bands = Mesh::default();
    for band in 0..SKY_BANDS {
        let [from, to] = [band, band + 1].map(|it| f32::from(it) / f32::from(SKY_BANDS));
        let rows = egui::lerp(sky.y_range(), from)..=egui::lerp(sky.y_range(), to);
        let place = canvas.screen_rect(Rect::from_x_y_ranges(sky.x_range(), rows));
        bands.add_colored_rect(place, look.zenith.lerp_to_gamma(look.horizon, from));
    }
    canvas.painter.add(bands);
}

/// Everything behind the game, apart from the sky itself.
pub(super) fn landscape(canvas: &Canvas) {
    let (look, bounds) = (Look::of(canvas), canvas.bounds());
    let level = canvas_rect(FIELD).bottom();
    if canvas.palette.is_dark() {
        let mut rng = Rng::new(0, "stars");
        for _ in 0..60 {
            let [x, y, size] = [1.0, 0.7, 1.0].map(|most| rng.real(0.03, most) as f32);
            let place = bounds.with_max_y(level).lerp_inside(vec2(0.98 * x, y));
            canvas.disc(place, 0.6 + size, look.cloud.gamma_multiply(0.5));
        }
    } else {
        for (x, y, size) in [
            (250.0, 120.0, 1.0),
            (470.0, 60.0, 0.75),
            (560.0, 230.0, 0.55),
            (300.0, -260.0, 1.2),
        ] {
            cloud(canvas, pos2(x, y), size, look.cloud);
        }
    }
    let ranges = [(430.0, 125.0, 60.0), (330.0, 70.0, 250.0)];
    for ((spacing, height, shift), colour) in ranges.into_iter().zip(look.hills) {
        let first = ((bounds.left() - shift) / spacing).floor() as i32;
        for index in (first..).take((bounds.width() / spacing) as usize + 3) {
            let middle = pos2(shift + spacing * index as f32, level);
            let height = height * (1.0 - 0.22 * index.rem_euclid(3) as f32);
            let outline = (0..=24_u8).map(|it| f32::from(it) / 24.0);
            let at = |share: f32| {
                vec2(
                    1.5 * spacing * (share - 0.5),
                    -height * libm::sinf(PI * share),
                )
            };
            canvas.polygon(outline.map(|it| middle + at(it)), colour);
        }
    }
    canvas.fill(bounds.with_min_y(level), 0.0, look.ground);
    canvas.fill(
        bounds.with_min_y(level).with_max_y(level + 4.0),
        0.0,
        look.stone,
    );
}

fn cloud(canvas: &Canvas, centre: Pos2, size: f32, colour: Color32) {
    canvas.fill(
        Rect::from_center_size(centre, size * vec2(130.0, 30.0)),
        15.0 * size,
        colour,
    );
    canvas.disc(centre + size * vec2(-18.0, -14.0), 27.0 * size, colour);
    canvas.disc(centre + size * vec2(20.0, -9.0), 20.0 * size, colour);
}

/// Marks the metres along the ground and up the left edge. `anchor` puts the first kind above or below.
pub(super) fn scale(canvas: &Canvas, anchor: Align2) {
    let (field, colour) = (canvas_rect(FIELD), canvas.palette.faint);
    let point = 1.0 / canvas.scale;
    let has_room = |&step: &usize| step as f32 * 10.0 * canvas.scale >= LABEL_SPACING;
    let step = [10, 20].into_iter().find(has_room).unwrap_or(30);
    let down = if anchor == Align2::CENTER_TOP {
        point
    } else {
        -point
    };
    for metres in (step..80).step_by(step).map(|it| it as f64) {
        let Pos2 { x, y } = canvas_from_field(Vector {
            x: metres,
            y: metres,
        });
        let (foot, text) = (pos2(x, field.bottom()), format!("{metres} m"));
        canvas.line([foot, foot + vec2(0.0, 7.0 * down)], 1.5 * point, colour);
        canvas.text(foot + vec2(0.0, 8.0 * down), anchor, &text, 13.0, colour);
        // The cannon stands where the lowest number would be.
        if y > 0.0 && metres > 10.0 {
            canvas.line([pos2(0.0, y), pos2(6.0 * point, y)], 1.5 * point, colour);
            canvas.text(
                pos2(9.0 * point, y),
                Align2::LEFT_CENTER,
                text,
                13.0,
                colour,
            );
        }
    }
    canvas.line(
        [field.left_top(), field.left_bottom()],
        point,
        colour.gamma_multiply(0.5),
    );
}
