//! Memory as a lab: its actions, and what it tells the debugger.

use std::fmt::{self, Display};

use serde_json::json;

use super::rules::{CLASSIC_SIDE, Deal, Phase};
use super::{Event, Memory, PAIR_LIMITS, Place};
use crate::sim::number::{self, counted};
use crate::sim::{
    self, AtStep, Cell, Checksum, Events, Inspect, Lab, Profile, Result, Rng, Row, Secrets, Steps,
    TICK_SECONDS, Table, Trigger, Variable, Words, refuse,
};

const MISMATCH: Trigger = Trigger::new("mismatch", "a mismatch");
const MATCH: Trigger = Trigger::new("match", "a match");

/// Much larger than any table, so that most bad numbers reach the rules, which give a better error.
const MAX_TYPED_NUMBER: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Flip(Place),
    Table { is_fixed: bool },
    Size { rows: usize, columns: usize },
    New,
}

fn two_numbers(words: &Words<'_>) -> Result<(usize, usize)> {
    let numbers = number::parse_integers(words.rest, "a row or a column", &(0..=MAX_TYPED_NUMBER))?;
    match numbers[..] {
        [row, column] => Ok((row, column)),
        _ => refuse!(
            "`{0}` takes two numbers, rows first, as in `{0} 2 3`",
            words.verb()
        ),
    }
}

fn check_size(rows: usize, columns: usize) -> Result {
    let cards = rows.saturating_mul(columns);
    if cards % 2 == 1 || !PAIR_LIMITS.contains(&(cards / 2)) {
        refuse!(
            "{rows} × {columns} is {cards} cards: a table holds from 1 to {} whole pairs",
            PAIR_LIMITS.end()
        );
    }
    Ok(())
}

impl Memory {
    /// Calls `describe` for every place, and groups the results by row.
    fn by_row<T>(&self, describe: impl Fn(Place) -> T) -> Vec<Vec<T>> {
        let mut table = Vec::new();
        for row in 1..=self.rows {
            let places = (1..=self.columns).map(|column| Place { row, column });
            table.push(places.map(&describe).collect());
        }
        table
    }

    /// Each row of the table as a player sees it, with `?` for a card that is face down.
    pub(crate) fn faces(&self, secrets: Secrets) -> Vec<Vec<String>> {
        self.by_row(|place| {
            if secrets == Secrets::Revealed || self.is_up(place) {
                self.card(place).to_string()
            } else {
                "?".into()
            }
        })
    }
}

impl Lab for Memory {
    type Action = Action;
    type Event = Event;

    const PROFILE: Profile = Profile {
        usage: "flip ROW COLUMN, table fixed|random, size ROWS COLUMNS",
        triggers: &[MISMATCH, MATCH],
        pause_ticks: 24,
        #[cfg(test)]
        sample_actions: &[
            "flip # #",
            "flip # #",
            "flip # #",
            "flip # #",
            "wait ###",
            "wait ##",
            "size # #",
            "table fixed",
        ],
    };
    const NEW_GAME: Action = Action::New;

    fn new(seed: u64) -> Self {
        let deal = Deal::Random {
            rows: CLASSIC_SIDE,
            columns: CLASSIC_SIDE,
        };
        Self::start(deal, Rng::new(seed, "memory"))
    }

    fn parse(&self, words: &Words<'_>) -> Result<Steps> {
        let action = match words.verb() {
            "flip" => {
                let (row, column) = two_numbers(words)?;
                Action::Flip(Place { row, column })
            }
            "size" => {
                let (rows, columns) = two_numbers(words)?;
                Action::Size { rows, columns }
            }
            "table" => match words.rest.to_lowercase().as_str() {
                "fixed" => Action::Table { is_fixed: true },
                "random" => Action::Table { is_fixed: false },
                _ => refuse!("the table is either `fixed` or `random`"),
            },
            _ => return Err(words.unknown(Self::PROFILE.usage)),
        };
        Ok(Steps::once(action))
    }

    fn act(&mut self, action: &Action, events: &mut Vec<Event>) -> Result {
        let same_size = Deal::Random {
            rows: self.rows,
            columns: self.columns,
        };
        let deal = match *action {
            Action::Flip(place) => return self.flip(place, events),
            Action::Table { is_fixed: true } => Deal::Fixed,
            Action::New if self.is_fixed => Deal::Fixed,
            Action::Table { is_fixed: false } | Action::New => same_size,
            Action::Size { rows, columns } => {
                check_size(rows, columns)?;
                Deal::Random { rows, columns }
            }
        };
        self.deal_again(deal, events);
        Ok(())
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        self.count_down(events);
    }

