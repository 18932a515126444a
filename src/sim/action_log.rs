//! A branch's actions. A repeat such as `line 9000` is stored once.

use super::AnyAction;

/// One action, taken at several steps in a row.
#[derive(Clone, Debug)]
pub(super) struct Repeat {
    pub action: AnyAction,
    pub first_step: usize,
    pub times: usize,
    /// The number of actions in the log before this repeat.
    earlier: usize,
}

impl Repeat {
    pub(super) fn last_step(&self) -> usize {
        self.first_step + self.times - 1
    }
}

/// Actions, sorted by step. A step without an action is a tick.
#[derive(Clone, Debug, Default)]
pub(super) struct ActionLog(Vec<Repeat>);

impl ActionLog {
    /// Adds an action for `times` steps. They must come after every step already in the log.
    pub(super) fn add(&mut self, action: &AnyAction, first_step: usize, times: usize) {
        match self.0.last_mut() {
            Some(last) if last.last_step() + 1 == first_step && last.action.is_clone_of(action) => {
                last.times += times;
            }
            _ => self.0.push(Repeat {
                action: action.clone(),
                first_step,
                times,
                earlier: self.0.last().map_or(0, |last| last.earlier + last.times),
            }),
        }
    }

    pub(super) fn repeats(&self) -> &[Repeat] {
        &self.0
    }

    /// The repeats that begin at or before `step`.
    fn begun_by(&self, step: usize) -> &[Repeat] {
        let count = self.0.partition_point(|repeat| repeat.first_step <= step);
        &self.0[..count]
    }

    /// `None` if the step is a tick.
    pub(super) fn at(&self, step: usize) -> Option<&AnyAction> {
        let latest = self.begun_by(step).last()?;
        (step <= latest.last_step()).then_some(&latest.action)
    }

    /// How many actions there are at or before `step`.
    pub(super) fn count_until(&self, step: usize) -> usize {
        let Some(latest) = self.begun_by(step).last() else {
            return 0;
        };
        latest.earlier + latest.times.min(step - latest.first_step + 1)
    }

    /// Replaces the actions after `step` with the actions of `other`.
    pub(super) fn replace_after(&mut self, step: usize, other: &Self) {
        self.0.truncate(self.begun_by(step).len());
        if let Some(last) = self.0.last_mut() {
            last.times = last.times.min(step - last.first_step + 1);
        }
        for repeat in &other.0 {
            self.add(&repeat.action, repeat.first_step, repeat.times);
        }
    }
}
