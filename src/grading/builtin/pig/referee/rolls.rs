//! Plays one game with a rigged die. The referee always rolls, except where the script says to
//! hold.

use super::keys::{Keys, rigged_config};
use crate::grading::referee::rule_result::{RuleResult, require_no_crash};
use crate::grading::referee::text::prompt;
use crate::runner::{Event, Games, Log, RunConfig};
use crate::trace::{Milestone, TracePosition};

const MAX_ANSWERS_WITH_NO_ROLL: usize = 5;

#[derive(Clone, Copy)]
pub(super) enum Until {
    OutOfDice,
    /// Stop at the first roll-or-hold prompt after at least this many rolls, or when the dice run
    /// out.
    AskedAfter(usize),
}

/// What should happen in a game. Rolls are numbered from 1.
#[derive(Clone, Default)]
pub(super) struct Script {
    /// The random value for each roll.
    pub values: Vec<u32>,
    /// The rolls after which the human holds.
    pub holds: Vec<usize>,
    /// The rolls that are followed by an idle roll (see `unused_rolls.rs`).
    pub idle: Vec<usize>,
}

pub(super) struct PlayedGame {
    pub log: Log,
    pub rolls: usize,
    /// The number of rolls made so far, at each roll-or-hold prompt.
    pub asked_after: Vec<usize>,
    /// Every prompt since the first roll.
    pub prompts: Vec<String>,
    pub is_over: bool,
    draws_before_first_roll: usize,
    draws_per_roll: usize,
    idle: Vec<usize>,
}

impl Script {
    pub(super) fn new(values: Vec<u32>, holds: Vec<usize>) -> Self {
        Self {
            values,
            holds,
            idle: Vec::new(),
        }
    }

    fn config(&self, keys: &Keys) -> RunConfig {
        let mut rigged = vec![keys.good_value; keys.draws_before_first_roll];
        for (&value, roll) in self.values.iter().zip(1..) {
            let idle_rolls = self.idle.iter().filter(|&&after| after == roll).count();
            rigged.extend(vec![value; (1 + idle_rolls) * keys.draws_per_roll]);
        }
        rigged_config(rigged)
    }

    fn count_rolls(&self, log: &Log, keys: &Keys) -> usize {
        let all_rolls =
            log.draws().saturating_sub(keys.draws_before_first_roll) / keys.draws_per_roll;
        let was_made = |&(earlier, after): &(usize, &usize)| after + earlier < all_rolls;
        all_rolls - self.idle.iter().enumerate().filter(was_made).count()
    }
}

impl PlayedGame {
    fn draws_up_to(&self, roll: usize) -> usize {
        let idle_rolls = self.idle.iter().filter(|&&after| after < roll).count();
        self.draws_before_first_roll + (roll + idle_rolls) * self.draws_per_roll
    }

    pub(super) fn at_roll(&self, roll: usize) -> TracePosition {
        TracePosition::after(self.draws_up_to(roll), Milestone::Draw)
    }

    /// The text printed after this roll, up to the next draw or prompt.
    pub(super) fn text_after(&self, roll: usize) -> String {
        let mut draws = 0;
        let mut text = String::new();
        for segment in &self.log.segments {
            for event in &segment.events {
                draws += usize::from(matches!(event, Event::Drew(_)));
                if draws == self.draws_up_to(roll) {
                    text += event.text();
                }
            }
            if draws >= self.draws_up_to(roll) {
                break;
            }
        }
        text
    }
}

pub(super) fn play_script(
    keys: &Keys,
    games: &mut Games,
    script: &Script,
    until: Until,
    prompts_in_play: Option<&[String]>,
) -> RuleResult<PlayedGame> {
    let mut game = keys.begin(games, script.config(keys))?;
    let (mut asked_after, mut prompts) = (Vec::new(), Vec::new());
    let (mut rolls, mut answers_since_roll) = (0, 0);
    let is_over = loop {
        require_no_crash(&game)?;
        let rolled = script.count_rolls(&game, keys);
        answers_since_roll = if rolled > rolls {
            0
        } else {
            answers_since_roll + 1
        };
        rolls = rolled;
        let question = prompt(&game.last_text());
        if keys.is_deciding(&game) {
            asked_after.push(rolls);
            if matches!(until, Until::AskedAfter(min_rolls) if rolls >= min_rolls) {
                break false;
            }
        } else if !game.wants_line()
            || (rolls > 0 && prompts_in_play.is_some_and(|known| !known.contains(&question)))
        {
            break true;
        }
        prompts.extend((rolls > 0).then_some(question));
        let last_roll = script.values.len() + usize::from(matches!(until, Until::AskedAfter(_)));
        if rolls >= last_roll || answers_since_roll > MAX_ANSWERS_WITH_NO_ROLL {
            break false;
        }
        let should_hold = answers_since_roll == 0 && script.holds.contains(&rolls);
        game.type_line(if should_hold { &keys.hold } else { &keys.roll })?;
    };
    Ok(PlayedGame {
        log: game.into_log(),
        rolls,
        asked_after,
        prompts,
        is_over,
        draws_before_first_roll: keys.draws_before_first_roll,
        draws_per_roll: keys.draws_per_roll,
        idle: script.idle.clone(),
    })
}