    fn table<'a>(&'a self, events: Events<'a, Event>) -> Table<'a> {
        let rows = events.filter_map(|AtStep { step, value: event }| match *event {
            Event::Moved { places, cards } => Some(move_row(step, places, cards)),
            _ => None,
        });
        let headers = &[
            "step",
            "first row",
            "first column",
            "first card",
            "second row",
            "second column",
            "second card",
            "match",
        ];
        Table::new(headers, rows)
    }
}

fn move_row(step: usize, places: [Place; 2], cards: [u8; 2]) -> Row {
    let mut cells = vec![Cell::count(step)];
    for (place, card) in places.into_iter().zip(cards) {
        cells.push(Cell::count(place.row));
        cells.push(Cell::count(place.column));
        cells.push(Cell::count(card.into()));
    }
    cells.push(Cell::text(cards[0] == cards[1]));
    Row { step, cells }
}

impl Inspect for Memory {
    fn needs_ticks(&self) -> bool {
        self.reveal_fraction_left().is_some()
    }

    fn has_idle_ticks(&self) -> bool {
        true
    }

    fn summary(&self) -> String {
        let moves = counted(self.moves, "move");
        if self.is_won() {
            format!("Won in {moves}")
        } else {
            let pairs = counted(self.pairs(), "pair");
            format!("{} of {pairs} found in {moves}", self.pairs_found())
        }
    }

    fn variables(&self, secrets: Secrets) -> Vec<Variable> {
        let first_card = match self.phase {
            Phase::Ready => "none".to_owned(),
            Phase::OneUp(first) => first.to_string(),
            Phase::Mismatch { places, .. } => places[0].to_string(),
        };
        let seconds_left = match self.phase {
            Phase::Mismatch { ticks_left, .. } => f64::from(ticks_left) * TICK_SECONDS,
            Phase::Ready | Phase::OneUp(_) => 0.0,
        };
        let mut variables = vec![
            Variable::new("moves", self.moves, ""),
            Variable::new("pairs found", self.pairs_found(), ""),
            Variable::new("first card", first_card, ""),
            Variable::new("reveal left", format_args!("{seconds_left:.3}"), "s"),
        ];
        for (row, faces) in (1..).zip(self.faces(secrets)) {
            variables.push(Variable::new(&format!("row {row}"), faces.join(" "), ""));
        }
        variables
    }

    fn json(&self) -> serde_json::Value {
        json!({
            "cards": self.by_row(|place| self.card(place)),
            "face_up": self.by_row(|place| self.is_up(place)),
            "moves": self.moves,
            "won": self.is_won(),
        })
    }

    fn add_to_checksum(&self, checksum: &mut Checksum) {
        checksum.integer(self.moves as u64);
        for place in self.places() {
            checksum.integer(self.card(place));
            checksum.integer(self.is_up(place));
        }
    }
}

impl sim::Action for Action {
    fn is_move(&self) -> bool {
        matches!(self, Self::Flip(_))
    }
}

impl Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Flip(Place { row, column }) => write!(f, "flip {row} {column}"),
            Self::Table { is_fixed: true } => write!(f, "table fixed"),
            Self::Table { is_fixed: false } => write!(f, "table random"),
            Self::Size { rows, columns } => write!(f, "size {rows} {columns}"),
            Self::New => write!(f, "new"),
        }
    }
}

impl Display for Event {
    // A mismatched card becomes secret again, so only the text of a match includes its value.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Flipped(place) => write!(f, "{place} is turned up"),
            Self::Moved { places, cards } => {
                let [first, second] = places;
                if cards[0] == cards[1] {
                    write!(f, "{first} and {second} are a pair of {}s", cards[0])
                } else {
                    write!(f, "{first} and {second} do not match")
                }
            }
            Self::TurnedBack => write!(f, "The mismatch turns back"),
            Self::Won { moves } => write!(f, "All pairs are found, in {}", counted(moves, "move")),
            Self::Dealt(Deal::Fixed) => {
                write!(f, "A fixed {CLASSIC_SIDE} × {CLASSIC_SIDE} table is dealt")
            }
            Self::Dealt(Deal::Random { rows, columns }) => {
                write!(f, "A random {rows} × {columns} table is dealt")
            }
        }
    }
}

impl sim::Event for Event {
    fn trigger(&self) -> Option<Trigger> {
        match self {
            Self::Moved { cards, .. } if cards[0] == cards[1] => Some(MATCH),
            Self::Moved { .. } => Some(MISMATCH),
            _ => None,
        }
    }

    fn motion_ticks(&self) -> u32 {
        match self {
            Self::Flipped(_) | Self::Moved { .. } | Self::TurnedBack => sim::MOVE_TICKS,
            Self::Won { .. } => sim::WIN_TICKS,
            Self::Dealt(_) => 0,
        }
    }

    fn starts_game(&self) -> bool {
        matches!(self, Self::Dealt(_))
    }
}
