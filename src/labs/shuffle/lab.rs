//! The shuffle as a lab: its actions, and what it tells the debugger.

use std::fmt::{self, Display};
use std::sync::Arc;

use serde_json::json;

use super::rules::Event;
use super::{Algorithm, Program, SIZE_LIMITS, Shuffle};
use crate::sim::number::counted;
use crate::sim::{
    self, AnyAction, AtStep, Cell, Checksum, Inspect, Lab, Listing, Mistake, Named, Profile,
    Result, Rng, Row, RunsCode, Secrets, Steps, Table, Trigger, Variable, Words, refuse,
};

pub(crate) const MOVE: Trigger = Trigger::new("move", "a value moves");
const SELF_SWAP: Trigger = Trigger::new("self-swap", "a self-swap");
const FAULT: Trigger = Trigger::new("fault", "a fault");

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Line,
    Load(Program),
    Size(usize),
    New,
}

impl Lab for Shuffle {
    type Action = Action;
    type Event = Event;

    const PROFILE: Profile = Profile {
        usage: "swap [COUNT], line, algorithm NAME, size N, script NAME",
        triggers: &[MOVE, SELF_SWAP, FAULT],
        linger_ticks: 14,
        #[cfg(test)]
        sample_actions: &[
            "line",
            "swap",
            "swap ##",
            "line ##",
            "size ##",
            "algorithm naive",
            "algorithm random-swaps",
            "new",
        ],
    };
    const NEW_GAME: Action = Action::New;

    fn new(seed: u64) -> Self {
        Self::classic(Rng::new(seed, "shuffle"))
    }

    fn parse(&self, words: &Words<'_>) -> Result<Steps> {
        Ok(match words.verb() {
            "swap" => Steps::repeat(Action::Line, self.lines_in_swaps(words.count()?)?),
            "line" => Steps::repeat(Action::Line, words.count()?),
            "algorithm" => {
                let algorithm = Algorithm::from_name(words.rest)?;
                Steps::once(Action::Load(Program::BuiltIn(algorithm)))
            }
            "size" => Steps::once(Action::Size(words.whole(SIZE_LIMITS)?)),
            _ => return Err(words.unknown(Self::PROFILE.usage)),
        })
    }

    fn act(&mut self, action: &Action, events: &mut Vec<Event>) -> Result {
        match action {
            Action::Line => self.step(events),
            Action::Load(program) => self.start(program.clone(), self.size, events),
            Action::Size(_) if self.program.is_trace() => {
                refuse!("a trace has its own size: choose an algorithm first")
            }
            Action::Size(size) => self.start(self.program.clone(), *size, events),
            Action::New => self.start_new_game(events),
        }
    }

    fn next_action(&self) -> Option<Action> {
        (!self.is_over()).then_some(Action::Line)
    }

    fn table(&self, events: &[AtStep<&Event>]) -> Table {
        let mut rows = Vec::new();
        for &AtStep { step, value: event } in events {
            let mut add = |cells: [Cell; 4]| {
                rows.push(Row {
                    step,
                    cells: [Cell::count(step)].into_iter().chain(cells).collect(),
                });
            };
            match event {
                Event::Swapped {
                    rows: [i, j],
                    values: [a, b],
                } => {
                    add([
                        Cell::count(*i),
                        Cell::count(*j),
                        Cell::Whole(*b),
                        Cell::Whole(*a),
                    ]);
                }
                Event::Wrote(cells) => {
                    cells.iter().for_each(|&(i, value)| {
                        add([
                            Cell::count(i),
                            Cell::text(""),
                            Cell::Whole(value),
                            Cell::text(""),
                        ]);
                    });
                }
                _ => {}
            }
        }
        Table {
            headers: &[
                "step",
                "i (row from 0)",
                "j (row from 0)",
                "value now at i",
                "value now at j",
            ],
            rows,
        }
    }
}

impl Inspect for Shuffle {
    fn summary(&self) -> String {
        let status = match self.failure() {
            Some(failure) => format!("stopped at {failure}"),
            None if self.is_done => "finished".to_owned(),
            None => counted(self.swaps_made(), "swap"),
        };
        format!("{}, {status}", self.program.name())
    }

