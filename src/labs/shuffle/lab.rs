//! The shuffle as a lab: its actions, and what it tells the debugger.

use std::fmt::{self, Display};
use std::sync::Arc;

use itertools::Itertools;
use serde_json::json;

use super::event::{Event, FAULT_TRIGGER, MOVE_TRIGGER, SELF_SWAP_TRIGGER, Swap};
use super::rules::ScriptToRun;
use super::statement::Assignment;
use super::{Algorithm, SIZE_LIMITS, Shuffle, Shuffler};
use crate::sim::number::counted;
use crate::sim::{
    self, AnyAction, AtStep, Cell, Checksum, Events, Inspect, Lab, Mistake, Named, Profile, Result,
    Rng, Row, RunsCode, Secrets, Steps, Table, UserScript, Variable, Watchdog, Words, pack, refuse,
    unpack,
};

const TABLE_HEADERS: &[&str] = &[
    "step",
    "i (row from 0)",
    "j (row from 0)",
    "value now at i",
    "value now at j",
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Line,
    Load(Shuffler),
    Size(usize),
    New,
}

impl Lab for Shuffle {
    type Action = Action;
    type Event = Event;

    const PROFILE: Profile = Profile {
        usage: "swap [COUNT], line, algorithm NAME, size N, script NAME",
        triggers: &[MOVE_TRIGGER, SELF_SWAP_TRIGGER, FAULT_TRIGGER],
        pause_ticks: 14,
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
        match words.verb() {
            "swap" => {
                let lines = self.lines_for_swaps(words.count()?)?;
                Ok(Steps::repeat(Action::Line, lines))
            }
            "line" => Ok(Steps::repeat(Action::Line, words.count()?)),
            "algorithm" => {
                let algorithm = Algorithm::from_name(words.rest)?;
                Ok(Steps::once(Action::Load(Shuffler::BuiltIn(algorithm))))
            }
            "size" => Ok(Steps::once(Action::Size(words.integer(SIZE_LIMITS)?))),
            _ => Err(words.unknown(Self::PROFILE.usage)),
        }
    }

    fn act(&mut self, action: &Action, events: &mut Vec<Event>) -> Result {
        self.act_with_watchdog(action, events, &Watchdog::default())
    }

    fn act_with_watchdog(
        &mut self,
        action: &Action,
        events: &mut Vec<Event>,
        watchdog: &Watchdog,
    ) -> Result {
        match action {
            Action::Line => self.step(events),
            Action::Load(program) => self.start(program.clone(), self.size, events, watchdog),
            Action::Size(_) if self.program.is_trace() => {
                refuse!("a trace has its own size: choose an algorithm first")
            }
            Action::Size(size) => self.start(self.program.clone(), *size, events, watchdog),
            Action::New => self.start_new_game(events, watchdog),
        }
    }

    fn next_action(&self) -> Option<Action> {
        (!self.is_over()).then_some(Action::Line)
    }

    fn table<'a>(&'a self, events: Events<'a, Event>) -> Table<'a> {
        let rows = events.flat_map(|AtStep { step, value: event }| match event {
            Event::Swapped(swap) => vec![row_of_swap(step, swap)],
            Event::Wrote(assignments) => assignments
                .iter()
                .map(|assignment| row_of_assignment(step, assignment))
                .collect(),
            _ => Vec::new(),
        });
        Table::new(TABLE_HEADERS, rows)
    }
}

fn row_of_swap(step: usize, swap: &Swap) -> Row {
    let cells = vec![
        Cell::count(step),
        Cell::count(swap.i),
        Cell::count(swap.j),
        Cell::Whole(swap.was_at_j),
        Cell::Whole(swap.was_at_i),
    ];
    Row { step, cells }
}

/// An assignment changes only one row, so the columns for j are left empty.
fn row_of_assignment(step: usize, assignment: &Assignment) -> Row {
    let cells = vec![
        Cell::count(step),
        Cell::count(assignment.row),
        Cell::text(""),
        Cell::Whole(assignment.value),
        Cell::text(""),
    ];
    Row { step, cells }
}

impl Inspect for Shuffle {
    fn summary(&self) -> String {
        let status = if let Some(failure) = self.failure() {
            format!("stopped at {failure}")
        } else if self.is_done {
            "finished".to_owned()
        } else {
            counted(self.swaps_made(), "swap")
        };
        format!("{}, {status}", self.program.display_name())
    }

    fn variables(&self, _secrets: Secrets) -> Vec<Variable> {
        let mut variables = vec![Variable::new("n", self.run.start.len(), "")];
        if let Some(statement) = self.last_statement() {
            for local in statement.locals.list() {
                variables.push(Variable::new(&local.name, local.value, ""));
            }
        }
        variables.push(Variable::new("items", self.items.iter().join(" "), ""));
        variables
    }

    fn json(&self) -> serde_json::Value {
        let error = self
            .mistake()
            .map(|Mistake { line, message }| json!({ "line": line, "message": message }));
        json!({
            "items": self.items,
            "swapped": self.red_rows(),
            "done": self.is_done,
            "algorithm": self.program.name(),
            "error": error,
        })
    }

    fn add_to_checksum(&self, checksum: &mut Checksum) {
        for &item in &self.items {
            checksum.integer(item as u64);
        }
        checksum.integer(self.is_done);
    }

    fn code(&self) -> Option<&dyn RunsCode> {
        Some(self)
    }
}

impl RunsCode for Shuffle {
    fn program_name(&self) -> &str {
        self.program.name()
    }

    fn source(&self) -> &str {
        self.program.source()
    }

    fn next_line(&self) -> Option<usize> {
        self.next_statement().map(|statement| statement.line)
    }

    fn mistake(&self) -> Option<Mistake> {
        let Some(fault) = &self.run.first_fault else {
            return self.run.failure.clone();
        };
        Some(Mistake {
            line: self.run.statements.get(fault.statement)?.line,
            message: fault.message.clone(),
        })
    }

    fn load_action(&self, script: Arc<UserScript>) -> AnyAction {
        AnyAction::new(Action::Load(Shuffler::User(script)))
    }

    fn runs_users_code(&self, action: &AnyAction) -> bool {
        match action.downcast() {
            Some(Action::Load(program)) => matches!(program, Shuffler::User(_)),
            Some(Action::Size(_) | Action::New) => matches!(self.program, Shuffler::User(_)),
            Some(Action::Line) | None => false,
        }
    }

    fn run_relayed(&self, request: &[u8], watchdog: &Watchdog) -> Result<Vec<u8>> {
        let script: ScriptToRun = unpack(request)?;
        pack(&script.run(watchdog)?)
    }

    fn operations(&self) -> u64 {
        self.run.cost
    }
}

impl sim::Action for Action {
    fn is_move(&self) -> bool {
        *self == Self::Line
    }

    fn takes_count(&self) -> bool {
        *self == Self::Line
    }
}

impl Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line => write!(f, "line"),
            Self::Load(Shuffler::BuiltIn(algorithm)) => {
                write!(f, "algorithm {}", algorithm.name())
            }
            Self::Load(Shuffler::User(script)) => write!(f, "script {}", script.name),
            Self::Size(size) => write!(f, "size {size}"),
            Self::New => write!(f, "new"),
        }
    }
}
