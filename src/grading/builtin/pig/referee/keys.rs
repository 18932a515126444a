//! Learns which answers roll and hold. With a die that always shows the same face, the one that
//! rolls has the same effect every time, and the one that holds sets off the computer's rolls.

use crate::grading::referee::opening::{Hint, begin_with, search};
use crate::grading::referee::rule_result::{
    RuleResult, after_typing, fault, quoted, quoted_list, unsure,
};
use crate::grading::referee::text::{mentions, offered_answers, prompt, without_repeats, wording};
use crate::runner::{Game, Games, Log, OutputSegment, RunConfig};
use crate::trace::{Milestone, TracePosition};

pub(super) const HUMAN_FIRST: &str = "human-first";
pub(super) const KEYS: &str = "keys";

const ROLL_KEYS: [&str; 7] = ["r", "roll", "y", "yes", "R", "Y", ""];
const HOLD_KEYS: [&str; 11] = ["h", "hold", "n", "no", "H", "N", "s", "stop", "p", "0", ""];
const USUAL_PAIRS: [[&str; 2]; 4] = [["r", "h"], ["roll", "hold"], ["y", "n"], ["1", "2"]];
/// No prompt offers it, and it can be read as a number, a letter or a word.
const NO_KEY: &str = "7";
const HINTS: [Hint; 1] = [(&["goal", "target", "limit", "winning"], "100")];
/// Fourteen sixes do not yet win.
const ROLLS_TO_WATCH: usize = 14;
/// The first few may be taken for a name, or for "press Enter".
const ANSWERS_TO_SETTLE: usize = 4;
const MAX_DRAWS_PER_ROLL: usize = 3;
pub(super) const MANY_DRAWS: usize = 120;

#[derive(Clone)]
pub(super) struct Keys {
    opening: Vec<String>,
    pub roll: String,
    pub hold: String,
    /// The prompts at which you roll or hold.
    pub decisions: Vec<String>,
    /// What it prints up to such a prompt.
    pub offer: String,
    /// It makes the die show a face other than 1.
    pub good_word: u32,
    pub draws_before_first_roll: usize,
    pub draws_per_roll: usize,
}

/// One of 60 words that are spread evenly both in size and in remainder, so that a fair die made by
/// multiplying or by `%` shows each face for ten of them.
pub(super) fn even_word(index: usize) -> u32 {
    let size = (2 * index as u64 + 1) * (1 << 30) / 60;
    2 * (size - size % 60 + index as u64) as u32
}

pub(super) fn always(word: u32) -> RunConfig {
    RunConfig {
        rigged: vec![word; MANY_DRAWS],
        ..RunConfig::default()
    }
}

impl Keys {
    pub(super) fn learn(games: &mut Games) -> RuleResult<Self> {
        // Either may happen to be the 1.
        let words = [33, 26].map(even_word);
        let mut has_asked = false;
        for word in words {
            let found = search(games, &always(word), &HINTS, |games, opening, log| {
                has_asked = true;
                for roll in candidates(&ROLL_KEYS, log) {
                    if let Some(keys) = Self::with_roll_key(games, opening, &roll, word)? {
                        return Ok(Some(keys));
                    }
                }
                Ok(None)
            })?;
            if let Some(keys) = found {
                return Ok(keys);
            }
        }
        search(games, &always(words[0]), &HINTS, |games, opening, log| {
            require_keys_to_differ(games, opening, log, words[0]).map(|()| None::<()>)
        })?;
        if !has_asked {
            return unsure("It never asks for input, so the referee cannot play it.");
        }
        unsure(format!(
            "The referee found no answers that roll one die and hold. It tried those that the prompts offer, and to roll {}, and to hold {}.",
            quoted_list(ROLL_KEYS),
            quoted_list(HOLD_KEYS)
        ))
    }

