//! What a lab must provide to be stepped, rewound, saved and exported.

use std::any::Any;
use std::fmt::Debug;

use super::{
    Action, Breakpoints, Checksum, Event, Events, Result, RunsCode, Secrets, Steps, Table, Trigger,
    Variable, Watchdog, Words,
};

/// A small world that changes only by actions and ticks.
///
/// Its random generator is part of the value, so equal labs given equal steps stay equal.
pub(crate) trait Lab: Inspect + Clone + PartialEq {
    type Action: Action;
    type Event: Event + Clone;

    const PROFILE: Profile;
    /// What `new` and the N key do.
    const NEW_GAME: Self::Action;

    fn new(seed: u64) -> Self;

    /// Reads one of the lab's own actions from a file or the command line.
    fn parse(&self, words: &Words<'_>) -> Result<Steps>;

    /// Carries out an action, or refuses it and changes nothing.
    fn act(&mut self, action: &Self::Action, events: &mut Vec<Self::Event>) -> Result;

    /// The same, for a lab whose actions can run a user's code. It obeys `watchdog` while they do.
    fn act_watched(
        &mut self,
        action: &Self::Action,
        events: &mut Vec<Self::Event>,
        _watchdog: &Watchdog,
    ) -> Result {
        self.act(action, events)
    }

    /// Lets 25 ms pass. Called only while [`Inspect::needs_ticks`].
    fn tick(&mut self, _events: &mut Vec<Self::Event>) {}

    /// What Step does when it needs neither time nor the player.
    fn next_action(&self) -> Option<Self::Action> {
        None
    }

    /// The lab's data, given the events that led here.
    fn table<'a>(&'a self, events: Events<'a, Self::Event>) -> Table<'a>;
}

/// What can be asked of a lab without knowing which one it is.
pub(crate) trait Inspect: Any + Debug + Send + Sync {
    /// Whether passing time would change anything.
    fn needs_ticks(&self) -> bool {
        false
    }

    /// How things stand, in one line.
    fn summary(&self) -> String;

    fn variables(&self, secrets: Secrets) -> Vec<Variable>;

    /// The `state` that `steplab run --json` prints.
    fn json(&self) -> serde_json::Value;

    /// Adds the outcome to a replay's checksum. The list of fields is part of the file format.
    fn add_to_checksum(&self, checksum: &mut Checksum);

    /// Which breakpoint on a line or a variable it has come to, in words.
    fn reached(&self, breakpoints: &Breakpoints) -> Option<String> {
        let line = self.code()?.next_line()?;
        let is_set = breakpoints.lines.contains(&line);
        is_set.then(|| format!("line {line} is about to run"))
    }

    /// The lab's source code, if it runs scripts.
    fn code(&self) -> Option<&dyn RunsCode> {
        None
    }
}

/// The facts about a lab that never change.
#[derive(Debug)]
pub(crate) struct Profile {
    /// The lab's own actions, as help and messages list them.
    pub usage: &'static str,
    /// The breakpoints on offer.
    pub triggers: &'static [Trigger],
    /// How many ticks Play rests before each action, so that it can be seen.
    pub linger_ticks: u32,
    /// Actions for the property tests to choose from. Each `#` becomes a digit from 0 to 5.
    #[cfg(test)]
    pub sample_actions: &'static [&'static str],
}
