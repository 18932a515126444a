//! An exercise's rules, and going through them.

use super::ruling::{
    Breach, COMPILES, Objection, RUNS, Ruling, begin, learnt, require_at_home, require_no_crash,
    unsure,
};
use super::stand_ins::require_no_gap_in_stand_in;
use crate::grading::marks::{Example, Outcome, RuleMark};
use crate::platform::{Progress, run_now};
use crate::runner::{Deal, Games, State, uncontrolled_chance};
use crate::sim::Result;
use crate::trace::{Failure, Input, Sources, Spot};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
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

/// `Known` is what the referee has learnt of how to play the program.
pub(in crate::grading) struct Rule<Known> {
    pub terms: Terms,
    pub check: fn(&Known, &mut Games) -> Ruling,
}

pub(in crate::grading) struct Rulebook<Known: 'static> {
    pub telling_words: &'static [&'static str],
    pub learn: fn(&mut Games) -> Ruling<Known>,
    /// For `runs`, which is broken by a crash in any rule's game.
    pub points_for_running: f64,
    pub rules: &'static [Rule<Known>],
}

pub(in crate::grading) trait AnyRulebook {
    fn telling_words(&self) -> &'static [&'static str];
    fn terms(&self) -> Vec<Terms>;
    fn judge(&self, games: &mut Games, progress: &Progress) -> Result<Vec<RuleMark>>;
}

impl<Known> Rule<Known> {
    pub(in crate::grading) const fn new(
        id: &'static str,
        title: &'static str,
        points: f64,
        check: fn(&Known, &mut Games) -> Ruling,
    ) -> Self {
        let kind = Kind::Always;
        let terms = Terms {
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

impl Terms {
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

    /// `breaches` holds the first of each broken rule, whichever rule came upon it.
    fn mark_of(&self, ruling: Ruling, breaches: &[Breach]) -> Result<RuleMark> {
        if let Some(breach) = breaches.iter().find(|breach| breach.rule == self.id) {
            return Ok(RuleMark {
                causes: breach.causes.iter().map(ToString::to_string).collect(),
                example: Some(breach.example.clone()),
                ..self.mark(Outcome::Broken, breach.explanation.clone())
            });
        }
        let (outcome, explanation) = match ruling {
            Ok(explanation) => (Outcome::Kept, explanation),
            Err(Objection::Fault(other)) => (
                Outcome::Unsure,
                format!("It cannot be tested until {} is mended.", other.rule),
            ),
            Err(Objection::Unsure(explanation)) => (Outcome::Unsure, explanation),
            Err(Objection::NoBonus(explanation)) => (Outcome::NoBonus, explanation),
            Err(Objection::Error(error)) => return Err(error),
        };
        Ok(self.mark(outcome, explanation))
    }
}

impl<Known> AnyRulebook for Rulebook<Known> {
    fn telling_words(&self) -> &'static [&'static str] {
        self.telling_words
    }

    fn terms(&self) -> Vec<Terms> {
        let first = [
            (COMPILES, "It compiles", 0.0),
            (RUNS, "No crash or hang", self.points_for_running),
        ];
        let kind = Kind::Always;
        let first = first.map(|(id, title, points)| Terms {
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

fn require_start(games: &mut Games) -> Ruling<()> {
    let takes_arguments = ["args[", "argv["]
        .iter()
        .any(|word| games.sources.mentions(word));
    let game = begin(games, Deal::default())?;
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
fn marks_of(terms: &[Terms], sources: &Sources, rulings: Vec<Ruling>) -> Result<Vec<RuleMark>> {
    let mut breaches = Vec::new();
    for ruling in &rulings {
        if let Err(Objection::Fault(breach)) = ruling {
            breaches.push(Breach::clone(breach));
        }
    }
    let terms = terms.iter().filter(|terms| terms.applies_to(sources));
    terms
        .zip(rulings)
        .map(|(terms, ruling)| terms.mark_of(ruling, &breaches))
        .collect()
}

pub(in crate::grading) fn marks_for_compile_error(
    terms: &[Terms],
    sources: &Sources,
    failure: &Failure,
) -> Result<Vec<RuleMark>> {
    let place = match failure.line {
        Some(line) => format!("{}, line {line}: ", sources.name_of(failure.file)),
        None => String::new(),
    };
    let explanation = format!("{place}{}", failure.message);
    let ruling =
        require_at_home(&explanation).and(require_no_gap_in_stand_in(sources, &explanation));
    let breach = Breach {
        rule: COMPILES,
        explanation,
        causes: Vec::new(),
        example: Example {
            seed: 0,
            input: Input::default(),
            spot: Spot::END,
        },
    };
    let ruling = ruling.and(Err(Objection::Fault(Box::new(breach))));
    marks_of(terms, sources, vec![ruling; terms.len()])
}

fn with_uncontrolled_chance(objection: Objection, sources: &Sources) -> Objection {
    match (objection, uncontrolled_chance(sources)) {
        (Objection::Unsure(text), Some(used)) => Objection::Unsure(format!(
            "{text} It uses {used}, which steplab does not control."
        )),
        (objection, _) => objection,
    }
}
