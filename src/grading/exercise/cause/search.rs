//! Tries the likeliest edits first, and proves one by marking the edited program like any other.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::classic::{ClassicScreen, ScreenState};
use super::suspects::Suspects;
use crate::grading::builtin::rulebook;
use crate::grading::cases::{CaseScreen, Effort};
use crate::grading::exercise::Exercise;
use crate::grading::marks::{Marks, RuleMark};
use crate::grading::referee::rule_result::{COMPILES, RUNS};
use crate::grading::screen::{Outcome, Screen};
use crate::grading::verdict::Verdict;
use crate::platform::{Progress, run_now};
use crate::runner::{Clues, Edit, Recorder, Variants, likely_edits};
use crate::sim::Result;
use crate::trace::{Language, Sources};

// The budget is counted, and not timed, so that every computer finds the same cause.
const MAX_EDITS: usize = 2_500;
/// Lines typed and frames drawn, with a few for each game begun.
const MAX_EXCHANGES: usize = 120_000;
const MAX_PROOFS: usize = 5;
/// Too many wrong edits pass fewer cases than this, unless they also mend every other rule.
const MIN_CASES: usize = 5;
/// Loops are limited by their rounds, so this only ends a hang inside a library.
const TIME_LIMIT: Duration = Duration::from_secs(1);

pub(super) enum Found {
    /// With the ids of the rules that it mends.
    Proven(Edit, Vec<String>),
    /// How many edits were tried, and the one that came furthest, if any helped.
    Unproven(usize, Option<Edit>),
    /// The rule runs no cases and no games.
    Unsearched,
}

/// What a search has spent, and the edits that were of some use.
#[derive(Default)]
struct Tally<'a> {
    tries: usize,
    exchanges: usize,
    proofs: usize,
    /// A line on which one edit has kept the referee long gets no more.
    costly_lines: Vec<(usize, usize)>,
    survivors: Vec<(Outcome, &'a Edit)>,
}

pub(super) struct Search<'a> {
    pub exercise: &'a Exercise,
    pub marks: &'a Marks,
    pub sources: &'a Arc<Sources>,
    pub rule: &'a RuleMark,
    pub suspects: &'a Suspects,
    pub progress: &'a Progress,
}

impl<'a> Search<'a> {
    /// Whether the rule alone tests enough to tell a right edit from a lucky one.
    pub(super) fn is_thorough(&self) -> bool {
        !(1..MIN_CASES).contains(&self.exercise.case_count(&self.rule.id))
    }

