//! Finds par, the smallest number of shots that can win a game.
//!
//! Waiting costs nothing, so a shot only affects later shots by destroying obstacles. This is a
//! breadth-first search over the sets of standing obstacles (at most 256), with 90 aims from each.

use std::collections::VecDeque;

use crate::labs::cannon::field::TARGET_CYCLE_TICKS;
use crate::labs::cannon::{AIMS, Action, Area, Cannon, Ending, MAX_OBSTACLES, Physics, Vector};
use crate::sim::{Inspect, Lab, Steps, TICK_SECONDS};

/// The greatest common divisor of the aim's cycle (90 ticks) and the target's cycle (200 ticks).
const CYCLE_GCD: usize = 10;

/// One bit for each obstacle.
type ObstacleSet = u8;

/// The parts of a game that determine its par. They do not change while the player waits.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Puzzle {
    standing: Vec<Area>,
    physics: Physics,
    /// The target's tick minus the aim, modulo [`CYCLE_GCD`]. Waiting never changes this value.
    offset: usize,
    is_won: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlannedShot {
    /// A shot that destroys obstacles. The target's position does not matter.
    Clearing { aim: usize },
    /// A shot that wins if it is fired at any of these moments.
    Winning(Vec<FiringMoment>),
}

/// The aim, and the target's place in its cycle, when a ball is fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FiringMoment {
    aim: usize,
    target_ticks: usize,
}

impl PlannedShot {
    fn is_due(&self, game: &Cannon) -> bool {
        match self {
            Self::Clearing { aim } => game.aim == *aim,
            Self::Winning(moments) => moments.contains(&FiringMoment {
                aim: game.aim,
                target_ticks: game.target_ticks,
            }),
        }
    }
}

/// Everything that a ball fired with one aim would pass through if nothing stopped it.
#[derive(Default)]
struct Trajectory {
    crossings: Vec<Crossing>,
    hits: Vec<TargetHit>,
}

/// At this tick of its flight, the ball is inside these obstacles.
struct Crossing {
    tick: usize,
    obstacles: ObstacleSet,
}

/// A ball fired at the moment `fired_at` is inside the target at this tick of its flight.
struct TargetHit {
    tick: usize,
    fired_at: FiringMoment,
}

impl Trajectory {
    /// The first crossing with an obstacle that is still standing. The ball stops there.
    fn first_collision(&self, standing: ObstacleSet) -> Option<&Crossing> {
        self.crossings
            .iter()
            .find(|crossing| crossing.obstacles & standing != 0)
    }
}

/// A set of standing obstacles, and a shortest list of shots that leads to it.
struct SearchNode {
    standing: ObstacleSet,
    shots: Vec<PlannedShot>,
}

impl SearchNode {
    fn shots_followed_by(&self, next: PlannedShot) -> Vec<PlannedShot> {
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
            offset: (game.target_ticks + AIMS - game.aim) % CYCLE_GCD,
            is_won: game.is_won(),
        }
    }

    /// Returns a shortest list of shots that wins, or `None` if the game cannot be won.
    pub(crate) fn solve(&self) -> Option<Vec<PlannedShot>> {
        if self.is_won {
            return Some(Vec::new());
        }
        let trajectories: Vec<_> = (0..AIMS).map(|aim| self.trajectory(aim)).collect();
        let mut is_queued = [false; 1 << MAX_OBSTACLES];
        let mut queue = VecDeque::new();
        queue.push_back(SearchNode {
            standing: ObstacleSet::MAX,
            shots: Vec::new(),
        });
        while let Some(node) = queue.pop_front() {
            let moments = winning_moments(&trajectories, node.standing);
            if !moments.is_empty() {
                return Some(node.shots_followed_by(PlannedShot::Winning(moments)));
            }
            for (aim, trajectory) in trajectories.iter().enumerate() {
                let Some(stop) = trajectory.first_collision(node.standing) else {
                    continue;
                };
                let standing = node.standing & !stop.obstacles;
                if !is_queued[usize::from(standing)] {
                    is_queued[usize::from(standing)] = true;
                    let shots = node.shots_followed_by(PlannedShot::Clearing { aim });
                    queue.push_back(SearchNode { standing, shots });
                }
            }
        }
        None
    }

    fn trajectory(&self, aim: usize) -> Trajectory {
        let mut trajectory = Trajectory::default();
        let flight = self.physics.flight(aim as f64, TICK_SECONDS);
        // Nothing collides until the ball has moved.
        for (tick, body) in flight.enumerate().skip(1) {
            let obstacles = self.obstacles_containing(body.position);
            if obstacles != 0 {
                trajectory.crossings.push(Crossing { tick, obstacles });
            }
            if body.position.x >= Area::target(0).x {
                for fired_at in self.moments_with(aim) {
                    let target = Area::target(fired_at.target_ticks + tick);
                    if target.contains(body.position) {
                        trajectory.hits.push(TargetHit { tick, fired_at });
                    }
                }
            }
            if Ending::of_free_flight(body, tick).is_some() {
                break;
            }
        }
        trajectory
    }

    fn obstacles_containing(&self, point: Vector) -> ObstacleSet {
        let mut obstacles = 0;
        for (index, area) in self.standing.iter().enumerate() {
            if area.contains(point) {
                obstacles |= 1 << index;
            }
        }
        obstacles
    }

    /// Every moment with this aim that the player can reach by waiting.
    fn moments_with(&self, aim: usize) -> impl Iterator<Item = FiringMoment> {
        let earliest = (aim + self.offset) % CYCLE_GCD;
        (earliest..TARGET_CYCLE_TICKS)
            .step_by(CYCLE_GCD)
            .map(move |target_ticks| FiringMoment { aim, target_ticks })
    }
}

/// The firing moments at which no standing obstacle stops the ball before it reaches the target.
fn winning_moments(trajectories: &[Trajectory], standing: ObstacleSet) -> Vec<FiringMoment> {
    let mut moments = Vec::new();
    for trajectory in trajectories {
        let stop = trajectory.first_collision(standing);
        for hit in &trajectory.hits {
            if stop.is_none_or(|stop| hit.tick <= stop.tick) {
                moments.push(hit.fired_at);
            }
        }
    }
    moments
}

/// Turns a solution from [`Puzzle::solve`] into the waits and shots that play it.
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

/// Waits until no ball is in flight, and returns the number of ticks that this took.
fn finish_flight(game: &mut Cannon) -> usize {
    wait_until(game, |game| game.ball().is_none())
}

/// Returns the number of ticks that it waited.
fn wait_until(game: &mut Cannon, is_ready: impl Fn(&Cannon) -> bool) -> usize {
    let mut ticks = 0;
    while !is_ready(game) && game.needs_ticks() {
        game.tick(&mut Vec::new());
        ticks += 1;
    }
    ticks
}
