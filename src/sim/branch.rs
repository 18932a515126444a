//! One stretch of recorded steps.
//!
//! Steps count from 1, and "the state at step s" is the state after it. Only actions are stored:
//! every other step is a tick, so a run of ticks is just the gap between two step numbers.

use serde::{Deserialize, Serialize};

use super::Lab;

/// No seek replays more steps than this.
const CHECKPOINT_SPACING: usize = 128;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bookmark {
    pub step: usize,
    #[serde(default)]
    pub note: String,
    /// Whether the note speaks of the Explain panel, which then opens with it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub explain: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Branch<L: Lab> {
    /// The branch that holds the steps up to `fork`. It stands earlier in the timeline's list.
    pub parent: Option<usize>,
    pub fork: usize,
    pub end: usize,
    pub actions: Vec<(usize, L::Action)>,
    pub events: Vec<(usize, L::Event)>,
    pub bookmarks: Vec<Bookmark>,
    /// The operations of each costly action.
    pub costs: Vec<(usize, u64)>,
    /// Starts with the state at `fork`.
    checkpoints: Vec<(usize, L)>,
}

/// The entries of a list in step order that lie at or before `step`.
pub(crate) fn until<T>(entries: &[(usize, T)], step: usize) -> &[(usize, T)] {
    &entries[..entries.partition_point(|entry| entry.0 <= step)]
}

impl<L: Lab> Branch<L> {
    pub(crate) fn new(parent: Option<usize>, fork: usize, state: L) -> Self {
        Self {
            parent,
            fork,
            end: fork,
            actions: Vec::new(),
            events: Vec::new(),
            bookmarks: Vec::new(),
            costs: Vec::new(),
            checkpoints: vec![(fork, state)],
        }
    }

    /// Appends a step: an action, or with `None` a tick. `state` is what it led to.
    pub(crate) fn record(
        &mut self,
        action: Option<L::Action>,
        events: Vec<L::Event>,
        state: &L,
        is_costly: bool,
    ) {
        self.end += 1;
        let step = self.end;
        self.actions.extend(action.map(|action| (step, action)));
        self.events
            .extend(events.into_iter().map(|event| (step, event)));
        if is_costly {
            self.costs.push((step, state.cost()));
        }
        // A checkpoint right after a costly action means that no seek ever repeats it.
        if is_costly || step.is_multiple_of(CHECKPOINT_SPACING) {
            self.checkpoints.push((step, state.clone()));
        }
    }

    pub(crate) fn action_at(&self, step: usize) -> Option<&L::Action> {
        until(&self.actions, step)
            .last()
            .filter(|entry| entry.0 == step)
            .map(|entry| &entry.1)
    }

    /// The state at a step from `fork` to `end`, replayed from the nearest checkpoint.
    pub(crate) fn state_at(&self, step: usize) -> L {
        let (start, state) = until(&self.checkpoints, step)
            .last()
            .unwrap_or(&self.checkpoints[0]);
        let mut state = state.clone();
        let mut actions = self.actions[until(&self.actions, *start).len()..]
            .iter()
            .peekable();
        let mut unheard = Vec::new();
        for replayed in start + 1..=step {
            match actions.next_if(|entry| entry.0 == replayed) {
                // It was accepted in this very state when it was recorded.
                Some((_, action)) => _ = state.act(action, &mut unheard),
                None => state.tick(&mut unheard),
            }
        }
        state
    }

    /// Replaces everything after the child's fork with the child's own steps.
    pub(crate) fn give_way_to(&mut self, child: Self) {
        fn splice<T>(ours: &mut Vec<(usize, T)>, fork: usize, theirs: Vec<(usize, T)>) {
            ours.truncate(until(ours, fork).len());
            ours.extend(theirs);
        }
        splice(&mut self.actions, child.fork, child.actions);
        splice(&mut self.events, child.fork, child.events);
        splice(&mut self.costs, child.fork, child.costs);
        splice(&mut self.checkpoints, child.fork, child.checkpoints);
        self.bookmarks
            .retain(|bookmark| bookmark.step <= child.fork);
        self.bookmarks.extend(child.bookmarks);
        self.end = child.end;
    }

    /// The text form of the steps, with runs written as counts.
    pub(crate) fn transcript(&self, takes_count: impl Fn(&L::Action) -> bool) -> Vec<String> {
        let mut lines = Vec::new();
        let mut written = self.fork;
        let wait = |ticks: usize| (ticks > 0).then(|| format!("wait {ticks}"));
        for run in self
            .actions
            .chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1 && takes_count(&a.1))
        {
            let (step, action) = &run[0];
            lines.extend(wait(step - 1 - written));
            lines.push(if run.len() == 1 {
                action.to_string()
            } else {
                format!("{action} {}", run.len())
            });
            written = step - 1 + run.len();
        }
        lines.extend(wait(self.end - written));
        lines
    }
}
