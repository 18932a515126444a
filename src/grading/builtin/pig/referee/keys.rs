//! Learns which answers roll and hold. The die is rigged to always show the same face, so the roll
//! key has the same effect every time, and the hold key starts the computer's rolls.

use std::ops::Range;

use itertools::{Itertools, chain};

use super::stated::Stated;
use crate::grading::referee::opening::{begin_with, search};
use crate::grading::referee::rule_result::{
    RuleResult, after_typing, fault, quoted, quoted_list, unsure,
};
use crate::grading::referee::text::{mentions, offered_answers, prompt, typed_lines, wording};
use crate::runner::{Game, Games, Log, OutputSegment, RunConfig};
use crate::trace::{Milestone, TracePosition};

pub(super) const HUMAN_FIRST: &str = "human-first";
pub(super) const KEYS: &str = "keys";

const ROLL_KEYS: [&str; 7] = ["r", "roll", "y", "yes", "R", "Y", ""];
const HOLD_KEYS: [&str; 11] = ["h", "hold", "n", "no", "H", "N", "s", "stop", "p", "0", ""];
const USUAL_PAIRS: [[&str; 2]; 4] = [["r", "h"], ["roll", "hold"], ["y", "n"], ["1", "2"]];
/// An answer that no prompt offers, and that can be parsed as a number, a character or a word.
const INVALID_KEY: &str = "7";
const WORDS_FOR_GOAL: &[&str] = &["goal", "target", "limit", "winning"];
/// Even fourteen sixes are not enough to reach 100.
const ROLLS_TO_WATCH: usize = 14;
/// The program may read the first few answers as a name, or as "press Enter to continue".
const ANSWERS_TO_SETTLE: usize = 4;
const MAX_DRAWS_PER_ROLL: usize = 3;
const MANY_DRAWS: usize = 120;
pub(super) const LAST_SAMPLE: usize = 59;

#[derive(Clone, Default)]
pub(super) struct Keys {
    pub stated: Stated,
    pub opening: Vec<String>,
    pub roll: String,
    pub hold: String,
    /// The prompts that ask the human to roll or hold.
    decision_prompts: Vec<String>,
    /// All the prompts seen during play, once they are known. Any other means that the game is over.
    pub prompts_in_play: Option<Vec<String>>,
    /// The output of one roll, including the prompt that follows it.
    pub roll_text: String,
    /// A random value that makes the die show a face other than 1.
    pub good_value: u32,
    pub draws_before_first_roll: usize,
    pub draws_per_roll: usize,
}

/// One of 60 random values that are spread evenly both in size and in remainder. A fair die shows
/// each face for ten of them, whether it is made by scaling or with `%`.
pub(super) fn sample_value(index: usize) -> u32 {
    let size = (2 * index as u64 + 1) * (1 << 30) / 60;
    2 * (size - size % 60 + index as u64) as u32
}

pub(super) fn rigged_config(rigged: Vec<u32>) -> RunConfig {
    RunConfig {
        rigged,
        ..RunConfig::default()
    }
}

fn always(value: u32) -> RunConfig {
    rigged_config(vec![value; MANY_DRAWS])
}

/// Calls `attempt` after the stated opening, or else after each opening that the search finds.
fn after_opening<T>(
    stated: &Stated,
    games: &mut Games,
    value: u32,
    mut attempt: impl FnMut(&mut Games, &[String], &Log) -> RuleResult<Option<T>>,
) -> RuleResult<Option<T>> {
    let Some(opening) = &stated.opening else {
        let hint = (WORDS_FOR_GOAL, &*stated.goal.to_string());
        return search(games, &always(value), &[hint], attempt);
    };
    let log = begin_with(games, always(value), opening)?.into_log();
    if !log.wants_line() {
        return Ok(None);
    }
    attempt(games, opening, &log)
}

impl Keys {
    pub(super) fn learn(stated: &Stated, games: &mut Games) -> RuleResult<Self> {
        // Two values are tried, in case one of them rolls a 1. On most dice they roll 2 and 4.
        let values = [13, 33].map(sample_value);
        for value in values {
            let found = after_opening(stated, games, value, |games, opening, log| {
                for roll in candidates(stated.roll.as_ref(), &ROLL_KEYS, &log.last_text()) {
                    let guess = Self {
                        stated: stated.clone(),
                        opening: opening.to_vec(),
                        roll,
                        good_value: value,
                        ..Self::default()
                    };
                    if let Some(keys) = guess.try_roll_key(games)? {
                        return Ok(Some(keys));
                    }
                }
                Ok(None)
            })?;
            if let Some(keys) = found {
                return keys.against_the_computer(games);
            }
        }
        let mut problem =
            "The program never asks you to roll or hold, so the referee cannot play it.".to_owned();
        after_opening(stated, games, values[1], |games, opening, log| {
            problem = format!(
                "The referee could not make the program roll and hold. The answers that it tried include these: to roll {}; to hold {}.",
                quoted_list(candidates(stated.roll.as_ref(), &ROLL_KEYS, "")),
                quoted_list(candidates(stated.hold.as_ref(), &HOLD_KEYS, ""))
            );
            require_keys_to_work(stated, games, opening, log, values[1]).map(|()| None::<()>)
        })?;
        unsure(problem + stated.reminder().as_str())
    }

