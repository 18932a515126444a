//! Tries an edit on a rule's cases, beginning with those that have ruled out other edits.

use std::sync::Arc;

use itertools::Itertools;

use super::{Effort, Finding, Judge, Trial};
use crate::grading::cases::compare::Transcript;
use crate::grading::cases::player::Player;
use crate::grading::cases::screen::{MOST_TURNS, Outcome, Screen, turns_for};
use crate::grading::cases::suite::{RuleCases, Solved, Suite};
use crate::platform::Progress;
use crate::sim::Result;
use crate::trace::Sources;

/// The outputs are compared when this many cases have run. Fewer would say little about a layout.
pub(super) const STAGES: [usize; 3] = [1, 6, 30];

#[derive(Clone, Copy)]
struct RuleCase<'a> {
    rule: &'a RuleCases,
    solved: &'a Solved,
    /// Whether the original program gets it wrong.
    is_failed: bool,
}

pub(in crate::grading) struct CaseScreen<'a> {
    judge: Judge<'a>,
    rule: &'a RuleCases,
    /// A failed one comes first, and those of the other broken rules come last.
    cases: Vec<RuleCase<'a>>,
    /// How many are the rule's own, or belong to a rule that holds.
    required: usize,
    /// What the original prints for the first case, and the turns that an edit may take on it.
    first: Option<(Transcript, usize)>,
}

impl<'a> CaseScreen<'a> {
    /// `None` if the rule has no cases. `holds` says whether a rule earns its points.
    pub(in crate::grading) fn new(
        suite: &'a Suite,
        id: &str,
        holds: impl Fn(&str) -> bool,
        sources: &'a Arc<Sources>,
        progress: &'a Progress,
    ) -> Option<Self> {
        let rule = suite.rules().iter().find(|it| it.id == id)?;
        // Calls need a build for each rule. A hidden case may not decide what a student is told.
        let others = suite.rules().iter().filter(|it| {
            it.id != id
                && !it.settings.is_call
                && !rule.settings.is_call
                && (holds(&it.id) || !it.is_hidden)
        });
        let (kept, broken): (Vec<_>, Vec<_>) = others.partition(|it| holds(&it.id));
        let cases_of = |rules: Vec<&'a RuleCases>| {
            let cases = |rule: &'a RuleCases| {
                rule.cases.iter().map(move |solved| RuleCase {
                    rule,
                    solved,
                    is_failed: false,
                })
            };
            rules.into_iter().flat_map(cases).collect_vec()
        };
        let required = cases_of([vec![rule], kept].concat());
        Some(Self {
            judge: Judge::new(suite, sources, Effort::VerdictsOnly, progress),
            rule,
            required: required.len(),
            cases: [required, cases_of(broken)].concat(),
            first: None,
        })
    }

    fn findings(&self, cases: &[RuleCase<'_>], trials: &[Trial]) -> Vec<Finding> {
        let rules = cases.iter().map(|it| it.rule);
        self.judge.findings(rules.zip(trials))
    }

    /// The calls that the program must be built with, if the rule tests a function.
    pub(in crate::grading) fn calls(&self) -> Option<Vec<&'a str>> {
        self.rule.calls()
    }
}

impl Screen for CaseScreen<'_> {
    /// Finds the cases that the original fails, and puts the shortest of them first.
    fn study(&mut self, player: &mut Player) -> Result {
        player.games.allow_turns(MOST_TURNS);
        let mut trials = Vec::new();
        for case in self.cases.iter().take(self.rule.cases.len()) {
            trials.push(Judge::run(case.rule, case.solved, player)?);
            if trials.last().is_some_and(Trial::is_costly) {
                break;
            }
        }
        let findings = self.findings(&self.cases, &trials);
        for (case, finding) in self.cases.iter_mut().zip(findings) {
            case.is_failed = finding.is_fault();
        }
        let failed = self.cases.iter().enumerate().filter(|(_, it)| it.is_failed);
        let Some((first, _)) = failed.min_by_key(|(_, it)| it.solved.case.input.len()) else {
            return Ok(());
        };
        self.cases[..=first].rotate_right(1);
        let RuleCase { rule, solved, .. } = self.cases[0];
        let turns = turns_for(|turns| {
            player.games.allow_turns(turns);
            Ok(Judge::run(rule, solved, player)?.result.log)
        })?;
        self.first = Some((trials.swap_remove(first).result.output, turns));
        Ok(())
    }

    fn outcome(&mut self, player: &mut Player) -> Result<Outcome> {
        let Some((original, turns)) = &self.first else {
            return Ok(Outcome::Fails);
        };
        let cases = &self.cases;
        let mut trials = Vec::new();
        player.games.allow_turns(*turns);
        for case in cases {
            let trial = Judge::run(case.rule, case.solved, player)?;
            let has_problem = trial.problem().is_some();
            if trials.is_empty()
                && (has_problem
                    || trial.result.output == *original && trial.solved.output != *original)
            {
                return Ok(Outcome::Fails);
            }
            player.games.allow_turns(MOST_TURNS);
            let is_wrong = has_problem
                || !case.rule.compares_answers()
                    && self.judge.find(&[], case.rule, &trial).is_fault();
            trials.push(trial);
            if !is_wrong
                && !STAGES.contains(&trials.len())
                && ![self.required, cases.len()].contains(&trials.len())
            {
                continue;
            }
            let findings = self.findings(cases, &trials);
            let is_last = trials.len() >= self.required;
            let is_bad = |it: &Finding| it.is_fault() || is_last && !matches!(it, Finding::Right);
            match findings.iter().position(is_bad) {
                None => {}
                Some(0) => return Ok(Outcome::Fails),
                Some(index) if index >= self.required => return Ok(Outcome::MendsRule),
                Some(index) => {
                    let mended = cases
                        .iter()
                        .zip(&findings)
                        .filter(|(case, it)| case.is_failed && !is_bad(it));
                    // To break a case that was right is no help.
                    let outcome = if cases[index].is_failed {
                        Outcome::Helps(mended.count())
                    } else {
                        Outcome::Fails
                    };
                    self.cases[1..=index].rotate_right(1);
                    return Ok(outcome);
                }
            }
        }
        Ok(Outcome::MendsAll)
    }
}
