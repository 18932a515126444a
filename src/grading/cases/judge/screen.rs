//! Tries an edit on a rule's cases, beginning with those that have ruled out other edits.

use std::sync::Arc;

use itertools::Itertools;

use super::{Effort, Finding, Judge, Trial};
use crate::grading::cases::compare::Transcript;
use crate::grading::cases::player::Player;
use crate::grading::cases::suite::{RuleCases, Solved, Suite};
use crate::grading::screen::{MOST_TURNS, Outcome, Screen, turns_for};
use crate::platform::Progress;
use crate::runner::Games;
use crate::sim::Result;
use crate::trace::Sources;

/// The outputs are compared when this many cases have run. Fewer would say little about a layout.
const STAGES: [usize; 3] = [1, 6, 30];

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
    player: Option<Player>,
    /// The rule's own cases and those of the rules that hold. A failed one comes first.
    required: Vec<RuleCase<'a>>,
    /// The cases of the other broken rules.
    optional: Vec<RuleCase<'a>>,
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
        Some(Self {
            judge: Judge::new(suite, sources, Effort::VerdictsOnly, progress),
            rule,
            player: None,
            required: cases_of([vec![rule], kept].concat()),
            optional: cases_of(broken),
            first: None,
        })
    }

    fn findings(&self, cases: &[RuleCase<'_>], trials: &[Trial]) -> Vec<Finding> {
        let pairs = cases.iter().map(|it| it.rule).zip(trials);
        let differs = |(rule, it): (&RuleCases, &Trial)| {
            rule.compares_answers() && it.solved.output != it.result.output
        };
        let readings = if pairs.clone().any(differs) {
            self.judge.learn_readings(&pairs)
        } else {
            Vec::new()
        };
        pairs
            .map(|(rule, trial)| self.judge.find(&readings, rule, trial))
            .collect()
    }

    /// Finds the cases that the original fails, and puts the shortest of them first.
    fn study(&mut self, player: &mut Player) -> Result {
        player.games.allow_turns(MOST_TURNS);
        let mut trials = Vec::new();
        for case in self.required.iter().take(self.rule.cases.len()) {
            trials.push(Judge::run(case.rule, case.solved, player)?);
            if trials.last().is_some_and(Trial::is_costly) {
                break;
            }
        }
        let findings = self.findings(&self.required, &trials);
        for (case, finding) in self.required.iter_mut().zip(findings) {
            case.is_failed = finding.is_fault();
        }
        let failed = self
            .required
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_failed);
        let Some((first, _)) = failed.min_by_key(|(_, it)| it.solved.case.input.len()) else {
            return Ok(());
        };
        self.required[..=first].rotate_right(1);
        let RuleCase { rule, solved, .. } = self.required[0];
        let turns = turns_for(|turns| {
            player.games.allow_turns(turns);
            Ok(Judge::run(rule, solved, player)?.result.log)
        })?;
        self.first = Some((trials.swap_remove(first).result.output, turns));
        Ok(())
    }

    fn try_with(&mut self, player: &mut Player) -> Result<Outcome> {
        let Some((original, turns)) = &self.first else {
            return Ok(Outcome::Fails);
        };
        let cases = [&self.required[..], &self.optional].concat();
        let mut trials = Vec::new();
        player.games.allow_turns(*turns);
        for case in &cases {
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
                && ![self.required.len(), cases.len()].contains(&trials.len())
            {
                continue;
            }
            let findings = self.findings(&cases, &trials);
            let is_last = trials.len() >= self.required.len();
            let is_bad = |it: &Finding| it.is_fault() || is_last && !matches!(it, Finding::Right);
            match findings.iter().position(is_bad) {
                None => {}
                Some(0) => return Ok(Outcome::Fails),
                Some(index) if index >= self.required.len() => return Ok(Outcome::MendsRule),
                Some(index) => {
                    self.required[1..=index].rotate_right(1);
                    let mended = cases
                        .iter()
                        .zip(&findings)
                        .filter(|(case, it)| case.is_failed && !is_bad(it));
                    // To break a case that was right is no help.
                    return Ok(if cases[index].is_failed {
                        Outcome::Helps(mended.count())
                    } else {
                        Outcome::Fails
                    });
                }
            }
        }
        Ok(Outcome::MendsAll)
    }
}

impl Screen for CaseScreen<'_> {
    fn calls(&self) -> Option<Vec<String>> {
        let calls = self.rule.cases.iter().map(|it| it.case.input.clone());
        self.rule.settings.is_call.then(|| calls.collect())
    }

    fn start(&mut self, games: Games) -> Result {
        let calls = self.calls();
        let calls = calls
            .as_ref()
            .map(|it| it.iter().map(String::as_str).collect_vec());
        let mut player = Player::of_games(games, self.judge.sources, calls.as_deref());
        if self.player.is_none() {
            self.study(&mut player)?;
        }
        self.player = Some(player);
        Ok(())
    }

    fn games(&mut self) -> Option<&mut Games> {
        Some(&mut self.player.as_mut()?.games)
    }

    fn outcome(&mut self) -> Result<Outcome> {
        let Some(mut player) = self.player.take() else {
            return Ok(Outcome::Fails);
        };
        let outcome = self.try_with(&mut player);
        self.player = Some(player);
        outcome
    }
}
