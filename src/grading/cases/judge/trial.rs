//! Runs a student's program on cases.

use itertools::Itertools;

use super::Judge;
use crate::grading::cases::player::{Player, RunResult};
use crate::grading::cases::suite::{RuleCases, Solved};
use crate::platform::run_now;
use crate::runner::{Problem, State};
use crate::sim::Result;

/// A program's output is not kept once it is this much longer than ten times the solution's.
const SPARE_OUTPUT_BYTES: usize = 20_000;

/// One run of the student's program.
pub(super) struct Trial {
    pub solved: Solved,
    pub result: RunResult,
}

impl Trial {
    pub(super) fn compile_error(&self) -> Option<&Problem> {
        match &self.result.log.state {
            State::DoesNotCompile(problem) => Some(problem),
            _ => None,
        }
    }

    pub(super) fn problem(&self) -> Option<&Problem> {
        self.result.problem()
    }

    pub(super) fn is_too_long(&self) -> bool {
        let length = |parts: &[String]| parts.iter().map(String::len).sum::<usize>();
        length(&self.result.output.0) > 10 * length(&self.solved.output.0) + SPARE_OUTPUT_BYTES
    }

    /// Whether each further case could take seconds, or much memory.
    pub(super) fn is_costly(&self) -> bool {
        self.result.log.was_stopped() || self.is_too_long()
    }
}

impl Judge<'_> {
    pub(super) fn run(rule: &RuleCases, solved: &Solved, player: &mut Player) -> Result<Trial> {
        let play =
            |player: &mut Player| player.play(&solved.case, &rule.settings.files, solved.rigged);
        let may_stop_early = rule.compares_answers() && !solved.reads_to_end && !solved.is_given;
        let ends_input = player.ends_input;
        player.ends_input |= !may_stop_early;
        let mut result = play(player)?;
        player.ends_input = ends_input;
        // A program that offers another round fails when its input ends, but has answered by then.
        let has_answered = || {
            result
                .output
                .0
                .iter()
                .nth_back(1)
                .is_some_and(|it| it.lines().count() > 1)
        };
        if may_stop_early && result.reads_to_end && result.problem().is_some() && has_answered() {
            player.ends_input = false;
            result = play(player)?;
        }
        Ok(Trial {
            solved: solved.clone(),
            result,
        })
    }

    /// Runs the hidden rules last, and then starts afresh, so that nothing of theirs can be shown.
    pub(super) fn run_all(
        &self,
        rules: &[&RuleCases],
        player: &mut Player,
    ) -> Result<Vec<Vec<Trial>>> {
        let mut all = rules.iter().map(|_| Vec::new()).collect_vec();
        for (rule, trials) in rules
            .iter()
            .zip(&mut all)
            .sorted_by_key(|(rule, _)| rule.is_hidden)
        {
            for solved in &rule.cases {
                let is_over = |last: &Trial| last.is_costly() || last.compile_error().is_some();
                if trials.last().is_some_and(is_over) || player.games.has_used_its_time() {
                    break;
                }
                trials.push(Self::run(rule, solved, player)?);
            }
            run_now(self.progress.advance(1))?;
        }
        if rules.iter().any(|rule| rule.is_hidden) {
            player.games.restart();
        }
        Ok(all)
    }
}
