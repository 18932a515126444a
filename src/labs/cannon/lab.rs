//! The cannon as a lab: its actions, and what it tells the debugger.

use std::fmt::{self, Display};

use super::rules::Event;
use super::{
    AIMS, Cannon, DRAG_LIMITS, EXPLOSION_TICKS, Ending, GRAVITY_LIMITS, Integrator, MAX_OBSTACLES,
    Physics, SPEED_LIMITS, json,
};
use crate::sim::number::{counted, exact};
use crate::sim::{
    self, Cell, Checksum, Events, Inspect, Lab, Named, Profile, Result, Rng, Row, Secrets, Steps,
    TICK_SECONDS, Table, Trigger, Variable, Words,
};

const SHOT: Trigger = Trigger::new("shot", "a shot");
const APEX: Trigger = Trigger::new("apex", "the apex");
const HIT: Trigger = Trigger::new("hit", "a hit");
const MISS: Trigger = Trigger::new("miss", "a miss");

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Fire,
    Aim(usize),
    Obstacles(usize),
    Integrator(Integrator),
    Gravity(f64),
    Speed(f64),
    Drag(f64),
    /// Resets the physics to [`Physics::CLASSIC`].
    Classic,
    New,
}

impl Lab for Cannon {
    type Action = Action;
    type Event = Event;

    const PROFILE: Profile = Profile {
        usage: "fire, aim DEGREES, obstacles COUNT, integrator NAME, gravity G, speed V, drag K, \
                classic",
        triggers: &[SHOT, APEX, HIT, MISS],
        pause_ticks: 8,
        #[cfg(test)]
        sample_actions: &[
            "fire",
            "fire",
            "wait #",
            "wait ##",
            "wait ###",
            "aim ##",
            "obstacles #",
            "drag 0.0#",
            "integrator rk4",
            "new",
        ],
    };
    const NEW_GAME: Action = Action::New;

    fn new(seed: u64) -> Self {
        Self::first_game(Rng::new(seed, "cannon"))
    }

    fn parse(&self, words: &Words<'_>) -> Result<Steps> {
        let action = match words.verb() {
            "fire" => words.without_arguments(Action::Fire)?,
            "aim" => Action::Aim(words.integer(0..=AIMS - 1)?),
            "obstacles" => Action::Obstacles(words.integer(0..=MAX_OBSTACLES)?),
            "integrator" => Action::Integrator(Integrator::from_name(words.rest)?),
            "gravity" => Action::Gravity(words.float(GRAVITY_LIMITS)?),
            "speed" => Action::Speed(words.float(SPEED_LIMITS)?),
            "drag" => Action::Drag(words.float(DRAG_LIMITS)?),
            "classic" => words.without_arguments(Action::Classic)?,
            _ => return Err(words.unknown(Self::PROFILE.usage)),
        };
        Ok(Steps::once(action))
    }

    fn act(&mut self, action: &Action, events: &mut Vec<Event>) -> Result {
        match *action {
            Action::Fire => return self.fire(events),
            Action::Aim(aim) => self.aim = aim,
            Action::Obstacles(count) => self.place_obstacles(count),
            Action::Integrator(integrator) => self.physics.integrator = integrator,
            Action::Gravity(gravity) => self.physics.gravity = gravity,
            Action::Speed(speed) => self.physics.speed = speed,
            Action::Drag(drag) => self.physics.drag = drag,
            Action::Classic => self.physics = Physics::CLASSIC,
            Action::New => self.restart(),
        }
        let event = match *action {
            Action::Aim(aim) => Event::Aimed(aim),
            Action::Obstacles(count) => Event::ObstaclesPlaced(count),
            Action::New => Event::NewGame,
            _ => Event::PhysicsChanged(self.physics),
        };
        events.push(event);
        Ok(())
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        self.advance(events);
    }

    fn table<'a>(&'a self, mut events: Events<'a, Event>) -> Table<'a> {
        let last_firing = events.rfind(|event| matches!(event.value, Event::Fired { .. }));
        let fired_at = last_firing.map_or(0, |event| event.step);
        // Divide rather than multiply, because 3 × 0.025 would print as 0.07500000000000001.
        let ticks_per_second = 1.0 / TICK_SECONDS;
        let mut rows = Vec::new();
        if let Some(shot) = self.shot {
            for (tick, body) in shot.trail().enumerate() {
                let cells = vec![
                    Cell::Real(tick as f64 / ticks_per_second),
                    Cell::Real(body.position.x),
                    Cell::Real(body.position.y),
                    Cell::Real(body.velocity.x),
                    Cell::Real(body.velocity.y),
                ];
                let step = fired_at + tick;
                rows.push(Row { step, cells });
            }
        }
        let headers = &["t (s)", "x (m)", "y (m)", "vx (m/s)", "vy (m/s)"];
        Table::new(headers, rows.into_iter())
    }
}

