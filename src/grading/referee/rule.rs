//! Checks a program against each rule of a built-in exercise.

use itertools::Itertools;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::rule_result::{
    COMPILES, CheckError, RUNS, RuleResult, Violation, begin, check_dependencies, fault,
    require_discovered, require_no_crash, unsure,
};
use crate::grading::marks::RuleMark;
use crate::grading::verdict::Verdict;
use crate::platform::{Progress, run_now};
use crate::runner::{Games, Log, Problem, RunConfig, State, uncontrolled_randomness};
use crate::sim::{Result, refuse};
use crate::trace::{Input, Sources, TracePosition};

/// The rules that compare games with different seeds.
pub(in crate::grading) const RULES_OF_CHANCE: [&str; 3] = ["fair", "fair-die", "obstacles"];

/// `Interface` is what the referee has found out about how to play the program.
pub(in crate::grading) struct Rule<Interface> {
    id: &'static str,
    check: fn(&Interface, &mut Games) -> RuleResult,
    needs_window: bool,
}

/// The code behind the rules of one exercise. `compiles` and `runs` are not listed: a crash in any
/// rule's game breaks `runs`. `Stated` is the `[interface]` table of the exercise's file.
pub(in crate::grading) struct Rulebook<Stated, Interface: 'static> {
    pub learn: fn(&Stated, &mut Games) -> RuleResult<Interface>,
    /// For an edited copy of a program that is known. Learns again only what a violation rests on.
    pub relearn: fn(&Stated, &Interface, &Violation, &mut Games) -> RuleResult<Interface>,
    pub rules: &'static [Rule<Interface>],
}

/// Looks for one violation in an edited program, with as few games as will show it.
pub(in crate::grading) type QuickCheck = Box<dyn Fn(&mut Games) -> RuleResult<()>>;

pub(in crate::grading) trait AnyRulebook {
    fn has_rule(&self, id: &str) -> bool;

    /// `file` is the text of an exercise's file.
    fn check_interface(&self, file: &str) -> Result;

    /// Learns how to play the program once, for a check that need not learn it all again. `None` if
    /// the program does not break the rule.
    fn quick_check(&self, file: &str, id: &str, games: &mut Games) -> Option<QuickCheck>;

    /// Returns a mark for each of these rules that applies to the program. The points are not set.
    fn judge(
        &self,
        file: &str,
        ids: &[&str],
        sources: &Sources,
        games: std::result::Result<&mut Games, &Problem>,
        progress: &Progress,
    ) -> Result<Vec<RuleMark>>;
}

impl<Interface> Rule<Interface> {
    pub(in crate::grading) const fn new(
        id: &'static str,
        check: fn(&Interface, &mut Games) -> RuleResult,
    ) -> Self {
        Self {
            id,
            check,
            needs_window: false,
        }
    }

    /// A rule that applies only to a program that opens a window.
    pub(in crate::grading) const fn for_window(
        id: &'static str,
        check: fn(&Interface, &mut Games) -> RuleResult,
    ) -> Self {
        Self {
            needs_window: true,
            ..Self::new(id, check)
        }
    }
}

/// Parses the whole file, and not only its table, so that an error names the right line.
fn stated_interface<Stated: DeserializeOwned + Default>(file: &str) -> Result<Stated> {
    #[derive(Deserialize)]
    struct File<Stated> {
        interface: Option<Stated>,
    }
    let file: File<Stated> = parse_toml(file)?;
    Ok(file.interface.unwrap_or_default())
}

/// The error is one line, which begins with the line number.
pub(in crate::grading) fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).or_else(|error| {
        let before = error.span().and_then(|span| text.get(..span.start));
        let line = before.unwrap_or_default().matches('\n').count() + 1;
        refuse!("line {line}: {}", error.message())
    })
}