    fn with_roll_key(
        games: &mut Games,
        opening: &[String],
        roll: &str,
        word: u32,
    ) -> RuleResult<Option<Self>> {
        let mut keys = Self {
            opening: opening.to_vec(),
            roll: roll.to_owned(),
            hold: String::new(),
            decisions: Vec::new(),
            offer: String::new(),
            good_word: word,
            draws_before_first_roll: 0,
            draws_per_roll: 0,
        };
        let log = keys
            .keep_rolling(games, always(word), ROLLS_TO_WATCH)?
            .into_log();
        let Some(roll) = steady_roll(&log, opening.len()) else {
            return Ok(None);
        };
        keys.offer = roll.text();
        keys.draws_per_roll = roll.draws();
        keys.decisions.push(prompt(&keys.offer));
        for segment in 0..log.segments.len() {
            if let Some((keys, answers)) = keys.with_first_roll_in(games, &log, segment)? {
                if let Some(hold) = keys.find_hold_key(games, answers, &log)? {
                    return Ok(Some(Self { hold, ..keys }));
                }
                // What showed may have been the toss of a coin, but the next is a roll.
                if prompt(&log.segments[segment].text()) == keys.decisions[0] {
                    break;
                }
            }
        }
        Ok(None)
    }

    pub(super) fn begin<'a>(&self, games: &'a mut Games, deal: RunConfig) -> RuleResult<Game<'a>> {
        begin_with(games, deal, &self.opening)
    }

    pub(super) fn keep_rolling<'a>(
        &self,
        games: &'a mut Games,
        deal: RunConfig,
        answers: usize,
    ) -> RuleResult<Game<'a>> {
        let mut game = self.begin(games, deal)?;
        for _ in 0..answers {
            game.type_line(&self.roll)?;
        }
        Ok(game)
    }

    /// The key that rolls also does for "press Enter".
    fn roll_until(&self, game: &mut Game<'_>, is_there: impl Fn(&Log) -> bool) -> RuleResult<()> {
        for _ in 0..ROLLS_TO_WATCH {
            if is_there(game) {
                break;
            }
            game.type_line(&self.roll)?;
        }
        Ok(())
    }

    pub(super) fn is_deciding(&self, log: &Log) -> bool {
        log.wants_line() && self.decisions.contains(&prompt(&log.last_text()))
    }

    /// Your first roll shows in the output, and after it you are asked at every roll. Gives the
    /// number of answers after the opening that lead to it, too.
    fn with_first_roll_in(
        &self,
        games: &mut Games,
        steady: &Log,
        index: usize,
    ) -> RuleResult<Option<(Self, usize)>> {
        let (earlier, later) = steady.segments.split_at(index + 1);
        let segment = &earlier[index];
        let is_a_roll = |later: &OutputSegment| {
            later.draws() == self.draws_per_roll && prompt(&later.text()) == self.decisions[0]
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
        for other_word in [10, 59].map(even_word) {
            let mut rigged = vec![self.good_word; draws - self.draws_per_roll];
            rigged.resize(draws, other_word);
            let other = self.keep_rolling(
                games,
                RunConfig {
                    rigged,
                    ..RunConfig::default()
                },
                answers,
            )?;
            if other.segments.get(index).map(OutputSegment::text) != Some(segment.text()) {
                let mut keys = self.clone();
                keys.draws_before_first_roll = draws - self.draws_per_roll;
                keys.decisions.push(prompt(&segment.text()));
                keys.opening.truncate(index);
                return Ok(Some((keys, answers)));
            }
        }
        Ok(None)
    }

    /// One face always comes up, another in each game. A computer's turn before yours takes many draws,
    /// and how many depends on the face, or on the toss of a coin.
    pub(super) fn require_human_first(&self, games: &mut Games) -> RuleResult<()> {
        let mut openings = Vec::new();
        for word in [0, 7, 14, 21, 28, 35, 44, 49, 59].map(even_word) {
            let mut game = self.begin(games, always(word))?;
            self.roll_until(&mut game, |log| self.is_deciding(log))?;
            // With nothing but ones, you are never asked.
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
            return fault(
                HUMAN_FIRST,
                example,
                TracePosition::after(1, Milestone::Draw),
                explanation,
            );
        }
        if rolls > 4 {
            return unsure(format!(
                "It draws {} random numbers before you first decide, so the referee cannot tell whose they are.",
                most.draws()
            ));
        }
        Ok(())
    }

    /// Whether the key is an odd one, that works only because any answer does.
    pub(super) fn stands_for_any(&self, games: &mut Games, key: &str) -> RuleResult<bool> {
        let mut usual = USUAL_PAIRS.as_flattened().iter();
        if key.is_empty() || usual.any(|usual| usual.eq_ignore_ascii_case(key)) {
            return Ok(false);
        }
        let mut text_after = |answer: &str| -> RuleResult<String> {
            let mut game = self.begin(games, always(self.good_word))?;
            self.roll_until(&mut game, |log| {
                log.draws() > self.draws_before_first_roll && self.is_deciding(log)
            })?;
            game.type_line(answer)?;
            Ok(game.text())
        };
        Ok(text_after(key)? == text_after(NO_KEY)?)
    }

    /// Your first roll scores, and you hold. So many of the rolls after it are rigged too.
    pub(super) fn hold_at_once(
        &self,
        games: &mut Games,
        seed: u64,
        rigged_rolls: usize,
    ) -> RuleResult<Log> {
        let first_roll = self.draws_before_first_roll + self.draws_per_roll;
        let rigged = vec![self.good_word; first_roll + rigged_rolls * self.draws_per_roll];
        let mut game = self.begin(
            games,
            RunConfig {
                seed,
                rigged,
                skewed: None,
            },
        )?;
        self.roll_until(&mut game, |log| log.draws() >= first_roll)?;
        game.type_line(&self.hold)?;
        self.roll_until(&mut game, |log| log.draws() > first_roll)?;
        Ok(game.into_log())
    }

    /// `answers` lead to your first decision. A hold sets off the computer's rolls. Where the
    /// computer hardly rolls, the usual key for it must at least be offered, and not roll.
    fn find_hold_key(
        &self,
        games: &mut Games,
        answers: usize,
        steady: &Log,
    ) -> RuleResult<Option<String>> {
        let mut likely = None;
        for hold in candidates(&HOLD_KEYS, steady) {
            let mut game = self.keep_rolling(games, always(self.good_word), answers)?;
            let draws_before = game.draws();
            game.type_line(&hold)?;
            let is_new = game.draws() > draws_before
                && self.is_deciding(&game)
                && wording(&game.last_text()) != wording(&self.offer);
            self.roll_until(&mut game, |log| {
                log.draws() > draws_before && self.is_deciding(log)
            })?;
            if game.draws() > draws_before + self.draws_per_roll {
                return Ok(Some(hold));
            }
            if is_new && hold == "h" && offered_answers(&self.offer).contains(&hold) {
                likely = Some(hold);
            }
        }
        Ok(likely)
    }
}