    /// A guessed answer to a menu may have chosen a game for two people. If another answer gives an
    /// opponent that rolls by itself, that one is taken.
    fn against_the_computer(self, games: &mut Games) -> RuleResult<Self> {
        if self.stated.opening.is_some() || self.opponent_rolls_unasked(games)? {
            return Ok(self);
        }
        // The roll key may have served as the answer to the menu.
        let typed = typed_lines(&self.first_decision(games, always(self.good_value))?);
        for index in 0..typed.len() {
            let menu = begin_with(games, always(self.good_value), &typed[..index])?;
            for answer in offered_answers(&menu.into_log().last_text()) {
                let guess = Self {
                    opening: [&typed[..index], &[answer], &typed[index + 1..]].concat(),
                    decision_prompts: Vec::new(),
                    ..self.clone()
                };
                if let Some(keys) = guess.try_roll_key(games)?
                    && keys.opponent_rolls_unasked(games)?
                {
                    return Ok(keys);
                }
            }
        }
        Ok(self)
    }

    fn opponent_rolls_unasked(&self, games: &mut Games) -> RuleResult<bool> {
        let mut game = begin_with(games, always(self.good_value), &self.opening)?;
        self.roll_until(&mut game, |log| self.is_deciding(log))?;
        let before = game.draws();
        self.answer(&mut game, &self.hold, before)?;
        Ok(game.draws() > before + 2 * self.draws_per_roll)
    }

    fn try_roll_key(mut self, games: &mut Games) -> RuleResult<Option<Self>> {
        // The game may end as soon as the turn reaches the goal.
        let answers = (self.stated.goal / 6).clamp(ANSWERS_TO_SETTLE + 4, ROLLS_TO_WATCH);
        let log = self.keep_rolling(games, always(self.good_value), answers)?;
        let Some(roll) = steady_roll(&log, self.opening.len()) else {
            return Ok(None);
        };
        // If the good value is really a 1, holding looks steady too, but not with other values.
        let mut play = |value| self.keep_rolling(games, always(value), ANSWERS_TO_SETTLE);
        let others = [play(sample_value(26))?, play(sample_value(LAST_SAMPLE))?];
        let usual = play(self.good_value)?.draws();
        if others.iter().all(|other| other.draws() > usual) {
            return Ok(None);
        }
        self.roll_text = roll.text();
        self.draws_per_roll = roll.draws();
        self.decision_prompts.push(prompt(&self.roll_text));
        for segment in 0..log.segments.len() {
            if let Some(keys) = self.with_first_roll_in(games, &log, segment)? {
                if let Some(hold) = keys.find_hold_key(games)? {
                    return Ok(Some(Self { hold, ..keys }));
                }
                // That draw may have been a coin toss. If a decision followed it, it was a roll.
                if prompt(&log.segments[segment].text()) == keys.decision_prompts[0] {
                    break;
                }
            }
        }
        Ok(None)
    }

    /// Rigs these draws with `value`, and the others with the good value.
    pub(super) fn changed(&self, draws: Range<usize>, value: u32) -> RunConfig {
        let mut rigged = vec![self.good_value; draws.end + MANY_DRAWS];
        rigged[draws].fill(value);
        rigged_config(rigged)
    }

    pub(super) fn keep_rolling(
        &self,
        games: &mut Games,
        config: RunConfig,
        answers: usize,
    ) -> RuleResult<Log> {
        let lines = [self.opening.clone(), vec![self.roll.clone(); answers]].concat();
        Ok(begin_with(games, config, &lines)?.into_log())
    }

    /// The roll key also serves as the answer to "press Enter to continue".
    fn roll_until(&self, game: &mut Game<'_>, is_done: impl Fn(&Log) -> bool) -> RuleResult<()> {
        for _ in 0..ROLLS_TO_WATCH {
            if is_done(game) {
                break;
            }
            game.type_line(&self.roll)?;
        }
        Ok(())
    }

