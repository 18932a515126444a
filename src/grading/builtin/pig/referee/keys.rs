//! Learns which answers roll and hold. The die is rigged to always show the same face, so the roll
//! key has the same effect every time, and the hold key starts the computer's rolls.

use itertools::{Itertools, chain};

use crate::grading::referee::opening::{Hint, begin_with, search};
use crate::grading::referee::rule_result::{
    RuleResult, after_typing, fault, quoted, quoted_list, unsure,
};
use crate::grading::referee::text::{mentions, offered_answers, prompt, wording};
use crate::runner::{Game, Games, Log, OutputSegment, RunConfig};
use crate::trace::{Milestone, TracePosition};

pub(super) const HUMAN_FIRST: &str = "human-first";
pub(super) const KEYS: &str = "keys";

const ROLL_KEYS: [&str; 7] = ["r", "roll", "y", "yes", "R", "Y", ""];
const HOLD_KEYS: [&str; 11] = ["h", "hold", "n", "no", "H", "N", "s", "stop", "p", "0", ""];
const USUAL_PAIRS: [[&str; 2]; 4] = [["r", "h"], ["roll", "hold"], ["y", "n"], ["1", "2"]];
/// An answer that no prompt offers, and that can be parsed as a number, a character or a word.
const INVALID_KEY: &str = "7";
const HINTS: [Hint; 1] = [(&["goal", "target", "limit", "winning"], "100")];
/// Even fourteen sixes are not enough to win.
const ROLLS_TO_WATCH: usize = 14;
/// The program may read the first few answers as a name, or as "press Enter to continue".
const ANSWERS_TO_SETTLE: usize = 4;
const MAX_DRAWS_PER_ROLL: usize = 3;
pub(super) const MANY_DRAWS: usize = 120;
pub(super) const LAST_SAMPLE: usize = 59;

#[derive(Clone)]
pub(super) struct Keys {
    opening: Vec<String>,
    pub roll: String,
    pub hold: String,
    /// The prompts that ask the human to roll or hold.
    pub decision_prompts: Vec<String>,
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

pub(super) fn always(value: u32) -> RunConfig {
    rigged_config(vec![value; MANY_DRAWS])
}

impl Keys {
    pub(super) fn learn(games: &mut Games) -> RuleResult<Self> {
        // Two values are tried, in case one of them rolls a 1.
        let values = [33, 26].map(sample_value);
        let mut has_asked = false;
        for value in values {
            let found = search(games, &always(value), &HINTS, |games, opening, log| {
                has_asked = true;
                for roll in candidates(&ROLL_KEYS, log) {
                    if let Some(keys) = Self::with_roll_key(games, opening, &roll, value)? {
                        return Ok(Some(keys));
                    }
                }
                Ok(None)
            })?;
            if let Some(keys) = found {
                return Ok(keys);
            }
        }
        search(games, &always(values[0]), &HINTS, |games, opening, log| {
            require_keys_to_differ(games, opening, log, values[0]).map(|()| None::<()>)
        })?;
        if !has_asked {
            return unsure("The program never asks for input, so the referee cannot play it.");
        }
        unsure(format!(
            "The referee could not find which answers roll and hold. It tried the answers that the prompts offer. It also typed these: to roll {}; to hold {}.",
            quoted_list(ROLL_KEYS),
            quoted_list(HOLD_KEYS)
        ))
    }

