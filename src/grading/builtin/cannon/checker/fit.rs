//! Finds the aim and the start position with which a model program would print the given points.

use super::program::FlightProgram;
use super::shot::Point;
use crate::labs::cannon::{AIMS, Vector};

/// The error allowed for single precision: a fixed amount, plus an amount per metre flown.
const SINGLE_PRECISION_METRES: f64 = 1e-3;
const SINGLE_PRECISION_PER_METRE: f64 = 3e-5;
/// Most programs go off course at once, so it is faster to try the first few points first.
const STAGE_LENGTHS: [usize; 3] = [6, 40, 400];

/// A program, aim and start that match every point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    pub program: FlightProgram,
    /// From −180 to 180.
    pub degrees: f64,
    /// The largest error in `degrees` that printing and rounding can have caused.
    pub degrees_error: f64,
    /// In metres.
    pub start: Vector,
    /// The largest error in `start` that printing can have caused, in metres.
    pub start_error: f64,
    /// The mean squared distance between the printed and the computed points, in m².
    pub residual: f64,
}

impl Fit {
    pub(super) fn find(
        program: FlightProgram,
        points: &[Point],
        given_degrees: Option<f64>,
    ) -> Option<Self> {
        if program.truncation.is_none() {
            return Self::in_stages(points, |points| {
                Self::at(program, points, best_degrees(program, points))
            });
        }
        // Truncation distorts the flight, so the angle cannot be measured. Try angles instead.
        let try_angle = |degrees| Self::in_stages(points, |some| Self::at(program, some, degrees));
        match given_degrees {
            Some(degrees) => try_angle(degrees),
            None => (0..AIMS).find_map(|degrees| try_angle(degrees as f64)),
        }
    }

    fn in_stages(points: &[Point], fit: impl Fn(&[Point]) -> Option<Self>) -> Option<Self> {
        for length in STAGE_LENGTHS {
            if length < points.len() {
                fit(&points[..length])?;
            }
        }
        fit(points)
    }

    /// Each point confines the start to a small box. The program fits if the boxes overlap.
    fn at(program: FlightProgram, points: &[Point], degrees: f64) -> Option<Self> {
        let mut across = Overlap::ANYWHERE;
        let mut up = Overlap::ANYWHERE;
        let mut moves = program.moves(Vector::towards(degrees));
        let mut flown = 0.0;
        for (point, moved) in points.iter().zip(&mut moves) {
            let start = program.units.to_metres(point.position) - moved;
            flown = moved.length();
            let tolerance = tolerance(program, point, flown);
            if !across.narrow(start.x, tolerance.x) || !up.narrow(start.y, tolerance.y) {
                return None;
            }
        }
        // Dropped trailing zeros make a number look less precise, so look at several points.
        let finest = |axis: fn(Vector) -> f64| {
            let last_few = points.iter().rev().take(3);
            let tolerances = last_few.map(|point| axis(tolerance(program, point, flown)));
            tolerances.fold(f64::INFINITY, f64::min)
        };
        let error = finest(|tolerance| tolerance.x).max(finest(|tolerance| tolerance.y));
        let reach = (points.len() * program.ticks_per_point) as f64 * program.position_step;
        Some(Self {
            program,
            degrees,
            degrees_error: (1.5 * error / (reach * program.speed)).to_degrees(),
            start: Vector {
                x: across.mean(),
                y: up.mean(),
            },
            start_error: 2.0 * error,
            residual: across.variance() + up.variance(),
        })
    }

    /// In metres.
    pub(super) fn flight(self) -> impl Iterator<Item = Vector> {
        let moves = self.program.moves(Vector::towards(self.degrees));
        moves.map(move |moved| self.start + moved)
    }
}

/// How far a point may be from its expected position, in metres. Printing can cost half of the last
/// digit, and an angle that was estimated from such points adds a little more.
fn tolerance(program: FlightProgram, point: &Point, flown: f64) -> Vector {
    let rounding = SINGLE_PRECISION_METRES + SINGLE_PRECISION_PER_METRE * flown;
    // Truncation goes towards zero, so negative numbers are shifted in the opposite direction.
    let digits = |value: f64| if value <= 0.0 { 2.0 } else { 1.0 };
    let scale = program.units.metres_per_unit();
    Vector {
        x: digits(point.position.x) * point.last_digit.x * scale + rounding,
        y: digits(point.position.y) * point.last_digit.y * scale + rounding,
    }
}

/// Without gravity's effect, the points lie on a line. Returns its angle, by least squares.
fn best_degrees(program: FlightProgram, points: &[Point]) -> f64 {
    let mut across = Slope::default();
    let mut up = Slope::default();
    let falls = program.moves(Vector::default());
    for (index, (point, fall)) in points.iter().zip(falls).enumerate() {
        let straight = program.units.to_metres(point.position) - fall;
        let tolerance = tolerance(program, point, 0.0);
        across.add(index as f64, straight.x, tolerance.x);
        up.add(index as f64, straight.y, tolerance.y);
    }
    libm::atan2(up.value(), across.value()).to_degrees()
}

/// Running sums for the slope of a weighted least-squares line.
#[derive(Default)]
struct Slope {
    weights: f64,
    times: f64,
    values: f64,
    squared_times: f64,
    products: f64,
}

impl Slope {
    fn add(&mut self, time: f64, value: f64, tolerance: f64) {
        let weight = 1.0 / (tolerance * tolerance);
        self.weights += weight;
        self.times += weight * time;
        self.values += weight * value;
        self.squared_times += weight * time * time;
        self.products += weight * time * value;
    }

    /// 0 for a single point.
    fn value(&self) -> f64 {
        let spread = self.weights * self.squared_times - self.times * self.times;
        let rise = self.weights * self.products - self.times * self.values;
        if spread > 0.0 { rise / spread } else { 0.0 }
    }
}

/// The intersection of several ranges, and weighted sums of their midpoints.
struct Overlap {
    low: f64,
    high: f64,
    weights: f64,
    middles: f64,
    squares: f64,
}

impl Overlap {
    const ANYWHERE: Self = Self {
        low: f64::NEG_INFINITY,
        high: f64::INFINITY,
        weights: 0.0,
        middles: 0.0,
        squares: 0.0,
    };

    /// Intersects with `middle ± tolerance`. Returns false if the intersection is empty.
    fn narrow(&mut self, middle: f64, tolerance: f64) -> bool {
        self.low = self.low.max(middle - tolerance);
        self.high = self.high.min(middle + tolerance);
        let weight = 1.0 / (tolerance * tolerance);
        self.weights += weight;
        self.middles += weight * middle;
        self.squares += weight * middle * middle;
        middle.is_finite() && self.low <= self.high
    }

    fn mean(&self) -> f64 {
        self.middles / self.weights
    }

    fn variance(&self) -> f64 {
        self.squares / self.weights - self.mean() * self.mean()
    }
}