    /// Types `answer`, and plays on to the first decision that follows more than `draws` draws.
    fn answer(&self, game: &mut Game<'_>, answer: &str, draws: usize) -> RuleResult<()> {
        game.type_line(answer)?;
        self.roll_until(game, |log| log.draws() > draws && self.is_deciding(log))
    }

    pub(super) fn first_decision(&self, games: &mut Games, config: RunConfig) -> RuleResult<Log> {
        let mut game = begin_with(games, config, &self.opening)?;
        self.roll_until(&mut game, |log| self.is_deciding(log))?;
        Ok(game.into_log())
    }

    pub(super) fn is_deciding(&self, log: &Log) -> bool {
        log.wants_line() && self.decision_prompts.contains(&prompt(&log.last_text()))
    }

    /// Tests whether the human's first roll is in segment `index`, and if so returns updated keys.
    /// It must be printed like the later rolls, or some value of it must end the turn.
    fn with_first_roll_in(
        &self,
        games: &mut Games,
        steady: &Log,
        index: usize,
    ) -> RuleResult<Option<Self>> {
        let (earlier, later) = steady.segments.split_at(index + 1);
        let (text, per_roll) = (earlier[index].text(), self.draws_per_roll);
        let is_a_roll = |later: &OutputSegment| {
            later.draws() == per_roll && prompt(&later.text()) == self.decision_prompts[0]
        };
        let mut later = later.iter().filter(|later| later.draws() > 0);
        if earlier[index].draws() < per_roll || !later.all(is_a_roll) {
            return Ok(None);
        }
        let draws: usize = earlier.iter().map(OutputSegment::draws).sum();
        let answers = index.saturating_sub(self.opening.len());
        let is_worded_as_roll = wording(&text).ends_with(&wording(&self.roll_text));
        for value in (0..=LAST_SAMPLE).step_by(7).map(sample_value) {
            let config = self.changed(draws - per_roll..draws, value);
            let other = self.keep_rolling(games, config, answers + 2)?;
            let changed = other.segments.get(index).map(OutputSegment::text);
            let changed = changed.unwrap_or_default();
            let ends_turn =
                other.draws() > draws + 4 * per_roll || prompt(&changed) != prompt(&text);
            if changed != text && (is_worded_as_roll || ends_turn) {
                let mut keys = self.clone();
                keys.draws_before_first_roll = draws - per_roll;
                keys.decision_prompts.push(prompt(&text));
                keys.opening.truncate(index);
                return Ok(Some(keys));
            }
        }
        Ok(None)
    }

    /// Plays several games, each with a constant face. If the computer goes first, there are many
    /// draws before the human's first decision, and their number varies between the games.
    pub(super) fn require_human_first(&self, games: &mut Games) -> RuleResult<()> {
        let mut openings = Vec::new();
        for value in (0..=LAST_SAMPLE).step_by(7).map(sample_value) {
            let log = self.first_decision(games, always(value))?;
            // If every roll is a 1, the human is never asked.
            if self.is_deciding(&log) && log.draws() < MANY_DRAWS {
                openings.push(log);
            }
        }
        openings.sort_by_key(Log::draws);
        let Some(fewest) = openings.first().map(Log::draws) else {
            return unsure("The referee was never asked to roll or hold.");
        };
        let has_a_turn = |log: &&Log| log.draws() >= fewest + 3 * self.draws_per_roll;
        let explanation = "Your computer can have a turn before you are first asked to roll or hold. You should always go first.";
        let first_draw = TracePosition::after(1, Milestone::Draw);
        let example = openings.iter().find(has_a_turn);
        example.map_or(Ok(()), |log| {
            fault(HUMAN_FIRST, log, first_draw, explanation)
        })
    }

    /// Whether this is an unusual key that works only because any answer would.
    pub(super) fn is_catch_all(&self, games: &mut Games, key: &str) -> RuleResult<bool> {
        let mut usual = USUAL_PAIRS.as_flattened().iter();
        if key.is_empty() || usual.any(|usual| usual.eq_ignore_ascii_case(key)) {
            return Ok(false);
        }
        let mut play = |key| self.answer_first_roll(games, always(self.good_value), key);
        Ok(play(key)?.text() == play(INVALID_KEY)?.text())
    }

    /// Types `answer` after the human's first roll, and plays on to the next decision.
    pub(super) fn answer_first_roll(
        &self,
        games: &mut Games,
        config: RunConfig,
        answer: &str,
    ) -> RuleResult<Log> {
        let first_roll = self.draws_before_first_roll + self.draws_per_roll;
        let mut game = begin_with(games, config, &self.opening)?;
        self.roll_until(&mut game, |log| log.draws() >= first_roll)?;
        self.answer(&mut game, answer, first_roll)?;
        Ok(game.into_log())
    }

