//! Follows the ball through the pictures, and fits a parabola to it.

use super::field::{self, MUZZLE, PIXELS_PER_METRE};
use crate::grading::referee::rule_result::{RuleResult, unsure};
use crate::grading::referee::shapes::DrawnShape;
use crate::grading::referee::window::{CapturedFrames, Screen, Tick};
use crate::labs::cannon::Physics;
use crate::runner::Games;
use crate::sim::TICK_SECONDS;
use crate::trace::Key;

/// Diameters in pixels.
const BALL_SIZES: std::ops::RangeInclusive<f32> = 3.0..=44.0;
/// How many pixels a ball may be from its expected position, until its velocity is known and after.
const MAX_FIRST_OFFSET: f32 = 250.0;
const MAX_OFFSET: f32 = 40.0;
/// The ball must appear within this many ticks after Space is pressed.
const MAX_DELAY: usize = 4;
const MAX_FLIGHT_TICKS: usize = 130;
/// Enough points to measure gravity to within a few per cent.
const ENOUGH_POINTS: usize = 55;
pub(super) const MIN_POINTS: usize = 5;
const SEEDS_TO_TRY: u64 = 14;

#[derive(Clone, Copy)]
pub(super) struct Ball {
    /// An index into the ticks.
    pub tick: usize,
    pub centre: [f32; 2],
    /// A hash of all the ball's colours, which changes when any of them changes.
    pub colours: u32,
    size: f32,
}

#[derive(Clone)]
pub(super) struct Shot {
    pub frames: CapturedFrames,
    /// The number of ticks that had been shown when Space was pressed.
    pub fire_tick: usize,
    /// The ball in each tick of the flight. There are at least [`MIN_POINTS`].
    pub balls: Vec<Ball>,
}

/// Measured in pixels and ticks, with y pointing down. It starts where the ball is first seen.
#[derive(Clone, Copy)]
pub(super) struct Parabola {
    pub start: [f32; 2],
    pub velocity: [f32; 2],
    pub gravity: f32,
}

pub(super) fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    libm::hypotf(a[0] - b[0], a[1] - b[1])
}

/// The small discs that were not in the previous picture.
pub(super) fn new_discs(ticks: &[Tick], index: usize) -> impl Iterator<Item = &DrawnShape> {
    let figures = ticks.get(index).into_iter().flat_map(|tick| &tick.figures);
    figures.filter(move |figure| {
        let is_same = |old: &DrawnShape| old.bounds == figure.bounds;
        let was_there = || ticks[index - 1].figures.iter().any(is_same);
        BALL_SIZES.contains(&figure.bounds.width()) && figure.is_disc() && !was_there()
    })
}

/// Picks the largest new disc near the expected position. Other discs are a trail or a shadow.
fn next_ball(ticks: &[Tick], tick: usize, earlier: &[Ball]) -> Option<Ball> {
    let (expected, max_offset) = match earlier {
        [] => (MUZZLE, MAX_FIRST_OFFSET),
        [only] => (only.centre, MAX_FIRST_OFFSET),
        [.., before, last] => (
            [0, 1].map(|axis| 2.0 * last.centre[axis] - before.centre[axis]),
            MAX_OFFSET,
        ),
    };
    let discs: Vec<_> = new_discs(ticks, tick).collect();
    let fits = |disc: &&&DrawnShape| {
        distance(disc.bounds.centre(), expected) <= max_offset
            && earlier
                .last()
                .is_none_or(|last| (last.size - disc.bounds.width()).abs() <= 2.0)
    };
    let rank = |disc: &&&DrawnShape| {
        (
            -(disc.bounds.width() / 3.0) as i32,
            distance(disc.bounds.centre(), expected) as i32,
        )
    };
    let ball = discs.iter().filter(fits).min_by_key(rank)?.bounds;
    // The ball may have an outline, a glow or a highlight, each in its own colour.
    let parts = discs
        .iter()
        .filter(|disc| ball.contains(disc.bounds.centre(), 0.0));
    let colours = parts.fold(0, |colours: u32, disc| colours.rotate_left(7) ^ disc.colour);
    Some(Ball {
        tick,
        centre: ball.centre(),
        colours,
        size: ball.width(),
    })
}

/// Presses Space, and follows the ball until it is gone. If `second_press` is given, Space is
/// pressed again after that many ticks.
pub(super) fn fire(screen: &mut Screen<'_>, second_press: Option<usize>) -> RuleResult<Vec<Ball>> {
    let mut balls = Vec::new();
    for since in 0..MAX_FLIGHT_TICKS {
        let tick = screen.ticks.len();
        screen.tick((since == 0 || Some(since) == second_press).then(Key::space))?;
        match next_ball(&screen.ticks, tick, &balls) {
            Some(ball) => balls.push(ball),
            None if balls.is_empty() && since < MAX_DELAY => {}
            None => break,
        }
    }
    Ok(balls)
}

pub(super) fn fire_once(screen: &mut Screen<'_>) -> RuleResult<Vec<Ball>> {
    fire(screen, None)
}

impl Shot {
    pub(super) fn longest(games: &mut Games, fire_tick: usize) -> RuleResult<Self> {
        Self::with_points(games, fire_tick, ENOUGH_POINTS)
    }

