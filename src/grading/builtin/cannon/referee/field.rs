//! Finds the cannon, the obstacles and the target in a picture. Lengths are in pixels.

use itertools::Itertools;

use crate::grading::referee::shapes::{Bounds, DrawnShape, Hue, distance};
use crate::grading::referee::window::Tick;
use crate::labs::cannon::{CANNON, FIELD};

pub(super) const PIXELS_PER_METRE: f32 = 10.0;
pub(super) const WIDTH: f32 = FIELD.width as f32 * PIXELS_PER_METRE;
pub(super) const HEIGHT: f32 = FIELD.height as f32 * PIXELS_PER_METRE;
pub(super) const WINDOW_SIZE: [u16; 2] = [WIDTH as u16, HEIGHT as u16];
pub(super) const MUZZLE: [f32; 2] = [
    CANNON.x as f32 * PIXELS_PER_METRE,
    HEIGHT - CANNON.y as f32 * PIXELS_PER_METRE,
];
/// In pixels. This allows a 10 px cannon that has a corner, and not its centre, in the right place.
pub(super) const PLACE_TOLERANCE: f32 = 5.0;
/// A smaller box is the ball, or part of the cannon.
const SMALLEST_BOX: f32 = 25.0;
/// The cannon and its barrel fit within this distance of the cannon's centre.
pub(super) const CANNON_REACH: f32 = 80.0;
/// A target that stays in one place for this many ticks has stopped.
const STILL_TICKS: usize = 20;

/// The small figure nearest to the right place. One that is far away must be blue to count.
pub(super) fn find_cannon(tick: &Tick) -> Option<&DrawnShape> {
    let offset = |figure: &DrawnShape| distance(figure.bounds.centre(), MUZZLE) as u32;
    let figures = tick.figures.iter().filter(|figure| {
        figure.corners.len() > 2
            && (3.0..CANNON_REACH).contains(&figure.bounds.shorter_side())
            && (figure.hue() == Hue::Blue || offset(figure) < CANNON_REACH as u32)
    });
    figures.min_by_key(|it| (offset(it) > 20, it.hue() != Hue::Blue, offset(it)))
}

/// Where the cannon should be, and where it is drawn.
pub(super) fn muzzles(tick: &Tick) -> [[f32; 2]; 2] {
    let drawn = find_cannon(tick).map(|cannon| cannon.bounds.centre());
    [MUZZLE, drawn.unwrap_or(MUZZLE)]
}

/// The large boxes, except the cannon and any as wide as the window, such as the sky.
pub(super) fn find_boxes(tick: &Tick) -> impl Iterator<Item = &DrawnShape> {
    tick.figures.iter().filter(|figure| {
        let bounds = figure.bounds;
        (SMALLEST_BOX..WIDTH - 10.0).contains(&bounds.longer_side())
            && (bounds.longer_side() > 60.0 || !bounds.contains(MUZZLE, 0.0))
            && figure.is_box()
    })
}

pub(super) fn find_obstacles(tick: &Tick) -> Vec<Bounds> {
    let green = find_boxes(tick).filter(|it| it.is_filled && it.hue() == Hue::Green);
    green.map(|figure| figure.bounds).collect()
}

pub(super) fn find_target(tick: &Tick) -> Option<Bounds> {
    let red = find_boxes(tick).filter(|it| it.is_filled && it.hue() == Hue::Red);
    red.map(|figure| figure.bounds)
        .max_by(|a, b| a.right.total_cmp(&b.right))
}

/// Whether the target has stopped or disappeared by the last of these ticks.
pub(super) fn is_still(ticks: &[Tick]) -> bool {
    let recent = ticks.iter().rev().take(STILL_TICKS);
    recent.map(find_target).all_equal()
}

/// Formats a length in metres, with at most one decimal. Adding 0.0 turns "-0" into "0".
pub(super) fn metres(pixels: f32) -> String {
    ((pixels / PIXELS_PER_METRE * 10.0).round() / 10.0 + 0.0).to_string()
}

/// Formats a point in metres from the lower left corner, like `(35.2, 20)`.
pub(super) fn format_point([x, y]: [f32; 2]) -> String {
    format!("({}, {})", metres(x), metres(HEIGHT - y))
}
