//! The rules of the cannonball game.

use super::field::{CLASSIC_OBSTACLES, Obstacle, TARGET_CYCLE_TICKS};
use super::{Area, Body, FIELD, Physics, Vector};
use crate::sim::{Result, Rng, TICK_SECONDS, refuse};

/// The number of possible aims. An aim is a whole number of degrees, from 0 to 89.
pub(crate) const AIMS: usize = 90;
const FIRST_AIM_DEGREES: usize = 30;
pub(crate) const EXPLOSION_TICKS: usize = 80;
/// One minute. A ball can only stay in the air this long if the user has changed the physics.
pub(super) const MAX_FLIGHT_TICKS: usize = 2_400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Ground,
    RightEdge,
    Obstacle,
    Target,
    /// The flight timed out, because there is too little gravity or too much drag.
    Adrift,
    /// The drag is too strong for the time step, and has thrown the ball backwards.
    Unstable,
}

impl Ending {
    /// Why the flight has ended after `ticks`, if it has. Obstacles and the target are ignored.
    pub(super) fn of_free_flight(body: Body, ticks: usize) -> Option<Self> {
        if body.velocity.x < 0.0 {
            Some(Self::Unstable)
        } else if body.position.y < 0.0 {
            Some(Self::Ground)
        } else if body.position.x > FIELD.width {
            Some(Self::RightEdge)
        } else if ticks >= MAX_FLIGHT_TICKS {
            Some(Self::Adrift)
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shot {
    pub aim: usize,
    /// The physics at the moment of firing. Later changes do not affect this ball.
    pub physics: Physics,
    pub body: Body,
    pub ticks_flown: usize,
    pub ending: Option<Ending>,
    pub ticks_since_ending: usize,
}

impl Shot {
    /// The ball's states so far. They are recomputed, not stored, to keep the game's state small.
    pub(crate) fn trail(&self) -> impl Iterator<Item = Body> + use<> {
        self.physics
            .flight(self.aim as f64, TICK_SECONDS)
            .take(self.ticks_flown + 1)
    }

    /// Where the ball stopped rising, if it has.
    pub(crate) fn apex(&self) -> Option<Vector> {
        let top = self.trail().find(|body| body.velocity.y <= 0.0)?;
        (self.aim > 0).then_some(top.position)
    }

    fn fly(&mut self, events: &mut Vec<Event>) {
        let was_rising = self.body.velocity.y > 0.0;
        self.body = self.physics.step(self.body, TICK_SECONDS);
        self.ticks_flown += 1;
        if was_rising && self.body.velocity.y <= 0.0 {
            let height = self.body.position.y;
            events.push(Event::Apex { height });
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Fired { ball: usize, aim: usize },
    Apex { height: f64 },
    Ended(Ending),
    Aimed(usize),
    ObstaclesPlaced(usize),
    PhysicsChanged(Physics),
    NewGame,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cannon {
    pub aim: usize,
    pub physics: Physics,
    pub obstacles: Vec<Obstacle>,
    /// The most recent shot. It is kept after its flight has ended.
    pub shot: Option<Shot>,
    pub balls_fired: usize,
    /// The ball's colour, as a position on the colour wheel.
    pub hue: u8,
    /// How long ago the target was at the top.
    pub(super) target_ticks: usize,
    /// Each game has its own seed for obstacles and colours, so that its field does not depend on
    /// how the previous game was played.
    game_seed: u64,
    game_seeds: Rng,
    colours: Rng,
}

impl Cannon {
    pub(super) fn first_game(game_seeds: Rng) -> Self {
        Self::next_game(game_seeds, Physics::CLASSIC, CLASSIC_OBSTACLES)
    }

    fn next_game(mut game_seeds: Rng, physics: Physics, obstacles: usize) -> Self {
        let game_seed = game_seeds.word();
        let mut cannon = Self {
            aim: FIRST_AIM_DEGREES,
            physics,
            obstacles: Vec::new(),
            shot: None,
            balls_fired: 0,
            hue: 0,
            target_ticks: 0,
            game_seed,
            game_seeds,
            colours: Rng::new(game_seed, "colours"),
        };
        cannon.place_obstacles(obstacles);
        cannon
    }

    pub(super) fn restart(&mut self) {
        *self = Self::next_game(self.game_seeds.clone(), self.physics, self.obstacles.len());
    }

    pub(super) fn place_obstacles(&mut self, count: usize) {
        let mut rng = Rng::new(self.game_seed, "obstacles");
        self.obstacles.clear();
        for _ in 0..count {
            self.obstacles.push(Obstacle {
                area: Area::random_obstacle(&mut rng),
                destroyed: false,
            });
        }
    }

    pub(crate) fn target(&self) -> Area {
        Area::target(self.target_ticks)
    }

    /// The ball, while it is in flight.
    pub(crate) fn ball(&self) -> Option<Body> {
        match self.shot {
            Some(shot) if shot.ending.is_none() => Some(shot.body),
            _ => None,
        }
    }

    pub(crate) fn is_won(&self) -> bool {
        self.shot
            .is_some_and(|shot| shot.ending == Some(Ending::Target))
    }

    pub(crate) fn may_fire(&self) -> Result {
        if self.is_won() {
            refuse!("the game is won: start a new one");
        }
        if self.ball().is_some() {
            refuse!("one ball at a time: wait until this one has gone");
        }
        Ok(())
    }

    pub(super) fn fire(&mut self, events: &mut Vec<Event>) -> Result {
        self.may_fire()?;
        self.shot = Some(Shot {
            aim: self.aim,
            physics: self.physics,
            body: self.physics.launch(self.aim as f64),
            ticks_flown: 0,
            ending: None,
            ticks_since_ending: 0,
        });
        self.balls_fired += 1;
        events.push(Event::Fired {
            ball: self.balls_fired,
            aim: self.aim,
        });
        Ok(())
    }

    /// Runs one tick: turns the barrel, moves the target, moves the ball and checks for collisions.
    pub(super) fn advance(&mut self, events: &mut Vec<Event>) {
        if !self.is_won() {
            self.aim = (self.aim + 1) % AIMS;
            self.target_ticks = (self.target_ticks + 1) % TARGET_CYCLE_TICKS;
        }
        let target = self.target();
        let Some(shot) = &mut self.shot else { return };
        if shot.ending.is_some() {
            shot.ticks_since_ending += 1;
            return;
        }

        shot.fly(events);
        // The colour wheel has 256 positions, so turning it by 1 to 255 always changes the colour.
        let hue_shift = 1 + self.colours.below(255) as u8;
        self.hue = self.hue.wrapping_add(hue_shift);

        shot.ending = collide(shot, &mut self.obstacles, target);
        if let Some(ending) = shot.ending {
            events.push(Event::Ended(ending));
        }
    }
}

/// Destroys every obstacle that contains the ball's centre, and returns what ends the flight, if
/// anything. The target has priority over obstacles, and obstacles over the edge of the field.
fn collide(shot: &Shot, obstacles: &mut [Obstacle], target: Area) -> Option<Ending> {
    let centre = shot.body.position;
    let mut hit_an_obstacle = false;
    for obstacle in obstacles {
        if !obstacle.destroyed && obstacle.area.contains(centre) {
            obstacle.destroyed = true;
            hit_an_obstacle = true;
        }
    }
    if target.contains(centre) {
        Some(Ending::Target)
    } else if hit_an_obstacle {
        Some(Ending::Obstacle)
    } else {
        Ending::of_free_flight(shot.body, shot.ticks_flown)
    }
}
