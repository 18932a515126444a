//! Tries many edits of a solution in a few builds, to find those that its cases catch.

use std::sync::Arc;

use itertools::Itertools;

use super::screen::STAGES;
use super::{Effort, Finding, Judge, QUICK_TIME_LIMIT, Trial};
use crate::grading::cases::player::Player;
use crate::grading::cases::screen::{MOST_TURNS, ORIGINAL_TURNS};
use crate::grading::cases::suite::{RuleCases, Suite};
use crate::platform::{Progress, run_now};
use crate::runner::{Edit, Variants};
use crate::sim::Result;
use crate::trace::Sources;

/// For the rules that share a build. Each edit that does not compile may cost one.
const MAX_BUILDS: usize = 8;

pub(in crate::grading) struct Sifted {
    /// How many edits compile, and then fail a case.
    pub caught: usize,
    /// The indexes of the edits that may pass. Only a build of its own can prove that one does.
    pub left: Vec<usize>,
}

/// Advances `progress` by one for each edit that is not left.
pub(in crate::grading) fn sift(
    suite: &Suite,
    solution: &Arc<Sources>,
    edits: &[Edit],
    progress: &Progress,
) -> Result<Sifted> {
    let solution = suite.as_built(solution);
    let judge = Judge::new(suite, &solution, Effort::VerdictsOnly, progress);
    let (mut caught, mut left) = (0, (0..edits.len()).collect_vec());
    for rules in suite.rules_by_build() {
        let calls = rules[0].calls();
        let mut variants = Variants::new(&solution, calls.as_deref(), edits, progress);
        let mut untried = left.clone();
        untried.retain(|&it| !variants.needs_own_build(it));
        while !untried.is_empty()
            && let Some((mut games, batch)) = variants.build_batch(&untried, MAX_BUILDS)?
        {
            games.time_limit = Some(QUICK_TIME_LIMIT);
            let mut player = Player::of_games(games, &solution, calls.as_deref());
            // If the solution itself fails in this build, an edit's failure shows nothing.
            player.games.allow_turns(ORIGINAL_TURNS);
            if batch.is_empty() || judge.fails_a_case(&rules, &mut player)? != Some(false) {
                break;
            }
            player.games.allow_turns(MOST_TURNS);
            for (&index, &number) in batch.iter().sorted() {
                variants.switch_on(&mut player.games, index, number)?;
                if judge.fails_a_case(&rules, &mut player)? == Some(true) {
                    caught += 1;
                    left.retain(|&it| it != index);
                    run_now(progress.advance(1))?;
                }
            }
            untried.retain(|it| !batch.contains_key(it) && !variants.is_rejected(*it));
        }
        let rejected = left.extract_if(.., |it| variants.is_rejected(*it)).count();
        run_now(progress.advance(rejected))?;
    }
    Ok(Sifted { caught, left })
}

impl Judge<'_> {
    /// `None` if it does not compile, which Python finds only when it runs.
    fn fails_a_case(&self, rules: &[&RuleCases], player: &mut Player) -> Result<Option<bool>> {
        // Rules differ in what they catch, so each gets its turn early.
        let cases = rules.iter().flat_map(|&rule| {
            let cases = rule.cases.iter().enumerate();
            cases.map(move |(index, solved)| (index, rule, solved))
        });
        let mut trials = Vec::new();
        for (index, rule, solved) in cases.sorted_by_key(|it| it.0) {
            let trial = Self::run(rule, solved, player)?;
            if trial.compile_error().is_some() {
                return Ok(None);
            }
            let is_over = trial.is_costly() || trial.problem().is_some();
            trials.push((rule, trial));
            if is_over || player.games.has_used_its_time() {
                break;
            }
            if STAGES.contains(&index) && self.has_fault(&trials) {
                return Ok(Some(true));
            }
        }
        Ok(Some(self.has_fault(&trials)))
    }

    fn has_fault(&self, trials: &[(&RuleCases, Trial)]) -> bool {
        let trials = trials.iter().map(|(rule, trial)| (*rule, trial));
        self.findings(trials).iter().any(Finding::is_fault)
    }
}
