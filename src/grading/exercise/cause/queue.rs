//! Decides which edit is tried next. What the earlier ones did changes the order.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::suspects::{Line, Suspects};
use crate::runner::Edit;

const MAX_EDITS: usize = 2_500;
/// Each further edit to a line counts for less by this much, so that no line uses up the budget.
const CROWDING: f32 = 0.08;
/// How much likelier a line's edits become, once one of them has had an effect on the fault.
const EFFECTIVE_LINE: f32 = 2.0;

struct Candidate {
    index: usize,
    line: usize,
    likelihood: f32,
    /// `None` until the screen has had its first look.
    promise: Option<f32>,
}

pub(super) struct Queue {
    waiting: Vec<Candidate>,
    /// For each line that has edits, in the order in which they first come.
    line_factors: Vec<f32>,
}

/// An edit that has been taken from the queue.
pub(super) struct Taken(Candidate);

impl Taken {
    /// Among the edits that came with the queue.
    pub(super) fn index(&self) -> usize {
        self.0.index
    }

    /// How much it counts for in a guess. A wrong edit that acts late says more than one that acts early.
    pub(super) fn evidence(&self) -> f32 {
        self.0.likelihood * self.0.promise.unwrap_or(1.0).powi(4)
    }

    pub(super) fn has_shown_promise(&self) -> bool {
        self.0.promise.is_some()
    }
}

impl Queue {
    /// The edits must come heaviest first. Returns those that are worth a try.
    pub(super) fn new(edits: Vec<Edit>, suspects: &Suspects) -> (Self, Vec<Edit>) {
        let mut lines = FxHashMap::<Line, (usize, f32)>::default();
        let with_likelihood = |edit: Edit| {
            let (line, next) = ((edit.file, edit.line), lines.len());
            let (number, count) = lines.entry(line).or_insert((next, 0.0));
            *count += 1.0;
            let likelihood = edit.weight * suspects.suspicion_of(line) / (1.0 + CROWDING * *count);
            (likelihood, *number, edit)
        };
        let ranked = edits.into_iter().map(with_likelihood);
        let ranked = ranked.sorted_by(|a, b| b.0.total_cmp(&a.0)).take(MAX_EDITS);
        let (waiting, edits) = (ranked.enumerate())
            .map(|(index, (likelihood, line, edit))| {
                (
                    Candidate {
                        index,
                        line,
                        likelihood,
                        promise: None,
                    },
                    edit,
                )
            })
            .unzip();
        let line_factors = vec![1.0; lines.len()];
        (
            Self {
                waiting,
                line_factors,
            },
            edits,
        )
    }

    fn priority(&self, candidate: &Candidate) -> f32 {
        candidate.likelihood * candidate.promise.unwrap_or(1.0) * self.line_factors[candidate.line]
    }

    /// The indexes of all the edits that are waiting, likeliest first.
    pub(super) fn in_order(&self) -> Vec<usize> {
        let sorted =
            (self.waiting.iter()).sorted_by(|a, b| self.priority(b).total_cmp(&self.priority(a)));
        sorted.map(|it| it.index).collect()
    }

    /// `ease` is from 0, for an edit that cannot be tried, to 1, for one that needs no build.
    pub(super) fn take(&mut self, ease: impl Fn(usize) -> f32) -> Option<Taken> {
        let worths = (self.waiting.iter()).map(|it| self.priority(it) * ease(it.index));
        let possible = worths.enumerate().filter(|&(_, worth)| worth > 0.0);
        let (place, _) = possible.min_by(|a, b| b.1.total_cmp(&a.1))?;
        Some(Taken(self.waiting.remove(place)))
    }

    /// Lets an edit wait until those with more promise have been tried.
    pub(super) fn put_back(&mut self, Taken(mut candidate): Taken, promise: f32) {
        candidate.promise = Some(promise);
        self.waiting.push(candidate);
    }

    pub(super) fn favour_line_of(&mut self, taken: &Taken) {
        self.line_factors[taken.0.line] = EFFECTIVE_LINE;
    }
}
