//! Tests an exercise itself: runs its solution, and then small changes to it that rules should catch.

use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::{Exercise, RuleInfo};
use crate::grading::cases::{Effort, sift};
use crate::grading::marks::{Marks, RuleMark};
use crate::grading::referee::rule_result::COMPILES;
use crate::grading::verdict::Verdict;
use crate::platform::{Progress, map_in_parallel, run_now};
use crate::runner::{Edit, Recorder, is_safe_to_edit, small_edits};
use crate::sim::{Result, refuse};
use crate::trace::Sources;

/// A change that no case catches needs a build. If a solution allows more, an even sample of them is tried.
const MAX_CHANGES: usize = 80;
const SAMPLE_CASES: usize = 4;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct ExerciseReport {
    pub title: String,
    pub rules: Vec<RuleReport>,
    /// How many changes to the solution compiled.
    pub tried: usize,
    pub missed: Vec<MissedChange>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct RuleReport {
    pub id: String,
    pub points: f64,
    pub cases: usize,
    /// A few of its cases, from the smallest to the largest.
    pub samples: Vec<SampleCase>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SampleCase {
    pub input: String,
    pub arguments: Vec<String>,
    pub expected: String,
}

/// A change to one line of the solution, after which it still passes every rule.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct MissedChange {
    pub file: String,
    pub line: usize,
    pub before: String,
    pub after: String,
}

impl Exercise {
    /// The cases only, which is quick. The exercise must have been prepared.
    pub(crate) fn report_of_cases(&self) -> ExerciseReport {
        let report = |rule: &RuleInfo| {
            let cases = self
                .suite
                .iter()
                .flat_map(|suite| suite.cases_of(&rule.id))
                .collect_vec();
            let spread =
                (0..SAMPLE_CASES).map(|it| it * cases.len().saturating_sub(1) / (SAMPLE_CASES - 1));
            let samples =
                spread
                    .dedup()
                    .filter_map(|index| cases.get(index))
                    .map(|(case, output)| SampleCase {
                        input: case.input.clone(),
                        arguments: case.arguments.clone(),
                        expected: output.shown(),
                    });
            RuleReport {
                id: rule.id.clone(),
                points: rule.points,
                cases: cases.len(),
                samples: samples.collect(),
            }
        };
        ExerciseReport {
            title: self.title.clone(),
            rules: self.rules.iter().map(report).collect(),
            ..ExerciseReport::default()
        }
    }

    /// A rule may rightly earn nothing if it waits for a person or for another rule, or if it is a
    /// classic's bonus.
    fn is_broken(&self, mark: &RuleMark) -> bool {
        let must_earn = |rule: &RuleInfo| {
            let is_optional = rule.bonus && rule.builtin.is_some();
            let is_waiting =
                rule.by_person || !rule.needs.is_empty() && mark.verdict == Verdict::Unsure;
            rule.id == mark.id && !is_optional && !is_waiting
        };
        mark.verdict == Verdict::Fault || !mark.earned && self.rules.iter().any(must_earn)
    }

    /// Fails if the solution breaks a rule.
    pub(crate) fn check(&self, progress: &Progress) -> Result<ExerciseReport> {
        let exercise = self.prepared(&progress.part())?;
        let mut report = exercise.report_of_cases();
        let Some(solution) = &self.solution else {
            return Ok(report);
        };
        let mark = |sources, effort| {
            exercise.mark_with(&sources, effort, &mut Recorder::default(), &progress.part())
        };
        let first_broken = |marks: Marks| marks.rules.into_iter().find(|it| self.is_broken(it));
        if let Some(rule) = first_broken(mark(Arc::clone(solution), Effort::Full)?) {
            refuse!(
                "the solution does not pass its own rule `{}`. {} Fix the solution or the rule",
                rule.id,
                rule.explanation
            );
        }
        if !is_safe_to_edit(solution) {
            return Ok(report);
        }
        let edits = small_edits(solution);
        let count = edits.len().min(MAX_CHANGES);
        let edits = (0..count)
            .map(|index| edits[index * edits.len() / count].clone())
            .collect_vec();
        progress.expect(edits.len());
        let suite = exercise.suite(progress)?;
        let sifted = sift(&suite, solution, &edits, progress)?;
        report.tried = sifted.caught;
        let left = sifted.left.iter().map(|&it| &edits[it]).collect_vec();
        let try_edit = |edit: &Edit| {
            let changed = Arc::new(edit.applied_to(solution));
            let line = |sources: &Sources| {
                sources.files[edit.file]
                    .line(edit.line)
                    .unwrap_or_default()
                    .trim()
                    .to_owned()
            };
            let change = MissedChange {
                file: solution.name_of(edit.file).to_owned(),
                line: edit.line,
                before: line(solution),
                after: line(&changed),
            };
            let broken = first_broken(mark(changed, Effort::VerdictsOnly)?);
            run_now(progress.advance(1))?;
            Ok((change, broken.map(|rule| rule.id)))
        };
        for (change, broken) in map_in_parallel(left, try_edit)? {
            report.tried += usize::from(broken.as_deref() != Some(COMPILES));
            report.missed.extend(broken.is_none().then_some(change));
        }
        Ok(report)
    }
}
