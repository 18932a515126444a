//! Tries an edit on one of a classic's rules: first on the game that showed the fault, and only if
//! that goes differently, before the referee.

use itertools::Itertools;

use crate::grading::exercise::Exercise;
use crate::grading::marks::{Example, RuleMark};
use crate::grading::referee::rule::{AnyRulebook, QuickCheck};
use crate::grading::referee::rule_result::RUNS;
use crate::grading::screen::{MOST_TURNS, Outcome, Screen, turns_for};
use crate::grading::verdict::Verdict;
use crate::platform::Progress;
use crate::runner::{Games, Log};
use crate::sim::Result;
use crate::trace::Sources;

/// A referee's other games may be longer than the one that showed the fault.
const LONGER_GAMES: usize = 20;
/// What was learned from a faulty program may be wrong, so the likeliest edits are not held to it.
const FIRST_CHANCES: usize = 4;
/// A referee spends long on a program that it cannot make sense of. A sound one needs fewer.
const MAX_EXCHANGES_FOR_EDIT: usize = 45_000;

pub(super) struct ClassicScreen<'a> {
    pub exercise: &'a Exercise,
    pub rulebook: &'a dyn AnyRulebook,
    /// The rule's id in the rulebook.
    pub id: &'a str,
    /// How many of the classic's rules the original holds to.
    pub earned: usize,
    pub example: &'a Example,
    pub sources: &'a Sources,
    pub progress: &'a Progress,
    pub state: ScreenState,
}

#[derive(Default)]
pub(super) struct ScreenState {
    games: Option<Games>,
    /// The turns that an edit may take in the game that showed the fault.
    turns: usize,
    /// How that game went for the original.
    original: Option<Log>,
    /// How many edits have come before the referee.
    judged: usize,
    quick_check: Option<QuickCheck>,
}

impl Screen for ClassicScreen<'_> {
    fn calls(&self) -> Option<Vec<String>> {
        None
    }

    fn start(&mut self, games: Games) -> Result {
        let (state, Example { seed, input, .. }) = (&mut self.state, self.example);
        let games = state.games.insert(games);
        if state.original.is_none() {
            let mut play = |turns| {
                games.allow_turns(turns);
                games.replay(*seed, input)
            };
            state.turns = turns_for(&mut play)?;
            state.original = Some(play(state.turns)?);
            games.allow_turns(MOST_TURNS);
            state.quick_check = self
                .rulebook
                .quick_check(&self.exercise.text, self.id, games);
        }
        Ok(())
    }

    fn games(&mut self) -> Option<&mut Games> {
        self.state.games.as_mut()
    }

    fn outcome(&mut self) -> Result<Outcome> {
        let state = &mut self.state;
        let Some(games) = &mut state.games else {
            return Ok(Outcome::Fails);
        };
        games.allow_turns(state.turns);
        let log = games.replay(self.example.seed, &self.example.input)?;
        if log.problem().is_some() || state.original.iter().any(|it| it.looks_like(&log)) {
            return Ok(Outcome::Fails);
        }
        games.allow_turns((LONGER_GAMES * state.turns).min(MOST_TURNS));
        let quick_check = state
            .quick_check
            .as_ref()
            .filter(|_| state.judged >= FIRST_CHANCES);
        if quick_check.is_some_and(|is_broken| is_broken(games)) {
            return Ok(Outcome::Fails);
        }
        state.judged += 1;
        let all = (self.exercise.rules.iter())
            .filter_map(|it| it.builtin.as_deref())
            .collect_vec();
        let mut judge = |ids: &[&str]| {
            games.most_exchanges = games.exchanges + MAX_EXCHANGES_FOR_EDIT;
            (self.rulebook).judge(
                &self.exercise.text,
                ids,
                self.sources,
                Ok(games),
                &self.progress.part(),
            )
        };
        let is_mended = |marks: &[RuleMark]| marks.iter().any(|it| it.id == self.id && it.earned);
        // A crash may come in the games of any rule.
        if self.id != RUNS && !is_mended(&judge(&[self.id])?) {
            return Ok(Outcome::Fails);
        }
        let marks = judge(&all)?;
        let earned = marks.iter().filter(|it| it.earned).count();
        Ok(if !is_mended(&marks) || earned <= self.earned {
            Outcome::Fails
        } else if marks.iter().all(|it| it.verdict != Verdict::Fault) {
            Outcome::MendsAll
        } else {
            Outcome::MendsRule
        })
    }
}
