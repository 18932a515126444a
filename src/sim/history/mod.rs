//! Everything that has happened in one lab: a tree of branches, and a cursor on one of them.

mod recording;
mod stops;

pub(crate) use self::recording::AtBreakpoint;
pub(crate) use self::stops::LoopRange;
use super::event_log::AnyEvents;
use super::tree::Tree;
use super::{AnyLab, Breakpoints, Event, Renumbering, Result, Table, refuse};

#[derive(Clone, Debug)]
pub(crate) struct History {
    tree: Tree,
    cursor: usize,
    /// The lab at the cursor.
    lab: Box<dyn AnyLab>,
    /// A reusable buffer for the events of a new step, until they are moved into the tree.
    new_events: Box<dyn AnyEvents>,
    breakpoints: Breakpoints,
    loop_range: Option<LoopRange>,
    /// The number of steps in the other labs. They count towards the same limit.
    pub steps_elsewhere: usize,
    /// Increases on every change that needs saving.
    revision: u64,
}

/// What one step forward would be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NextStep {
    RecordedTick,
    RecordedAction,
    NewTick,
    /// The action that the lab takes by itself, such as running a line or adding a term.
    NewAction,
    /// The lab is waiting for the player.
    Nothing,
}

impl History {
    pub(crate) fn new(start: impl AnyLab) -> Self {
        Self {
            tree: Tree::new(&start),
            cursor: 0,
            new_events: start.new_event_list(),
            lab: Box::new(start),
            breakpoints: Breakpoints::default(),
            loop_range: None,
            steps_elsewhere: 0,
            revision: 0,
        }
    }

    pub(crate) fn lab(&self) -> &dyn AnyLab {
        &*self.lab
    }

    pub(crate) fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Where the cursor is. Step 0 is the start.
    pub(crate) fn step(&self) -> usize {
        self.cursor
    }

    /// The end of the current branch.
    pub(crate) fn last_step(&self) -> usize {
        self.tree.branches()[self.tree.current()].end
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn next_step(&self) -> NextStep {
        if self.cursor < self.last_step() {
            match self.tree.action_at(self.cursor + 1) {
                Some(_) => NextStep::RecordedAction,
                None => NextStep::RecordedTick,
            }
        } else if self.lab.needs_ticks() {
            NextStep::NewTick
        } else if self.lab.next_any_action().is_some() {
            NextStep::NewAction
        } else {
            NextStep::Nothing
        }
    }

    /// Moves the cursor to a step, or to the last step if `step` is past the end.
    pub(crate) fn seek(&mut self, step: usize) {
        self.cursor = step.min(self.last_step());
        self.lab = self.tree.lab_at(self.cursor);
    }

    /// Starts an empty branch at the cursor.
    pub(crate) fn start_branch(&mut self) -> Result {
        self.tree.fork(self.cursor, &*self.lab)?;
        self.drop_loop_past_end();
        self.revision += 1;
        Ok(())
    }

    /// Goes to the end of another branch.
    pub(crate) fn switch_branch(&mut self, branch: usize) -> Result {
        if branch >= self.tree.branches().len() {
            refuse!("there is no branch {branch}");
        }
        self.tree.select(branch);
        self.drop_loop_past_end();
        self.seek(self.last_step());
        Ok(())
    }

    pub(crate) fn delete_branch(&mut self, branch: usize) -> Result<Renumbering> {
        let renumbering = self.tree.delete(branch)?;
        self.drop_loop_past_end();
        self.seek(self.cursor);
        self.revision += 1;
        Ok(renumbering)
    }

    /// The events of one step, latest first.
    pub(crate) fn events_at(&self, step: usize) -> impl Iterator<Item = &dyn Event> {
        let latest_first = self.tree.events_until(step).rev();
        latest_first
            .take_while(move |event| event.step == step)
            .map(|event| event.value)
    }

    /// The step of the last event before the cursor, or else the start.
    pub(crate) fn previous_event_step(&self) -> usize {
        let mut earlier = self.tree.events_until(self.cursor.saturating_sub(1));
        earlier.next_back().map_or(0, |event| event.step)
    }

    /// The step at which the game in progress began.
    pub(crate) fn game_start(&self) -> usize {
        let mut events = self.tree.events_until(self.cursor);
        let start = events.rfind(|event| event.value.starts_game());
        start.map_or(0, |event| event.step)
    }

    /// The events of the game in progress, up to the cursor.
    pub(crate) fn this_game<E: Event>(&self) -> Vec<&E> {
        let backwards = self.tree.events_until(self.cursor).rev();
        let mut events: Vec<_> = backwards
            .take_while(|event| !event.value.starts_game())
            .filter_map(|event| event.value.downcast())
            .collect();
        events.reverse();
        events
    }

    pub(crate) fn table(&self) -> Table<'_> {
        self.lab
            .table_of(Box::new(self.tree.events_until(self.cursor)))
    }
}
