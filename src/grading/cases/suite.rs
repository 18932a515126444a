//! An exercise's cases, with the right output for each.

use std::collections::HashMap;
use std::fmt::{self, Debug};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::case::{Case, Settings};
use super::compare::{AnswerKey, Compare, Transcript, Wording};
use super::pattern::Sample;
use super::plan::{Plan, PlannedCase};
use super::player::{Player, RunResult, as_built_for};
use crate::platform::Progress;
use crate::runner::{Outline, Recorder};
use crate::sim::number::{byte_size, excerpt};
use crate::sim::{Context, Result, refuse};
use crate::trace::{Language, Sources};

/// For all the inputs and outputs of one rule.
const MAX_RULE_BYTES: usize = 8 << 20;
/// The harnesses replace no more random numbers than this.
const MAX_RIGGED: usize = 2_000;
/// How many of the solution's outputs for shrunk cases are kept for later students.
const MAX_CACHED: usize = 20_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Solved {
    pub case: Case,
    pub output: Transcript,
    pub reads_to_end: bool,
    /// How many random numbers the solution drew, and how many were rigged for it.
    pub draws: usize,
    pub rigged: usize,
    /// Whether the output comes from a file, and not from the solution.
    pub is_given: bool,
    /// The index of the rule's pattern that made the case.
    #[serde(skip)]
    pub origin: Option<(usize, Sample)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RuleCases {
    pub id: String,
    pub settings: Settings,
    pub cases: Vec<Solved>,
    #[serde(skip)]
    pub is_hidden: bool,
    #[serde(skip)]
    pub plan: Option<Plan>,
}

/// The part of a suite that a packed exercise holds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::grading) struct StoredSuite {
    rules: Vec<RuleCases>,
    wording: Wording,
    /// The solution's language.
    language: Option<Language>,
}

pub(in crate::grading) struct Suite {
    stored: StoredSuite,
    /// For the outputs that come from the solution, and for those that come from files.
    keys: [AnswerKey; 2],
    solution: Option<Arc<Sources>>,
    /// Running copies of the solution. Each has a scratch folder that no student's program can see.
    idle: Mutex<Vec<Player>>,
    /// By the rule's id and the case. `None` if the solution fails on that case.
    cache: Mutex<HashMap<(String, Case), Option<Solved>>>,
}

/// Leaves out the cases, which may be hidden.
impl Debug for Suite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Suite").finish_non_exhaustive()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs the case again with rigged random numbers, if it turns out to draw any.
fn solve(player: &mut Player, case: &Case, settings: &Settings) -> Result<(RunResult, Solved)> {
    let mut result = player.play(case, &settings.files, 0)?;
    let rigged = match result.log.draws() {
        0 => 0,
        draws => (4 * draws + 100).min(MAX_RIGGED),
    };
    if rigged > 0 {
        result = player.play(case, &settings.files, rigged)?;
    }
    let solved = Solved {
        case: case.clone(),
        output: result.output.clone(),
        reads_to_end: result.reads_to_end,
        draws: result.log.draws(),
        rigged,
        ..Solved::default()
    };
    Ok((result, solved))
}

impl Suite {
    /// Runs the solution twice on every case. `plans` holds each rule's id and whether it is hidden.
    pub(in crate::grading) fn of(
        plans: &[(&str, bool, &Plan)],
        solution: Option<&Arc<Sources>>,
        progress: &Progress,
    ) -> Result<Self> {
        let mut suite = Self::from(StoredSuite::default());
        suite.solution =
            solution.map(|it| as_built_for(plans.iter().map(|plan| &plan.2.settings), it));
        let mut rules = Vec::new();
        for &(id, is_hidden, plan) in plans {
            let cases = plan
                .cases(progress)
                .and_then(|cases| suite.solve_all(cases, &plan.settings, progress));
            rules.push(RuleCases {
                id: id.to_owned(),
                settings: plan.settings.clone(),
                cases: cases.at(|| format!("rule {id}"))?,
                is_hidden,
                plan: Some(plan.clone()),
            });
        }
        let mut outputs = rules
            .iter()
            .flat_map(|rule| &rule.cases)
            .map(|it| it.output.text());
        if solution.is_some() && !rules.is_empty() && outputs.all(|text| text.trim().is_empty()) {
            refuse!(
                "the solution prints nothing on any case: make it print its answer, or test a function with `call`"
            );
        }
        let stored = StoredSuite {
            rules,
            wording: solution.map_or_else(Wording::default, |it| {
                Wording::of_strings(&Outline::of(it).strings)
            }),
            language: solution.map(|it| it.language),
        };
        let Self { solution, idle, .. } = suite;
        Ok(Self {
            solution,
            idle,
            ..Self::from(stored)
        })
    }

