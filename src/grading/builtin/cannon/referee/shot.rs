//! Fires a shot, and follows the ball through the pictures.

use super::Survey;
use super::field::{HEIGHT, WIDTH, find_boxes, find_target, is_still, muzzles};
use super::parabola::Parabola;
use crate::grading::referee::rule_result::{RuleResult, unsure};
use crate::grading::referee::shapes::{Bounds, DrawnShape, distance};
use crate::grading::referee::window::{CapturedFrames, Screen, Tick};
use crate::runner::Games;

pub(super) const FLIGHT: &str = "flight";

/// How many pixels a ball may be from its expected position, until its velocity is known and after.
const MAX_FIRST_OFFSET: f32 = 250.0;
const MAX_OFFSET: f32 = 40.0;
/// The ball must appear within this many ticks after the key is pressed.
const MAX_DELAY: usize = 4;
/// A ball that is fired straight up lands within this many ticks.
pub(super) const MAX_FLIGHT_TICKS: usize = 340;
const TICKS_AFTER_FLIGHT: usize = 80;
const MIN_POINTS: usize = 5;
const SEEDS_TO_TRY: u64 = 14;
/// A ball that is last seen within this many pixels of a box or an edge may have reached it.
pub(super) const REACH: f32 = 25.0;

#[derive(Clone, Copy)]
pub(super) struct Ball {
    /// An index into the ticks.
    pub tick: usize,
    pub centre: [f32; 2],
    pub disc: Bounds,
}

pub(super) struct Shot {
    pub game: CapturedFrames,
    /// The number of ticks that had been shown when the key was pressed.
    pub fired: usize,
    /// The ball in each tick of the flight. There are at least [`MIN_POINTS`].
    pub balls: Vec<Ball>,
}

impl Survey {
    /// The discs that are neither in the previous picture nor in the game without shots.
    pub(super) fn new_discs<'a>(&self, ticks: &'a [Tick], index: usize) -> Vec<&'a DrawnShape> {
        let figures = ticks.get(index).into_iter().flat_map(|tick| &tick.figures);
        let old = || (ticks[index - 1].figures.iter()).chain(&self.idle.tick(index).figures);
        let new = figures.filter(|it| old().all(|old| old.bounds != it.bounds));
        // A large box is the target, but a large disc is a ball of the wrong size.
        let largest = |disc: &DrawnShape| if disc.is_box() { 44.0 } else { 110.0 };
        let discs = new.filter(|it| it.is_disc() && it.bounds.width() <= largest(it));
        discs.collect()
    }

    /// Picks the largest new disc near the expected position. Other discs are a trail or a shadow.
    fn next_ball(&self, ticks: &[Tick], tick: usize, earlier: &[Ball]) -> Option<Ball> {
        let (expected, max_offset) = match earlier {
            [] => (muzzles(self.idle.tick(0))[1], MAX_FIRST_OFFSET),
            [only] => (only.centre, MAX_FIRST_OFFSET),
            [.., before, last] => (
                [0, 1].map(|axis| 2.0 * last.centre[axis] - before.centre[axis]),
                MAX_OFFSET,
            ),
        };
        let offset = |disc: &Bounds| distance(disc.centre(), expected);
        // A new ball is ahead of any trail, which starts at the cannon.
        let sign = if earlier.is_empty() { -1 } else { 1 };
        let discs = self.new_discs(ticks, tick).into_iter().map(|it| it.bounds);
        let disc = discs
            .filter(|disc| offset(disc) <= max_offset)
            .filter(|&disc| earlier.last().is_none_or(|last| last.is_as_large_as(disc)))
            .min_by_key(|disc| (-(disc.width() / 3.0) as i32, sign * offset(disc) as i32))?;
        let centre = disc.centre();
        Some(Ball { tick, centre, disc })
    }

    /// Fires, and follows the ball until it is gone.
    pub(super) fn fire(&self, screen: &mut Screen<'_>) -> RuleResult<Vec<Ball>> {
        let mut balls = Vec::new();
        for since in 0..MAX_FLIGHT_TICKS {
            let tick = screen.ticks.len();
            screen.tick((since == 0).then_some(&self.controls.action))?;
            match self.next_ball(&screen.ticks, tick, &balls) {
                Some(ball) => balls.push(ball),
                None if balls.is_empty() && since < MAX_DELAY => {}
                None => break,
            }
        }
        Ok(balls)
    }

    /// Plays a shot again, up to the tick with this index, and then fires a second time. Also
    /// returns whether that press fired a ball.
    pub(super) fn refire(
        &self,
        games: &mut Games,
        shot: &Shot,
        tick: usize,
    ) -> RuleResult<(CapturedFrames, bool)> {
        let mut screen = Screen::after(games, shot.game.log.seed, shot.fired)?;
        screen.press(&self.controls.action, 1, tick + 1 - shot.fired)?;
        let has_fired = !self.fire(&mut screen)?.is_empty();
        Ok((screen.into_frames(), has_fired))
    }

    /// Whether the program has ended, or the target has stopped where it would otherwise fall.
    pub(super) fn is_over(&self, frames: &CapturedFrames) -> bool {
        let idle = self.idle.up_to(frames.ticks.len());
        !frames.log.is_waiting_for_key() || (is_still(&frames.ticks) && !is_still(idle))
    }
}

