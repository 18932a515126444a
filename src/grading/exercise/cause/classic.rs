//! Tries an edit on one of a classic's rules: on the game that showed the fault, then by the rule's
//! quick check, and only then before the whole referee.

use itertools::Itertools;

use crate::grading::cases::Player;
use crate::grading::cases::screen::{MOST_TURNS, Outcome, Screen, turns_for};
use crate::grading::exercise::Exercise;
use crate::grading::marks::{Example, RuleMark};
use crate::grading::referee::rule::{AnyRulebook, QuickCheck};
use crate::grading::referee::rule_result::CheckError;
use crate::grading::verdict::Verdict;
use crate::platform::Progress;
use crate::runner::{Games, Log};
use crate::sim::Result;
use crate::trace::{Milestone, Sources};

/// A fault may be placed at a key, a few frames before it shows.
const FRAMES_AFTER_FAULT: usize = 12;
/// The promise of an edit that changes the game from its start. It grows towards 1 as that comes later.
const USUAL_PROMISE: f32 = 0.5;
/// For one that acts before any input although the fault needs some, or changes most of a picture.
const LOW_PROMISE: f32 = 0.25;
/// For one that leaves the game as it was. The referee may have measured the fault in other games.
const IDLE_PROMISE: f32 = 0.06;
/// A referee spends long on a program that it cannot make sense of. A sound one needs fewer.
const MAX_EXCHANGES_FOR_EDIT: usize = 45_000;
/// The quick check of an edit may take this many times as long as that of the original.
const SLOWER_CHECKS: usize = 8;

pub(super) struct ClassicScreen<'a> {
    pub exercise: &'a Exercise,
    pub rulebook: &'a dyn AnyRulebook,
    /// The rule's id in the rulebook.
    pub id: &'a str,
    /// The original's marks for the classic's rules.
    pub before: Vec<&'a RuleMark>,
    pub example: &'a Example,
    pub sources: &'a Sources,
    pub progress: &'a Progress,
    pub original: Option<Original>,
}

/// What is known of the program as it was handed in.
pub(super) struct Original {
    /// The game that showed the fault.
    log: Log,
    /// The turns that an edit may take in that game.
    turns: usize,
    check: Option<Check>,
}

/// The rule's quick check, what it says of the original, and the exchanges that this takes.
struct Check {
    run: QuickCheck,
    explanation: String,
    exchanges: usize,
}

impl ClassicScreen<'_> {
    /// The last segment of the example that can bear on the fault.
    fn horizon(&self) -> usize {
        match self.example.position.after {
            (Milestone::Frame, frame) => frame.saturating_add(FRAMES_AFTER_FAULT),
            _ => usize::MAX,
        }
    }

    /// How many lines and keys of the example come before this segment.
    fn inputs_before(&self, segment: usize) -> usize {
        let input = &self.example.input;
        input.lines.len().min(segment) + input.keys.range(..=segment).count()
    }

    fn check(&self, games: &mut Games) -> Option<Check> {
        let run = (self.rulebook).quick_check(&self.exercise.text, self.id, games)?;
        let before = games.exchanges;
        match run(games) {
            // With no game played, it would say the same of every edit.
            Err(CheckError::Fault(violation))
                if violation.rule == self.id && games.exchanges > before =>
            {
                Some(Check {
                    run,
                    explanation: violation.explanation,
                    exchanges: games.exchanges - before,
                })
            }
            _ => None,
        }
    }

    fn judge(&self, games: &mut Games) -> Result<Outcome> {
        let ids = (self.exercise.rules.iter())
            .filter_map(|it| it.builtin.as_deref())
            .collect_vec();
        games.most_exchanges = games.exchanges + MAX_EXCHANGES_FOR_EDIT;
        let (file, progress) = (&self.exercise.text, self.progress.part());
        let marks = (self.rulebook).judge(file, &ids, self.sources, Ok(games), &progress)?;
        let earned = marks.iter().filter(|it| it.earned).count();
        // An edit that only keeps the referee from judging another rule has not mended everything.
        let is_settled = |mark: &RuleMark| match mark.verdict {
            Verdict::Unsure => self
                .before
                .iter()
                .any(|it| it.explanation == mark.explanation),
            verdict => verdict != Verdict::Fault,
        };
        Ok(if !marks.iter().any(|it| it.id == self.id && it.earned) {
            Outcome::Fails
        } else if earned <= self.before.iter().filter(|it| it.earned).count() {
            Outcome::Trades(earned)
        } else if marks.iter().all(is_settled) {
            Outcome::MendsAll
        } else {
            Outcome::MendsRule
        })
    }
}

/// Whether the last picture of a game has few shapes in common with the original's at that frame.
fn redraws_most(log: &Log, original: &Log) -> bool {
    let pair = log.segments.iter().zip(&original.segments).next_back();
    let pictures = pair.and_then(|(a, b)| a.picture.as_ref().zip(b.picture.as_ref()));
    pictures.is_some_and(|(new, old)| {
        let kept = old
            .shapes
            .iter()
            .filter(|it| new.shapes.contains(it))
            .count();
        4 * kept < old.shapes.len()
    })
}

impl Screen for ClassicScreen<'_> {
    fn study(&mut self, Player { games, .. }: &mut Player) -> Result {
        let Example { seed, input, .. } = self.example;
        let mut play = |turns| {
            games.allow_turns(turns);
            games.replay(*seed, input, |_| true)
        };
        let turns = turns_for(&mut play)?;
        let log = play(turns)?;
        games.allow_turns(MOST_TURNS);
        let check = self.check(games);
        self.original = Some(Original { log, turns, check });
        Ok(())
    }

    /// The game was most likely right until its fault, so an edit should leave most of it as it was.
    fn promise(&mut self, Player { games, .. }: &mut Player) -> Result<f32> {
        let (Some(original), horizon) = (&self.original, self.horizon()) else {
            return Ok(0.0);
        };
        games.allow_turns(original.turns);
        let goes_on =
            |log: &Log| !log.has_parted_from(&original.log) && log.segments.len() <= horizon;
        let log = games.replay(self.example.seed, &self.example.input, goes_on)?;
        if log.problem().is_some() {
            return Ok(0.0);
        } else if !log.has_parted_from(&original.log) {
            return Ok(IDLE_PROMISE);
        }
        let parting = log.segments.len() - 1;
        let is_early = self.inputs_before(parting) == 0 && self.inputs_before(horizon) > 0;
        let least = if is_early || redraws_most(&log, &original.log) {
            LOW_PROMISE
        } else {
            USUAL_PROMISE
        };
        let lateness = parting as f32 / original.log.segments.len().min(horizon) as f32;
        Ok(least + (1.0 - least) * lateness)
    }

    fn outcome(&mut self, Player { games, .. }: &mut Player) -> Result<Outcome> {
        let Some(original) = &self.original else {
            return Ok(Outcome::Fails);
        };
        games.allow_turns(MOST_TURNS);
        let Some(check) = &original.check else {
            return self.judge(games);
        };
        games.most_exchanges =
            games.exchanges + (SLOWER_CHECKS * check.exchanges).max(MAX_EXCHANGES_FOR_EDIT / 4);
        match (check.run)(games) {
            Err(CheckError::Error(error)) => Err(error),
            Err(CheckError::Fault(it))
                if it.rule == self.id && it.explanation != check.explanation =>
            {
                Ok(Outcome::Shifts)
            }
            Err(_) => Ok(Outcome::Fails),
            Ok(()) => self.judge(games),
        }
    }
}
