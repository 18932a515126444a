//! Plays one game with a rigged die. The referee always rolls, except where the script says to
//! hold.

use std::ops::RangeBounds;

use super::keys::{Keys, rigged_config};
use crate::grading::referee::opening::begin_with;
use crate::grading::referee::rule_result::{RuleResult, fault, require_no_crash};
use crate::grading::referee::text::prompt;
use crate::runner::{Games, Log, OutputSegment};
use crate::trace::{Milestone, TracePosition};

const MAX_ANSWERS_WITH_NO_ROLL: usize = 5;

/// What should happen in a game. Rolls are numbered from 1.
#[derive(Clone, Default)]
pub(super) struct Script {
    /// The value for each random number that the program draws.
    pub values: Vec<u32>,
    /// For each roll, the index of its value. The other values are for unused draws.
    pub dice: Vec<usize>,
    /// The rolls after which the human holds.
    pub holds: Vec<usize>,
    /// The game stops at the first decision after this roll, or else when the dice run out.
    pub stop_after: Option<usize>,
}

pub(super) struct PlayedGame {
    pub log: Log,
    pub script: Script,
    pub rolls: usize,
    /// The number of draws made so far, at each roll-or-hold prompt.
    pub asked_at: Vec<usize>,
    /// Every prompt since the first roll.
    pub prompts: Vec<String>,
    pub is_over: bool,
}

pub(super) fn first_line_of(text: &str) -> &str {
    text.trim().lines().next().unwrap_or_default()
}

impl Script {
    /// Adds a roll, and the unused draws that follow it.
    pub(super) fn add_roll(&mut self, keys: &Keys, value: u32, unused: usize) {
        self.dice.push(self.values.len());
        self.values.push(value);
        self.values.extend(vec![keys.good_value; unused]);
    }

    /// The number of draws before this roll.
    pub(super) fn draws_before(&self, roll: usize) -> usize {
        let index = self.dice.get(roll.saturating_sub(1));
        index.copied().unwrap_or(self.values.len())
    }

    fn rolls_within(&self, draws: usize) -> usize {
        self.dice.partition_point(|&index| index < draws) + draws.saturating_sub(self.values.len())
    }

    pub(super) fn play(self, keys: &Keys, games: &mut Games) -> RuleResult<PlayedGame> {
        let mut game = begin_with(games, rigged_config(self.values.clone()), &keys.opening)?;
        let (mut asked_at, mut prompts) = (Vec::new(), Vec::new());
        let (mut rolls, mut answers_since_roll) = (0, 0);
        let is_over = loop {
            require_no_crash(&game)?;
            let rolled = self.rolls_within(game.draws());
            if rolled > rolls {
                (rolls, answers_since_roll) = (rolled, 0);
            }
            let question = prompt(&game.last_text());
            let is_new = keys
                .prompts_in_play
                .as_ref()
                .is_some_and(|it| !it.contains(&question));
            if keys.is_deciding(&game) {
                asked_at.push(game.draws());
                if self.stop_after.is_some_and(|roll| rolls >= roll) {
                    break false;
                }
            } else if !game.wants_line() || (rolls > 0 && is_new) {
                break true;
            }
            prompts.extend((rolls > 0).then_some(question));
            let last_roll = self.dice.len() + usize::from(self.stop_after.is_some());
            if rolls >= last_roll || answers_since_roll > MAX_ANSWERS_WITH_NO_ROLL {
                break false;
            }
            let should_hold = answers_since_roll == 0 && self.holds.contains(&rolls);
            game.type_line(if should_hold { &keys.hold } else { &keys.roll })?;
            answers_since_roll += 1;
        };
        Ok(PlayedGame {
            log: game.into_log(),
            script: self,
            rolls,
            asked_at,
            prompts,
            is_over,
        })
    }
}

impl PlayedGame {
    pub(super) fn at_roll(&self, roll: usize) -> TracePosition {
        TracePosition::after(self.script.draws_before(roll) + 1, Milestone::Draw)
    }

    /// A fault whose replay opens at this roll.
    pub(super) fn fault<T>(&self, rule: &'static str, roll: usize, text: String) -> RuleResult<T> {
        fault(rule, &self.log, self.at_roll(roll), text)
    }

    pub(super) fn draws_by_segment(&self) -> Vec<usize> {
        self.log.segments.iter().map(OutputSegment::draws).collect()
    }

    pub(super) fn was_asked_after(&self, roll: usize) -> bool {
        let mut asked_at = self.asked_at.iter();
        asked_at.any(|&draws| self.script.rolls_within(draws) == roll)
    }

    /// The text printed while the number of draws was in this range. A form feed marks each input.
    pub(super) fn text_during(&self, range: impl RangeBounds<usize>) -> String {
        let (mut draws, mut text) = (0, String::new());
        for segment in &self.log.segments {
            for event in &segment.events {
                draws += usize::from(event.drawn().is_some());
                text.extend(range.contains(&draws).then(|| event.text()));
            }
            text.extend(range.contains(&draws).then_some("\n\x0c"));
        }
        text
    }

    /// The text printed after this roll, up to the next roll or prompt.
    pub(super) fn text_after(&self, roll: usize) -> String {
        let [start, end] = [roll, roll + 1].map(|roll| self.script.draws_before(roll));
        let text = self.text_during(start + 1..=end);
        text.split('\x0c').next().unwrap_or_default().to_owned()
    }
}