impl Inspect for Cannon {
    fn needs_ticks(&self) -> bool {
        match self.shot {
            Some(shot) if self.is_won() => shot.ticks_since_ending < EXPLOSION_TICKS,
            _ => true,
        }
    }

    fn summary(&self) -> String {
        let Some(shot) = self.shot else {
            return "No ball fired yet".to_owned();
        };
        let balls = counted(self.balls_fired, "ball");
        let aim = shot.aim;
        match shot.ending {
            Some(Ending::Target) => format!("Won with {balls}"),
            Some(ending) => format!("{balls}; at {aim}° it {ending}"),
            None => format!("{balls}; in flight at {aim}°"),
        }
    }

    fn variables(&self, _secrets: Secrets) -> Vec<Variable> {
        let real = |name, value: f64, unit| Variable::new(name, format_args!("{value:.3}"), unit);
        let mut variables = vec![
            Variable::new("aim", self.aim, "°").meaning("the barrel's aim"),
            real("target y", self.target().y, "m").meaning("the target's height"),
            Variable::new("balls", self.balls_fired, "").meaning("balls used"),
        ];
        if let Some(shot) = self.shot {
            variables.extend([
                Variable::new("fired at", shot.aim, "°").meaning("the angle fired"),
                real("t", shot.ticks_flown as f64 * TICK_SECONDS, "s").meaning("time of flight"),
                real("x", shot.body.position.x, "m").meaning("the ball's distance"),
                real("y", shot.body.position.y, "m").meaning("the ball's height"),
                real("vx", shot.body.velocity.x, "m/s").meaning("its speed forwards"),
                real("vy", shot.body.velocity.y, "m/s").meaning("its speed upwards"),
            ]);
        }
        variables
    }

    fn json(&self) -> serde_json::Value {
        json::state(self)
    }

    fn add_to_checksum(&self, checksum: &mut Checksum) {
        checksum.integer(self.aim as u64);
        checksum.integer(self.balls_fired as u64);
        checksum.integer(self.target_ticks as u64);
        checksum.integer(self.is_won());
        for obstacle in &self.obstacles {
            checksum.float(obstacle.area.x);
            checksum.float(obstacle.area.y);
            checksum.float(obstacle.area.width);
            checksum.float(obstacle.area.height);
            checksum.integer(obstacle.destroyed);
        }
        if let Some(shot) = self.shot {
            checksum.float(shot.body.position.x);
            checksum.float(shot.body.position.y);
        }
    }
}

impl sim::Action for Action {
    fn is_move(&self) -> bool {
        *self == Self::Fire
    }
}

impl Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fire => write!(f, "fire"),
            Self::Aim(aim) => write!(f, "aim {aim}"),
            Self::Obstacles(count) => write!(f, "obstacles {count}"),
            Self::Integrator(integrator) => write!(f, "integrator {}", integrator.name()),
            Self::Gravity(gravity) => write!(f, "gravity {}", exact(gravity)),
            Self::Speed(speed) => write!(f, "speed {}", exact(speed)),
            Self::Drag(drag) => write!(f, "drag {}", exact(drag)),
            Self::Classic => write!(f, "classic"),
            Self::New => write!(f, "new"),
        }
    }
}

impl Display for Ending {
    /// The text completes a sentence that begins "The ball …".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ground => "hit the ground",
            Self::RightEdge => "left the field",
            Self::Obstacle => "destroyed an obstacle",
            Self::Target => "hit the target",
            Self::Adrift => "was ended: after a minute it had still not left the field",
            Self::Unstable => "was ended: this drag is too strong for a step of 25 ms",
        })
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fired { ball, aim } => write!(f, "Ball {ball} is fired at {aim}°"),
            Self::Apex { height } => write!(f, "The ball is at its apex, {height:.1} m"),
            Self::Ended(ending) => write!(f, "The ball {ending}"),
            Self::Aimed(aim) => write!(f, "The aim is set to {aim}°"),
            Self::ObstaclesPlaced(count) => {
                write!(f, "The field has {}", counted(count, "obstacle"))
            }
            Self::PhysicsChanged(physics) => write!(
                f,
                "Now g = {}, v = {}, drag {}, {}",
                exact(physics.gravity),
                exact(physics.speed),
                exact(physics.drag),
                physics.integrator.label()
            ),
            Self::NewGame => write!(f, "A new game starts"),
        }
    }
}

impl sim::Event for Event {
    fn trigger(&self) -> Option<Trigger> {
        match self {
            Self::Fired { .. } => Some(SHOT),
            Self::Apex { .. } => Some(APEX),
            Self::Ended(Ending::Obstacle | Ending::Target) => Some(HIT),
            Self::Ended(_) => Some(MISS),
            _ => None,
        }
    }

    fn starts_game(&self) -> bool {
        *self == Self::NewGame
    }
}
