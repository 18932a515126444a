//! Decides whether one run of a student's program was right.

use itertools::Itertools;

use super::Judge;
use super::trial::Trial;
use crate::grading::cases::compare::{self, Compare, Doubt, Outcome, Reading, Wording};
use crate::grading::cases::suite::RuleCases;
use crate::grading::failed_case::Difference;
use crate::grading::referee::rule_result::{CheckError, check_dependencies};
use crate::runner::{Problem, uncontrolled_randomness};
use crate::trace::Language;

pub(super) enum Finding {
    Right,
    Doubtful(Doubt, Difference),
    /// Holds the reason why a failure may not be the program's fault.
    Excused(String),
    Wrong(Difference),
    /// See [`Outcome::Buried`].
    Buried(Difference),
    Failed(Problem),
}

impl Finding {
    pub(super) fn is_fault(&self) -> bool {
        matches!(self, Self::Wrong(_) | Self::Buried(_) | Self::Failed(_))
    }

    pub(super) fn is_buried(&self) -> bool {
        matches!(self, Self::Buried(_))
    }
}

/// Why a problem may not be the program's fault.
pub(super) fn excuse(problem: &Problem) -> Option<String> {
    match check_dependencies(problem) {
        Err(CheckError::Unsure(reason)) => Some(reason),
        _ => None,
    }
}

impl<'a> Judge<'a> {
    /// Judges these runs under readings that are learnt from them alone.
    pub(super) fn findings<'t>(
        &self,
        trials: impl Iterator<Item = (&'t RuleCases, &'t Trial)> + Clone,
    ) -> Vec<Finding> {
        let readings = self.readings_if_needed(&trials);
        trials
            .map(|(rule, trial)| self.find(&readings, rule, trial))
            .collect()
    }

    /// A program that prints just what the solution does needs no reading, and is never shrunk.
    pub(super) fn readings_if_needed<'t>(
        &self,
        trials: &(impl Iterator<Item = (&'t RuleCases, &'t Trial)> + Clone),
    ) -> Vec<Reading<'a>> {
        let differs = |(rule, it): (&RuleCases, &Trial)| {
            rule.compares_answers()
                && (it.problem().is_some() || it.solved.output != it.result.output)
        };
        if trials.clone().any(differs) {
            self.learn_readings(trials)
        } else {
            Vec::new()
        }
    }

    pub(super) fn learn_readings<'t>(
        &self,
        trials: &(impl Iterator<Item = (&'t RuleCases, &'t Trial)> + Clone),
    ) -> Vec<Reading<'a>> {
        let usable = trials.clone().filter(|(rule, it)| {
            rule.compares_answers() && it.problem().is_none() && !it.is_too_long()
        });
        let tolerance = usable.clone().find_map(|(rule, _)| rule.settings.tolerance);
        let wording = Wording::of_strings(&self.outline().strings);
        let learn = |is_given: bool| {
            let trials = usable
                .clone()
                .map(|(_, it)| it)
                .filter(|it| it.solved.is_given == is_given);
            let trials = trials.map(|it| (it.solved.typed(), it)).collect_vec();
            let cases = trials
                .iter()
                .map(|(typed, it)| (typed.as_str(), &it.solved.output, &it.result.output));
            Reading::learn(
                self.suite.key(is_given),
                tolerance,
                wording.clone(),
                &cases.collect_vec(),
            )
        };
        [false, true].map(learn).into()
    }

    pub(super) fn find(
        &self,
        readings: &[Reading<'_>],
        rule: &RuleCases,
        trial: &Trial,
    ) -> Finding {
        if let Some(problem) = trial.problem() {
            return excuse(problem)
                .map_or_else(|| Finding::Failed(problem.clone()), Finding::Excused);
        }
        let (solved, got, tolerance) =
            (&trial.solved, &trial.result.output, rule.settings.tolerance);
        let outcome = match rule.settings.compare {
            _ if solved.output == *got => Outcome::Right,
            Compare::Exact => compare::exact(&solved.output.text(), &got.text()),
            _ if rule.settings.is_call => {
                compare::values(&solved.output.text(), &got.text(), tolerance)
            }
            Compare::Answers if !trial.is_too_long() => readings[usize::from(solved.is_given)]
                .compare(&solved.typed(), &solved.output, got, tolerance),
            Compare::Answers | Compare::Words => {
                compare::words(&solved.output.text(), &got.text(), tolerance)
            }
        };
        // Java and Python turn a rigged number into the same value, but C's `rand() % n` does not.
        let is_c = |language| language == Language::Cpp;
        let draws_alike = trial.result.log.draws() == solved.draws
            && self.suite.language().map(is_c) == Some(is_c(self.sources.language));
        let has_own_chance =
            || uncontrolled_randomness(self.outline(), self.sources.language).is_some();
        match outcome {
            Outcome::Right => Finding::Right,
            _ if solved.draws > 0 && !draws_alike && (trial.result.log.draws() > 0 || has_own_chance()) => Finding::Excused(
                "It draws its random numbers in another way than the solution, so its answers may rightly differ.".to_owned(),
            ),
            Outcome::Unsure(doubt, difference) => Finding::Doubtful(doubt, difference),
            Outcome::Wrong(difference) => Finding::Wrong(difference),
            Outcome::Buried(difference) => Finding::Buried(difference),
        }
    }
}
