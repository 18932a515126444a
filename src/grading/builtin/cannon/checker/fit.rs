//! Finds the aim and the start with which a program prints some points, if there are any.

use super::program::Program;
use super::shot::Point;
use crate::labs::cannon::{AIMS, Vector};

/// What a program in single precision may be off by: so much, and more for each metre flown.
const SINGLE_PRECISION_METRES: f64 = 1e-3;
const SINGLE_PRECISION_PER_METRE: f64 = 3e-5;
/// Most programs stray at once, so a few points are tried before many.
const TRIAL_LENGTHS: [usize; 3] = [6, 40, 400];

/// A program that follows every point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    pub program: Program,
    /// From −180 to 180.
    pub degrees: f64,
    /// How far printing and rounding may have moved that angle.
    pub degrees_blur: f64,
    /// In metres.
    pub start: Vector,
    /// How far printing may have moved the start, in metres.
    pub start_blur: f64,
    /// The mean square of the points' gaps, in m².
    pub misfit: f64,
}

impl Fit {
    /// `given_degrees` is where the program was told to fire.
    pub(super) fn find(
        program: Program,
        points: &[Point],
        given_degrees: Option<f64>,
    ) -> Option<Self> {
        if program.whole.is_none() {
            return Self::in_stages(points, |points| {
                Self::at(program, points, best_degrees(program, points))
            });
        }
        // Lost fractions bend the flight, so its angle cannot be measured, only tried.
        let try_angle = |degrees| Self::in_stages(points, |some| Self::at(program, some, degrees));
        match given_degrees {
            Some(degrees) => try_angle(degrees),
            None => (0..AIMS).find_map(|degrees| try_angle(degrees as f64)),
        }
    }

    fn in_stages(points: &[Point], fit: impl Fn(&[Point]) -> Option<Self>) -> Option<Self> {
        for length in TRIAL_LENGTHS {
            if length < points.len() {
                fit(&points[..length])?;
            }
        }
        fit(points)
    }

    /// Each point confines the start to a small box. The program fits if the boxes overlap.
    fn at(program: Program, points: &[Point], degrees: f64) -> Option<Self> {
        let mut across = Overlap::ANYWHERE;
        let mut up = Overlap::ANYWHERE;
        let mut moves = program.moves(Vector::towards(degrees));
        let mut flown = 0.0;
        for (point, moved) in points.iter().zip(&mut moves) {
            let start = program.units.to_metres(point.position) - moved;
            flown = moved.length();
            let slack = slack(program, point, flown);
            if !across.narrow(start.x, slack.x) || !up.narrow(start.y, slack.y) {
                return None;
            }
        }
        // A number whose last zeros were dropped looks coarser than it is, so several are asked.
        let finest = |axis: fn(Vector) -> f64| {
            let last_few = points.iter().rev().take(3);
            let slacks = last_few.map(|point| axis(slack(program, point, flown)));
            slacks.fold(f64::INFINITY, f64::min)
        };
        let blur = finest(|slack| slack.x).max(finest(|slack| slack.y));
        let reach = (points.len() * program.ticks_per_point) as f64 * program.moving_step;
        Some(Self {
            program,
            degrees,
            degrees_blur: (1.5 * blur / (reach * program.speed)).to_degrees(),
            start: Vector {
                x: across.mean(),
                y: up.mean(),
            },
            start_blur: 2.0 * blur,
            misfit: across.variance() + up.variance(),
        })
    }

    /// In metres.
    pub(super) fn flight(self) -> impl Iterator<Item = Vector> {
        let moves = self.program.moves(Vector::towards(self.degrees));
        moves.map(move |moved| self.start + moved)
    }
}

/// How far, in metres, a point may be from where it belongs. Printing costs half of its last
/// digit, and the error in an angle that was measured from such points costs a little more.
fn slack(program: Program, point: &Point, flown: f64) -> Vector {
    let rounding = SINGLE_PRECISION_METRES + SINGLE_PRECISION_PER_METRE * flown;
    // Digits are cut off towards zero, which is the other way for a negative number.
    let digits = |value: f64| if value <= 0.0 { 2.0 } else { 1.0 };
    let each = program.units.metres_each();
    Vector {
        x: digits(point.position.x) * point.last_digit.x * each + rounding,
        y: digits(point.position.y) * point.last_digit.y * each + rounding,
    }
}

/// With the fall taken out, the points lie on a line. This is its angle, by least squares.
fn best_degrees(program: Program, points: &[Point]) -> f64 {
    let mut across = Slope::default();
    let mut up = Slope::default();
    let falls = program.moves(Vector::default());
    for (index, (point, fall)) in points.iter().zip(falls).enumerate() {
        let straight = program.units.to_metres(point.position) - fall;
        let slack = slack(program, point, 0.0);
        across.add(index as f64, straight.x, slack.x);
        up.add(index as f64, straight.y, slack.y);
    }
    libm::atan2(up.value(), across.value()).to_degrees()
}

/// The weighted sums for the slope of a line.
#[derive(Default)]
struct Slope {
    weights: f64,
    times: f64,
    values: f64,
    squared_times: f64,
    products: f64,
}

impl Slope {
    fn add(&mut self, time: f64, value: f64, slack: f64) {
        let weight = 1.0 / (slack * slack);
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

/// What several ranges have in common, and the weighted sums of their middles.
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

    /// Tells whether anything is left.
    fn narrow(&mut self, middle: f64, slack: f64) -> bool {
        self.low = self.low.max(middle - slack);
        self.high = self.high.min(middle + slack);
        let weight = 1.0 / (slack * slack);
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
