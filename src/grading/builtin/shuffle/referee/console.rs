//! Runs a shuffle that prints its result, with whatever input it wants.

use itertools::Itertools;

use super::orders::{self, Judged, Shuffled};
use crate::grading::builtin::shuffle::checker::read::runs::ResultLocation;
use crate::grading::referee::opening::{begin_with, require_no_common_crash};
use crate::grading::referee::rule_result::{RuleResult, require_no_crash, unsure};
use crate::runner::{Games, Log, RunConfig, State};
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

pub(super) fn judge(games: &mut Games) -> RuleResult<Judged> {
    let (input, texts) = learn_input(games)?;
    let Some(location) = ResultLocation::of(&texts) else {
        return unsure(
            "The referee could not tell which part of the output is the shuffled array. Print it last, on one line.",
        );
    };
    let min_runs = if matches!(location, ResultLocation::RandomItems { .. }) {
        RUNS_WITH_RANDOM_ITEMS
    } else {
        MIN_RUNS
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
    if matches!(
        location,
        ResultLocation::Lossy {
            shows_start: false,
            ..
        } | ResultLocation::Whole
    ) && judged.may_have_drawn_its_items()
    {
        return unsure(
            "Its results hold different items. It may fill its array at random: print the array before the shuffle too.",
        );
    }
    Ok(judged)
}

/// Finds the first input that makes the program shuffle. Also returns the output of a few runs.
fn learn_input(games: &mut Games) -> RuleResult<(Vec<String>, Vec<String>)> {
    let mut crashes = Vec::new();
    for input in likely_inputs() {
        let mut logs = Vec::new();
        for seed in 0..SAMPLES {
            logs.push(play(games, &input, seed)?);
        }
        let texts: Vec<_> = logs.iter().map(Log::text).collect();
        let varies = texts.iter().any(|text| *text != texts[0]);
        let log = logs.swap_remove(0);
        let takes_no_input = input.is_empty() && !log.wants_line();
        let has_drawn = log
            .segments
            .last()
            .is_some_and(|segment| segment.draws() > 0);
        if takes_no_input || (!matches!(log.state, State::Broken(_)) && (varies || has_drawn)) {
            if !varies && log.draws() == 0 && !games.outline.calls("shuffle") {
                return unsure(
                    "It draws no random number that the referee can see, and prints the same in every run.",
                );
            }
            return Ok((input, texts));
        }
        crashes.extend((log.input.lines.len() == 1).then_some(log));
    }
    // A size, a list and an empty line all end in the same crash.
    require_no_common_crash(&crashes)?;
    unsure(
        "It asks for input. The referee tried a size, the numbers 1 to 20, and Enter, and saw no shuffle.",
    )
}