    fn with_roll_key(
        games: &mut Games,
        opening: &[String],
        roll: &str,
        value: u32,
    ) -> RuleResult<Option<Self>> {
        let mut keys = Self {
            opening: opening.to_vec(),
            roll: roll.to_owned(),
            hold: String::new(),
            decision_prompts: Vec::new(),
            roll_text: String::new(),
            good_value: value,
            draws_before_first_roll: 0,
            draws_per_roll: 0,
        };
        let log = keys
            .keep_rolling(games, always(value), ROLLS_TO_WATCH)?
            .into_log();
        let Some(roll) = steady_roll(&log, opening.len()) else {
            return Ok(None);
        };
        keys.roll_text = roll.text();
        keys.draws_per_roll = roll.draws();
        keys.decision_prompts.push(prompt(&keys.roll_text));
        for segment in 0..log.segments.len() {
            if let Some((keys, answers)) = keys.with_first_roll_in(games, &log, segment)? {
                if let Some(hold) = keys.find_hold_key(games, answers, &log)? {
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

    pub(super) fn begin<'a>(
        &self,
        games: &'a mut Games,
        config: RunConfig,
    ) -> RuleResult<Game<'a>> {
        begin_with(games, config, &self.opening)
    }

    pub(super) fn keep_rolling<'a>(
        &self,
        games: &'a mut Games,
        config: RunConfig,
        answers: usize,
    ) -> RuleResult<Game<'a>> {
        let mut game = self.begin(games, config)?;
        for _ in 0..answers {
            game.type_line(&self.roll)?;
        }
        Ok(game)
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

    pub(super) fn is_deciding(&self, log: &Log) -> bool {
        log.wants_line() && self.decision_prompts.contains(&prompt(&log.last_text()))
    }

    /// Tests whether the human's first roll is in segment `index`: changing it must change the
    /// output, and every later roll must lead to a decision. If so, returns the updated keys and
    /// the number of answers between the opening and that roll.
    fn with_first_roll_in(
        &self,
        games: &mut Games,
        steady: &Log,
        index: usize,
    ) -> RuleResult<Option<(Self, usize)>> {
        let (earlier, later) = steady.segments.split_at(index + 1);
        let segment = &earlier[index];
        let is_a_roll = |later: &OutputSegment| {
            later.draws() == self.draws_per_roll
                && prompt(&later.text()) == self.decision_prompts[0]
        };
        if segment.draws() < self.draws_per_roll
            || !later
                .iter()
                .all(|later| later.draws() == 0 || is_a_roll(later))
        {
            return Ok(None);
        }
        let draws: usize = earlier.iter().map(OutputSegment::draws).sum();
        let answers = index.saturating_sub(self.opening.len());
        for other_value in [10, LAST_SAMPLE].map(sample_value) {
            let mut rigged = vec![self.good_value; draws - self.draws_per_roll];
            rigged.resize(draws, other_value);
            let other = self.keep_rolling(games, rigged_config(rigged), answers)?;
            if other.segments.get(index).map(OutputSegment::text) != Some(segment.text()) {
                let mut keys = self.clone();
                keys.draws_before_first_roll = draws - self.draws_per_roll;
                keys.decision_prompts.push(prompt(&segment.text()));
                keys.opening.truncate(index);
                return Ok(Some((keys, answers)));
            }
        }
        Ok(None)
    }

    /// Plays several games, each with a constant face. If the computer goes first, there are many
    /// draws before the human's first decision, and their number varies between the games.
    pub(super) fn require_human_first(&self, games: &mut Games) -> RuleResult<()> {
        let mut openings = Vec::new();
        for value in [0, 7, 14, 21, 28, 35, 44, 49, LAST_SAMPLE].map(sample_value) {
            let mut game = self.begin(games, always(value))?;
            self.roll_until(&mut game, |log| self.is_deciding(log))?;
            // If every roll is a 1, the human is never asked.
            if self.is_deciding(&game) && game.draws() < MANY_DRAWS {
                openings.push(game.into_log());
            }
        }
        openings.sort_by_key(Log::draws);
        let (Some(fewest), Some(most)) = (openings.first(), openings.last()) else {
            return unsure("The referee was never asked to roll or hold.");
        };
        let rolls = most.draws() / self.draws_per_roll;
        if rolls >= fewest.draws() / self.draws_per_roll + 3 {
            let example = openings
                .iter()
                .find(|log| log.draws() / self.draws_per_roll > 3)
                .unwrap_or(most);
            let explanation = "Your computer can have a turn before you are first asked to roll or hold. You should always go first.";
            let first_draw = TracePosition::after(1, Milestone::Draw);
            return fault(HUMAN_FIRST, example, first_draw, explanation);
        }
        if rolls > 4 {
            return unsure(format!(
                "The program draws {} random numbers before it first asks you to roll or hold, so the referee cannot tell which player they are for.",
                most.draws()
            ));
        }
        Ok(())
    }

    /// Whether this is an unusual key that works only because any answer would.
    pub(super) fn is_catch_all(&self, games: &mut Games, key: &str) -> RuleResult<bool> {
        let mut usual = USUAL_PAIRS.as_flattened().iter();
        if key.is_empty() || usual.any(|usual| usual.eq_ignore_ascii_case(key)) {
            return Ok(false);
        }
        let mut text_after = |answer: &str| -> RuleResult<String> {
            let mut game = self.begin(games, always(self.good_value))?;
            self.roll_until(&mut game, |log| {
                log.draws() > self.draws_before_first_roll && self.is_deciding(log)
            })?;
            game.type_line(answer)?;
            Ok(game.text())
        };
        Ok(text_after(key)? == text_after(INVALID_KEY)?)
    }

    /// The human rolls once, scores and holds. The next `rigged_rolls` rolls are rigged too.
    pub(super) fn hold_at_once(
        &self,
        games: &mut Games,
        seed: u64,
        rigged_rolls: usize,
    ) -> RuleResult<Log> {
        let first_roll = self.draws_before_first_roll + self.draws_per_roll;
        let rigged = vec![self.good_value; first_roll + rigged_rolls * self.draws_per_roll];
        let config = RunConfig {
            seed,
            ..rigged_config(rigged)
        };
        let mut game = self.begin(games, config)?;
        self.roll_until(&mut game, |log| log.draws() >= first_roll)?;
        game.type_line(&self.hold)?;
        self.roll_until(&mut game, |log| log.draws() > first_roll)?;
        Ok(game.into_log())
    }

    /// Finds the key that starts the computer's rolls. `answers` is the number of answers before
    /// the first decision. If the computer rolls only once, "h" is accepted as long as the prompt
    /// offers it and its output differs from a roll's.
    fn find_hold_key(
        &self,
        games: &mut Games,
        answers: usize,
        steady: &Log,
    ) -> RuleResult<Option<String>> {
        let mut likely = None;
        for hold in candidates(&HOLD_KEYS, steady) {
            let mut game = self.keep_rolling(games, always(self.good_value), answers)?;
            let draws_before = game.draws();
            game.type_line(&hold)?;
            let is_new = game.draws() > draws_before
                && self.is_deciding(&game)
                && wording(&game.last_text()) != wording(&self.roll_text);
            self.roll_until(&mut game, |log| {
                log.draws() > draws_before && self.is_deciding(log)
            })?;
            if game.draws() > draws_before + self.draws_per_roll {
                return Ok(Some(hold));
            }
            if is_new && hold == "h" && offered_answers(&self.roll_text).contains(&hold) {
                likely = Some(hold);
            }
        }
        Ok(likely)
    }
}

/// The keys to try: usual keys that the program offers, other usual keys, then other offered keys.
fn candidates(usual: &[&str], log: &Log) -> Vec<String> {
    let mut offered = offered_answers(&log.last_text());
    // A number above 2 is a roll or a score, not a menu choice.
    offered.retain(|answer| {
        answer
            .parse::<usize>()
            .ok()
            .is_none_or(|number| number <= 2)
    });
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

/// Not being able to play a program is a fault only if it offers two keys with the same effect.
fn require_keys_to_differ(
    games: &mut Games,
    opening: &[String],
    log: &Log,
    value: u32,
) -> RuleResult<()> {
    let text = log.last_text();
    let offered = offered_answers(&text.to_lowercase());
    let is_offered = |pair: &&[&str; 2]| {
        pair.iter()
            .all(|key| offered.iter().any(|offer| offer == key))
    };
    let pair = USUAL_PAIRS.iter().find(is_offered);
    let Some(&[roll, hold]) = pair.filter(|_| log.draws() > 0 && mentions(&text, &["roll"])) else {
        return Ok(());
    };
    let mut play = |key: &str, times| -> RuleResult<Log> {
        let lines = [opening, &vec![key.to_owned(); times]].concat();
        Ok(begin_with(games, always(value), &lines)?.into_log())
    };
    if play(roll, 3)?.text() != play(hold, 3)?.text() {
        return Ok(());
    }
    let example = play(hold, 1)?;
    let explanation = format!(
        "{} and {} have exactly the same effect. One should roll again, and the other should hold. Check how your code compares the answer.",
        quoted(roll),
        quoted(hold)
    );
    fault(KEYS, &example, after_typing(&example), explanation)
}
