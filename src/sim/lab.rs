//! What a lab must provide to be stepped, rewound, saved and exported.

use std::fmt::{Debug, Display};

use super::{Checksum, Result, ScriptLibrary, Table, Variable, Words};

/// A small world that changes only by actions and ticks.
///
/// Its random stream is part of the value, so equal labs given equal steps stay equal.
pub(crate) trait Lab: Clone + PartialEq + Debug + Send + Sync + 'static {
    /// `Display` gives the text form that [`Lab::parse`] reads back.
    type Action: Clone + PartialEq + Debug + Display + Send + Sync;
    type Event: Event;

    /// How many ticks Play rests before each action, so that it can be seen.
    const LINGER_TICKS: u32;

    fn new(seed: u64) -> Self;

    fn parse(words: &Words<'_>, scripts: &ScriptLibrary) -> Result<Order<Self::Action>>;

    /// Carries out an action, or refuses it and changes nothing.
    fn act(&mut self, action: &Self::Action, events: &mut Vec<Self::Event>) -> Result;

    /// Whether the action is a move in the game, which resumes the clock, and not a setting.
    fn is_move(action: &Self::Action) -> bool;

    fn needs_ticks(&self) -> bool {
        false
    }

    /// Lets 25 ms pass. Called only while [`Lab::needs_ticks`].
    fn tick(&mut self, _events: &mut Vec<Self::Event>) {}

    /// What Step does when it needs neither time nor the player. Its text form takes a count.
    fn next_action(&self) -> Option<Self::Action> {
        None
    }

    /// Whether a move that takes several steps has ended: see [`Order::Moves`].
    fn is_between_moves(&self) -> bool {
        true
    }

    /// The line of source code that runs next, from 1, in a lab that shows some.
    fn next_line(&self) -> Option<usize> {
        None
    }

    /// Whether the action runs a user's code, which may take a while.
    fn is_costly(&self, _action: &Self::Action) -> bool {
        false
    }

    /// The operations that the last costly action took.
    fn cost(&self) -> u64 {
        0
    }

    /// How things stand, in one line.
    fn summary(&self) -> String;

    fn variables(&self, reveal_secrets: bool) -> Vec<Variable>;

    /// The `state` that `steplab run --json` prints.
    fn report(&self) -> serde_json::Value;

    /// Adds the outcome to a replay's checksum. The list of fields is part of the file format.
    fn checksum(&self, sum: &mut Checksum);

    /// The lab's data, given the events that led here, each with its step.
    fn table(&self, history: &[(usize, &Self::Event)]) -> Table;
}

/// Something that happened. `Display` says it in plain words.
pub(crate) trait Event: Clone + PartialEq + Debug + Display + Send + Sync {
    /// The breakpoints on offer.
    const TRIGGERS: &'static [Trigger];

    /// The name of the trigger that this event sets off.
    fn trigger(&self) -> Option<&'static str>;

    /// Whether a breakpoint that watches one value cares about this event.
    fn concerns(&self, _value: i64) -> bool {
        true
    }

    /// Whether earlier events belong to another game.
    fn starts_game(&self) -> bool;
}

/// A kind of event to break on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trigger {
    /// As stored in replay files.
    pub name: &'static str,
    pub label: &'static str,
}

/// What one typed action asks for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Order<A> {
    /// The action, so many times.
    Steps(A, usize),
    /// So many moves, each of which repeats the action until [`Lab::is_between_moves`].
    Moves(A, usize),
}

impl<A> From<A> for Order<A> {
    fn from(action: A) -> Self {
        Self::Steps(action, 1)
    }
}
