//! The fewest balls that win, by exhaustive search.
//!
//! Waiting is free, so all that one ball changes for the next is which obstacles still stand:
//! a breadth-first search over at most 256 such sets, with 90 aims from each.

use std::collections::VecDeque;

use crate::labs::cannon::field::TARGET_CYCLE_TICKS;
use crate::labs::cannon::{AIMS, Action, Area, Cannon, Ending, MAX_OBSTACLES, Physics};
use crate::sim::{Inspect, Lab, Steps, TICK_SECONDS};

/// The aim repeats every 90 ticks and the target every 200, so their difference is fixed modulo 10.
const LOCKSTEP: usize = 10;

/// One bit for each obstacle.
type Obstacles = u8;

/// All of a game that decides its par. It does not change while the player waits.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Puzzle {
    standing: Vec<Area>,
    physics: Physics,
    offset: usize,
    is_won: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlannedShot {
    /// Destroys obstacles, wherever the target is.
    Clearing { aim: usize },
    /// Wins at any of these moments: an aim, and the target's tick.
    Winning(Vec<(usize, usize)>),
}

/// What a ball passes through at one aim, if nothing stops it.
#[derive(Default)]
struct Course {
    /// By tick of the flight.
    obstacles: Vec<(usize, Obstacles)>,
    /// The tick of the flight at which it is in the target, and the target's tick when it was fired.
    hits: Vec<(usize, usize)>,
}

/// Lets a ball in flight finish. Returns the ticks that this took.
fn finish_flight(game: &mut Cannon) -> usize {
    wait_until(game, |game| game.ball().is_none())
}

fn wait_until(game: &mut Cannon, is_ready: impl Fn(&Cannon) -> bool) -> usize {
    let mut ticks = 0;
    while !is_ready(game) && game.needs_ticks() {
        game.tick(&mut Vec::new());
        ticks += 1;
    }
    ticks
}

impl Puzzle {
    pub(crate) fn new(game: &Cannon) -> Self {
        let mut game = game.clone();
        finish_flight(&mut game);
        Self {
            standing: game
                .obstacles
                .iter()
                .filter(|it| !it.destroyed)
                .map(|it| it.area)
                .collect(),
            physics: game.physics,
            offset: (game.target_ticks + AIMS - game.aim) % LOCKSTEP,
            is_won: game.is_won(),
        }
    }

    fn course(&self, aim: usize) -> Course {
        let mut course = Course::default();
        for (tick, body) in self
            .physics
            .flight(aim as f64, TICK_SECONDS)
            .enumerate()
            .skip(1)
        {
            let holders = self
                .standing
                .iter()
                .enumerate()
                .filter(|(_, area)| area.contains(body.position));
            let inside: Obstacles = holders.map(|(index, _)| 1 << index).sum();
            if inside != 0 {
                course.obstacles.push((tick, inside));
            }
            if body.position.x >= Area::target(0).x {
                let possible =
                    ((aim + self.offset) % LOCKSTEP..TARGET_CYCLE_TICKS).step_by(LOCKSTEP);
                let winning = possible
                    .filter(|fired_at| Area::target(fired_at + tick).contains(body.position));
                course.hits.extend(winning.map(|fired_at| (tick, fired_at)));
            }
            if Ending::of_free_flight(body, tick).is_some() {
                break;
            }
        }
        course
    }

    /// A shortest list of shots that wins, if any does.
    pub(crate) fn solve(&self) -> Option<Vec<PlannedShot>> {
        if self.is_won {
            return Some(Vec::new());
        }
        let courses: Vec<_> = (0..AIMS).map(|aim| self.course(aim)).collect();
        let mut reached = [false; 1 << MAX_OBSTACLES];
        let mut queue = VecDeque::from([(Obstacles::MAX, Vec::new())]);
        while let Some((standing, shots)) = queue.pop_front() {
            let extended = |shot| [&shots[..], &[shot]].concat();
            let mut winning = Vec::new();
            for (aim, course) in courses.iter().enumerate() {
                let stop = course
                    .obstacles
                    .iter()
                    .find(|(_, inside)| inside & standing != 0);
                let in_time = course
                    .hits
                    .iter()
                    .filter(|hit| stop.is_none_or(|stop| hit.0 <= stop.0));
                winning.extend(in_time.map(|hit| (aim, hit.1)));
                let left = stop.map_or(standing, |(_, inside)| standing & !inside);
                if left != standing && !std::mem::replace(&mut reached[usize::from(left)], true) {
                    queue.push_back((left, extended(PlannedShot::Clearing { aim })));
                }
            }
            if !winning.is_empty() {
                return Some(extended(PlannedShot::Winning(winning)));
            }
        }
        None
    }
}

/// The steps that play a solution of this game's puzzle, up to the winning hit.
pub(crate) fn steps(game: &Cannon, shots: &[PlannedShot]) -> Vec<Steps> {
    let mut game = game.clone();
    let mut steps = Vec::new();
    let mut ticks = finish_flight(&mut game);
    for shot in shots {
        ticks += wait_until(&mut game, |game| match shot {
            PlannedShot::Clearing { aim } => game.aim == *aim,
            PlannedShot::Winning(moments) => moments.contains(&(game.aim, game.target_ticks)),
        });
        if ticks > 0 {
            steps.push(Steps::Wait { ticks });
        }
        if game.fire(&mut Vec::new()).is_ok() {
            steps.push(Steps::once(Action::Fire));
        }
        ticks = finish_flight(&mut game);
    }
    if ticks > 0 {
        steps.push(Steps::Wait { ticks });
    }
    steps
}
