//! The fewest balls that win, by exhaustive search.
//!
//! Waiting is free, so all that one ball changes for the next is which obstacles still stand:
//! a breadth-first search over at most 256 such sets, with 90 aims from each.

use std::collections::VecDeque;

use crate::labs::cannon::field::TARGET_CYCLE_TICKS;
use crate::labs::cannon::{AIMS, Action, Area, Cannon, Ending, MAX_OBSTACLES, Physics, Vector};
use crate::sim::{Inspect, Lab, Steps, TICK_SECONDS};

/// The aim repeats every 90 ticks and the target every 200, so their difference is fixed modulo 10.
const LOCKSTEP: usize = 10;

/// One bit for each obstacle.
type ObstacleSet = u8;

/// All of a game that decides its par. It does not change while the player waits.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Puzzle {
    standing: Vec<Area>,
    physics: Physics,
    /// The target's tick less the aim, modulo [`LOCKSTEP`].
    offset: usize,
    is_won: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlannedShot {
    /// Destroys obstacles, wherever the target is.
    Clearing { aim: usize },
    /// Wins at any of these moments.
    Winning(Vec<Moment>),
}

/// How the cannon and the target stand when a ball is fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    aim: usize,
    target_ticks: usize,
}

impl PlannedShot {
    fn is_due(&self, game: &Cannon) -> bool {
        match self {
            Self::Clearing { aim } => game.aim == *aim,
            Self::Winning(moments) => moments.contains(&Moment {
                aim: game.aim,
                target_ticks: game.target_ticks,
            }),
        }
    }
}

/// What a ball passes through at one aim, if nothing stops it.
#[derive(Default)]
struct Course {
    crossings: Vec<Crossing>,
    hits: Vec<Hit>,
}

/// At this tick of its flight, the ball is inside these obstacles.
struct Crossing {
    tick: usize,
    obstacles: ObstacleSet,
}

/// At this tick of its flight, a ball fired at that moment is inside the target.
struct Hit {
    tick: usize,
    fired_at: Moment,
}

impl Course {
    /// Where the ball is stopped, while these obstacles stand.
    fn stop(&self, standing: ObstacleSet) -> Option<&Crossing> {
        self.crossings
            .iter()
            .find(|crossing| crossing.obstacles & standing != 0)
    }
}

/// A state that the search has reached, with a shortest way to it.
struct Reached {
    standing: ObstacleSet,
    shots: Vec<PlannedShot>,
}

impl Reached {
    fn shots_and(&self, next: PlannedShot) -> Vec<PlannedShot> {
        let mut shots = self.shots.clone();
        shots.push(next);
        shots
    }
}

impl Puzzle {
    pub(crate) fn new(game: &Cannon) -> Self {
        let mut game = game.clone();
        finish_flight(&mut game);
        let mut standing = Vec::new();
        for obstacle in &game.obstacles {
            if !obstacle.destroyed {
                standing.push(obstacle.area);
            }
        }
        Self {
            standing,
            physics: game.physics,
            offset: (game.target_ticks + AIMS - game.aim) % LOCKSTEP,
            is_won: game.is_won(),
        }
    }

    /// A shortest list of shots that wins, if any does.
    pub(crate) fn solve(&self) -> Option<Vec<PlannedShot>> {
        if self.is_won {
            return Some(Vec::new());
        }
        let courses: Vec<_> = (0..AIMS).map(|aim| self.course(aim)).collect();
        let mut is_queued = [false; 1 << MAX_OBSTACLES];
        let mut queue = VecDeque::new();
        queue.push_back(Reached {
            standing: ObstacleSet::MAX,
            shots: Vec::new(),
        });
        while let Some(reached) = queue.pop_front() {
            let moments = winning_moments(&courses, reached.standing);
            if !moments.is_empty() {
                return Some(reached.shots_and(PlannedShot::Winning(moments)));
            }
            for (aim, course) in courses.iter().enumerate() {
                let Some(stop) = course.stop(reached.standing) else {
                    continue;
                };
                let standing = reached.standing & !stop.obstacles;
                if !is_queued[usize::from(standing)] {
                    is_queued[usize::from(standing)] = true;
                    let shots = reached.shots_and(PlannedShot::Clearing { aim });
                    queue.push_back(Reached { standing, shots });
                }
            }
        }
        None
    }

    fn course(&self, aim: usize) -> Course {
        let mut course = Course::default();
        let flight = self.physics.flight(aim as f64, TICK_SECONDS);
        // Nothing collides until the ball has moved.
        for (tick, body) in flight.enumerate().skip(1) {
            let obstacles = self.obstacles_holding(body.position);
            if obstacles != 0 {
                course.crossings.push(Crossing { tick, obstacles });
            }
            if body.position.x >= Area::target(0).x {
                for fired_at in self.moments_with(aim) {
                    let target = Area::target(fired_at.target_ticks + tick);
                    if target.contains(body.position) {
                        course.hits.push(Hit { tick, fired_at });
                    }
                }
            }
            if Ending::of_free_flight(body, tick).is_some() {
                break;
            }
        }
        course
    }

    fn obstacles_holding(&self, point: Vector) -> ObstacleSet {
        let mut obstacles = 0;
        for (index, area) in self.standing.iter().enumerate() {
            if area.contains(point) {
                obstacles |= 1 << index;
            }
        }
        obstacles
    }

    /// Every moment with this aim that comes round if the player waits.
    fn moments_with(&self, aim: usize) -> impl Iterator<Item = Moment> {
        let earliest = (aim + self.offset) % LOCKSTEP;
        (earliest..TARGET_CYCLE_TICKS)
            .step_by(LOCKSTEP)
            .map(move |target_ticks| Moment { aim, target_ticks })
    }
}

/// The moments at which a ball reaches the target no later than any standing obstacle.
fn winning_moments(courses: &[Course], standing: ObstacleSet) -> Vec<Moment> {
    let mut moments = Vec::new();
    for course in courses {
        let stop = course.stop(standing);
        for hit in &course.hits {
            if stop.is_none_or(|stop| hit.tick <= stop.tick) {
                moments.push(hit.fired_at);
            }
        }
    }
    moments
}

/// The steps that play a solution of this game's puzzle, up to the winning hit.
pub(crate) fn steps(game: &Cannon, shots: &[PlannedShot]) -> Vec<Steps> {
    let mut game = game.clone();
    let mut steps = Vec::new();
    let mut ticks = finish_flight(&mut game);
    for shot in shots {
        ticks += wait_until(&mut game, |game| shot.is_due(game));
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

/// Lets a ball in flight finish. Returns the ticks that this took.
fn finish_flight(game: &mut Cannon) -> usize {
    wait_until(game, |game| game.ball().is_none())
}

/// Returns the ticks that the wait took.
fn wait_until(game: &mut Cannon, is_ready: impl Fn(&Cannon) -> bool) -> usize {
    let mut ticks = 0;
    while !is_ready(game) && game.needs_ticks() {
        game.tick(&mut Vec::new());
        ticks += 1;
    }
    ticks
}
