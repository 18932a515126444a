//! A tree of branches and a cursor on one of them.

use super::branch::{Branch, until};
use super::number::grouped;
use super::{Breakpoints, Event, Lab, Result, refuse};

/// In all the branches of all the labs of a workbench.
pub(crate) const MAX_STEPS: usize = 10_000_000;
const MAX_BRANCHES: usize = 1_000;
/// Bounds the time and memory that the scripts in someone else's file can take.
const MAX_COST: u64 = 50_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Timeline<L: Lab> {
    pub(super) branches: Vec<Branch<L>>,
    /// The branch on show and its ancestors, oldest first, each with the last step that it supplies.
    path: Vec<(usize, usize)>,
    pub(super) current: usize,
    pub(super) cursor: usize,
    state: L,
    pub(super) breakpoints: Breakpoints,
    pub(super) loop_range: Option<(usize, usize)>,
    pub(super) total_steps: usize,
    total_cost: u64,
    /// Steps that other timelines hold, which count against the same limit.
    pub(super) steps_elsewhere: usize,
    /// Goes up whenever something worth saving changes.
    pub(super) revision: u64,
}

impl<L: Lab> Timeline<L> {
    pub(crate) fn new(seed: u64) -> Self {
        let state = L::new(seed);
        Self {
            branches: vec![Branch::new(None, 0, state.clone())],
            path: vec![(0, usize::MAX)],
            current: 0,
            cursor: 0,
            state,
            breakpoints: Breakpoints::default(),
            loop_range: None,
            total_steps: 0,
            total_cost: 0,
            steps_elsewhere: 0,
            revision: 0,
        }
    }

    /// The lab at the cursor.
    pub(crate) fn state(&self) -> &L {
        &self.state
    }

    pub(crate) fn state_at(&self, step: usize) -> L {
        self.branches[self.owner(step)].state_at(step)
    }

    pub(crate) fn state_at_end_of(&self, branch: usize) -> Option<L> {
        self.branches
            .get(branch)
            .map(|branch| branch.state_at(branch.end))
    }

    /// The events up to `step`, each with its own step.
    pub(crate) fn events_until(
        &self,
        step: usize,
    ) -> impl DoubleEndedIterator<Item = (usize, &L::Event)> {
        let stretches = self
            .stretches()
            .flat_map(move |(branch, last)| until(&branch.events, last.min(step)));
        stretches.map(|(step, event)| (*step, event))
    }

    /// The events of the game in progress, up to the cursor.
    pub(crate) fn this_game(&self) -> Vec<&L::Event> {
        let backwards = self.events_until(self.cursor).rev().map(|(_, event)| event);
        let mut events: Vec<_> = backwards.take_while(|event| !event.starts_game()).collect();
        events.reverse();
        events
    }

    pub(super) fn stretches(&self) -> impl DoubleEndedIterator<Item = (&Branch<L>, usize)> {
        self.path
            .iter()
            .map(|&(index, last)| (&self.branches[index], last))
    }

    /// The branch that holds `step` on the way to the current one.
    pub(super) fn owner(&self, step: usize) -> usize {
        self.path[self.path.partition_point(|&(_, last)| last < step)].0
    }

    pub(super) fn end(&self) -> usize {
        self.branches[self.current].end
    }

    pub(super) fn move_to(&mut self, step: usize) {
        self.cursor = step.min(self.end());
        self.state = self.state_at(self.cursor);
    }

    /// Takes one step: an action, or with `None` a tick. A step that differs from the recorded one
    /// starts a branch.
    pub(super) fn take_step(&mut self, action: Option<&L::Action>) -> Result {
        let next = self.cursor + 1;
        if next <= self.end() && self.branches[self.owner(next)].action_at(next) == action {
            self.move_to(next);
            return Ok(());
        }
        self.check_room(1)?;
        let mut events = Vec::new();
        let is_costly = action.is_some_and(|action| self.state.is_costly(action));
        if let Some(action) = action {
            let mut after = self.state.clone();
            after.act(action, &mut events)?;
            let cost = if is_costly { after.cost() } else { 0 };
            if self.total_cost + cost > MAX_COST {
                refuse!(
                    "scripts may take {} operations in one replay: delete a branch, or start a new workbench",
                    grouped(MAX_COST)
                );
            }
            self.branch_if_in_past()?;
            self.total_cost += cost;
            self.state = after;
        } else {
            self.branch_if_in_past()?;
            self.state.tick(&mut events);
        }
        self.branches[self.current].record(action.cloned(), events, &self.state, is_costly);
        self.cursor = next;
        self.total_steps += 1;
        self.revision += 1;
        Ok(())
    }

    pub(super) fn room(&self) -> usize {
        MAX_STEPS.saturating_sub(self.total_steps + self.steps_elsewhere)
    }

    pub(super) fn check_room(&self, steps: usize) -> Result {
        if steps > self.room() {
            refuse!(
                "a replay holds {} steps at most: delete a branch, or start a new workbench",
                grouped(MAX_STEPS)
            );
        }
        Ok(())
    }

    fn branch_if_in_past(&mut self) -> Result {
        if self.cursor < self.end() {
            self.branch_here()
        } else {
            Ok(())
        }
    }

    pub(super) fn branch_here(&mut self) -> Result {
        if self.branches.len() >= MAX_BRANCHES {
            refuse!(
                "a lab holds {} branches at most: delete one under Debug",
                grouped(MAX_BRANCHES)
            );
        }
        self.branches.push(Branch::new(
            Some(self.owner(self.cursor)),
            self.cursor,
            self.state.clone(),
        ));
        self.select(self.branches.len() - 1);
        self.revision += 1;
        Ok(())
    }

    /// Makes `branch` current. The caller moves the cursor.
    pub(super) fn select(&mut self, branch: usize) {
        self.current = branch;
        let ancestry = std::iter::successors(Some((branch, usize::MAX)), |&(index, _)| {
            let child = &self.branches[index];
            child.parent.map(|parent| (parent, child.fork))
        });
        self.path = ancestry.collect();
        self.path.reverse();
        self.loop_range = self.loop_range.filter(|&(_, to)| to <= self.end());
    }

    /// Removes a branch. Steps that its children build on pass to the child that forks last.
    pub(super) fn remove(&mut self, doomed: usize) -> Result {
        if doomed >= self.branches.len() || self.branches.len() == 1 {
            refuse!("the only branch cannot be deleted");
        }
        let children = self
            .branches
            .iter()
            .enumerate()
            .filter(|(_, branch)| branch.parent == Some(doomed));
        let heir = children
            .max_by_key(|(_, branch)| branch.fork)
            .map(|(index, _)| index);
        let vacated = heir.unwrap_or(doomed);
        let removed = self.branches.remove(vacated);
        let successor = if heir.is_some() {
            doomed
        } else {
            removed.parent.unwrap_or(0)
        };
        if heir.is_some() {
            self.branches[doomed].give_way_to(removed);
        }
        let renumber = |index: usize| {
            if index == vacated {
                successor
            } else {
                index - usize::from(index > vacated)
            }
        };
        for branch in &mut self.branches {
            branch.parent = branch.parent.map(renumber);
        }
        self.total_steps = self
            .branches
            .iter()
            .map(|branch| branch.end - branch.fork)
            .sum();
        self.total_cost = self
            .branches
            .iter()
            .flat_map(|branch| &branch.costs)
            .map(|entry| entry.1)
            .sum();
        self.select(renumber(self.current));
        self.move_to(self.cursor);
        self.revision += 1;
        Ok(())
    }
}