    fn variables(&self, _secrets: Secrets) -> Vec<Variable> {
        let locals = self
            .last_statement()
            .into_iter()
            .flat_map(|statement| statement.locals.list());
        let items: Vec<_> = self.items.iter().map(ToString::to_string).collect();
        let mut variables = vec![Variable::new("n", self.run.start.len(), "")];
        variables.extend(locals.map(|(name, value)| Variable::new(&name, value, "")));
        variables.push(Variable::new("items", items.join(" "), ""));
        variables
    }

    fn json(&self) -> serde_json::Value {
        json!({
            "items": self.items,
            "swapped": self.red_rows(),
            "done": self.is_done,
            "algorithm": self.program.name(),
            "error": self.mistake().map(|Mistake { line, message }| json!({ "line": line, "message": message })),
        })
    }

    fn add_to_checksum(&self, checksum: &mut Checksum) {
        self.items
            .iter()
            .for_each(|&item| checksum.whole(item as u64));
        checksum.whole(self.is_done);
    }

    fn code(&self) -> Option<&dyn RunsCode> {
        Some(self)
    }
}

impl RunsCode for Shuffle {
    fn program_name(&self) -> &str {
        self.program.name()
    }

    fn next_line(&self) -> Option<usize> {
        self.next_statement().map(|statement| statement.line)
    }

    fn mistake(&self) -> Option<Mistake> {
        let Some((index, message)) = &self.run.first_fault else {
            return self.run.failure.clone();
        };
        Some(Mistake {
            line: self.run.statements[*index].line,
            message: message.clone(),
        })
    }

    fn load_action(&self, listing: Arc<Listing>) -> AnyAction {
        AnyAction::new(Action::Load(Program::Own(listing)))
    }

    fn runs_users_code(&self, action: &AnyAction) -> bool {
        match action.downcast() {
            Some(Action::Load(program)) => matches!(program, Program::Own(_)),
            Some(Action::Size(_) | Action::New) => matches!(self.program, Program::Own(_)),
            Some(Action::Line) | None => false,
        }
    }

    fn operations(&self) -> u64 {
        self.run.cost
    }
}

impl sim::Action for Action {
    fn is_move(&self) -> bool {
        *self == Self::Line
    }
}

impl Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line => write!(f, "line"),
            Self::Load(Program::BuiltIn(algorithm)) => write!(f, "algorithm {}", algorithm.name()),
            Self::Load(Program::Own(listing)) => write!(f, "script {}", listing.name),
            Self::Size(size) => write!(f, "size {size}"),
            Self::New => write!(f, "new"),
        }
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Swapped {
                rows: [i, j],
                values: [a, _],
            } if i == j => {
                write!(f, "Row {i} swaps with itself: {a} stays")
            }
            Self::Swapped {
                rows: [i, j],
                values: [first, second],
            } => {
                write!(f, "Rows {i} and {j} swap {first} and {second}")
            }
            Self::Wrote(cells) => match **cells {
                [] => write!(f, "No row gets a new value"),
                [(row, value)] => write!(f, "Row {row} becomes {value}"),
                _ => write!(f, "{} rows change", cells.len()),
            },
            Self::Fault(what) => write!(f, "The first fault: {what}"),
            Self::Failed(failure) => write!(f, "The script stops at {failure}"),
            Self::Finished => write!(f, "The shuffle is finished"),
            Self::Started { program, size } => {
                write!(f, "{} starts on {size} items", program.name())
            }
        }
    }
}

impl sim::Event for Event {
    fn trigger(&self) -> Option<Trigger> {
        match self {
            Self::Swapped { rows: [i, j], .. } if i == j => Some(SELF_SWAP),
            Self::Wrote(cells) if cells.is_empty() => Some(SELF_SWAP),
            Self::Swapped { .. } | Self::Wrote(_) => Some(MOVE),
            Self::Fault(_) | Self::Failed(_) => Some(FAULT),
            Self::Finished | Self::Started { .. } => None,
        }
    }

    fn concerns(&self, value: i64) -> bool {
        match self {
            Self::Swapped {
                rows: [i, j],
                values,
            } if i != j => values.contains(&value),
            Self::Wrote(cells) => cells.iter().any(|cell| cell.1 == value),
            _ => true,
        }
    }

    fn starts_game(&self) -> bool {
        matches!(self, Self::Started { .. })
    }
}
