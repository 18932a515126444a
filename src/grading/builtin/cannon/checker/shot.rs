//! The printed points of one flight, and where one flight ends and the next begins.

use super::table::Number;
use super::units::Units;
use crate::labs::cannon::{FIELD, Vector};

/// With fewer points, a curve cannot be distinguished from a line.
pub(super) const MIN_POINTS: usize = 4;
/// A move towards the start begins a new shot if it is this many times the longest move so far.
const JUMP_FACTOR: f64 = 1.5;
const FLOAT_TOLERANCE: f64 = 1e-6;

/// In the program's own units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub line: usize,
    pub position: Vector,
    /// The place value of each coordinate's last printed digit.
    pub last_digit: Vector,
}

impl Point {
    pub(super) fn new(line: usize, x: Number, y: Number) -> Self {
        Self {
            line,
            position: Vector {
                x: x.value,
                y: y.value,
            },
            last_digit: Vector {
                x: x.last_digit,
                y: y.last_digit,
            },
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Shot {
    /// Never empty.
    pub points: Vec<Point>,
}

/// The parabola through a shot's first, middle and last points. One time unit is one printed point.
pub(super) struct Motion {
    /// The velocity at the first point, in metres per time unit.
    pub first_move: Vector,
    /// How many metres further each move drops than the previous move.
    pub fall: f64,
}

impl Shot {
    pub(super) fn find_all(mut points: Vec<Point>) -> Vec<Self> {
        ignore_padding_zeros(&mut points);
        let mut shots: Vec<Self> = Vec::new();
        let mut longest_move = 0.0_f64;
        for point in points {
            if let Some(shot) = shots.last_mut() {
                let last = shot.points[shot.points.len() - 1];
                let length = (point.position - last.position).length();
                let from_start = |point: Point| (point.position - shot.start()).length();
                let is_jump_back = length > JUMP_FACTOR * longest_move + last.last_digit.length()
                    && from_start(point) < from_start(last);
                if !is_jump_back {
                    longest_move = longest_move.max(length);
                    shot.points.push(point);
                    continue;
                }
            }
            longest_move = 0.0;
            shots.push(Self {
                points: vec![point],
            });
        }
        for shot in &mut shots {
            shot.trim();
        }
        shots
    }

    pub(super) fn start(&self) -> Vector {
        self.points[0].position
    }

    pub(super) fn in_metres(&self, units: Units) -> Vec<Vector> {
        let positions = self.points.iter().map(|point| point.position);
        positions
            .map(|position| units.to_metres(position))
            .collect()
    }

    /// Drops the points of a ball at rest, and a last point that was clamped to the field's edge.
    fn trim(&mut self) {
        let is_at_rest = |pair: &[Point]| pair[0].position == pair[1].position;
        let waiting = self.points.windows(2).take_while(|p| is_at_rest(p)).count();
        self.points.drain(..waiting);
        let lying = self.points.windows(2).rev().take_while(|p| is_at_rest(p));
        self.points.truncate(self.points.len() - lying.count());

        let last = self.points[self.points.len() - 1].position;
        let last = Units::likeliest(self.start()).to_metres(last);
        if self.points.len() > MIN_POINTS && (last.y == 0.0 || last.x == FIELD.width) {
            self.points.pop();
        }
    }

    pub(super) fn motion(&self, units: Units) -> Option<Motion> {
        let last = self.points.len() - 1;
        let middle = last.div_ceil(2);
        if last == 0 {
            return None;
        }
        let mean_move = |index: usize| {
            let moved =
                units.to_metres(self.points[index].position) - units.to_metres(self.start());
            moved * (1.0 / index as f64)
        };
        let mut first_move = mean_move(last);
        let fall = 2.0 * (mean_move(middle).y - first_move.y) / (last - middle).max(1) as f64;
        first_move.y += fall * last as f64 / 2.0;
        Some(Motion { first_move, fall })
    }
}

/// Trailing zeros add no precision: whole pixels may be printed as `58.000`.
fn ignore_padding_zeros(points: &mut [Point]) {
    let is_resolution = |resolution: &f64| {
        let is_multiple = |value: f64| {
            (value / resolution - (value / resolution).round()).abs() < FLOAT_TOLERANCE
        };
        let mut positions = points.iter().map(|point| point.position);
        positions.all(|Vector { x, y }| is_multiple(x) && is_multiple(y))
    };
    let resolution = [1.0, 0.1, 0.01, 0.001].into_iter().find(is_resolution);
    for Point { last_digit, .. } in points {
        last_digit.x = last_digit.x.max(resolution.unwrap_or(0.0));
        last_digit.y = last_digit.y.max(resolution.unwrap_or(0.0));
    }
}
