//! Tries the likeliest edits first, and proves one by marking the edited program like any other.

use std::sync::Arc;
use std::time::Duration;

use super::classic::ClassicScreen;
use super::queue::{Queue, Taken};
use super::suspects::{Line, Suspects};
use super::tally::Tally;
use crate::grading::builtin::rulebook;
use crate::grading::cases::screen::{Outcome, Screen};
use crate::grading::cases::{CaseScreen, Effort, Player};
use crate::grading::exercise::Exercise;
use crate::grading::marks::{Marks, RuleMark};
use crate::grading::referee::rule_result::{COMPILES, RUNS};
use crate::grading::verdict::Verdict;
use crate::platform::{Progress, run_now};
use crate::runner::{Clues, Edit, Games, Recorder, Variants, likely_edits};
use crate::sim::Result;
use crate::trace::Sources;

/// Too many wrong edits pass fewer cases than this, unless they also mend every other rule.
const MIN_CASES: usize = 5;
/// Loops are limited by their rounds, so this only ends a hang inside a library.
const TIME_LIMIT: Duration = Duration::from_secs(1);

pub(super) enum Found {
    /// With the ids of the rules that it mends.
    Proven(Edit, Vec<String>),
    /// How many edits were tried, and the line of the one that came furthest, if any had an effect.
    Unproven(usize, Option<(Outcome, Line)>),
    /// The rule runs no cases and no games.
    Unsearched,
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

    fn classic_screen(&self, sources: &'a Sources) -> Option<ClassicScreen<'a>> {
        let (exercise, rule, progress) = (self.exercise, self.rule, self.progress);
        let is_builtin = |id: &str| exercise.rule(id).is_some_and(|it| it.builtin.is_some());
        Some(ClassicScreen {
            exercise,
            rulebook: rulebook(exercise.classic.as_deref()?)?,
            id: exercise
                .rule(&rule.id)?
                .builtin
                .as_deref()
                .unwrap_or(&rule.id),
            before: (self.marks.rules.iter())
                .filter(|it| matches!(&*it.id, COMPILES | RUNS) || is_builtin(&it.id))
                .collect(),
            example: rule.example.as_ref()?,
            sources,
            progress,
            original: None,
        })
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
        likely_edits(self.sources, &clues)
    }

    pub(super) fn run(&self) -> Result<Found> {
        let Some(suite) = &self.exercise.suite else {
            return Ok(Found::Unsearched);
        };
        let (built, id) = (suite.as_built(self.sources), &self.rule.id);
        let holds = |id: &str| self.marks.rules.iter().any(|it| it.id == id && it.earned);
        if let Some(mut screen) = CaseScreen::new(suite, id, holds, &built, self.progress) {
            let calls = screen.calls();
            self.try_edits(&mut screen, &built, calls.as_deref())
        } else if let Some(mut screen) = self.classic_screen(self.sources) {
            self.try_edits(&mut screen, self.sources, None)
        } else {
            Ok(Found::Unsearched)
        }
    }

    fn try_edits(
        &self,
        screen: &mut dyn Screen,
        sources: &Sources,
        calls: Option<&[&str]>,
    ) -> Result<Found> {
        let (mut queue, edits) = Queue::new(self.edits(), self.suspects);
        let mut variants = Variants::new(sources, calls, &edits, self.progress);
        let player_of = |mut games: Games| {
            games.time_limit = Some(TIME_LIMIT);
            Player::of_games(games, sources, calls)
        };
        let mut tally = Tally::default();
        self.progress.expect(edits.len());
        let Some((games, mut batch)) =
            variants.build_batch(&queue.in_order(), tally.most_builds())?
        else {
            return self.settle_for(&tally);
        };
        let mut shared = player_of(games);
        screen.study(&mut shared)?;
        while tally.has_room(variants.builds)
            && let Some(taken) = queue.take(|it| tally.ease_of(it, &edits[it], &batch, &variants))
        {
            let (index, mut alone) = (taken.index(), None);
            if variants.needs_own_build(index) {
                alone = variants.build_alone(index)?.map(player_of);
            } else if !batch.contains_key(&index) {
                let wanted = [vec![index], queue.in_order()].concat();
                if let Some((games, built)) = variants.build_batch(&wanted, tally.most_builds())? {
                    (shared, batch) = (player_of(games), built);
                }
            }
            let (player, may_wait) = match (&mut alone, batch.get(&index)) {
                (Some(player), _) => (player, false),
                (None, Some(&number)) => {
                    variants.switch_on(&mut shared.games, index, number)?;
                    (&mut shared, true)
                }
                (None, None) => continue,
            };
            let step = match step_with(screen, player, &taken, may_wait) {
                Err(error) if error.is_cancellation() => return Err(error),
                // An edit may well use up the memory, or break the harness.
                step => step.unwrap_or(Step::Ends(Outcome::Fails)),
            };
            let edit = &edits[index];
            tally.charge(edit, player.games.work());
            let outcome = match step {
                Step::Waits(promise) => {
                    queue.put_back(taken, promise);
                    continue;
                }
                Step::Ends(outcome) => outcome,
            };
            tally.add(outcome, taken.evidence(), edit);
            if outcome == Outcome::MendsAll
                && let Some(found) = self.prove(edit)?
            {
                return Ok(found);
            }
            if outcome != Outcome::Fails {
                queue.favour_line_of(&taken);
            }
            run_now(self.progress.advance(1))?;
        }
        self.settle_for(&tally)
    }

    /// No edit mends every rule, but one may mend this rule, or at least point to a line.
    fn settle_for(&self, tally: &Tally<'_>) -> Result<Found> {
        for edit in tally.partial_mends().filter(|_| self.is_thorough()) {
            if let Some(found) = self.prove(edit)? {
                return Ok(found);
            }
        }
        Ok(Found::Unproven(tally.tries, tally.likeliest_line()))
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

enum Step {
    /// With its promise.
    Waits(f32),
    Ends(Outcome),
}

/// Takes the edit that is switched on as far as it deserves for now.
fn step_with(
    screen: &mut dyn Screen,
    player: &mut Player,
    taken: &Taken,
    may_wait: bool,
) -> Result<Step> {
    let promise = if taken.has_shown_promise() {
        1.0
    } else {
        screen.promise(player)?
    };
    Ok(match promise {
        ..=0.0 => Step::Ends(Outcome::Fails),
        ..1.0 if may_wait => Step::Waits(promise),
        _ => Step::Ends(screen.outcome(player)?),
    })
}
