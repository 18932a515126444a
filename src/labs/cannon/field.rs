//! The layout of the field. Positions are in metres from its lower left corner.

use super::Vector;
use crate::sim::Rng;

pub(crate) const FIELD: Area = Area {
    x: 0.0,
    y: 0.0,
    width: 80.0,
    height: 60.0,
};
pub(crate) const CANNON: Vector = Vector { x: 5.0, y: 5.0 };

pub(crate) const MAX_OBSTACLES: usize = 8;
pub(crate) const CLASSIC_OBSTACLES: usize = 5;
const MIN_SIDE_METRES: f64 = 8.0;
const MAX_SIDE_METRES: f64 = 15.0;
const MIN_OBSTACLE_X: f64 = 10.0;

const TARGET_SIDE_METRES: f64 = 10.0;
const TARGET_FALL_METRES_PER_TICK: f64 = 0.25;
pub(crate) const TARGET_CYCLE_TICKS: usize = 200;

/// A rectangle whose lower left corner is at (`x`, `y`).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    /// Edges count as inside.
    pub(crate) fn contains(&self, point: Vector) -> bool {
        (self.x..=self.x + self.width).contains(&point.x)
            && (self.y..=self.y + self.height).contains(&point.y)
    }

    /// Where the target is, `ticks` ticks after it was at the top.
    pub(crate) fn target(ticks: usize) -> Self {
        let fallen = (ticks % TARGET_CYCLE_TICKS) as f64 * TARGET_FALL_METRES_PER_TICK;
        Self {
            x: FIELD.width - TARGET_SIDE_METRES,
            y: FIELD.height - TARGET_SIDE_METRES - fallen,
            width: TARGET_SIDE_METRES,
            height: TARGET_SIDE_METRES,
        }
    }

    pub(crate) fn random_obstacle(rng: &mut Rng) -> Self {
        let width = rng.real(MIN_SIDE_METRES, MAX_SIDE_METRES);
        let height = rng.real(MIN_SIDE_METRES, MAX_SIDE_METRES);
        Self {
            x: rng.real(MIN_OBSTACLE_X, FIELD.width - width),
            y: rng.real(0.0, FIELD.height - height),
            width,
            height,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Obstacle {
    pub area: Area,
    pub destroyed: bool,
}