    fn screen(&self, sources: &'a Arc<Sources>) -> Option<Box<dyn Screen + 'a>> {
        let (exercise, rule, progress) = (self.exercise, self.rule, self.progress);
        let holds = |id: &str| self.marks.rules.iter().any(|it| it.id == id && it.earned);
        if let Some(screen) =
            CaseScreen::new(exercise.suite.as_ref()?, &rule.id, holds, sources, progress)
        {
            return Some(Box::new(screen));
        }
        let is_builtin = |id: &str| exercise.rule(id).is_some_and(|it| it.builtin.is_some());
        Some(Box::new(ClassicScreen {
            exercise,
            rulebook: rulebook(exercise.classic.as_deref()?)?,
            id: exercise
                .rule(&rule.id)?
                .builtin
                .as_deref()
                .unwrap_or(&rule.id),
            earned: (self.marks.rules.iter())
                .filter(|it| {
                    it.earned && (matches!(&*it.id, COMPILES | RUNS) || is_builtin(&it.id))
                })
                .count(),
            example: rule.example.as_ref()?,
            sources,
            progress,
            state: ScreenState::default(),
        }))
    }

    fn edits(&self) -> Vec<Edit> {
        let (title, words) = (&*self.rule.title, &*self.rule.explanation);
        let clues = match &self.rule.case {
            Some(case) => Clues {
                title,
                expected: &case.expected,
                got: &case.got,
                differs_at: [case.difference.expected.start, case.difference.got.start],
                ..Clues::default()
            },
            None => Clues {
                title,
                words,
                ..Clues::default()
            },
        };
        let mut counts = FxHashMap::default();
        let with_likelihood = |edit: Edit| {
            // Each further edit to a line counts for less, so that no line uses up the budget.
            let count = counts.entry((edit.file, edit.line)).or_insert(0.0);
            *count += 1.0;
            let suspicion = self.suspects.suspicion_of((edit.file, edit.line));
            (edit.weight * suspicion / (1.0 + 0.08 * *count), edit)
        };
        let edits = likely_edits(self.sources, &clues)
            .into_iter()
            .map(with_likelihood);
        let edits = edits.sorted_by(|(a, _): &(f32, _), (b, _)| b.total_cmp(a));
        edits.map(|(_, edit)| edit).take(MAX_EDITS).collect()
    }

    pub(super) fn run(&self) -> Result<Found> {
        let suite = self
            .exercise
            .suite
            .as_ref()
            .filter(|_| self.exercise.case_count(&self.rule.id) > 0);
        let sources = suite.map_or(Arc::clone(self.sources), |it| it.as_built(self.sources));
        let Some(mut screen) = self.screen(&sources) else {
            return Ok(Found::Unsearched);
        };
        let (edits, calls) = (self.edits(), screen.calls());
        let calls = calls
            .as_ref()
            .map(|it| it.iter().map(String::as_str).collect_vec());
        let mut variants = Variants::new(&sources, calls.as_deref(), &edits, self.progress);
        let mut tally = Tally::default();
        self.progress.expect(edits.len());
        while tally.has_room()
            && let Some((mut games, batch)) = variants.next_batch()?
        {
            games.time_limit = Some(TIME_LIMIT);
            screen.start(games)?;
            for (index, number) in batch {
                let edit = &edits[index];
                let may_try =
                    tally.has_room() && !tally.costly_lines.contains(&(edit.file, edit.line));
                let Some(games) = screen.games().filter(|_| may_try) else {
                    continue;
                };
                variants.switch_on(games, (index, number))?;
                let outcome = match screen.outcome() {
                    Err(error) if error.is_cancellation() => return Err(error),
                    // An edit may well use up the memory, or break the harness.
                    outcome => outcome.unwrap_or(Outcome::Fails),
                };
                let exchanges = screen.games().map_or(0, |it| it.exchanges);
                tally.add(
                    edit,
                    outcome,
                    exchanges * cost_of_exchange(sources.language),
                );
                if outcome == Outcome::MendsAll
                    && let Some(found) = self.prove(edit)?
                {
                    return Ok(found);
                }
                run_now(self.progress.advance(1))?;
            }
        }
        self.settle_for(tally)
    }

    /// No edit mends every rule, but one may mend this rule, or at least point to a line.
    fn settle_for(&self, mut tally: Tally<'_>) -> Result<Found> {
        tally
            .survivors
            .sort_by_key(|&(outcome, _)| Reverse(outcome));
        let may_do = tally
            .survivors
            .iter()
            .filter(|it| it.0 == Outcome::MendsRule && self.is_thorough());
        for &(_, edit) in may_do.take(MAX_PROOFS - tally.proofs) {
            if let Some(found) = self.prove(edit)? {
                return Ok(found);
            }
        }
        // To mend a single run is most often luck.
        let best = tally
            .survivors
            .first()
            .filter(|it| it.0 != Outcome::Helps(1));
        Ok(Found::Unproven(tally.tries, best.map(|it| it.1.clone())))
    }

    /// The edit must mend the rule on all its cases, and leave no other rule worse off.
    fn prove(&self, edit: &Edit) -> Result<Option<Found>> {
        let edited = Arc::new(edit.applied_to(self.sources));
        let after = (self.exercise).mark_with(
            &edited,
            Effort::VerdictsOnly,
            &mut Recorder::default(),
            &self.progress.part(),
        )?;
        let is_earned = |id: &str| after.rules.iter().any(|it| it.id == id && it.earned);
        let is_broken = |id: &str| after.rules_that_are(Verdict::Fault).any(|it| it.id == id);
        let is_worse = |before: &RuleMark| {
            before.earned && !is_earned(&before.id)
                || before.verdict != Verdict::Fault && is_broken(&before.id)
        };
        let is_proven = is_earned(&self.rule.id) && !self.marks.rules.iter().any(is_worse);
        let mended = self
            .marks
            .rules_that_are(Verdict::Fault)
            .filter(|it| is_earned(&it.id));
        // What a hidden case has suggested is told to nobody who cannot see that case.
        let mended = mended.filter(|it| it.is_hidden || !self.rule.is_hidden);
        Ok(
            is_proven
                .then(|| Found::Proven(edit.clone(), mended.map(|it| it.id.clone()).collect())),
        )
    }
}

fn cost_of_exchange(language: Language) -> usize {
    match language {
        Language::Cpp => 1,
        Language::Java | Language::Python => 2,
    }
}

impl<'a> Tally<'a> {
    fn has_room(&self) -> bool {
        self.exchanges < MAX_EXCHANGES && self.proofs < MAX_PROOFS
    }

    fn add(&mut self, edit: &'a Edit, outcome: Outcome, exchanges: usize) {
        self.tries += 1;
        self.exchanges += exchanges;
        self.costly_lines
            .extend((exchanges > MAX_EXCHANGES / 3).then_some((edit.file, edit.line)));
        match outcome {
            Outcome::Fails => {}
            Outcome::MendsAll => self.proofs += 1,
            Outcome::Helps(_) | Outcome::MendsRule => self.survivors.push((outcome, edit)),
        }
    }
}
