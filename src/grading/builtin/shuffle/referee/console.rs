//! Runs a shuffle that prints its result, with whatever input it wants.

use itertools::Itertools;

use super::orders::{self, Judged, Shuffled};
use crate::grading::builtin::shuffle::checker::read::runs::ResultLocation;
use crate::grading::referee::opening::{begin_with, require_no_common_crash};
use crate::grading::referee::rule_result::{RuleResult, quoted_list, require_no_crash, unsure};
use crate::runner::{Event, Games, Log, RunConfig, State};
use crate::trace::{Milestone, TracePosition};

/// With many items, a bias shows in fewer runs. A program may refuse that many.
const SIZES: [usize; 2] = [20, 8];
const MAX_STEPS: usize = 60;
const SAMPLES: u64 = 6;
/// With fewer runs, the checker would pass a deck of cards after testing only for known biases.
const MIN_RUNS: usize = 400;
/// Random items may be equal, which makes a bias harder to see. The checker does not allow for that.
const RUNS_WITH_RANDOM_ITEMS: usize = 3_000;

/// Inputs for a program that asks for a size, for the items, for both, for items up to a last
/// value, or only for Enter.
fn likely_inputs() -> Vec<Vec<String>> {
    let mut inputs = vec![vec![]];
    for size in SIZES {
        let (first, items) = (size.to_string(), (1..=size).map(|item| item.to_string()));
        let one_a_line = [first.clone()].into_iter().chain(items.clone()).collect();
        let [spaces, commas] = [" ", ","].map(|gap| items.clone().join(gap));
        inputs.extend([vec![first.clone()], one_a_line, vec![first, spaces.clone()]]);
        inputs.extend(["0", "-1"].map(|last| items.clone().chain([last.to_owned()]).collect()));
        inputs.extend([vec![spaces], vec![commas], vec![String::new(); 3]]);
    }
    inputs
}

fn play(games: &mut Games, input: &[String], seed: u64) -> RuleResult<Log> {
    Ok(begin_with(games, RunConfig::seeded(seed), input)?.into_log())
}

pub(super) fn judge(games: &mut Games, opening: Option<&[String]>) -> RuleResult<Judged> {
    let [input, texts] = learn_input(games, opening)?;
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
fn learn_input(games: &mut Games, opening: Option<&[String]>) -> RuleResult<[Vec<String>; 2]> {
    let (mut endings, mut first_draws, mut unvarying) = (Vec::new(), Vec::new(), None);
    for mut input in opening.map_or_else(likely_inputs, |lines| vec![lines.to_vec()]) {
        // A program may make one swap each time that Enter is pressed, until it ends.
        let stepped = [input.clone(), vec![String::new(); MAX_STEPS]].concat();
        let whole = play(games, &stepped, 0)?;
        let steps = whole.segments.iter().filter(|it| it.draws() > 0).count();
        if whole.state == State::Ended && steps > 3 {
            input = stepped;
        }
        let logs = (0..SAMPLES).map(|seed| play(games, &input, seed));
        let mut logs: Vec<_> = logs.try_collect()?;
        let texts: Vec<_> = logs.iter().map(Log::text).collect();
        let (varies, log) = (!texts.iter().all_equal(), logs.swap_remove(0));
        let takes_no_input = log.input.lines.is_empty() && !log.wants_line();
        if takes_no_input && !varies && log.draws() == 0 && !games.outline.calls("shuffle") {
            return unsure("It prints the same in every run, and the referee sees no random draw.");
        } else if takes_no_input || (varies && !matches!(log.state, State::Broken(_))) {
            return Ok([input, texts]);
        } else if matches!(log.state, State::Broken(_)) {
            endings.extend((log.input.lines.len() == 1 || opening.is_some()).then_some(log));
        } else if log.segments.last().is_some_and(|it| it.draws() > 0) {
            first_draws.extend(log.events().find_map(Event::drawn));
            unvarying.get_or_insert([input, texts]);
        } else if log.wants_line() && log.input.lines.len() > 1 {
            // It takes some input without crashing, and may only want more of it.
            endings.push(log);
        }
    }
    // A constant seed gives the same first draw, whatever is typed.
    if !first_draws.iter().all_equal() {
        return unsure("It takes its seed from the input, so every run is the same.");
    } else if let Some(found) = unvarying {
        return Ok(found);
    }
    // Every input that was tried ends in the same crash.
    require_no_common_crash(&endings)?;
    let tried = match opening {
        Some(lines) => &format!("the exercise's opening ({})", quoted_list(lines)),
        None => "a size, lists of numbers, and Enter",
    };
    unsure(format!("The referee typed {tried}, and saw no shuffle."))
}
