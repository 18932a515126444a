//! The branches of a history, and the path through them that leads to the current one.

use std::sync::Arc;

use super::branch::{Branch, TakenStep};
use super::number::grouped;
use super::{AnyAction, AnyLab, AtStep, Checksum, Event, Result, Steps, refuse};

const MAX_BRANCHES: usize = 1_000;

/// The part of one branch that lies on the current path.
#[derive(Clone, Copy, Debug)]
struct PathSegment {
    branch: usize,
    last_step: usize,
}

/// How the branch numbers change when a branch is deleted. The number `vacated` is removed,
/// references to it move to `successor`, and higher numbers go down by one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Renumbering {
    vacated: usize,
    successor: usize,
    /// The steps of the deleted branch up to this one still exist, in another branch.
    pub last_kept_step: usize,
}

impl Renumbering {
    pub(crate) fn of(self, branch: usize) -> usize {
        match branch.cmp(&self.vacated) {
            std::cmp::Ordering::Less => branch,
            std::cmp::Ordering::Equal => self.successor,
            std::cmp::Ordering::Greater => branch - 1,
        }
    }
}

/// Methods that take a step number look it up on the path to the current branch.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    /// Copy-on-write, so that cloning the tree for a background job is cheap.
    branches: Vec<Arc<Branch>>,
    current: usize,
    /// From the root branch to the current branch.
    path: Vec<PathSegment>,
    total_steps: usize,
    total_cost: u64,
}

impl Tree {
    pub(super) fn new(start: &dyn AnyLab) -> Self {
        let mut tree = Self {
            branches: vec![Arc::new(Branch::new(None, 0, start))],
            current: 0,
            path: Vec::new(),
            total_steps: 0,
            total_cost: 0,
        };
        tree.select(0);
        tree
    }

    pub(crate) fn branches(&self) -> &[Arc<Branch>] {
        &self.branches
    }

    pub(crate) fn current(&self) -> usize {
        self.current
    }

    pub(crate) fn total_steps(&self) -> usize {
        self.total_steps
    }

    /// The number of operations that user scripts took, summed over all branches.
    pub(super) fn total_cost(&self) -> u64 {
        self.total_cost
    }

    pub(crate) fn lab_at(&self, step: usize) -> Box<dyn AnyLab> {
        self.branches[self.owner(step)].lab_at(step)
    }

    /// `None` if the step is a tick.
    pub(crate) fn action_at(&self, step: usize) -> Option<&AnyAction> {
        self.branches[self.owner(step)].actions.at(step)
    }

    /// How many of the steps up to `step` are ticks.
    pub(crate) fn ticks_until(&self, step: usize) -> usize {
        let actions = self
            .path_until(step)
            .map(|(branch, last)| branch.actions.count_until(last));
        step - actions.sum::<usize>()
    }

    pub(crate) fn events_until(
        &self,
        step: usize,
    ) -> impl DoubleEndedIterator<Item = AtStep<&dyn Event>> {
        self.path_until(step)
            .flat_map(|(branch, last)| branch.events.until(last))
    }

    pub(crate) fn count_events_until(&self, step: usize) -> usize {
        self.path_until(step)
            .map(|(branch, last)| branch.events.count_until(last))
            .sum()
    }

    pub(crate) fn event(&self, mut index: usize) -> Option<AtStep<&dyn Event>> {
        for (branch, last) in self.path_until(usize::MAX) {
            let count = branch.events.count_until(last);
            if index < count {
                return Some(branch.events.at(index));
            }
            index -= count;
        }
        None
    }

    /// Whether the path to the end of `other` includes this step of `branch`.
    pub(crate) fn leads_through(&self, other: usize, branch: usize, step: usize) -> bool {
        let owner_for = |mut branch: usize| {
            while let Some(parent) = self.branches[branch].parent
                && step <= self.branches[branch].fork
            {
                branch = parent;
            }
            branch
        };
        owner_for(other) == owner_for(branch)
    }

    /// A branch's steps after its fork, in the text form that `--do` and replay files use.
    pub(crate) fn transcript(&self, branch: usize) -> Vec<String> {
        let steps = self.branches[branch].steps();
        steps.iter().map(Steps::to_string).collect()
    }

