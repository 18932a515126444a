//! One branch of a history: a sequence of recorded steps.
//!
//! Steps count from 1, and "the lab at step s" means the lab's state after that step. Ticks are not
//! stored: they are the gaps between the step numbers of the actions.

use std::sync::Arc;

use super::action_log::ActionLog;
use super::event_log::{AnyEvents, EventLog};
use super::step_list::StepList;
use super::{AnyAction, AnyLab, Steps};

#[derive(Clone, Debug)]
pub(crate) struct Branch {
    /// The branch that holds the steps up to `fork`. Its index is always lower than this branch's.
    pub parent: Option<usize>,
    pub fork: usize,
    /// The last step.
    pub end: usize,
    pub(super) actions: ActionLog,
    pub(super) events: EventLog,
    /// The number of operations that each run of a user's code took.
    pub(super) costs: StepList<u64>,
    /// The lab at `fork`.
    start: Arc<dyn AnyLab>,
    checkpoints: StepList<Arc<dyn AnyLab>>,
}

pub(super) struct TakenStep<'a> {
    /// The number of ticks without events that came just before this step.
    pub quiet_ticks: usize,
    /// `None` for a tick.
    pub action: Option<&'a AnyAction>,
    /// The branch moves these events into its log, which leaves this list empty.
    pub events: &'a mut dyn AnyEvents,
    /// The number of operations that the step took, if it ran a user's code.
    pub cost: Option<u64>,
}

impl Branch {
    pub(super) fn new(parent: Option<usize>, fork: usize, start: &dyn AnyLab) -> Self {
        Self {
            parent,
            fork,
            end: fork,
            actions: ActionLog::default(),
            events: EventLog::new(start.new_event_list()),
            costs: StepList::new(),
            start: start.clone_lab().into(),
            checkpoints: StepList::new(),
        }
    }

    /// The number of steps until the next checkpoint is due.
    pub(super) fn steps_to_checkpoint(&self) -> usize {
        let spacing = self.start.checkpoint_spacing();
        spacing - self.end % spacing
    }

    /// Appends a step. `lab` is the state after that step.
    pub(super) fn push(&mut self, taken: TakenStep<'_>, lab: &dyn AnyLab) {
        let TakenStep {
            quiet_ticks,
            action,
            events,
            cost,
        } = taken;
        self.end += quiet_ticks + 1;
        if let Some(action) = action {
            self.actions.add(action, self.end, 1);
        }
        if events.count() > 0 {
            self.events.add(self.end, events);
        }
        if let Some(cost) = cost {
            self.costs.push(self.end, cost);
        }
        // Save a checkpoint after running a user's code, so that seeking never runs it again.
        if cost.is_some() || self.end.is_multiple_of(lab.checkpoint_spacing()) {
            self.checkpoints.push(self.end, lab.clone_lab().into());
        }
    }

    /// The lab at a step from `fork` to `end`, replayed from the nearest checkpoint.
    pub(super) fn lab_at(&self, step: usize) -> Box<dyn AnyLab> {
        let (from, mut lab) = match self.checkpoints.until(step).last() {
            Some(checkpoint) => (checkpoint.step, checkpoint.value.clone_lab()),
            None => (self.fork, self.start.clone_lab()),
        };

        for replayed in from + 1..=step {
            // This cannot fail: the same state accepted the same step when it was recorded.
            _ = lab.take_step(self.actions.at(replayed));
        }
        lab
    }

    pub(crate) fn lab_at_end(&self) -> Box<dyn AnyLab> {
        self.lab_at(self.end)
    }

    pub(crate) fn has_actions(&self) -> bool {
        !self.actions.repeats().is_empty()
    }

    /// Replaces everything after the child's fork with the child's own steps.
    pub(super) fn merge_child(&mut self, child: Self) {
        self.actions.replace_after(child.fork, &child.actions);
        self.events.replace_after(child.fork, child.events);
        self.costs.replace_after(child.fork, child.costs);
        self.checkpoints
            .replace_after(child.fork, child.checkpoints);
        self.end = child.end;
    }

    /// The steps after the fork. Repeated actions are merged where possible, as in `term 5`.
    pub(super) fn steps(&self) -> Vec<Steps> {
        let mut runs = Vec::new();
        let mut previous_step = self.fork;
        for repeat in self.actions.repeats() {
            let ticks = repeat.first_step - previous_step - 1;
            if ticks > 0 {
                runs.push(Steps::Wait { ticks });
            }
            let action = repeat.action.clone();
            if !action.takes_count() {
                runs.extend(std::iter::repeat_n(action.into(), repeat.times));
            } else if let Some(Steps::Act {
                action: last,
                times,
            }) = runs.last_mut()
                && *last == action
            {
                *times += repeat.times;
            } else {
                runs.push(Steps::Act {
                    action,
                    times: repeat.times,
                });
            }
            previous_step = repeat.last_step();
        }
        let ticks = self.end - previous_step;
        if ticks > 0 {
            runs.push(Steps::Wait { ticks });
        }
        runs
    }
}
