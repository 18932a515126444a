//! Pig as a lab: its actions, and what it tells the debugger.

use std::fmt::{self, Display};
use std::sync::Arc;

use itertools::Itertools;
use serde_json::json;

use super::position::FACES;
use super::rules::Die;
use super::{Event, Opponent, Pig, Position, Seat, Strategy};
use crate::sim::{
    self, AtStep, Cell, Checksum, Events, Inspect, Lab, Profile, Result, Rng, Row, Secrets, Steps,
    Table, Trigger, Variable, Words, number, refuse,
};

const ONE: Trigger = Trigger::new("one", "a 1 is rolled");
const HOLD: Trigger = Trigger::new("hold", "someone holds");
const WIN: Trigger = Trigger::new("win", "the game is won");

const MAX_LOADED_DICE: usize = 1_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Roll,
    Hold,
    /// Sets the faces of the next rolls, whichever player makes them.
    Dice(Arc<[u8]>),
    Opponent(Opponent),
    New,
}

impl Action {
    /// Parses a list of faces, such as `6 6 1`.
    pub(crate) fn load_dice(faces: &str) -> Result<Self> {
        let faces = number::parse_integers(faces, "a face of the die", &(1..=FACES))?;
        if !(1..=MAX_LOADED_DICE).contains(&faces.len()) {
            refuse!("`dice` takes from 1 to {MAX_LOADED_DICE} faces, as in `dice 6 6 1`");
        }
        let faces = faces.into_iter().map(|face| face as u8).collect();
        Ok(Self::Dice(faces))
    }
}

/// Formats faces the way the user types them, such as `6 6 1`.
fn format_faces(faces: &[u8]) -> String {
    faces.iter().join(" ")
}

impl Lab for Pig {
    type Action = Action;
    type Event = Event;

    const PROFILE: Profile = Profile {
        usage: "roll, hold, dice FACE…, opponent NAME",
        triggers: &[ONE, HOLD, WIN],
        pause_ticks: 24,
        #[cfg(test)]
        sample_actions: &[
            "roll",
            "roll",
            "roll",
            "hold",
            "wait ##",
            "wait ###",
            "dice # #",
            "opponent hold-#",
            "opponent optimal",
            "new",
        ],
    };
    const NEW_GAME: Action = Action::New;

    fn new(seed: u64) -> Self {
        let die = Die::fair(Rng::new(seed, "pig"));
        Self::start(die, Opponent::Computer(Strategy::CLASSIC))
    }

    fn parse(&self, words: &Words<'_>) -> Result<Steps> {
        let action = match words.verb() {
            "roll" => words.without_arguments(Action::Roll)?,
            "hold" => words.without_arguments(Action::Hold)?,
            "dice" => Action::load_dice(words.rest)?,
            "opponent" => Action::Opponent(Opponent::parse(words.rest)?),
            _ => return Err(words.unknown(Self::PROFILE.usage)),
        };
        Ok(Steps::once(action))
    }

    fn act(&mut self, action: &Action, events: &mut Vec<Event>) -> Result {
        match action {
            Action::Roll => {
                self.may_roll()?;
                self.roll(events);
            }
            Action::Hold => {
                self.may_hold()?;
                self.hold(events);
            }
            Action::Dice(faces) => {
                self.load_dice(Arc::clone(faces));
                events.push(Event::DiceLoaded(Arc::clone(faces)));
            }
            Action::Opponent(opponent) => {
                self.opponent = *opponent;
                events.push(Event::OpponentChosen(*opponent));
            }
            Action::New => {
                self.restart();
                events.push(Event::NewGame);
            }
        }
        Ok(())
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        self.tick_computer(events);
    }

    fn table<'a>(&'a self, events: Events<'a, Event>) -> Table<'a> {
        let rows = events.filter_map(|AtStep { step, value: event }| match *event {
            Event::Rolled { who, from, face } => {
                let after = from.after_roll(face);
                Some(move_row(step, who, "roll", Cell::Whole(face.into()), after))
            }
            Event::Held { who, from } => Some(move_row(
                step,
                who,
                "hold",
                Cell::text(""),
                from.after_hold(),
            )),
            _ => None,
        });
        let headers = &[
            "step",
            "player",
            "action",
            "roll",
            "turn total (points)",
            "your score (points)",
            "rival's score (points)",
        ];
        Table::new(headers, rows)
    }
}