    /// The sources with the settings that these rules build them with.
    pub(in crate::grading) fn as_built(&self, sources: &Arc<Sources>) -> Arc<Sources> {
        as_built_for(self.rules().iter().map(|it| &it.settings), sources)
    }

    /// Each rule that calls a function needs a build of its own, and all the others share one.
    pub(super) fn rules_by_build(&self) -> Vec<Vec<&RuleCases>> {
        let (of_calls, of_program): (Vec<_>, Vec<_>) =
            self.rules().iter().partition(|it| it.settings.is_call);
        let groups = of_calls.into_iter().map(|it| vec![it]).chain([of_program]);
        groups.filter(|it| !it.is_empty()).collect()
    }

    fn solve_all(
        &self,
        planned: Vec<PlannedCase>,
        settings: &Settings,
        progress: &Progress,
    ) -> Result<Vec<Solved>> {
        let cases = planned.iter().map(|it| &it.case).collect_vec();
        let mut player = self.player_for(&cases, settings, progress)?;
        let (mut all, mut bytes) = (Vec::new(), 0);
        for PlannedCase {
            case,
            given_output,
            origin,
        } in planned
        {
            let mut solved = Solved {
                case,
                ..Solved::default()
            };
            if let Some(player) = &mut player {
                let result;
                (result, solved) = solve(player, &solved.case, settings)?;
                if let Some(problem) = result.problem() {
                    refuse!(
                        "the solution fails on {}. {problem} Fix the solution, or leave such cases out",
                        solved.case.in_words(settings.is_call)
                    );
                }
            }
            if let Some(text) = given_output {
                (solved.output, solved.is_given) = (Transcript(vec![text]), true);
            }
            bytes +=
                solved.case.input.len() + solved.output.0.iter().map(String::len).sum::<usize>();
            if bytes > MAX_RULE_BYTES
                || player
                    .as_ref()
                    .is_some_and(|it| it.games.has_used_its_time())
            {
                refuse!(
                    "its cases take more than {} or a minute: use smaller inputs, or fewer, as in `count = 20`",
                    byte_size(MAX_RULE_BYTES)
                );
            }
            all.push(Solved { origin, ..solved });
        }
        if let Some(mut player) = player {
            player.games.restart();
            for solved in all.iter().filter(|it| !it.is_given) {
                let again = player
                    .play(&solved.case, &settings.files, solved.rigged)?
                    .output;
                if again != solved.output {
                    refuse!(
                        "the solution varies: with {} it printed “{}” and then “{}”. Take out what \
                         changes, such as the date or an address",
                        solved.case.in_words(settings.is_call),
                        excerpt(solved.output.text().trim()),
                        excerpt(again.text().trim())
                    );
                }
            }
            self.put_back(player);
        }
        Ok(all)
    }

    /// Holds no lock while it builds, because a build may run another student's job on this thread.
    fn player_for(
        &self,
        cases: &[&Case],
        settings: &Settings,
        progress: &Progress,
    ) -> Result<Option<Player>> {
        let Some(solution) = &self.solution else {
            return Ok(None);
        };
        let mut idle = lock(&self.idle);
        if let Some(index) = idle
            .iter()
            .position(|it| it.is_for_calls() == settings.is_call)
        {
            return Ok(Some(idle.swap_remove(index)));
        }
        drop(idle);
        let calls = settings.calls(cases.iter().copied());
        match Player::new(
            solution,
            calls.as_deref(),
            &mut Recorder::default(),
            progress,
        )? {
            Ok(player) => Ok(Some(player)),
            Err(problem) if settings.is_call => refuse!(
                "the solution does not compile with these calls. {problem} Write the calls in its \
                 language, to a function that returns a value"
            ),
            Err(problem) => refuse!("the solution does not compile. {problem} Fix it first"),
        }
    }

    fn put_back(&self, player: Player) {
        if !player.has_fixed_calls() {
            lock(&self.idle).push(player);
        }
    }

