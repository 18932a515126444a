//! Explosions. Each frame depends only on the explosion's age, so rewinding needs no extra state.
//!
//! The age runs from 0 at the moment of impact to 1 at the end of the animation.

use std::f32::consts::TAU;

use egui::{Color32, Pos2, Vec2, vec2};

use crate::labs::cannon::{EXPLOSION_TICKS, Vector};
use crate::sim::Rng;
use crate::views::widgets::Canvas;

const RED: Color32 = Color32::from_rgb(235, 80, 25);
const ORANGE: Color32 = Color32::from_rgb(250, 150, 30);
const YELLOW: Color32 = Color32::from_rgb(255, 215, 70);
const SMOKE: Color32 = Color32::from_rgb(120, 124, 135);
const RUBBLE_TICKS: usize = 30;
const MUZZLE_TICKS: usize = 20;

pub(super) fn show(canvas: &Canvas, centre: Pos2, ticks: usize) {
    let age = ticks as f32 / EXPLOSION_TICKS as f32;
    smoke(canvas, centre, age, 150.0);
    shards(canvas, centre, age, 300.0, canvas.palette.red);
    shock_wave(canvas, centre, age, 330.0);
    shock_wave(canvas, centre, age - 0.08, 220.0);
    sparks(canvas, centre, age, 110, 340.0, &[RED, ORANGE, YELLOW]);
    // The fireball grows, then shrinks to a small star that stays at the point of impact.
    let radius = 12.0 + 88.0 * ease_out(age * 6.0) - 66.0 * ease_out((age - 0.2).max(0.0) * 1.6);
    star(canvas, centre, radius, RED);
    star(canvas, centre, radius * 0.74, ORANGE);
    star(canvas, centre, radius * 0.48, YELLOW);
    if age < 0.1 {
        canvas.disc(
            centre,
            40.0 + 900.0 * age,
            Color32::WHITE.gamma_multiply(0.9 - 9.0 * age),
        );
    }
}

pub(super) fn rubble(canvas: &Canvas, centre: Pos2, ticks: usize, colour: Color32) {
    let age = ticks as f32 / RUBBLE_TICKS as f32;
    smoke(canvas, centre, age, 45.0);
    shards(canvas, centre, age, 100.0, colour);
    sparks(canvas, centre, age, 16, 80.0, &[colour]);
}

pub(super) fn muzzle(canvas: &Canvas, centre: Pos2, ticks: usize) {
    let age = ticks as f32 / MUZZLE_TICKS as f32;
    smoke(canvas, centre, age, 24.0);
    if age < 0.25 {
        star(canvas, centre, 18.0 - 50.0 * age, ORANGE);
        star(canvas, centre, 11.0 - 30.0 * age, YELLOW);
    }
}

/// Puffs that swell to about `reach`, rise and fade.
fn smoke(canvas: &Canvas, centre: Pos2, age: f32, reach: f32) {
    let mut rng = Rng::new(0, "smoke");
    for _ in (0..14).take_while(|_| age < 1.0) {
        let [turns, distance, size] = [0.0, 0.2, 0.5].map(|least| rng.real(least, 1.0) as f32);
        let drift = direction(turns) * distance * 0.7 * ease_out(age) - vec2(0.0, 0.6 * age);
        let radius = reach * size * (0.12 + 0.3 * ease_out(age));
        canvas.disc(
            centre + drift * reach,
            radius,
            SMOKE.gamma_multiply(0.28 * (1.0 - age)),
        );
    }
}

/// Pieces of what was hit, which spin as they fly and fall.
fn shards(canvas: &Canvas, centre: Pos2, age: f32, reach: f32, colour: Color32) {
    let mut rng = Rng::new(0, "shards");
    for _ in (0..18).take_while(|_| age < 1.0) {
        let [turns, speed, size] = [0.0, 0.35, 0.4].map(|least| rng.real(least, 1.0) as f32);
        let flown = direction(turns) * speed * ease_out(age) + vec2(0.0, age * (1.1 * age - 0.5));
        let size = size * reach.sqrt() * (1.0 - age * age);
        let corner =
            |at: f32| centre + flown * reach + direction(at + turns + 3.0 * speed * age) * size;
        canvas.polygon([0.0, 0.3, 0.6].map(corner), colour);
    }
}

/// An ease-out curve: it rises quickly at first, then levels off at 1.
fn ease_out(age: f32) -> f32 {
    1.0 - (1.0 - age.min(1.0)).powi(3)
}

fn direction(turns: f32) -> Vec2 {
    let unit = Vector::towards(f64::from(turns * TAU).to_degrees());
    vec2(unit.x as f32, unit.y as f32)
}

/// A ring that grows to `reach` and fades, in the first half of the explosion.
fn shock_wave(canvas: &Canvas, centre: Pos2, age: f32, reach: f32) {
    let grown = age / 0.45;
    if (0.0..1.0).contains(&grown) {
        let left = 1.0 - grown;
        let colour = ORANGE.gamma_multiply(0.8 * left);
        canvas.ring(centre, reach * ease_out(grown), 1.0 + 7.0 * left, colour);
    }
}

/// Draws sparks that fly up to `reach` from the centre, while they fall and shrink.
fn sparks(canvas: &Canvas, centre: Pos2, age: f32, count: usize, reach: f32, colours: &[Color32]) {
    // The same seed gives the same sparks in every frame.
    let mut rng = Rng::new(0, "sparks");
    for &colour in colours.iter().cycle().take(count) {
        let heading = direction(rng.real(0.0, 1.0) as f32);
        let speed = rng.real(0.2, 1.0) as f32;
        let lifetime = rng.real(0.55, 1.0) as f32;
        let size = rng.real(2.0, 6.0) as f32;
        let place_at = |age: f32| {
            centre + heading * speed * reach * ease_out(age) + vec2(0.0, 0.5 * reach * age * age)
        };
        let life_left = 1.0 - age / lifetime;
        if life_left > 0.0 {
            let tail = [place_at((age - 0.035).max(0.0)), place_at(age)];
            canvas.line(tail, size * life_left * 0.7, colour.gamma_multiply(0.6));
            canvas.disc(place_at(age), size * life_left.sqrt(), colour);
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
        let length = if point % 2 == 0 { 1.0 } else { 0.8 };
        canvas.polygon(
            [corner(-0.6, 0.5), corner(0.0, length), corner(0.6, 0.5)],
            colour,
        );
    }
}
