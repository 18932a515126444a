//! Explosions. They are drawn from their age alone, so they rewind like everything else.

use std::f32::consts::TAU;

use egui::{Color32, Pos2, Shape, Vec2, vec2};

use crate::labs::cannon::{EXPLOSION_TICKS, Vector};
use crate::sim::Rng;
use crate::views::widgets::Canvas;

const FIRE: [Color32; 3] = [
    Color32::from_rgb(235, 80, 25),
    Color32::from_rgb(250, 150, 30),
    Color32::from_rgb(255, 215, 70),
];
const RUBBLE_TICKS: usize = 24;

/// Fast at first, then settling at 1.
fn eased(age: f32) -> f32 {
    1.0 - (1.0 - age.min(1.0)).powi(3)
}

fn direction(turns: f32) -> Vec2 {
    let unit = Vector::towards(f64::from(turns * TAU).to_degrees());
    vec2(unit.x as f32, unit.y as f32)
}

/// Sparks that fly out to `reach`, sink and burn down, as `age` goes from 0 to 1.
fn sparks(canvas: &Canvas, centre: Pos2, age: f32, count: usize, reach: f32, colours: &[Color32]) {
    let mut rng = Rng::new(0, "sparks");
    for colour in colours.iter().cycle().take(count) {
        let [turns, speed, life, size] = [(0.0, 1.0), (0.2, 1.0), (0.55, 1.0), (2.0, 6.0)]
            .map(|(low, high)| rng.real(low, high) as f32);
        let at = |age: f32| {
            centre
                + direction(turns) * speed * reach * eased(age)
                + vec2(0.0, 0.5 * reach * age * age)
        };
        let left = 1.0 - age / life;
        if left > 0.0 {
            canvas.line(
                [at((age - 0.035).max(0.0)), at(age)],
                size * left * 0.7,
                colour.gamma_multiply(0.6),
            );
            canvas.disc(at(age), size * left.sqrt(), *colour);
        }
    }
}

fn star(canvas: &Canvas, centre: Pos2, radius: f32, colour: Color32) {
    const POINTS: usize = 11;
    canvas.disc(centre, radius * 0.56, colour);
    for point in 0..POINTS {
        let corner = |offset: f32, length: f32| {
            centre + direction((point as f32 + offset) / POINTS as f32) * radius * length
        };
        canvas.polygon(
            [
                corner(-0.6, 0.5),
                corner(0.0, if point % 2 == 0 { 1.0 } else { 0.8 }),
                corner(0.6, 0.5),
            ],
            colour,
        );
    }
}

pub(crate) fn show(canvas: &Canvas, centre: Pos2, ticks: usize, is_still: bool) {
    let age = if is_still {
        1.0
    } else {
        ticks as f32 / EXPLOSION_TICKS as f32
    };
    for (delay, reach) in [(0.0, 330.0), (0.08, 220.0)] {
        let wave = (age - delay) / 0.45;
        if (0.0..1.0).contains(&wave) {
            let stroke = canvas.stroke(
                1.0 + 7.0 * (1.0 - wave),
                FIRE[1].gamma_multiply(0.8 * (1.0 - wave)),
            );
            canvas.painter.add(Shape::circle_stroke(
                canvas.screen_from_canvas(centre),
                reach * eased(wave) * canvas.scale,
                stroke,
            ));
        }
    }
    sparks(canvas, centre, age, 110, 340.0, &FIRE);
    // The fireball swells, then shrinks to a mark that stays where the ball struck.
    let radius = 12.0 + 88.0 * eased(age * 6.0) - 66.0 * eased((age - 0.2).max(0.0) * 1.6);
    for (colour, share) in FIRE.into_iter().zip([1.0, 0.74, 0.48]) {
        star(canvas, centre, radius * share, colour);
    }
}

pub(crate) fn rubble(canvas: &Canvas, centre: Pos2, ticks: usize) {
    sparks(
        canvas,
        centre,
        ticks as f32 / RUBBLE_TICKS as f32,
        26,
        80.0,
        &[canvas.palette.green],
    );
}
