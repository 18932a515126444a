//! Memory as a lab: its actions, and what it tells the debugger.

use std::fmt::{self, Display};

use serde_json::json;

use super::rules::Phase;
use super::{Event, Memory, PAIR_LIMITS, Place};
use crate::sim::number::{self, counted};
use crate::sim::{
    self, AtStep, Cell, Checksum, Inspect, Lab, Profile, Result, Rng, Row, Secrets, Steps,
    TICK_SECONDS, Table, Trigger, Variable, Words, refuse,
};

const MISMATCH: Trigger = Trigger::new("mismatch", "a mismatch");
const MATCH: Trigger = Trigger::new("match", "a match");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Flip(Place),
    Table { is_fixed: bool },
    Size { rows: usize, columns: usize },
    New,
}

fn two_numbers(words: &Words<'_>) -> Result<(usize, usize)> {
    match number::wholes_in(words.rest, "a row or a column", &(0..=1_000_000))?[..] {
        [row, column] => Ok((row, column)),
        _ => refuse!(
            "`{0}` takes two numbers, rows first, as in `{0} 2 3`",
            words.verb()
        ),
    }
}

impl Memory {
    fn by_row<T>(&self, describe: impl Fn(Place) -> T) -> Vec<Vec<T>> {
        (1..=self.rows)
            .map(|row| {
                (1..=self.columns)
                    .map(|column| describe(Place { row, column }))
                    .collect()
            })
            .collect()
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
        linger_ticks: 24,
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
        Self::deal(Rng::new(seed, "memory"), 4, 4, false)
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
            "table" => match &*words.rest.to_lowercase() {
                "fixed" => Action::Table { is_fixed: true },
                "random" => Action::Table { is_fixed: false },
                _ => refuse!("the table is either `fixed` or `random`"),
            },
            _ => return Err(words.unknown(Self::PROFILE.usage)),
        };
        Ok(Steps::once(action))
    }

    fn act(&mut self, action: &Action, events: &mut Vec<Event>) -> Result {
        match *action {
            Action::Flip(place) => self.flip(place, events)?,
            Action::Table { is_fixed: true } => self.deal_again(4, 4, true, events),
            Action::Table { is_fixed: false } => {
                self.deal_again(self.rows, self.columns, false, events);
            }
            Action::Size { rows, columns } => {
                let cards = rows.saturating_mul(columns);
                if cards % 2 == 1 || !PAIR_LIMITS.contains(&(cards / 2)) {
                    refuse!(
                        "{rows} × {columns} is {cards} cards: a table holds from 1 to {} whole pairs",
                        PAIR_LIMITS.end()
                    );
                }
                self.deal_again(rows, columns, false, events);
            }
            Action::New => self.deal_again(self.rows, self.columns, self.is_fixed, events),
        }
        Ok(())
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        self.count_down(events);
    }

    fn table(&self, events: &[AtStep<&Event>]) -> Table {
        let rows = events.iter().filter_map(|&AtStep { step, value: event }| {
            let Event::Moved { places, cards } = *event else {
                return None;
            };
            let mut cells = vec![Cell::count(step)];
            for (place, card) in places.into_iter().zip(cards) {
                cells.extend([place.row, place.column, card.into()].map(Cell::count));
            }
            cells.push(Cell::text(cards[0] == cards[1]));
            Some(Row { step, cells })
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
        Table {
            headers,
            rows: rows.collect(),
        }
    }
}

fn table_name(is_fixed: bool) -> &'static str {
    if is_fixed { "fixed" } else { "random" }
}

impl Inspect for Memory {
    fn needs_ticks(&self) -> bool {
        self.reveal_left().is_some()
    }

    fn summary(&self) -> String {
        let moves = counted(self.moves, "move");
        if self.is_won() {
            format!("Won in {moves}")
        } else {
            format!(
                "{} of {} found in {moves}",
                self.pairs_found(),
                counted(self.pairs(), "pair")
            )
        }
    }

    fn variables(&self, secrets: Secrets) -> Vec<Variable> {
        let (first, ticks_left) = match self.phase {
            Phase::Ready => (None, 0),
            Phase::OneUp(first) => (Some(first), 0),
            Phase::Mismatch { places, ticks_left } => (Some(places[0]), ticks_left),
        };
        let mut variables = vec![
            Variable::new("moves", self.moves, ""),
            Variable::new("pairs found", self.pairs_found(), ""),
            Variable::new(
                "first card",
                first.map_or("none".into(), |place| place.to_string()),
                "",
            ),
            Variable::new(
                "reveal left",
                format_args!("{:.3}", f64::from(ticks_left) * TICK_SECONDS),
                "s",
            ),
        ];
        let rows = self.faces(secrets).into_iter().zip(1..);
        variables.extend(
            rows.map(|(faces, row)| Variable::new(&format!("row {row}"), faces.join(" "), "")),
        );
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
        checksum.whole(self.moves as u64);
        for place in self.places() {
            checksum.whole(self.card(place));
            checksum.whole(self.is_up(place));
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
            Self::Table { is_fixed } => write!(f, "table {}", table_name(is_fixed)),
            Self::Size { rows, columns } => write!(f, "size {rows} {columns}"),
            Self::New => write!(f, "new"),
        }
    }
}

impl Display for Event {
    // A card that turns back is secret again, so only a match names its value.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Flipped(place) => write!(f, "{place} is turned up"),
            Self::Moved {
                places: [a, b],
                cards,
            } if cards[0] == cards[1] => {
                write!(f, "{a} and {b} are a pair of {}s", cards[0])
            }
            Self::Moved { places: [a, b], .. } => write!(f, "{a} and {b} do not match"),
            Self::TurnedBack => write!(f, "The mismatch turns back"),
            Self::Won { moves } => write!(f, "All pairs are found, in {}", counted(moves, "move")),
            Self::Dealt {
                rows,
                columns,
                is_fixed,
            } => {
                write!(
                    f,
                    "A {} {rows} × {columns} table is dealt",
                    table_name(is_fixed)
                )
            }
        }
    }
}

impl sim::Event for Event {
    fn trigger(&self) -> Option<Trigger> {
        let Self::Moved { cards, .. } = self else {
            return None;
        };
        Some(if cards[0] == cards[1] {
            MATCH
        } else {
            MISMATCH
        })
    }

    fn starts_game(&self) -> bool {
        matches!(self, Self::Dealt { .. })
    }
}
