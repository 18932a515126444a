//! Searches a failing case's pattern for the smallest input that still fails.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Finding, Judge, Trial};
use crate::grading::cases::player::Player;
use crate::grading::cases::suite::RuleCases;
use crate::runner::Recorder;
use crate::sim::Result;
use crate::trace::Language;

/// The budget is counted in runs and builds, so that every computer finds the same input.
const MAX_RUNS: usize = 1_500;
/// Calls in a compiled language need a build for each round of smaller inputs.
const MAX_BUILDS: usize = 3;

impl Judge<'_> {
    pub(super) fn shrink(
        &self,
        rule: &RuleCases,
        mut best: (Finding, Trial),
        player: &mut Player,
    ) -> Result<(Finding, Trial)> {
        let (Some(plan), Some((index, mut sample))) = (&rule.plan, best.1.solved.origin.clone())
        else {
            return Ok(best);
        };
        let is_compiled = |language| language != Language::Python;
        let needs_builds = rule.settings.is_call
            && (player.has_fixed_calls() || self.suite.language().is_some_and(is_compiled));
        let mut tried: HashSet<_> = rule.cases.iter().map(|it| it.case.clone()).collect();
        let (mut runs, mut rounds) = (0, 0);
        'rounds: while !best.1.is_costly() && (!needs_builds || rounds < MAX_BUILDS) {
            rounds += 1;
            let smaller = plan.patterns[index]
                .smaller(&sample)
                .into_iter()
                .map(|it| (plan.case_of(&it), it));
            let smaller = smaller
                .filter(|(case, _)| !tried.contains(case))
                .take(MAX_RUNS - runs)
                .collect_vec();
            for batch in smaller.chunks(if needs_builds {
                smaller.len().max(1)
            } else {
                1
            }) {
                let cases = batch.iter().map(|(case, _)| case.clone()).collect_vec();
                if player.has_fixed_calls() {
                    let calls = cases.iter().map(|it| it.input.as_str()).collect_vec();
                    let Ok(rebuilt) = self.build(Some(&calls), &mut Recorder::default())? else {
                        break 'rounds;
                    };
                    *player = rebuilt;
                }
                let solved = self.suite.solve_more(rule, &cases, self.progress)?;
                for ((case, candidate), solved) in batch.iter().zip(solved) {
                    tried.insert(case.clone());
                    runs += 1;
                    let Some(solved) = solved else { continue };
                    let trial = Self::run(rule, &solved, player)?;
                    let finding = self.find(&self.readings, rule, &trial);
                    if finding.is_fault() && (best.0.is_buried() || !finding.is_buried()) {
                        (best, sample) = ((finding, trial), candidate.clone());
                        continue 'rounds;
                    } else if trial.is_costly() {
                        break 'rounds;
                    }
                }
            }
            break;
        }
        Ok(best)
    }
}