    /// Finds the key that starts the computer's rolls. If the computer rolls only once, "h" is
    /// accepted as long as the prompt offers it and its output differs from a roll's.
    fn find_hold_key(&self, games: &mut Games) -> RuleResult<Option<String>> {
        let mut likely = None;
        for hold in candidates(self.stated.hold.as_ref(), &HOLD_KEYS, &self.roll_text) {
            let log = self.answer_first_roll(games, always(self.good_value), &hold)?;
            if log.draws() > self.draws_before_first_roll + 2 * self.draws_per_roll {
                return Ok(Some(hold));
            }
            let is_new =
                self.is_deciding(&log) && wording(&log.last_text()) != wording(&self.roll_text);
            if is_new && hold == "h" && offered_answers(&self.roll_text).contains(&hold) {
                likely = Some(hold);
            }
        }
        Ok(likely)
    }
}

/// The keys to try: usual keys that the program offers, other usual keys, then other offered keys.
fn candidates(stated: Option<&String>, usual: &[&str], text: &str) -> Vec<String> {
    if let Some(key) = stated {
        return vec![key.clone()];
    }
    let mut offered = offered_answers(text);
    // A number above 2 is a roll or a score, not a menu choice.
    offered.retain(|answer| !matches!(answer.parse::<usize>(), Ok(3..)));
    let is_likely = |answer: &String| {
        answer.parse::<usize>().is_ok() || usual.contains(&answer.to_lowercase().as_str())
    };
    let (mut likely, others): (Vec<_>, Vec<_>) = offered.into_iter().partition(is_likely);
    likely.sort_by_key(|answer| answer.parse::<usize>().is_ok());
    let usual = usual.iter().map(ToString::to_string);
    chain!(likely, usual, others).unique().collect()
}

/// Returns the output of one roll, if repeating the answer has the same small effect every time.
fn steady_roll(log: &Log, opening: usize) -> Option<&OutputSegment> {
    let settled = log.segments.iter().skip(opening + ANSWERS_TO_SETTLE);
    let rolls: Vec<_> = settled.filter(|segment| segment.draws() > 0).collect();
    let last = *rolls.last()?;
    let is_same = |roll: &&OutputSegment| {
        roll.draws() == last.draws() && wording(&roll.text()) == wording(&last.text())
    };
    let is_steady = rolls.len() >= 3 && rolls.iter().all(is_same);
    (is_steady && log.wants_line() && last.draws() <= MAX_DRAWS_PER_ROLL).then_some(last)
}

/// Not being able to play a program is a fault only if it clearly asks to roll or hold, and its
/// keys have the same effect, or a stated key is refused or does the other key's job.
fn require_keys_to_work(
    stated: &Stated,
    games: &mut Games,
    opening: &[String],
    log: &Log,
    value: u32,
) -> RuleResult<()> {
    let text = log.last_text();
    let offered = offered_answers(&text.to_lowercase());
    let pair = USUAL_PAIRS.iter().find_map(|usual| {
        let offer = |index: usize| offered.iter().find(|&offer| offer == usual[index]);
        (stated.roll.as_ref().or(offer(0))).zip(stated.hold.as_ref().or(offer(1)))
    });
    let is_asking =
        mentions(&text, &["roll"]) && (log.draws() > 0 || mentions(&prompt(&text), &["hold"]));
    let Some((roll, hold)) = pair.filter(|(roll, hold)| is_asking && roll != hold) else {
        return Ok(());
    };
    let mut play = |key: &String, times| -> RuleResult<Log> {
        let lines = [
            opening.to_vec(),
            vec![roll.clone()],
            vec![key.clone(); times],
        ];
        Ok(begin_with(games, always(value), &lines.concat())?.into_log())
    };
    let (start, example) = (play(roll, 0)?, play(hold, 1)?);
    let (rolling, holding) = (play(roll, ROLLS_TO_WATCH)?, play(hold, ROLLS_TO_WATCH)?);
    let is_refused = |log: &Log| log.draws() == start.draws();
    let is_stated = stated.roll.is_some() && stated.hold.is_some();
    let problem = if start.wants_line() && rolling.text() == holding.text() {
        "they have exactly the same effect"
    } else if is_stated && is_refused(&rolling) != is_refused(&holding) {
        "one of them does not move the game on"
    } else if is_stated && steady_roll(&holding, opening.len()).is_some_and(|it| it.draws() == 1) {
        "the key that should hold rolls again"
    } else {
        return Ok(());
    };
    let (roll, hold) = (quoted(roll), quoted(hold));
    let explanation = format!(
        "{roll} should roll again and {hold} should hold, but {problem}. Check how your code compares the answer."
    );
    fault(KEYS, &example, after_typing(&example), explanation)
}
