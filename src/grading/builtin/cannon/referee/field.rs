//! Finds the obstacles and the target in a picture. Lengths are in pixels.

use crate::grading::referee::rule_result::RuleResult;
use crate::grading::referee::shapes::{Bounds, DrawnShape, Hue};
use crate::grading::referee::window::{Screen, Tick};
use crate::labs::cannon::{CANNON, FIELD};
use crate::runner::Games;

pub(super) const PIXELS_PER_METRE: f32 = 10.0;
pub(super) const WINDOW_SIZE: [u16; 2] = [
    (FIELD.width as f32 * PIXELS_PER_METRE) as u16,
    (FIELD.height as f32 * PIXELS_PER_METRE) as u16,
];
pub(super) const WIDTH: f32 = WINDOW_SIZE[0] as f32;
pub(super) const HEIGHT: f32 = WINDOW_SIZE[1] as f32;
pub(super) const MUZZLE: [f32; 2] = [
    CANNON.x as f32 * PIXELS_PER_METRE,
    HEIGHT - CANNON.y as f32 * PIXELS_PER_METRE,
];
/// A smaller box is the ball, or part of the cannon.
const SMALLEST_BOX: f32 = 25.0;

/// Starts a game and checks the window size, because every expected position depends on it.
pub(super) fn open(games: &mut Games, seed: u64) -> RuleResult<Screen<'_>> {
    let screen = Screen::open(games, seed)?;
    screen.require_size(WINDOW_SIZE)?;
    Ok(screen)
}

/// The filled boxes, except any as wide as the window, which are the sky or the ground.
pub(super) fn find_boxes(tick: &Tick) -> impl Iterator<Item = &DrawnShape> {
    tick.figures.iter().filter(|figure| {
        let (width, height) = (figure.bounds.width(), figure.bounds.height());
        figure.is_filled
            && width.max(height) >= SMALLEST_BOX
            && width < WIDTH - 10.0
            && figure.is_box()
    })
}

pub(super) fn find_obstacles(tick: &Tick) -> Vec<Bounds> {
    let green = find_boxes(tick).filter(|figure| figure.hue() == Hue::Green);
    green.map(|figure| figure.bounds).collect()
}

pub(super) fn find_target(tick: &Tick) -> Option<Bounds> {
    let red = find_boxes(tick).filter(|figure| figure.hue() == Hue::Red);
    red.map(|figure| figure.bounds)
        .max_by(|a, b| a.right.total_cmp(&b.right))
}

/// Formats a length in metres, with at most one decimal. Adding 0.0 turns "-0" into "0".
pub(super) fn metres(pixels: f32) -> String {
    ((pixels / PIXELS_PER_METRE * 10.0).round() / 10.0 + 0.0).to_string()
}

/// Formats a point in metres from the lower left corner, like `(35.2, 20)`.
pub(super) fn format_point([x, y]: [f32; 2]) -> String {
    format!("({}, {})", metres(x), metres(HEIGHT - y))
}
