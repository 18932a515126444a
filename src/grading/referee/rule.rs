//! An exercise's rules, and going through them.

use super::rule_result::{
    COMPILES, CheckError, RUNS, RuleResult, Violation, begin, check_dependencies, learnt,
    require_no_crash, unsure,
};
use super::stand_ins::require_no_gap_in_stand_in;
use crate::grading::marks::{Example, Outcome, RuleMark};
use crate::platform::{Progress, run_now};
use crate::runner::{Games, RunConfig, State, uncontrolled_chance};
use crate::sim::Result;
use crate::trace::{Failure, Input, Sources, TracePosition};

#[derive(Clone, Copy, Debug)]
pub(crate) struct RuleInfo {
    pub id: &'static str,
    pub title: &'static str,
    /// In the usual rubric.
    pub points: f64,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Always,
    /// Only for a program that opens a window.
    IfItDraws,
    Bonus,
}

/// `DiscoveredInterface` is what the referee has learnt of how to play the program.
pub(in crate::grading) struct Rule<DiscoveredInterface> {
    pub terms: RuleInfo,
    pub check: fn(&DiscoveredInterface, &mut Games) -> RuleResult,
}

pub(in crate::grading) struct Rulebook<DiscoveredInterface: 'static> {
    pub keywords: &'static [&'static str],
    pub learn: fn(&mut Games) -> RuleResult<DiscoveredInterface>,
    /// For `runs`, which is broken by a crash in any rule's game.
    pub points_for_running: f64,
    pub rules: &'static [Rule<DiscoveredInterface>],
}

pub(in crate::grading) trait AnyRulebook {
    fn keywords(&self) -> &'static [&'static str];
    fn terms(&self) -> Vec<RuleInfo>;
    fn judge(&self, games: &mut Games, progress: &Progress) -> Result<Vec<RuleMark>>;
}

impl<DiscoveredInterface> Rule<DiscoveredInterface> {
    pub(in crate::grading) const fn new(
        id: &'static str,
        title: &'static str,
        points: f64,
        check: fn(&DiscoveredInterface, &mut Games) -> RuleResult,
    ) -> Self {
        let kind = Kind::Always;
        let terms = RuleInfo {
            id,
            title,
            points,
            kind,
        };
        Self { terms, check }
    }

    pub(in crate::grading) const fn of_kind(mut self, kind: Kind) -> Self {
        self.terms.kind = kind;
        self
    }
}

impl RuleInfo {
    fn applies_to(&self, sources: &Sources) -> bool {
        self.kind != Kind::IfItDraws || sources.draws()
    }

    fn mark(&self, outcome: Outcome, explanation: String) -> RuleMark {
        RuleMark {
            id: self.id.to_owned(),
            title: self.title.to_owned(),
            outcome,
            explanation,
            causes: Vec::new(),
            points: 0.0,
            example: None,
        }
    }

    /// `violations` holds the first of each broken rule, whichever rule came upon it.
    fn mark_of(&self, ruling: RuleResult, violations: &[Violation]) -> Result<RuleMark> {
        if let Some(violation) = violations
            .iter()
            .find(|violation| violation.rule == self.id)
        {
            return Ok(RuleMark {
                causes: violation.causes.iter().map(ToString::to_string).collect(),
                example: Some(violation.example.clone()),
                ..self.mark(Outcome::Broken, violation.explanation.clone())
            });
        }
        let (outcome, explanation) = match ruling {
            Ok(explanation) => (Outcome::Kept, explanation),
            Err(CheckError::Fault(other)) => (
                Outcome::Unsure,
                format!("It cannot be tested until {} is mended.", other.rule),
            ),
            Err(CheckError::Unsure(explanation)) => (Outcome::Unsure, explanation),
            Err(CheckError::NoBonus(explanation)) => (Outcome::NoBonus, explanation),
            Err(CheckError::Error(error)) => return Err(error),
        };
        Ok(self.mark(outcome, explanation))
    }
}

impl<DiscoveredInterface> AnyRulebook for Rulebook<DiscoveredInterface> {
    fn keywords(&self) -> &'static [&'static str] {
        self.keywords
    }

    fn terms(&self) -> Vec<RuleInfo> {
        let first = [
            (COMPILES, "It compiles", 0.0),
            (RUNS, "No crash or hang", self.points_for_running),
        ];
        let kind = Kind::Always;
        let first = first.map(|(id, title, points)| RuleInfo {
            id,
            title,
            points,
            kind,
        });
        let own = self.rules.iter().map(|rule| rule.terms);
        first.into_iter().chain(own).collect()
    }

    fn judge(&self, games: &mut Games, progress: &Progress) -> Result<Vec<RuleMark>> {
        let sources = games.sources.clone();
        let rules = self.rules.iter();
        let rules: Vec<_> = rules
            .filter(|rule| rule.terms.applies_to(&sources))
            .collect();
        progress.expect(rules.len());
        let known = require_start(games).and_then(|()| (self.learn)(games));

        let mut rulings = vec![
            Ok("It builds with no errors.".to_owned()),
            learnt(&known).map(|_| "It neither crashed nor hung in any fair game.".to_owned()),
        ];
        for rule in rules {
            rulings.push(learnt(&known).and_then(|known| (rule.check)(known, games)));
            run_now(progress.advance(1))?;
        }
        let rulings = rulings
            .into_iter()
            .map(|ruling| ruling.map_err(|doubt| with_uncontrolled_chance(doubt, &sources)));
        marks_of(&self.terms(), &sources, rulings.collect())
    }
}

fn require_start(games: &mut Games) -> RuleResult<()> {
    let takes_arguments = ["args[", "argv["]
        .iter()
        .any(|word| games.sources.mentions(word));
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

/// `rulings` has one for each of the terms that applies.
fn marks_of(
    terms: &[RuleInfo],
    sources: &Sources,
    rulings: Vec<RuleResult>,
) -> Result<Vec<RuleMark>> {
    let mut violations = Vec::new();
    for ruling in &rulings {
        if let Err(CheckError::Fault(violation)) = ruling {
            violations.push(Violation::clone(violation));
        }
    }
    let terms = terms.iter().filter(|terms| terms.applies_to(sources));
    terms
        .zip(rulings)
        .map(|(terms, ruling)| terms.mark_of(ruling, &violations))
        .collect()
}

pub(in crate::grading) fn marks_for_compile_error(
    terms: &[RuleInfo],
    sources: &Sources,
    failure: &Failure,
) -> Result<Vec<RuleMark>> {
    let place = match failure.line {
        Some(line) => format!("{}, line {line}: ", sources.name_of(failure.file)),
        None => String::new(),
    };
    let explanation = format!("{place}{}", failure.message);
    let ruling =
        check_dependencies(&explanation).and(require_no_gap_in_stand_in(sources, &explanation));
    let violation = Violation {
        rule: COMPILES,
        explanation,
        causes: Vec::new(),
        example: Example {
            seed: 0,
            input: Input::default(),
            spot: TracePosition::END,
        },
    };
    let ruling = ruling.and(Err(CheckError::Fault(Box::new(violation))));
    marks_of(terms, sources, vec![ruling; terms.len()])
}

fn with_uncontrolled_chance(objection: CheckError, sources: &Sources) -> CheckError {
    match (objection, uncontrolled_chance(sources)) {
        (CheckError::Unsure(text), Some(used)) => CheckError::Unsure(format!(
            "{text} It uses {used}, which steplab does not control."
        )),
        (objection, _) => objection,
    }
}
