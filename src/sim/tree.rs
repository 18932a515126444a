//! The branches of a history, and the path through them that leads to the current one.

use std::sync::Arc;

use super::branch::{Branch, TakenStep};
use super::number::grouped;
use super::{AnyAction, AnyLab, AtStep, Checksum, Event, Result, Steps, refuse};

const MAX_BRANCHES: usize = 1_000;

/// The part of one branch that lies on the current path.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    branch: usize,
    last_step: usize,
}

/// What deleting a branch does to the numbers of the others. One place in the list is given up,
/// and what pointed at it points at its successor.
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

/// Whatever takes a step as its argument looks along the current path.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    /// Shared with copies of the tree until they change, so that a job's copy costs little.
    branches: Vec<Arc<Branch>>,
    current: usize,
    /// From the first branch to the current one.
    path: Vec<Stretch>,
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

    /// The number of the current branch.
    pub(crate) fn current(&self) -> usize {
        self.current
    }

    /// The steps of all branches together.
    pub(crate) fn total_steps(&self) -> usize {
        self.total_steps
    }

    /// The operations that users' code took, in all branches together.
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

    /// Whether the way to the end of `other` leads through this step of `branch`.
    pub(crate) fn leads_through(&self, other: usize, branch: usize, step: usize) -> bool {
        let holder_for = |mut branch: usize| {
            while let Some(parent) = self.branches[branch].parent
                && step <= self.branches[branch].fork
            {
                branch = parent;
            }
            branch
        };
        holder_for(other) == holder_for(branch)
    }

    /// A branch's own steps as text, which `--do` and replay files read back.
    pub(crate) fn transcript(&self, branch: usize) -> Vec<String> {
        let steps = self.branches[branch].steps();
        steps.iter().map(Steps::to_string).collect()
    }

    /// Covers how every branch ends.
    pub(crate) fn checksum(&self) -> u64 {
        let mut checksum = Checksum::default();
        for branch in &self.branches {
            checksum.whole(branch.end as u64);
            branch.lab_at_end().add_to_checksum(&mut checksum);
        }
        checksum.value()
    }

    /// Each branch on the path, with the last of its steps that is wanted.
    fn path_until(&self, step: usize) -> impl DoubleEndedIterator<Item = (&Branch, usize)> {
        self.path
            .iter()
            .map(move |stretch| (&*self.branches[stretch.branch], stretch.last_step.min(step)))
    }

    /// The number of the branch that holds `step`.
    fn owner(&self, step: usize) -> usize {
        let index = self
            .path
            .partition_point(|stretch| stretch.last_step < step);
        self.path[index].branch
    }

    fn branch_mut(&mut self, branch: usize) -> &mut Branch {
        Arc::make_mut(&mut self.branches[branch])
    }

    /// Appends a step to the current branch. `lab` is what it led to.
    pub(super) fn push(&mut self, taken: TakenStep<'_>, lab: &dyn AnyLab) {
        self.total_steps += taken.quiet_ticks + 1;
        self.total_cost += taken.cost.unwrap_or(0);
        self.branch_mut(self.current).push(taken, lab);
    }

    /// Adds an empty branch after `step`, where the lab is `lab`, and makes it current.
    pub(super) fn fork(&mut self, step: usize, lab: &dyn AnyLab) -> Result {
        if self.branches.len() >= MAX_BRANCHES {
            refuse!(
                "a lab holds {} branches at most: delete one under Debug",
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
        self.path = vec![Stretch {
            branch,
            last_step: usize::MAX,
        }];
        let mut child = &self.branches[branch];
        while let Some(parent) = child.parent {
            self.path.push(Stretch {
                branch: parent,
                last_step: child.fork,
            });
            child = &self.branches[parent];
        }
        self.path.reverse();
    }

    /// The child that forks last. It takes over the steps that a deleted branch's children need.
    fn heir_of(&self, branch: usize) -> Option<usize> {
        (0..self.branches.len())
            .filter(|&index| self.branches[index].parent == Some(branch))
            .max_by_key(|&index| self.branches[index].fork)
    }

    /// Whether deleting the branch, which must exist, would delete this step of it.
    pub(crate) fn would_lose(&self, branch: usize, step: usize) -> bool {
        step > self.last_step_kept_without(branch)
    }

    fn last_step_kept_without(&self, branch: usize) -> usize {
        self.branches[self.heir_of(branch).unwrap_or(branch)].fork
    }

    pub(super) fn delete(&mut self, doomed: usize) -> Result<Renumbering> {
        if doomed >= self.branches.len() || self.branches.len() == 1 {
            refuse!("the only branch cannot be deleted");
        }
        let last_kept_step = self.last_step_kept_without(doomed);
        let (vacated, successor) = if let Some(heir) = self.heir_of(doomed) {
            let child = self.branches.remove(heir);
            self.branch_mut(doomed)
                .give_way_to(Arc::unwrap_or_clone(child));
            (heir, doomed)
        } else {
            let removed = self.branches.remove(doomed);
            (doomed, removed.parent.unwrap_or(0))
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
            self.total_cost += branch
                .costs
                .all()
                .iter()
                .map(|cost| cost.value)
                .sum::<u64>();
        }
        self.select(renumbering.of(self.current));
        Ok(renumbering)
    }
}
