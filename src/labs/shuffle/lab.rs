//! The shuffle as a lab: its actions, and what it tells the debugger.

use std::fmt::{self, Display};

use serde_json::json;

use super::rules::Event;
use super::{Algorithm, Program, SIZE_LIMITS, Shuffle};
use crate::sim::number::counted;
use crate::sim::{
    self, Cell, Checksum, Lab, Named, Order, Result, Rng, Row, ScriptLibrary, Table, Trigger,
    Variable, Words, refuse,
};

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
    const LINGER_TICKS: u32 = 14;

    fn new(seed: u64) -> Self {
        Self::classic(Rng::new(seed, "shuffle"))
    }

    fn parse(words: &Words<'_>, scripts: &ScriptLibrary) -> Result<Order<Action>> {
        Ok(match words.verb() {
            "swap" => Order::Moves(Action::Line, words.count()?),
            "line" => Order::Steps(Action::Line, words.count()?),
            "algorithm" => Action::Load(Program::BuiltIn(Algorithm::from_name(words.rest)?)).into(),
            "script" => Action::Load(Program::Own(scripts.get(words.rest)?)).into(),
            "size" => Action::Size(words.whole(SIZE_LIMITS)?).into(),
            "new" => words.bare(Action::New)?.into(),
            _ => {
                return Err(
                    words.unknown("swap [COUNT], line, algorithm NAME, size N, script NAME")
                );
            }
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

    fn is_move(action: &Action) -> bool {
        *action == Action::Line
    }

    fn next_action(&self) -> Option<Action> {
        (!self.is_done && self.failure().is_none()).then_some(Action::Line)
    }

    fn is_between_moves(&self) -> bool {
        self.next_action().is_none()
            || self
                .last_statement()
                .is_some_and(|statement| statement.change.is_some())
    }

    fn next_line(&self) -> Option<usize> {
        self.next_statement().map(|statement| statement.line)
    }

    fn is_costly(&self, action: &Action) -> bool {
        match action {
            Action::Line => false,
            Action::Load(program) => matches!(program, Program::Own(_)),
            Action::Size(_) | Action::New => matches!(self.program, Program::Own(_)),
        }
    }

    fn cost(&self) -> u64 {
        self.run.cost
    }

    fn summary(&self) -> String {
        let status = match self.failure() {
            Some(failure) => format!("stopped at {failure}"),
            None if self.is_done => "finished".to_owned(),
            None => counted(self.swaps_made(), "swap"),
        };
        format!("{}, {status}", self.program.name())
    }

    fn variables(&self, _reveal_secrets: bool) -> Vec<Variable> {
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

    fn report(&self) -> serde_json::Value {
        json!({
            "items": self.items,
            "swapped": self.red_rows(),
            "done": self.is_done,
            "algorithm": self.program.name(),
            "error": self.trouble().map(|(line, message)| json!({ "line": line, "message": message })),
        })
    }

    fn checksum(&self, sum: &mut Checksum) {
        self.items.iter().for_each(|&item| sum.whole(item as u64));
        sum.whole(self.is_done);
    }

    fn table(&self, history: &[(usize, &Event)]) -> Table {
        let mut rows = Vec::new();
        for &(step, event) in history {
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
    const TRIGGERS: &'static [Trigger] = &[
        Trigger {
            name: "move",
            label: "a value moves",
        },
        Trigger {
            name: "self-swap",
            label: "a self-swap",
        },
        Trigger {
            name: "fault",
            label: "a fault",
        },
    ];

    fn trigger(&self) -> Option<&'static str> {
        match self {
            Self::Swapped { rows: [i, j], .. } if i == j => Some("self-swap"),
            Self::Wrote(cells) if cells.is_empty() => Some("self-swap"),
            Self::Swapped { .. } | Self::Wrote(_) => Some("move"),
            Self::Fault(_) | Self::Failed(_) => Some("fault"),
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
