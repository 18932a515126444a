//! Runs a student's program on a suite's cases, and gives each rule its verdict.

mod explain;
mod finding;
mod fingerprint;
mod screen;
mod shrink;
mod sieve;
mod trial;

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use self::finding::{Finding, excuse};
pub(in crate::grading) use self::screen::CaseScreen;
pub(in crate::grading) use self::sieve::sift;
use self::trial::Trial;
use super::case::Case;
use super::compare::Reading;
use super::player::Player;
use super::suite::{RuleCases, Suite};
use crate::grading::marks::RuleMark;
use crate::grading::referee::rule_result::{COMPILES, RUNS};
use crate::grading::verdict::Verdict;
use crate::platform::{Progress, run_now};
use crate::runner::{Outline, Problem, Recorder, State};
use crate::sim::Result;
use crate::trace::{Language, Sources};

/// A changed solution that takes this long on a case is taken to hang.
const QUICK_TIME_LIMIT: Duration = Duration::from_millis(500);
/// Another layout of the input must give the right answers on this many cases.
const CASES_FOR_LAYOUT: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::grading) enum Effort {
    Full,
    /// Shrinks no case, and waits less for a hang.
    VerdictsOnly,
}

struct Judge<'a> {
    suite: &'a Suite,
    sources: &'a Arc<Sources>,
    outline: OnceCell<Outline>,
    progress: &'a Progress,
    effort: Effort,
    /// For the outputs that come from the solution, and for those that come from files.
    readings: Vec<Reading<'a>>,
}

/// Returns the marks for `compiles` and `runs`, followed by those of the suite's rules if the program
/// compiles. `language` is the one that calls are written in.
pub(in crate::grading) fn judge(
    suite: &Suite,
    language: Option<Language>,
    sources: &Arc<Sources>,
    effort: Effort,
    recorder: &mut Recorder,
    progress: &Progress,
) -> Result<Vec<RuleMark>> {
    let sources = &suite.as_built(sources);
    let mut judge = Judge::new(suite, sources, effort, progress);
    progress.expect(2 * suite.rules().len());
    let has_calls = suite.rules().iter().any(|it| it.settings.is_call);
    let mut marks = Vec::new();
    let (mut has_compiled, mut has_run) = (false, false);
    for rules in &suite.rules_by_build() {
        let calls = rules[0].calls();
        let is_call = calls.is_some();
        if let Some(language) = language.filter(|&it| is_call && it != sources.language) {
            let text = format!(
                "This rule calls a function in {}, and the program is not.",
                language.title()
            );
            marks.push(RuleMark::new(&rules[0].id, Verdict::Unsure, text));
            continue;
        }
        match judge.build(calls.as_deref(), recorder)? {
            Ok(mut player) => {
                let trials = judge.run_all(rules, &mut player)?;
                if let Some(problem) = trials.iter().flatten().find_map(Trial::compile_error) {
                    return Ok(vec![explain::does_not_compile(COMPILES, problem)]);
                }
                has_compiled = true;
                has_run |= trials
                    .iter()
                    .flatten()
                    .any(|it| it.problem().is_none_or(|it| excuse(it).is_some()));
                marks.extend(judge.mark_all(rules, trials, &mut player)?);
            }
            Err(problem) if !has_calls => {
                return Ok(vec![explain::does_not_compile(COMPILES, &problem)]);
            }
            Err(problem) => {
                let is_foreign =
                    is_call && suite.language().is_some_and(|it| it != sources.language);
                marks.extend(
                    rules
                        .iter()
                        .map(|rule| explain::cannot_be_built(rule, &problem, is_foreign)),
                );
            }
        }
    }
    if !has_compiled && let Some(problem) = judge.compile_error(has_calls, recorder)? {
        return Ok(vec![explain::does_not_compile(COMPILES, &problem)]);
    }
    let runs = if has_run || !has_compiled {
        RuleMark::new(
            RUNS,
            Verdict::Pass,
            "A crash or a hang counts against the rule whose case it was.".to_owned(),
        )
    } else {
        RuleMark::new(
            RUNS,
            Verdict::Fault,
            "It crashes or hangs on every case.".to_owned(),
        )
    };
    let compiles = RuleMark::new(
        COMPILES,
        Verdict::Pass,
        "It builds with no errors.".to_owned(),
    );
    Ok([compiles, runs].into_iter().chain(marks).collect())
}

impl<'a> Judge<'a> {
    fn new(
        suite: &'a Suite,
        sources: &'a Arc<Sources>,
        effort: Effort,
        progress: &'a Progress,
    ) -> Self {
        Self {
            suite,
            sources,
            outline: OnceCell::new(),
            progress,
            effort,
            readings: Vec::new(),
        }
    }

    fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(self.sources))
    }

    fn build(
        &self,
        calls: Option<&[&str]>,
        recorder: &mut Recorder,
    ) -> Result<Result<Player, Problem>> {
        let mut player = Player::new(self.sources, calls, recorder, self.progress)?;
        if let Ok(player) = &mut player {
            player.games.time_limit =
                (self.effort == Effort::VerdictsOnly).then_some(QUICK_TIME_LIMIT);
        }
        Ok(player)
    }

    /// For a program that has not been run on any case. With `is_library`, it needs no `main`.
    fn compile_error(&self, is_library: bool, recorder: &mut Recorder) -> Result<Option<Problem>> {
        let mut player = match self.build(is_library.then_some(&[]), recorder)? {
            Ok(player) => player,
            Err(problem) => return Ok(Some(problem)),
        };
        // Python finds a syntax error only when it runs. To its driver, this input is a harmless call.
        let nothing = Case {
            input: "0".to_owned(),
            arguments: Vec::new(),
        };
        Ok(match player.play(&nothing, &Arc::default(), 0)?.log.state {
            State::DoesNotCompile(problem) => Some(problem),
            _ => None,
        })
    }

    fn mark_all(
        &mut self,
        rules: &[&RuleCases],
        trials: Vec<Vec<Trial>>,
        player: &mut Player,
    ) -> Result<Vec<RuleMark>> {
        let pairs = rules
            .iter()
            .zip(&trials)
            .flat_map(|(&rule, trials)| trials.iter().map(move |it| (rule, it)));
        self.readings = self.readings_if_needed(&pairs);
        let mut marks = Vec::new();
        for (rule, trials) in rules.iter().zip(trials) {
            marks.push(self.mark(rule, trials, player)?);
            run_now(self.progress.advance(1))?;
        }
        if marks.iter().any(|mark| !mark.earned) {
            player.games.check_computer()?;
        }
        Ok(marks)
    }

    fn mark(&self, rule: &RuleCases, trials: Vec<Trial>, player: &mut Player) -> Result<RuleMark> {
        let tried = trials.len();
        let found = trials
            .into_iter()
            .map(|trial| (self.find(&self.readings, rule, &trial), trial));
        let (faults, doubts): (Vec<_>, Vec<_>) = found
            .filter(|(finding, _)| !matches!(finding, Finding::Right))
            .partition(|(finding, _)| finding.is_fault());
        let count = faults.len();
        let fingerprint = Some(fingerprint::of(
            rule,
            if count > 0 { &faults } else { &doubts },
        ));
        let Some(first) = faults
            .into_iter()
            .min_by_key(|(finding, _)| finding.is_buried())
        else {
            return Ok(match doubts.first() {
                Some((finding, trial)) => RuleMark {
                    fingerprint,
                    ..explain::mark_of(rule, finding, trial, self.sources, None)
                },
                None if tried < rule.cases.len() => explain::too_slow(rule, tried),
                None => explain::pass(rule),
            });
        };
        if count == tried
            && let Some(layout) = self.other_layout(rule, player)?
        {
            return Ok(explain::needs_layout(rule, layout));
        }
        let (finding, trial) = match self.effort {
            Effort::Full => self.shrink(rule, first, player)?,
            Effort::VerdictsOnly => first,
        };
        let wrong = Some(count).filter(|_| tried == rule.cases.len());
        Ok(RuleMark {
            fingerprint,
            ..explain::mark_of(rule, &finding, &trial, self.sources, wrong)
        })
    }

    /// A program that fails on every case may only expect its values on other lines.
    fn other_layout(&self, rule: &RuleCases, player: &mut Player) -> Result<Option<&'static str>> {
        if !rule.compares_answers() || self.effort == Effort::VerdictsOnly {
            return Ok(None);
        }
        'layouts: for (separator, layout) in [
            ("\n", "each value on its own line"),
            (" ", "all its values on one line"),
        ] {
            let mut trials = Vec::new();
            for solved in rule
                .cases
                .iter()
                .step_by(rule.cases.len().div_ceil(CASES_FOR_LAYOUT).max(1))
            {
                let mut changed = solved.clone();
                changed.case.input =
                    format!("{}\n", solved.case.input.split_whitespace().join(separator));
                if changed.case == solved.case || changed.case.input.len() > 2_000 {
                    continue;
                }
                let trial = Self::run(rule, &changed, player)?;
                if trial.problem().is_some() {
                    continue 'layouts;
                }
                trials.push(trial);
            }
            let readings = self.learn_readings(&trials.iter().map(|trial| (rule, trial)));
            if !trials.is_empty()
                && trials
                    .iter()
                    .all(|it| !self.find(&readings, rule, it).is_fault())
            {
                return Ok(Some(layout));
            }
        }
        Ok(None)
    }
}