/// The usual ones that the program offers come first, and the unusual ones last.
fn candidates(usual: &[&str], log: &Log) -> Vec<String> {
    let mut offered = offered_answers(&log.last_text());
    // A higher number is a roll or a score, and no choice from a menu.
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
    without_repeats(
        likely
            .into_iter()
            .chain(usual.iter().map(ToString::to_string))
            .chain(others),
    )
}

/// One of its rolls, if the answer has come to have the same small effect every time.
fn steady_roll(log: &Log, opening: usize) -> Option<&OutputSegment> {
    let settled = log.segments.iter().skip(opening + ANSWERS_TO_SETTLE);
    let rolls: Vec<_> = settled.filter(|segment| segment.draws() > 0).collect();
    let last = *rolls.last()?;
    let is_alike = |roll: &&OutputSegment| {
        roll.draws() == last.draws() && wording(&roll.text()) == wording(&last.text())
    };
    let is_steady = rolls.len() >= 3 && rolls.iter().all(is_alike);
    (is_steady && log.wants_line() && last.draws() <= MAX_DRAWS_PER_ROLL).then_some(last)
}

/// A program that cannot be played is at fault only if it offers two keys that do the same.
fn require_keys_to_differ(
    games: &mut Games,
    opening: &[String],
    log: &Log,
    word: u32,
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
        Ok(begin_with(games, always(word), &lines)?.into_log())
    };
    if play(roll, 3)?.text() != play(hold, 3)?.text() {
        return Ok(());
    }
    let example = play(hold, 1)?;
    let explanation = format!(
        "{} and {} have just the same effect. One should roll again, and the other hold. Look at how the answer is compared.",
        quoted(roll),
        quoted(hold)
    );
    fault(KEYS, &example, after_typing(&example), explanation)
}
