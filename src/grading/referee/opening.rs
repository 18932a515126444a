//! Answers a console game's opening prompts, such as a name, a menu or "press Enter to start".

use std::collections::HashSet;

use itertools::Itertools;

use super::rule_result::{RuleResult, begin, require_no_crash};
use super::text::{mentions, offered_answers, prompt};
use crate::runner::{Game, Games, Log, RunConfig, State};

const MAX_QUESTIONS: usize = 6;
/// The answers to try before those that a prompt offers, for each of two passes. A menu may treat
/// "y" as its last choice, so the second pass starts with the offered answers.
const FIRST_ANSWERS: [&[&str]; 2] = [&["y", "1"], &[]];

/// Word prefixes, and the answer to give to a prompt that contains one of them.
pub(in crate::grading) type Hint = (&'static [&'static str], &'static str);

pub(in crate::grading) fn begin_with<'a>(
    games: &'a mut Games,
    config: RunConfig,
    lines: &[String],
) -> RuleResult<Game<'a>> {
    let mut game = begin(games, config)?;
    for line in lines {
        game.type_line(line)?;
    }
    Ok(game)
}

/// Answers one prompt after another, until `attempt` succeeds in playing from that point. `attempt`
/// is given the lines typed so far and the log of the resulting game.
pub(in crate::grading) fn search<T>(
    games: &mut Games,
    config: &RunConfig,
    hints: &[(&[&str], &str)],
    mut attempt: impl FnMut(&mut Games, &[String], &Log) -> RuleResult<Option<T>>,
) -> RuleResult<Option<T>> {
    let mut tried = HashSet::new();
    for first_answers in FIRST_ANSWERS {
        let mut opening = Vec::new();
        for _ in 0..MAX_QUESTIONS {
            let log = begin_with(games, config.clone(), &opening)?.into_log();
            if !log.wants_line() {
                break;
            }
            let question = prompt(&log.last_text());
            let hint = hints
                .iter()
                .find(|(prefixes, _)| mentions(&question, prefixes));
            if let Some(&(_, answer)) =
                hint.filter(|(_, answer)| !opening.contains(&(*answer).to_owned()))
                && let Some(answer) =
                    first_accepted(games, config, &opening, &log, vec![answer.to_owned()])?.ok()
            {
                opening.push(answer);
            } else if tried.insert(opening.clone())
                && let Some(found) = attempt(games, &opening, &log)?
            {
                return Ok(Some(found));
            } else {
                let answers = likely_answers(first_answers, &log);
                match first_accepted(games, config, &opening, &log, answers)? {
                    Ok(answer) => opening.push(answer),
                    Err(refusals) => {
                        require_no_common_crash(&refusals)?;
                        break;
                    }
                }
            }
        }
    }
    Ok(None)
}

fn likely_answers(first_answers: &[&str], log: &Log) -> Vec<String> {
    let usual = |answers: &[&str]| answers.iter().map(ToString::to_string).collect::<Vec<_>>();
    let offered = offered_answers(&log.last_text());
    let answers = [usual(first_answers), offered, usual(&["", "n", "Ann", "4"])];
    answers.into_iter().flatten().unique().collect()
}

/// Returns the first answer that moves the game on, or else the log of each refused answer.
fn first_accepted(
    games: &mut Games,
    config: &RunConfig,
    opening: &[String],
    before: &Log,
    answers: Vec<String>,
) -> RuleResult<Result<String, Vec<Log>>> {
    let mut refusals = Vec::new();
    for answer in answers {
        let mut game = begin_with(games, config.clone(), opening)?;
        game.type_line(&answer)?;
        let question = prompt(&game.last_text());
        let is_new = !question.is_empty() && question != prompt(&before.last_text());
        if game.wants_line() && (is_new || game.draws() > before.draws()) {
            return Ok(Ok(answer));
        }
        refusals.push(game.into_log());
    }
    Ok(Err(refusals))
}

/// A single crash may be caused by the referee's input. The same crash for every input is a fault.
pub(in crate::grading) fn require_no_common_crash(logs: &[Log]) -> RuleResult<()> {
    let Some(first) = logs.first() else {
        return Ok(());
    };
    let is_broken = matches!(first.state, State::Broken(_));
    if is_broken && logs.iter().all(|log| log.state == first.state) {
        require_no_crash(first)?;
    }
    Ok(())
}