impl<Stated: DeserializeOwned + Default + 'static, Interface> AnyRulebook
    for Rulebook<Stated, Interface>
{
    fn check_interface(&self, file: &str) -> Result {
        stated_interface::<Stated>(file).map(drop)
    }

    fn quick_check(&self, file: &str, id: &str, games: &mut Games) -> Option<QuickCheck> {
        let (stated, learn, relearn) = (stated_interface(file).ok()?, self.learn, self.relearn);
        let Ok(known) = require_start(games).and_then(|()| learn(&stated, games)) else {
            return Some(Box::new(move |games| {
                require_start(games).and_then(|()| learn(&stated, games).map(drop))
            }));
        };
        // A rule's violation may come to light only in the check of another.
        let mut rules = self.rules.iter().sorted_by_key(|rule| rule.id != id);
        let (check, violation) = rules.find_map(|rule| match (rule.check)(&known, games) {
            Err(CheckError::Fault(it)) if it.rule == id => Some((rule.check, it)),
            _ => None,
        })?;
        Some(Box::new(move |games| {
            check(&relearn(&stated, &known, &violation, games)?, games).map(drop)
        }))
    }

    fn has_rule(&self, id: &str) -> bool {
        self.rules.iter().any(|rule| rule.id == id)
    }

    fn judge(
        &self,
        file: &str,
        ids: &[&str],
        sources: &Sources,
        mut games: std::result::Result<&mut Games, &Problem>,
        progress: &Progress,
    ) -> Result<Vec<RuleMark>> {
        let stated: Stated = stated_interface(file)?;
        let has_window = match &mut games {
            Ok(games) if self.rules.iter().any(|it| it.needs_window) => games.opens_window()?,
            _ => sources.draws(),
        };
        let rules: Vec<_> = (ids.iter())
            .filter_map(|&id| self.rules.iter().find(|rule| rule.id == id))
            .filter(|rule| !rule.needs_window || has_window)
            .collect();
        let ids = [COMPILES, RUNS]
            .into_iter()
            .chain(rules.iter().map(|rule| rule.id));
        let games = match games {
            Ok(games) => games,
            Err(problem) => return mark_rules(ids.map(|id| (id, compile_error(problem)))),
        };
        progress.expect(rules.len());
        let interface = require_start(games).and_then(|()| (self.learn)(&stated, games));
        let mut results = vec![
            Ok("It builds with no errors.".to_owned()),
            require_discovered(&interface)
                .map(|_| "It neither crashed nor hung in any fair game.".to_owned()),
        ];
        for rule in &rules {
            results.push(require_discovered(&interface).and_then(|it| (rule.check)(it, games)));
            run_now(progress.advance(1))?;
        }
        let results = results
            .into_iter()
            .map(|it| with_uncontrolled_chance(it, games));
        let marks = mark_rules(ids.zip(results))?;
        if marks.iter().any(|mark| !mark.earned) {
            games.check_computer()?;
        }
        Ok(marks)
    }
}

fn require_start(games: &mut Games) -> RuleResult<()> {
    let takes_arguments = games.outline.reads_arguments;
    let game = begin(games, RunConfig::default())?;
    if takes_arguments
        && (matches!(game.state, State::Broken(_))
            || (game.state == State::Ended && game.draws() == 0 && game.text().lines().count() < 4))
    {
        return unsure(
            "It seems to want arguments on its command line, and the referee gives none.",
        );
    }
    require_no_crash(&game)
}

fn compile_error(problem: &Problem) -> RuleResult {
    check_dependencies(problem)?;
    let log = Log {
        seed: 0,
        input: Input::default(),
        segments: Vec::new(),
        state: State::Ended,
    };
    fault(COMPILES, &log, TracePosition::END, problem.to_string())
}

/// A violation counts against the rule that it names, even if it was found while checking another
/// rule. That other rule becomes unsure, so that one mistake causes only one fault.
fn mark_rules<'a>(results: impl Iterator<Item = (&'a str, RuleResult)>) -> Result<Vec<RuleMark>> {
    let results: Vec<_> = results.collect();
    let violation_of = |id| {
        results.iter().find_map(|(_, result)| match result {
            Err(CheckError::Fault(violation)) if violation.rule == id => Some(violation),
            _ => None,
        })
    };
    let mut marks = Vec::new();
    for &(id, ref result) in &results {
        marks.push(match (violation_of(id), result.clone()) {
            (Some(violation), _) => RuleMark {
                causes: violation.causes.iter().map(ToString::to_string).collect(),
                example: Some(violation.example.clone()),
                ..RuleMark::new(id, Verdict::Fault, violation.explanation.clone())
            },
            (None, Ok(explanation)) => RuleMark::new(id, Verdict::Pass, explanation),
            (None, Err(CheckError::Fault(other))) => {
                let explanation = format!("This could not be tested. Fix {} first.", other.rule);
                RuleMark::new(id, Verdict::Unsure, explanation)
            }
            (None, Err(CheckError::Unsure(explanation))) => {
                RuleMark::new(id, Verdict::Unsure, explanation)
            }
            (None, Err(CheckError::NoBonus(explanation))) => RuleMark {
                earned: false,
                ..RuleMark::new(id, Verdict::Pass, explanation)
            },
            (None, Err(CheckError::Error(error))) => return Err(error),
        });
    }
    Ok(marks)
}

/// Games that follow each other within a moment may repeat a seed that comes from the real clock.
fn with_uncontrolled_chance(result: RuleResult, games: &Games) -> RuleResult {
    let Some(used) = uncontrolled_randomness(&games.outline, games.language) else {
        return result;
    };
    let seen = match result {
        Err(CheckError::Unsure(text)) => text,
        Err(CheckError::Fault(it)) if RULES_OF_CHANCE.contains(&it.rule) => it.explanation,
        result => return result,
    };
    unsure(format!(
        "{seen} It uses {used}, which steplab does not control."
    ))
}
