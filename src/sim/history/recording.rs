//! Takes new steps and records them in the history.

use super::{History, NextStep};
use crate::sim::branch::TakenStep;
use crate::sim::number::grouped;
use crate::sim::{AnyAction, MAX_COST, MAX_STEPS, Result, Steps, Watchdog, refuse};

/// What a repeated action, such as `line 100`, does when it reaches a breakpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AtBreakpoint {
    Stop,
    Continue,
}

impl History {
    /// Takes the step that [`History::next_step`] describes.
    pub(crate) fn advance(&mut self) -> Result {
        match self.next_step() {
            NextStep::RecordedTick | NextStep::RecordedAction => self.seek(self.cursor + 1),
            NextStep::NewTick => self.take_step(None, &Watchdog::default())?,
            NextStep::NewAction => {
                self.take_step(self.lab.next_any_action().as_ref(), &Watchdog::default())?;
            }
            NextStep::Nothing => refuse!("{}", self.lab.reason_to_wait()),
        }
        Ok(())
    }

    /// Records the steps at the cursor. If any of them would be refused, none is taken.
    pub(crate) fn record(
        &mut self,
        steps: &Steps,
        at_breakpoint: AtBreakpoint,
        watchdog: &Watchdog,
    ) -> Result {
        match *steps {
            Steps::Wait { ticks } => self.wait(ticks),
            Steps::Act { ref action, times } => self.repeat(action, times, at_breakpoint, watchdog),
        }
    }

    fn wait(&mut self, ticks: usize) -> Result {
        if ticks > self.remaining_steps() {
            // Ticks that the lab does not need are dropped, so the wait may still fit the limit.
            let mut trial = self.lab.clone();
            let mut needed = 0;
            while trial.needs_ticks() {
                needed += 1;
                self.check_step_limit(needed)?;
                trial.take_step(None)?;
            }
        }
        let end = self.cursor.saturating_add(ticks);
        while self.cursor < end && self.lab.needs_ticks() {
            if self.cursor < self.last_step() {
                self.take_step(None, &Watchdog::default())?;
            } else {
                self.add_ticks(end - self.cursor);
            }
        }
        Ok(())
    }

    /// Appends up to `max_ticks` ticks to the branch. Most ticks have no events, so they are
    /// recorded in batches.
    fn add_ticks(&mut self, max_ticks: usize) {
        let branch = &self.tree.branches()[self.tree.current()];
        let max_ticks = max_ticks.min(branch.steps_to_checkpoint());
        let ticks = self.lab.tick_until_event(max_ticks, &mut *self.new_events);
        let taken = TakenStep {
            quiet_ticks: ticks - 1,
            action: None,
            events: &mut *self.new_events,
            cost: None,
        };
        self.tree.push(taken, &*self.lab);
        self.cursor += ticks;
        self.revision += 1;
    }

    fn repeat(
        &mut self,
        action: &AnyAction,
        times: usize,
        at_breakpoint: AtBreakpoint,
        watchdog: &Watchdog,
    ) -> Result {
        if times > 1 {
            // Try the steps on a copy first, so that a failure halfway changes nothing.
            let mut trial = self.lab.clone();
            for _ in 0..times {
                trial.take_step(Some(action))?;
            }
            self.check_step_limit(times)?;
        }
        for _ in 0..times {
            self.take_step(Some(action), watchdog)?;
            if at_breakpoint == AtBreakpoint::Stop && self.breakpoint_here().is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Takes one step: an action, or a tick if `action` is `None`.
    fn take_step(&mut self, action: Option<&AnyAction>, watchdog: &Watchdog) -> Result {
        let is_in_past = self.cursor < self.last_step();
        let is_costly = action.is_some_and(|action| self.lab.is_costly(action));
        if is_in_past && self.tree.action_at(self.cursor + 1) == action {
            // A costly step has a checkpoint to seek to. Any other step is quicker to take again.
            if is_costly {
                self.seek(self.cursor + 1);
            } else {
                self.lab.take_step(self.tree.action_at(self.cursor + 1))?;
                self.cursor += 1;
            }
            return Ok(());
        }
        self.check_step_limit(1)?;
        let cost = if is_in_past || is_costly {
            self.take_step_on_copy(action, is_costly, watchdog)?
        } else {
            self.lab
                .take_step_with_events(action, &mut *self.new_events, watchdog)?;
            None
        };
        let taken = TakenStep {
            quiet_ticks: 0,
            action,
            events: &mut *self.new_events,
            cost,
        };
        self.tree.push(taken, &*self.lab);
        self.cursor += 1;
        self.revision += 1;
        Ok(())
    }

    /// Takes a step on a copy of the lab, because the cost or branch limit may still reject it. A
    /// step in the past starts a branch. Returns the number of operations if a user's code ran.
    fn take_step_on_copy(
        &mut self,
        action: Option<&AnyAction>,
        is_costly: bool,
        watchdog: &Watchdog,
    ) -> Result<Option<u64>> {
        let mut after = self.lab.clone();
        let mut events = after.new_event_list();
        after.take_step_with_events(action, &mut *events, watchdog)?;
        let cost = match after.code() {
            Some(code) if is_costly => Some(code.operations()),
            _ => None,
        };
        if self.tree.total_cost() + cost.unwrap_or(0) > MAX_COST {
            refuse!(
                "scripts may take {} operations in one replay: delete a branch, or start a new \
                 workbench",
                grouped(MAX_COST)
            );
        }
        if self.cursor < self.last_step() {
            self.start_branch()?;
        }
        self.lab = after;
        self.new_events = events;
        Ok(cost)
    }

    fn remaining_steps(&self) -> usize {
        MAX_STEPS.saturating_sub(self.tree.total_steps() + self.steps_elsewhere)
    }

    fn check_step_limit(&self, steps: usize) -> Result {
        if steps > self.remaining_steps() {
            refuse!(
                "a replay can have at most {} steps: delete a branch, or start a new workbench",
                grouped(MAX_STEPS)
            );
        }
        Ok(())
    }
}
