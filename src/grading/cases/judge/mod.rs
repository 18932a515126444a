//! Runs a student's program on a suite's cases, and gives each rule its verdict.

mod explain;
mod fingerprint;
mod screen;
mod shrink;
mod sieve;

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

pub(in crate::grading) use self::screen::CaseScreen;
pub(in crate::grading) use self::sieve::sift;
use super::case::Case;
use super::compare::{self, Compare, Doubt, Outcome, Reading, Wording};
use super::player::{Player, RunResult};
use super::suite::{RuleCases, Solved, Suite};
use crate::grading::failed_case::Difference;
use crate::grading::marks::RuleMark;
use crate::grading::referee::rule_result::{COMPILES, CheckError, RUNS, check_dependencies};
use crate::grading::verdict::Verdict;
use crate::platform::{Progress, run_now};
use crate::runner::{Outline, Problem, Recorder, State, uncontrolled_randomness};
use crate::sim::Result;
use crate::trace::{Language, Sources};

/// A changed solution that takes this long on a case is taken to hang.
const QUICK_TIME_LIMIT: Duration = Duration::from_millis(500);
/// A program's output is not kept once it is this much longer than ten times the solution's.
const SPARE_OUTPUT_BYTES: usize = 20_000;
/// Another layout of the input must give the right answers on this many cases.
const CASES_FOR_LAYOUT: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::grading) enum Effort {
    Full,
    /// Shrinks no case, and waits less for a hang.
    VerdictsOnly,
}

/// One run of the student's program.
struct Trial {
    solved: Solved,
    result: RunResult,
}

enum Finding {
    Right,
    Doubtful(Doubt, Difference),
    /// Holds the reason why a failure may not be the program's fault.
    Excused(String),
    Wrong(Difference),
    /// See [`Outcome::Buried`].
    Buried(Difference),
    Failed(Problem),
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

/// Why a problem may not be the program's fault.
fn excuse(problem: &Problem) -> Option<String> {
    match check_dependencies(problem) {
        Err(CheckError::Unsure(reason)) => Some(reason),
        _ => None,
    }
}

impl Trial {
    fn compile_error(&self) -> Option<&Problem> {
        match &self.result.log.state {
            State::DoesNotCompile(problem) => Some(problem),
            _ => None,
        }
    }

    fn problem(&self) -> Option<&Problem> {
        self.result.problem()
    }

    fn is_too_long(&self) -> bool {
        let length = |parts: &[String]| parts.iter().map(String::len).sum::<usize>();
        length(&self.result.output.0) > 10 * length(&self.solved.output.0) + SPARE_OUTPUT_BYTES
    }

    /// Whether each further case could take seconds, or much memory.
    fn is_costly(&self) -> bool {
        self.result.log.was_stopped() || self.is_too_long()
    }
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

    fn run(rule: &RuleCases, solved: &Solved, player: &mut Player) -> Result<Trial> {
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
    fn run_all(&self, rules: &[&RuleCases], player: &mut Player) -> Result<Vec<Vec<Trial>>> {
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

    /// A program that prints just what the solution does needs no reading, and is never shrunk.
    fn readings_if_needed<'t>(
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

    fn learn_readings<'t>(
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

    fn find(&self, readings: &[Reading<'_>], rule: &RuleCases, trial: &Trial) -> Finding {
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

impl Finding {
    fn is_fault(&self) -> bool {
        matches!(self, Self::Wrong(_) | Self::Buried(_) | Self::Failed(_))
    }

    fn is_buried(&self) -> bool {
        matches!(self, Self::Buried(_))
    }
}