    /// The right output for cases that come up while shrinking. Leaves out any that the solution
    /// fails on.
    pub(super) fn solve_more(
        &self,
        rule: &RuleCases,
        cases: &[Case],
        progress: &Progress,
    ) -> Result<Vec<Option<Solved>>> {
        let key = |case: &Case| (rule.id.clone(), case.clone());
        let cached = |case| lock(&self.cache).get(&key(case)).cloned();
        let mut found = cases.iter().map(cached).collect_vec();
        let missing = cases
            .iter()
            .zip(&found)
            .filter(|(_, it)| it.is_none())
            .map(|(case, _)| case)
            .collect_vec();
        if !missing.is_empty()
            && let Some(mut player) = self.player_for(&missing, &rule.settings, progress)?
        {
            for (case, slot) in cases.iter().zip(&mut found).filter(|(_, it)| it.is_none()) {
                let (result, solved) = solve(&mut player, case, &rule.settings)?;
                let solved = slot.insert(result.problem().is_none().then_some(solved));
                let mut cache = lock(&self.cache);
                if cache.len() < MAX_CACHED {
                    cache.insert(key(case), solved.clone());
                }
            }
            self.put_back(player);
        }
        Ok(found.into_iter().map(Option::flatten).collect())
    }

    pub(in crate::grading) fn is_empty(&self) -> bool {
        self.stored.rules.is_empty()
    }

    pub(super) fn rules(&self) -> &[RuleCases] {
        &self.stored.rules
    }

    pub(super) fn key(&self, is_given: bool) -> &AnswerKey {
        &self.keys[usize::from(is_given)]
    }

    pub(super) fn language(&self) -> Option<Language> {
        self.stored.language
    }

    /// Each case of a rule, and its right output.
    pub(in crate::grading) fn cases_of(
        &self,
        id: &str,
    ) -> impl Iterator<Item = (&Case, &Transcript)> {
        let rules = self.stored.rules.iter().filter(move |rule| rule.id == id);
        rules
            .flat_map(|rule| &rule.cases)
            .map(|it| (&it.case, &it.output))
    }

    pub(in crate::grading) fn without_hidden_rules(&self) -> StoredSuite {
        let rules = self
            .stored
            .rules
            .iter()
            .filter(|rule| !rule.is_hidden)
            .cloned()
            .collect_vec();
        let outputs = rules
            .iter()
            .flat_map(|rule| &rule.cases)
            .map(|it| &it.output);
        StoredSuite {
            wording: self.stored.wording.printed_in(outputs),
            rules,
            language: self.stored.language,
        }
    }
}

impl RuleCases {
    pub(super) fn calls(&self) -> Option<Vec<&str>> {
        self.settings.calls(self.cases.iter().map(|it| &it.case))
    }

    pub(super) fn compares_answers(&self) -> bool {
        self.settings.compare == Compare::Answers && !self.settings.is_call
    }
}

impl StoredSuite {
    /// Checks the names of the data files, because they will be written to disk.
    pub(in crate::grading) fn check(&self) -> Result {
        let mut files = self.rules.iter().flat_map(|rule| &*rule.settings.files);
        files.try_for_each(crate::trace::SourceFile::check_name)
    }
}

impl From<StoredSuite> for Suite {
    fn from(stored: StoredSuite) -> Self {
        let key = |is_given: bool| {
            let cases = stored
                .rules
                .iter()
                .filter(|it| it.compares_answers())
                .flat_map(|it| &it.cases);
            let cases = cases
                .filter(|it| it.is_given == is_given)
                .map(|it| (it.typed(), &it.output))
                .collect_vec();
            let cases = cases
                .iter()
                .map(|(typed, output)| (typed.as_str(), *output))
                .collect_vec();
            AnswerKey::learn(
                if is_given {
                    Wording::default()
                } else {
                    stored.wording.clone()
                },
                &cases,
            )
        };
        Self {
            keys: [false, true].map(key),
            stored,
            solution: None,
            idle: Mutex::default(),
            cache: Mutex::default(),
        }
    }
}

impl Solved {
    /// Everything that the program is given, and so may echo.
    pub(super) fn typed(&self) -> String {
        format!("{}{}", self.case.input, self.case.arguments.join(" "))
    }
}