impl Ball {
    pub(super) fn is_as_large_as(self, disc: Bounds) -> bool {
        (self.disc.width() - disc.width()).abs() <= 2.0
    }

    /// Whether it is more than `margin` pixels from the right edge and the ground, on the inside.
    pub(super) fn is_in_field(self, margin: f32) -> bool {
        self.centre[0] < WIDTH - margin && self.centre[1] < HEIGHT - margin
    }
}

impl Shot {
    /// Tries one seed after another, because obstacles cut most flights short.
    pub(super) fn clearest(
        survey: &Survey,
        games: &mut Games,
        fired: usize,
        first_seed: u64,
    ) -> RuleResult<Self> {
        let mut shots = Vec::new();
        for seed in first_seed..=SEEDS_TO_TRY {
            let mut screen = Screen::after(games, seed, fired)?;
            let balls = survey.fire(&mut screen)?;
            // A program need not draw a ball that is above the window, so wait for it to come down.
            let is_above = balls.last().is_some_and(|ball| ball.centre[1] < REACH);
            screen.wait(TICKS_AFTER_FLIGHT + usize::from(is_above) * 200)?;
            let game = screen.into_frames();
            let shot = Self { game, fired, balls };
            if shot.balls.len() >= MIN_POINTS && !shot.ends_at_obstacle() {
                return Ok(shot);
            }
            shots.push(shot);
        }
        let key = &survey.controls.action;
        if !is_still(&survey.idle.ticks) {
            shots[0].game.require_response(FLIGHT, key, &survey.idle)?;
        }
        match shots.into_iter().max_by_key(|shot| shot.balls.len()) {
            Some(shot) if shot.balls.len() >= MIN_POINTS => Ok(shot),
            _ => unsure(format!("The referee pressed {key}, but saw no ball fly.")),
        }
    }

    pub(super) fn last_ball(&self) -> Ball {
        self.balls[self.balls.len() - 1]
    }

    /// Obstacles of any colour count, so that a wrong colour breaks only its own rule.
    pub(super) fn ends_at_obstacle(&self) -> bool {
        let (start, end) = (self.game.tick(0), self.last_ball().centre);
        let mut boxes = find_boxes(start).map(|it| it.bounds);
        boxes.any(|it| it.contains(end, REACH) && Some(it) != find_target(start))
    }

    pub(super) fn reaches_target(&self) -> bool {
        self.balls.iter().any(|ball| {
            let target = find_target(self.game.tick(ball.tick));
            target.is_some_and(|target| target.contains(ball.centre, REACH))
        })
    }

    pub(super) fn points(&self) -> Vec<[f32; 2]> {
        self.balls.iter().map(|ball| ball.centre).collect()
    }

    pub(super) fn parabola(&self) -> Parabola {
        Parabola::fit(&self.points(), None)
    }

    /// Fits only the start of the flight, so that a fault later in it cannot change the angle.
    pub(super) fn launch(&self, gravity: f32) -> Parabola {
        Parabola::fit(&self.points()[..self.balls.len().min(20)], Some(gravity))
    }
}
