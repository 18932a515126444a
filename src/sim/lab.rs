//! What a lab must provide to be stepped, rewound, saved and exported.

use std::any::Any;
use std::fmt::Debug;

use super::{
    Action, Breakpoints, Checksum, Event, Events, Result, RunsCode, Secrets, Steps, Table, Trigger,
    Variable, Watchdog, Words,
};

/// A small simulation whose state changes only through actions and ticks.
///
/// The random generator is part of the state, so equal labs stay equal after the same steps.
pub(crate) trait Lab: Inspect + Clone + PartialEq {
    type Action: Action;
    type Event: Event + Clone;

    const PROFILE: Profile;
    /// No seek replays more steps than this.
    const CHECKPOINT_SPACING: usize = 128;
    /// What `new` and the N key do.
    const NEW_GAME: Self::Action;

    fn new(seed: u64) -> Self;

    /// Parses one of the lab's own actions, as written in a file or on the command line.
    fn parse(&self, words: &Words<'_>) -> Result<Steps>;

    /// Applies an action. If the action is refused, the lab must stay unchanged.
    fn act(&mut self, action: &Self::Action, events: &mut Vec<Self::Event>) -> Result;

    /// Like [`Lab::act`], but obeys `watchdog`. Override this if an action can run a user's code.
    fn act_with_watchdog(
        &mut self,
        action: &Self::Action,
        events: &mut Vec<Self::Event>,
        _watchdog: &Watchdog,
    ) -> Result {
        self.act(action, events)
    }

    /// Advances time by 25 ms. Called only while [`Inspect::needs_ticks`] is true.
    fn tick(&mut self, _events: &mut Vec<Self::Event>) {}

    /// The action that Step takes when the lab is not waiting for time to pass or for the player.
    fn next_action(&self) -> Option<Self::Action> {
        None
    }

    /// Builds the lab's data table from the events that led to this state.
    fn table<'a>(&'a self, events: Events<'a, Self::Event>) -> Table<'a>;
}

/// The queries that work on any lab, without knowing its type.
pub(crate) trait Inspect: Any + Debug + Send + Sync {
    /// Whether passing time would change anything.
    fn needs_ticks(&self) -> bool {
        false
    }

    /// Whether its ticks only wait for the next event, so that stepping passes over them.
    fn has_idle_ticks(&self) -> bool {
        false
    }

    /// The length of the animation of the action that led here, apart from those of its events.
    fn motion_ticks(&self) -> u32 {
        0
    }

    /// Why Step can do nothing here.
    fn reason_to_wait(&self) -> String {
        "only the player can go on from here: make a move, or start a new game".to_owned()
    }

    /// Describes the current state in one line.
    fn summary(&self) -> String;

    fn variables(&self, secrets: Secrets) -> Vec<Variable>;

    /// The `state` that `steplab run --json` prints.
    fn json(&self) -> serde_json::Value;

    /// Adds the state to a replay's checksum. The list of fields is part of the file format.
    fn add_to_checksum(&self, checksum: &mut Checksum);

    /// Describes the line or variable breakpoint that the lab has just hit, if any.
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
    /// The events on which the user can set a breakpoint.
    pub triggers: &'static [Trigger],
    /// How many ticks Play waits before each action, so that the user can follow it.
    pub pause_ticks: u32,
    /// Actions for the property tests to choose from. Each `#` becomes a digit from 0 to 5.
    #[cfg(test)]
    pub sample_actions: &'static [&'static str],
}
