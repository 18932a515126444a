//! A search's budget, and what its edits have shown so far.

use std::collections::BTreeMap;

use super::suspects::Line;
use crate::grading::cases::screen::Outcome;
use crate::runner::{Batch, Edit, Variants};

// The budget is counted, and not timed, so that every computer finds the same cause.
/// In the units of [`crate::runner::Games::work`].
const MAX_WORK: usize = 220_000;
const WORK_OF_BUILD: usize = 8_000;
const MAX_PROOFS: usize = 5;
/// For a guess, an edit that mends the rule and breaks another counts as this many that shift it.
const WEIGHT_OF_TRADE: f32 = 3.0;
/// An edit that needs a build waits for those that are this much less likely, and need none.
const EASE_OF_BUILD: f32 = 0.2;

/// What a search has spent, and the edits that were of some use.
#[derive(Default)]
pub(super) struct Tally<'a> {
    pub tries: usize,
    work: usize,
    proofs: usize,
    /// A line on which one edit has kept the referee long gets no more.
    costly_lines: Vec<Line>,
    /// The best first, each with its [`super::queue::Taken::evidence`].
    survivors: Vec<(Outcome, f32, &'a Edit)>,
}

impl<'a> Tally<'a> {
    pub(super) fn has_room(&self, builds: usize) -> bool {
        self.work + builds * WORK_OF_BUILD < MAX_WORK && self.proofs < MAX_PROOFS
    }

    /// How many builds the rest of the budget pays for, with those that have been made.
    pub(super) fn most_builds(&self) -> usize {
        MAX_WORK.saturating_sub(self.work) / WORK_OF_BUILD
    }

    pub(super) fn ease_of(
        &self,
        index: usize,
        edit: &Edit,
        batch: &Batch,
        variants: &Variants<'_>,
    ) -> f32 {
        let may_build = variants.builds < self.most_builds() && !variants.is_rejected(index);
        match batch.contains_key(&index) {
            _ if self.costly_lines.contains(&(edit.file, edit.line)) => 0.0,
            true => 1.0,
            false if may_build => EASE_OF_BUILD,
            false => 0.0,
        }
    }

    /// To mend some cases says most, unless it is only one, which is
    /// most often luck. Otherwise it is the line whose edits bear most on what the referee sees.
    pub(super) fn likeliest_line(&self) -> Option<(Outcome, Line)> {
        let line_of = |edit: &Edit| (edit.file, edit.line);
        match *self.survivors.first()? {
            (Outcome::Helps(1), ..) => return None,
            (best @ (Outcome::Helps(_) | Outcome::MendsRule), _, edit) => {
                return Some((best, line_of(edit)));
            }
            _ => {}
        }
        let mut lines = BTreeMap::<Line, (Outcome, f32)>::new();
        for &(outcome, evidence, edit) in &self.survivors {
            let factor = if outcome == Outcome::Shifts {
                1.0
            } else {
                WEIGHT_OF_TRADE
            };
            lines.entry(line_of(edit)).or_insert((outcome, 0.0)).1 += factor * evidence;
        }
        let best = lines.into_iter().max_by(|a, b| a.1.1.total_cmp(&b.1.1));
        best.map(|(line, (outcome, _))| (outcome, line))
    }

    pub(super) fn charge(&mut self, edit: &Edit, work: usize) {
        self.work += work;
        self.costly_lines
            .extend((work > MAX_WORK / 5).then_some((edit.file, edit.line)));
    }

    pub(super) fn add(&mut self, outcome: Outcome, evidence: f32, edit: &'a Edit) {
        self.tries += 1;
        match outcome {
            Outcome::Fails => {}
            Outcome::MendsAll => self.proofs += 1,
            _ => {
                let is_better = |it: &(Outcome, f32, _)| (it.0, it.1) >= (outcome, evidence);
                let place = self.survivors.partition_point(is_better);
                self.survivors.insert(place, (outcome, evidence, edit));
            }
        }
    }

    /// The edits that mend the rule and leave others broken, as far as the budget can prove them.
    pub(super) fn partial_mends(&self) -> impl Iterator<Item = &'a Edit> {
        let mends = self
            .survivors
            .iter()
            .filter(|it| it.0 == Outcome::MendsRule);
        mends.map(|it| it.2).take(MAX_PROOFS - self.proofs)
    }
}