fn move_row(step: usize, who: &str, action: &str, face: Cell, after: Position) -> Row {
    let cells = vec![
        Cell::count(step),
        Cell::text(who),
        Cell::text(action),
        face,
        Cell::count(after.turn_total),
        Cell::count(after.score(Seat::You)),
        Cell::count(after.score(Seat::Rival)),
    ];
    Row { step, cells }
}

impl Inspect for Pig {
    fn needs_ticks(&self) -> bool {
        self.computer_to_move().is_some()
    }

    fn has_idle_ticks(&self) -> bool {
        true
    }

    fn summary(&self) -> String {
        let [yours, theirs] = self.position.scores;
        let status = match self.position.winner() {
            Some(seat) => format!("{} won", self.name(seat)),
            None => format!("{} to play", self.name(self.position.player)),
        };
        format!("You {yours}, {} {theirs}. {status}", self.name(Seat::Rival))
    }

    fn variables(&self, _secrets: Secrets) -> Vec<Variable> {
        let last_roll = match self.rolls.last() {
            Some(face) => face.to_string(),
            None => "none".to_owned(),
        };
        let mut variables = vec![
            Variable::new("your score", self.position.score(Seat::You), "points"),
            Variable::new("rival's score", self.position.score(Seat::Rival), "points"),
            Variable::new("turn total", self.position.turn_total, "points"),
            Variable::new("player", self.name(self.position.player), ""),
            Variable::new("last roll", last_roll, ""),
        ];
        if !self.loaded_dice().is_empty() {
            variables.push(Variable::new(
                "next rolls",
                format_faces(self.loaded_dice()),
                "",
            ));
        }
        variables
    }

    fn json(&self) -> serde_json::Value {
        let name = |seat| if seat == Seat::You { "you" } else { "computer" };
        json!({
            "scores": self.position.scores,
            "turn_total": self.position.turn_total,
            "player": name(self.position.player),
            "winner": self.position.winner().map(name),
            "opponent": self.opponent.to_string(),
        })
    }

    fn add_to_checksum(&self, checksum: &mut Checksum) {
        checksum.integer(self.position.score(Seat::You) as u64);
        checksum.integer(self.position.score(Seat::Rival) as u64);
        checksum.integer(self.position.turn_total as u64);
        checksum.integer(self.position.player as u64);
        for &face in &self.rolls {
            checksum.integer(face);
        }
    }
}

impl sim::Action for Action {
    fn is_move(&self) -> bool {
        matches!(self, Self::Roll | Self::Hold)
    }
}

impl Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll => write!(f, "roll"),
            Self::Hold => write!(f, "hold"),
            Self::Dice(faces) => write!(f, "dice {}", format_faces(faces)),
            Self::Opponent(opponent) => write!(f, "opponent {opponent}"),
            Self::New => write!(f, "new"),
        }
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rolled { who, from, face: 1 } => {
                write!(f, "{who} rolled a 1 and lost {} points", from.turn_total)
            }
            Self::Rolled { who, from, face } => {
                let total = from.after_roll(*face).turn_total;
                write!(f, "{who} rolled a {face}: {total} this turn")
            }
            Self::Held { who, from } => {
                let score = from.after_hold().score(from.player);
                write!(f, "{who} held {} and reached {score}", from.turn_total)
            }
            Self::Won { who } => write!(f, "{who} won the game"),
            Self::DiceLoaded(faces) => write!(f, "The next rolls are {}", format_faces(faces)),
            Self::OpponentChosen(opponent) => write!(f, "You now face {}", opponent.in_words()),
            Self::NewGame => write!(f, "A new game starts"),
        }
    }
}

impl sim::Event for Event {
    fn trigger(&self) -> Option<Trigger> {
        match self {
            Self::Rolled { face: 1, .. } => Some(ONE),
            Self::Held { .. } => Some(HOLD),
            Self::Won { .. } => Some(WIN),
            _ => None,
        }
    }

    fn motion_ticks(&self) -> u32 {
        match self {
            Self::Rolled { .. } => sim::MOVE_TICKS,
            Self::Won { .. } => sim::WIN_TICKS,
            _ => 0,
        }
    }

    fn starts_game(&self) -> bool {
        *self == Self::NewGame
    }
}