    /// A checksum of the final state of every branch.
    pub(crate) fn checksum(&self) -> u64 {
        let mut checksum = Checksum::default();
        for branch in &self.branches {
            checksum.integer(branch.end as u64);
            branch.lab_at_end().add_to_checksum(&mut checksum);
        }
        checksum.value()
    }

    /// Each branch on the current path, with the last step to read from it, up to `step`.
    fn path_until(&self, step: usize) -> impl DoubleEndedIterator<Item = (&Branch, usize)> {
        self.path
            .iter()
            .map(move |segment| (&*self.branches[segment.branch], segment.last_step.min(step)))
    }

    /// The number of the branch that holds `step`.
    fn owner(&self, step: usize) -> usize {
        let index = self
            .path
            .partition_point(|segment| segment.last_step < step);
        self.path[index].branch
    }

    fn branch_mut(&mut self, branch: usize) -> &mut Branch {
        Arc::make_mut(&mut self.branches[branch])
    }

    /// Appends a step to the current branch. `lab` is the state after that step.
    pub(super) fn push(&mut self, taken: TakenStep<'_>, lab: &dyn AnyLab) {
        self.total_steps += taken.quiet_ticks + 1;
        self.total_cost += taken.cost.unwrap_or(0);
        self.branch_mut(self.current).push(taken, lab);
    }

    /// Adds an empty branch after `step` and makes it current. `lab` is the state at that step.
    pub(super) fn fork(&mut self, step: usize, lab: &dyn AnyLab) -> Result {
        if self.branches.len() >= MAX_BRANCHES {
            refuse!(
                "a lab can have at most {} branches: delete one under Debug",
                grouped(MAX_BRANCHES)
            );
        }
        let branch = Branch::new(Some(self.owner(step)), step, lab);
        self.branches.push(Arc::new(branch));
        self.select(self.branches.len() - 1);
        Ok(())
    }

    /// Makes a branch current. It must exist.
    pub(super) fn select(&mut self, branch: usize) {
        self.current = branch;
        self.path = vec![PathSegment {
            branch,
            last_step: usize::MAX,
        }];
        let mut child = &self.branches[branch];
        while let Some(parent) = child.parent {
            self.path.push(PathSegment {
                branch: parent,
                last_step: child.fork,
            });
            child = &self.branches[parent];
        }
        self.path.reverse();
    }

    /// The child that forks last. If `branch` is deleted, this child inherits the steps before its
    /// fork, which the other children need too.
    fn last_child_of(&self, branch: usize) -> Option<usize> {
        (0..self.branches.len())
            .filter(|&index| self.branches[index].parent == Some(branch))
            .max_by_key(|&index| self.branches[index].fork)
    }

    /// Whether deleting the branch, which must exist, would delete this step of it.
    pub(crate) fn would_lose(&self, branch: usize, step: usize) -> bool {
        step > self.last_step_kept_without(branch)
    }

    fn last_step_kept_without(&self, branch: usize) -> usize {
        self.branches[self.last_child_of(branch).unwrap_or(branch)].fork
    }

    pub(super) fn delete(&mut self, deleted: usize) -> Result<Renumbering> {
        if deleted >= self.branches.len() {
            refuse!("there is no such branch");
        }
        if self.branches.len() == 1 {
            refuse!("the only branch cannot be deleted");
        }
        let last_kept_step = self.last_step_kept_without(deleted);
        let (vacated, successor) = if let Some(last_child) = self.last_child_of(deleted) {
            let child = self.branches.remove(last_child);
            self.branch_mut(deleted)
                .merge_child(Arc::unwrap_or_clone(child));
            (last_child, deleted)
        } else {
            let removed = self.branches.remove(deleted);
            (deleted, removed.parent.unwrap_or(0))
        };
        let renumbering = Renumbering {
            vacated,
            successor,
            last_kept_step,
        };

        self.total_steps = 0;
        self.total_cost = 0;
        for branch in &mut self.branches {
            Arc::make_mut(branch).parent = branch.parent.map(|parent| renumbering.of(parent));
            self.total_steps += branch.end - branch.fork;
            for cost in branch.costs.all() {
                self.total_cost += cost.value;
            }
        }
        self.select(renumbering.of(self.current));
        Ok(renumbering)
    }
}
