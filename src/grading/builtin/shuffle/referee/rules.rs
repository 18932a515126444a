//! The rules for a shuffle that opens a window, one function each.

use super::bars::{self, ITEMS, TICKS_PER_PRESS, find_bars, find_red_rows, measure_bars};
use crate::grading::referee::rule_result::{RuleResult, fault, unsure};
use crate::grading::referee::shapes::Hue;
use crate::grading::referee::window::Tick;
use crate::runner::Games;
use crate::sim::number::counted;

pub(super) const BARS: &str = "bars";
pub(super) const RED_ROWS: &str = "red-rows";
pub(super) const WAITS_FOR_SPACE: &str = "waits-for-space";
pub(super) const ENDS_BLUE: &str = "ends-blue";

/// A bar's height, and its width for each unit of its value.
const PIXELS: f32 = 20.0;
/// The gap between two bars may be up to this many pixels.
const MAX_GAP: f32 = 4.0;
const SEEDS: [u64; 3] = [1, 2, 3];
const TICKS_WITHOUT_KEY: usize = 40;

pub(super) fn bars(games: &mut Games) -> RuleResult {
    let screen = bars::open(games, 1)?;
    let tick = screen.last();
    let bars = find_bars(tick);
    let fail = |problem: String| fault(BARS, &screen.game, tick.position(), problem);
    if bars.len() != ITEMS {
        return fail(format!(
            "It draws {}. There should be {ITEMS}.",
            counted(bars.len(), "bar")
        ));
    }
    if let Some(bar) = bars
        .iter()
        .find(|bar| !(PIXELS - MAX_GAP..=PIXELS + 1.0).contains(&bar.bounds.height()))
    {
        return fail(format!(
            "A bar is {} pixels high. Each should be {PIXELS}.",
            bar.bounds.height()
        ));
    }
    if let Some(bar) = bars.iter().find(|bar| bar.bounds.left.abs() > MAX_GAP) {
        return fail(format!(
            "A bar starts at x = {}. Each should start at the left edge.",
            bar.bounds.left
        ));
    }
    let mut widths = measure_bars(tick);
    widths.sort_unstable();
    let is_wrong = |(width, value): &(&usize, usize)| {
        (**width as f32 - PIXELS * *value as f32).abs() > MAX_GAP
    };
    if let Some((width, value)) = widths.iter().zip(1..).filter(is_wrong).last() {
        return fail(format!(
            "The bar for {value} is {width} pixels wide. It should be {PIXELS} × {value}."
        ));
    }
    // A program that does not wait for a key has already made one swap, so two bars may differ.
    let is_in_order = |rows: &mut dyn Iterator<Item = usize>| {
        rows.zip(&widths)
            .filter(|(width, sorted)| width != *sorted)
            .count()
            <= 2
    };
    if !is_in_order(&mut measure_bars(tick).into_iter())
        && !is_in_order(&mut measure_bars(tick).into_iter().rev())
    {
        return fail(
            "The first picture is out of order. The values should start as 1 to 20.".to_owned(),
        );
    }
    let red = find_red_rows(tick).len();
    if bars.iter().filter(|bar| bar.hue() != Hue::Blue).count() > ITEMS.min(red) || red == ITEMS {
        return fail("The bars are not blue.".to_owned());
    }
    Ok("There are 20 blue bars of the right sizes, in order.".to_owned())
}

fn rows_that_differ(before: &Tick, after: &Tick) -> Vec<usize> {
    let pairs = measure_bars(before)
        .into_iter()
        .zip(measure_bars(after))
        .enumerate();
    pairs
        .filter(|(_, (old, new))| old != new)
        .map(|(row, _)| row)
        .collect()
}

/// For each press of Space, the tick before the press and all the ticks until the next press.
fn split_by_press(ticks: &[Tick]) -> impl Iterator<Item = &[Tick]> {
    ticks.windows(TICKS_PER_PRESS + 1).step_by(TICKS_PER_PRESS)
}

pub(super) fn red_rows(games: &mut Games) -> RuleResult {
    let mut swaps = 0;
    for seed in SEEDS {
        let frames = bars::capture_shuffle(games, seed)?;
        for (index, pair) in frames.ticks.windows(2).enumerate() {
            let swapped = rows_that_differ(&pair[0], &pair[1]);
            let [upper, lower] = swapped[..] else {
                continue;
            };
            swaps += 1;
            let mut nearby = frames.ticks.iter().skip(index.saturating_sub(1)).take(4);
            if !nearby.any(|tick| find_red_rows(tick) == swapped) {
                let count_red = |tick| find_red_rows(tick).len();
                let red = count_red(&pair[0]).max(count_red(&pair[1]));
                let seen = if red == 2 {
                    "other rows are red".to_owned()
                } else {
                    format!("it shows {} in red", counted(red, "row"))
                };
                return fault(
                    RED_ROWS,
                    &frames.log,
                    pair[1].position(),
                    format!(
                        "As rows {upper} and {lower} are swapped, {seen}. Only those two should \
                         be red."
                    ),
                );
            }
        }
    }
    if swaps == 0 {
        return unsure("The referee saw no two rows change places.");
    }
    Ok(format!(
        "In each of {swaps} swaps, only the two swapped rows are red."
    ))
}

pub(super) fn waits_for_space(games: &mut Games) -> RuleResult {
    let mut screen = bars::open(games, 1)?;
    screen.wait(TICKS_WITHOUT_KEY)?;
    if let Some(pair) = screen
        .ticks
        .windows(2)
        .find(|pair| !rows_that_differ(&pair[0], &pair[1]).is_empty())
    {
        return fault(
            WAITS_FOR_SPACE,
            &screen.game,
            pair[1].position(),
            "The bars move before any key is pressed. Nothing should move until Space is pressed.",
        );
    }
    let frames = bars::capture_shuffle(games, 1)?;
    let mut has_moved = false;
    for press in split_by_press(&frames.ticks) {
        let moved = rows_that_differ(&press[0], &press[TICKS_PER_PRESS]).len();
        if moved > 2 {
            return fault(
                WAITS_FOR_SPACE,
                &frames.log,
                press[2].position(),
                format!(
                    "One press of Space moves {moved} bars. It should make one swap, and wait \
                     again."
                ),
            );
        }
        has_moved |= moved > 0;
    }
    if !has_moved {
        return unsure(
            "Space moves no bar, so the referee cannot tell whether the key or the swap is at \
             fault.",
        );
    }
    Ok("Nothing moves until Space, and each press makes one swap.".to_owned())
}

pub(super) fn ends_blue(games: &mut Games) -> RuleResult {
    for seed in SEEDS {
        let frames = bars::capture_shuffle(games, seed)?;
        let last = &frames.ticks[frames.ticks.len() - 1];
        let red = find_red_rows(last).len();
        if red > 0 && red < ITEMS {
            return fault(
                ENDS_BLUE,
                &frames.log,
                last.position(),
                format!(
                    "When the shuffle is over, it still shows {} in red. The last picture should \
                     be all blue.",
                    counted(red, "row")
                ),
            );
        }
    }
    Ok("No row is red once the shuffle is over.".to_owned())
}
