//! A recorded program as a lab: its actions and its table.

use std::fmt::{self, Display};
use std::sync::Arc;

use itertools::Itertools;

use super::event::{Event, INPUT, OUTPUT};
use super::examples::Example;
use super::rules::Program;
use crate::sim::{
    self, AtStep, Cell, Events, Lab, Named, Profile, Result, Row, Steps, Table, Watchdog, Words,
};
use crate::trace::{Answer, Change, Recording, Snapshot, Sources, Step};

const TABLE_HEADERS: &[&str] = &[
    "step",
    "file",
    "line about to run",
    "function",
    "just set",
    "just printed",
];
const STEPS_PER_WATCHDOG_CHECK: usize = 128;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    /// The action's text contains the whole recording, so a replay needs no other file.
    Begin {
        packed: Arc<str>,
        recording: Arc<Recording>,
    },
    Line,
    New,
}

impl Action {
    pub(crate) fn begin(recording: Recording) -> Result<Self> {
        Ok(Self::Begin {
            packed: recording.pack()?.into(),
            recording: Arc::new(recording),
        })
    }

    pub(crate) fn unpack(packed: &str) -> Result<Self> {
        Ok(Self::Begin {
            packed: packed.into(),
            recording: Arc::new(Recording::unpack(packed)?),
        })
    }
}

impl Lab for Program {
    type Action = Action;
    type Event = Event;

    const PROFILE: Profile = Profile {
        usage: "line [COUNT], example NAME",
        triggers: &[OUTPUT, INPUT],
        pause_ticks: 12,
        #[cfg(test)]
        sample_actions: &[
            "line",
            "line #",
            "line ##",
            "line ##",
            "example factorial",
            "example sort",
        ],
    };
    const NEW_GAME: Action = Action::New;
    /// A step is very quick, and each checkpoint copies the arrays that have changed since the last.
    const CHECKPOINT_SPACING: usize = 1024;

    fn new(_seed: u64) -> Self {
        Self::default()
    }

    fn parse(&self, words: &Words<'_>) -> Result<Steps> {
        match words.verb() {
            "line" => Ok(Steps::repeat(Action::Line, words.count()?)),
            "example" => Ok(Steps::once(Action::unpack(
                Example::from_name(words.rest)?.packed(),
            )?)),
            "recording" => Ok(Steps::once(Action::unpack(words.rest)?)),
            _ => Err(words.unknown(Self::PROFILE.usage)),
        }
    }

    fn act(&mut self, action: &Action, events: &mut Vec<Event>) -> Result {
        match action {
            Action::Begin { recording, .. } => self.begin(recording, events)?,
            Action::Line => {
                self.may_step()?;
                self.take_step(events);
            }
            Action::New => self.start_again(events)?,
        }
        Ok(())
    }

    /// Checks the watchdog, because a crafted recording could fill the memory with checkpoints.
    fn act_with_watchdog(
        &mut self,
        action: &Action,
        events: &mut Vec<Event>,
        watchdog: &Watchdog,
    ) -> Result {
        if self.step.is_multiple_of(STEPS_PER_WATCHDOG_CHECK) {
            watchdog.check()?;
        }
        self.act(action, events)
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        if self.is_before_frame() {
            self.take_step(events);
        }
    }

    fn next_action(&self) -> Option<Action> {
        (self.steps_left() > 0).then_some(Action::Line)
    }

    fn table<'a>(&'a self, _: Events<'a, Event>) -> Table<'a> {
        let mut snapshot = Snapshot::default();
        let rows = self.steps_so_far().filter_map(move |step| {
            let has_ended = step.step == self.step && self.has_ended();
            Some(row_of(step, &mut snapshot, self.sources()?, has_ended))
        });
        Table::new(TABLE_HEADERS, rows)
    }
}

/// Builds the table row for a step, and applies the step's changes to `snapshot`.
fn row_of(at: AtStep<&Step>, snapshot: &mut Snapshot, sources: &Sources, has_ended: bool) -> Row {
    let mut printed = String::new();
    for change in at.value {
        snapshot.apply(change, at.step);
        if let Change::Print(text) = change {
            printed.push_str(text);
        }
    }
    let mut set = Vec::new();
    for place in at.value.iter().filter_map(Change::written).dedup() {
        let value = snapshot.stored(place).map(|value| snapshot.expanded(value));
        set.extend(value.map(|value| format!("{} = {value}", snapshot.full_name(place))));
    }
    let mut cells = vec![Cell::count(at.step)];
    cells.extend(match snapshot.calls.last().filter(|_| !has_ended) {
        Some(call) => [
            Cell::text(sources.name_of(call.file)),
            Cell::count(call.line),
            Cell::text(&call.function),
        ],
        None => ["", "", ""].map(Cell::text),
    });
    cells.extend([Cell::Text(set.join("; ")), Cell::Text(printed)]);
    Row {
        step: at.step,
        cells,
    }
}

impl sim::Action for Action {
    fn is_move(&self) -> bool {
        match self {
            Self::Begin { recording, .. } => !matches!(recording.answer, Answer::Start { .. }),
            Self::Line => true,
            Self::New => false,
        }
    }

    fn takes_count(&self) -> bool {
        *self == Self::Line
    }
}

impl Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Begin { packed, .. } => write!(f, "recording {packed}"),
            Self::Line => write!(f, "line"),
            Self::New => write!(f, "new"),
        }
    }
}