    /// Tries one seed after another, because obstacles cut most flights short.
    pub(super) fn with_points(
        games: &mut Games,
        fire_tick: usize,
        wanted: usize,
    ) -> RuleResult<Self> {
        let mut best: Option<Self> = None;
        let mut frame = 0;
        for seed in 1..=SEEDS_TO_TRY {
            let points = best.as_ref().map_or(0, |shot| shot.balls.len());
            if points >= wanted {
                break;
            }
            let mut screen = field::open(games, seed)?;
            screen.wait(fire_tick - 1)?;
            frame = screen.last().frame;
            let balls = fire_once(&mut screen)?;
            if balls.len() >= MIN_POINTS && balls.len() > points {
                let frames = screen.into_frames();
                best = Some(Self {
                    frames,
                    fire_tick,
                    balls,
                });
            }
        }
        best.map_or_else(|| unsure(format!("The referee pressed Space at frame {frame} in {SEEDS_TO_TRY} games, but never saw a ball fly.")), Ok)
    }

    pub(super) fn tick_of(&self, ball: usize) -> &Tick {
        &self.frames.ticks[self.balls[ball.min(self.balls.len() - 1)].tick]
    }

    pub(super) fn fit_parabola(&self) -> Parabola {
        self.fit_with_gravity(None)
    }

    /// Fits by least squares. Pass `known_gravity` for a flight that is too short to measure it.
    pub(super) fn fit_with_gravity(&self, known_gravity: Option<f32>) -> Parabola {
        let along = |axis: usize| {
            self.balls
                .iter()
                .map(move |ball| f64::from(ball.centre[axis]))
        };
        let middle = (self.balls.len() - 1) as f64 / 2.0;
        let times: Vec<_> = (0..self.balls.len())
            .map(|index| index as f64 - middle)
            .collect();
        let mean_square = times.iter().map(|time| time * time).sum::<f64>() / times.len() as f64;
        // With t measured from the middle of the flight, the curves 1, t and t² minus its mean are
        // orthogonal, so each coefficient can be fitted separately.
        let coefficient = |axis, curve: &dyn Fn(f64) -> f64| {
            let weights = times.iter().map(|&time| curve(time));
            weights
                .clone()
                .zip(along(axis))
                .map(|(weight, value)| weight * value)
                .sum::<f64>()
                / weights.map(|weight| weight * weight).sum::<f64>()
        };
        let gravity = known_gravity.map_or_else(
            || 2.0 * coefficient(1, &|time| time * time - mean_square),
            f64::from,
        );
        let acceleration = [0.0, gravity];
        let slope = [0, 1].map(|axis| coefficient(axis, &|time| time));
        let at_start = |axis: usize| {
            coefficient(axis, &|_| 1.0) - slope[axis] * middle
                + acceleration[axis] / 2.0 * (middle * middle - mean_square)
        };
        Parabola {
            start: [0, 1].map(|axis| at_start(axis) as f32),
            velocity: [0, 1].map(|axis| (slope[axis] - acceleration[axis] * middle) as f32),
            gravity: gravity as f32,
        }
    }
}

impl Parabola {
    pub(super) fn classic(degrees: f32) -> Self {
        let pixels = |metres: f64| metres as f32 * PIXELS_PER_METRE;
        let Physics { speed, gravity, .. } = Physics::CLASSIC;
        let level = Self {
            start: MUZZLE,
            velocity: [pixels(speed * TICK_SECONDS), 0.0],
            gravity: pixels(gravity * TICK_SECONDS * TICK_SECONDS),
        };
        level.turned_to(degrees)
    }

    pub(super) fn at(self, ticks: usize) -> [f32; 2] {
        let time = ticks as f32;
        [
            self.start[0] + self.velocity[0] * time,
            self.start[1] + (self.velocity[1] + self.gravity * time / 2.0) * time,
        ]
    }

    pub(super) fn degrees(self) -> f32 {
        libm::atan2f(-self.velocity[1], self.velocity[0]).to_degrees()
    }

    pub(super) fn turned_to(self, degrees: f32) -> Self {
        let speed = distance(self.velocity, [0.0; 2]);
        let (sine, cosine) = libm::sincosf(degrees.to_radians());
        Self {
            velocity: [speed * cosine, -speed * sine],
            ..self
        }
    }

    /// The speed in m/s and the gravity in m/s², if one tick lasts `seconds`.
    pub(super) fn physics(self, seconds: f64) -> (f64, f64) {
        let in_metres = |pixels: f32| f64::from(pixels / PIXELS_PER_METRE);
        (
            in_metres(distance(self.velocity, [0.0; 2])) / seconds,
            in_metres(self.gravity) / (seconds * seconds),
        )
    }

    pub(super) fn usual_physics(self) -> (f64, f64) {
        self.physics(TICK_SECONDS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::{Log, State};
    use crate::trace::Input;

    #[test]
    fn fitting_a_flight_in_whole_pixels_recovers_its_angle_speed_and_gravity() {
        let ball = |(tick, body): (usize, crate::labs::cannon::Body)| {
            let centre = [body.position.x, 60.0 - body.position.y]
                .map(|metres| (metres * 10.0).floor() as f32);
            Ball {
                tick,
                centre,
                colours: 0,
                size: 10.0,
            }
        };
        let flight = Physics::CLASSIC
            .flight(37.0, TICK_SECONDS)
            .take(ENOUGH_POINTS);
        let log = Log {
            seed: 0,
            input: Input::default(),
            segments: Vec::new(),
            state: State::Ended,
        };
        let shot = Shot {
            frames: CapturedFrames {
                log,
                ticks: Vec::new(),
            },
            fire_tick: 1,
            balls: flight.enumerate().map(ball).collect(),
        };
        let parabola = shot.fit_parabola();
        let (speed, gravity) = parabola.usual_physics();
        assert!(
            (parabola.degrees() - 37.0).abs() < 0.3,
            "{}",
            parabola.degrees()
        );
        assert!(
            (speed - 40.0).abs() < 0.2 && (gravity - 9.8).abs() < 0.1,
            "{speed} {gravity}"
        );
        assert!(distance(parabola.at(40), shot.balls[40].centre) < 1.0);
    }
}
