//! Runs a shuffle that prints its result, with whatever input it wants.

use itertools::Itertools;

use super::orders::{self, Judged, Shuffled};
use crate::grading::builtin::shuffle::checker::read::runs::ResultLocation;
use crate::grading::referee::opening::{begin_with, require_no_common_crash};
use crate::grading::referee::rule_result::{RuleResult, quoted_list, require_no_crash, unsure};
use crate::runner::{Event, Games, Log, RunConfig, State};
use crate::trace::{Milestone, TracePosition};

/// With many items, a bias shows in fewer runs.
const SIZE: usize = 20;
const SAMPLES: u64 = 6;
/// With fewer runs, the checker would pass a deck of cards after testing only for known biases.
const MIN_RUNS: usize = 400;
/// Random items may be equal, which makes a bias harder to see. The checker does not allow for that.
const RUNS_WITH_RANDOM_ITEMS: usize = 3_000;

/// Inputs for a program that asks for a size, for the items, for both, or only for Enter.
fn likely_inputs() -> Vec<Vec<String>> {
    let (size, items) = (SIZE.to_string(), (1..=SIZE).map(|item| item.to_string()));
    vec![
        vec![],
        vec![size.clone()],
        [size.clone()].into_iter().chain(items.clone()).collect(),
        vec![size, items.clone().join(" ")],
        vec![items.clone().join(" ")],
        vec![items.clone().join(",")],
        vec![String::new(); 3],
    ]
}

fn play(games: &mut Games, input: &[String], seed: u64) -> RuleResult<Log> {
    Ok(begin_with(games, RunConfig::seeded(seed), input)?.into_log())
}

pub(super) fn judge(games: &mut Games, opening: Option<&[String]>) -> RuleResult<Judged> {
    let (input, texts) = learn_input(games, opening)?;
    let Some(location) = ResultLocation::of(&texts) else {
        return unsure(
            "The referee could not tell which part of the output is the shuffled array. Print it last, on one line.",
        );
    };
    let min_runs = match location {
        ResultLocation::RandomItems { .. } => RUNS_WITH_RANDOM_ITEMS,
        _ => MIN_RUNS,
    };
    let judged = orders::judge(min_runs, |seed| {
        let log = play(games, &input, seed)?;
        require_no_crash(&log)?;
        let (result, end) = location.extract_result(&log.text(), seed);
        let position = TracePosition::after(end, Milestone::BytePrinted);
        Ok(Shuffled {
            log,
            position,
            result,
        })
    })?;
    let hides_start = match location {
        ResultLocation::Lossy { shows_start, .. } => !shows_start,
        _ => location == ResultLocation::Whole,
    };
    if hides_start && judged.may_have_drawn_its_items() {
        return unsure(
            "Its results hold different items. It may fill its array at random: print the array before the shuffle too.",
        );
    }
    Ok(judged)
}

/// Finds the first input that makes the program shuffle. Also returns the output of a few runs.
fn learn_input(
    games: &mut Games,
    opening: Option<&[String]>,
) -> RuleResult<(Vec<String>, Vec<String>)> {
    let mut crashes = Vec::new();
    for input in opening.map_or_else(likely_inputs, |lines| vec![lines.to_vec()]) {
        let logs = (0..SAMPLES).map(|seed| play(games, &input, seed));
        let mut logs: Vec<_> = logs.try_collect()?;
        let texts: Vec<_> = logs.iter().map(Log::text).collect();
        let (varies, log) = (!texts.iter().all_equal(), logs.swap_remove(0));
        let takes_no_input = log.input.lines.is_empty() && !log.wants_line();
        let has_drawn = log.segments.last().is_some_and(|it| it.draws() > 0);
        if takes_no_input || (!matches!(log.state, State::Broken(_)) && (varies || has_drawn)) {
            if !varies && log.draws() == 0 && !games.outline.calls("shuffle") {
                return unsure(
                    "It draws no random number that the referee can see, and prints the same in every run.",
                );
            }
            if !varies && !takes_no_input {
                // With other numbers typed, a constant seed would still give the same first draw.
                let others = input.iter().map(|it| it.replace('2', "3")).collect_vec();
                let logs = [log, play(games, &others, 0)?];
                let draws = logs.map(|it| it.events().find_map(Event::drawn));
                if !draws.iter().flatten().all_equal() {
                    return unsure("It takes its seed from the input, so every run is the same.");
                }
            }
            return Ok((input, texts));
        }
        crashes.extend((log.input.lines.len() == 1 || opening.is_some()).then_some(log));
    }
    // Every input that was tried ends in the same crash.
    require_no_common_crash(&crashes)?;
    let tried = match opening {
        Some(lines) => &format!("the exercise's opening ({})", quoted_list(lines)),
        None => "a size, the numbers 1 to 20, and Enter",
    };
    unsure(format!("The referee typed {tried}, and saw no shuffle."))
}
