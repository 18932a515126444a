//! The rules for a shuffle that opens a window, one function each.

use itertools::Itertools;

use super::Survey;
use super::bars::{
    self, ITEMS, TICKS_PER_PRESS, WAITS_FOR_SPACE, find_bars, find_red_rows, measure_bars,
};
use crate::grading::referee::rule_result::{RuleResult, require_discovered, unsure};
use crate::grading::referee::shapes::Hue;
use crate::grading::referee::window::{CapturedFrames, Tick};
use crate::runner::Games;

pub(super) const BARS: &str = "bars";
pub(super) const RED_ROWS: &str = "red-rows";
pub(super) const ENDS_BLUE: &str = "ends-blue";

/// A bar's height, and its width for each unit of its value.
const PIXELS: f32 = 20.0;
/// In pixels. This allows a gap between the bars.
const TOLERANCE: f32 = 4.0;
const TICKS_WITHOUT_KEY: usize = 100;
/// A colour that is shown for less time than this is only a flicker.
const VISIBLE_MILLISECONDS: u64 = 100;

fn count_misplaced(tick: &Tick) -> usize {
    let widths = measure_bars(tick);
    let pairs = widths.iter().zip(widths.iter().sorted());
    pairs.filter(|(width, sorted)| width != sorted).count()
}

pub(super) fn bars(survey: &Survey, games: &mut Games) -> RuleResult {
    let frames = bars::open(games, 1)?.into_frames();
    let (tick, tolerance) = (frames.last(), survey.controls.tolerance_or(TOLERANCE));
    let bars = find_bars(tick);
    let (count, red) = (bars.len(), find_red_rows(tick).len());
    let is_off = |pixels: f32, units: u16| !tolerance.allows(pixels - PIXELS * f32::from(units));
    let mut heights = bars.iter().map(|bar| bar.bounds.height());
    let corners = bars.iter().map(|it| [it.bounds.left, it.bounds.top]);
    let mut rows = corners.zip(0..);
    let widths = measure_bars(tick).into_iter().sorted().zip(1..);
    let height = heights.find(|&height| is_off(height, 1));
    let corner = rows.find(|&([x, y], row)| is_off(x, 0) || is_off(y, row));
    let width = widths.filter(|&(it, value)| is_off(it as f32, value));
    let others = bars.iter().filter(|bar| bar.hue() != Hue::Blue).count();
    let problems = [
        (count != ITEMS).then(|| format!("There should be {ITEMS} bars, not {count}.")),
        height.map(|height| format!("A bar is {height} pixels high. Each should be 20.")),
        corner.map(|([x, y], row)| format!("Row {row} is at ({x}, {y}), not (0, 20 × {row}).")),
        (width.last()).map(|(it, n)| format!("The bar for {n} is {it} pixels wide, not 20 × {n}.")),
        // If only two bars are out of order, the fault is that the program did not wait.
        (count_misplaced(tick) > 2)
            .then(|| "The bars do not start as 1 to 20 from the top.".into()),
        (others > red || red == count).then(|| "The bars are not blue.".into()),
    ];
    frames.require_none(BARS, 0, problems)?;
    Ok(format!(
        "There are 20 blue bars in order, with the right sizes and places to within {tolerance}."
    ))
}

/// The rows whose widths differ between the first and the last of these ticks.
fn moved_rows(ticks: &[Tick]) -> Vec<usize> {
    let [before, after] = [0, ticks.len() - 1].map(|index| measure_bars(&ticks[index]));
    let pairs = before.into_iter().zip(after);
    pairs.positions(|(old, new)| old != new).collect()
}

/// For each press, the index of the tick before it, and the ticks from there until the next press.
fn presses(frames: &CapturedFrames) -> impl Iterator<Item = (usize, &[Tick])> {
    let starts = (0..frames.ticks.len() - 1).step_by(TICKS_PER_PRESS);
    starts.map(|start| (start, &frames.up_to(start + TICKS_PER_PRESS)[start..]))
}

/// Whether the red rows are right before the swap, after it, or for a visible time during it.
fn shows_red(ticks: &[Tick], rows: &[usize]) -> bool {
    let is_shown = |tick| find_red_rows(tick) == rows;
    let shown = ticks.iter().tuple_windows().filter(|(it, _)| is_shown(it));
    let times = shown.map(|(_, next)| next.milliseconds_slept.clamp(25, VISIBLE_MILLISECONDS));
    let ends = [&ticks[0], &ticks[ticks.len() - 1]];
    ends.into_iter().any(is_shown) || times.sum::<u64>() >= VISIBLE_MILLISECONDS
}

pub(super) fn red_rows(survey: &Survey, _: &mut Games) -> RuleResult {
    let mut swaps = 0;
    for frames in require_discovered(&survey.shuffles)? {
        // A program that does not wait for the key is read picture by picture.
        let steps = if presses(frames).any(|(_, ticks)| moved_rows(ticks).len() > 2) {
            frames.ticks.windows(2).enumerate().collect_vec()
        } else {
            presses(frames).collect_vec()
        };
        for (tick, ticks) in steps {
            if let rows @ &[upper, lower] = &moved_rows(ticks)[..] {
                swaps += 1;
                let problem = (!shows_red(ticks, rows)).then(|| {
                    format!("Rows {upper} and {lower} are swapped. They alone should stay red.")
                });
                frames.require_none(RED_ROWS, tick + ticks.len() - 1, [problem])?;
            }
        }
    }
    if swaps == 0 {
        return unsure("The referee saw no two rows change places.");
    }
    Ok(format!(
        "In each of {swaps} swaps, only the two swapped rows are red. They may turn red before or after the swap, and a row that is swapped with itself may have any colour."
    ))
}

/// Whether the picture after some press at the end of the shuffle is all blue.
fn turns_blue(frames: &CapturedFrames) -> bool {
    let ends = (ITEMS + 1..=bars::PRESSES).map(|press| frames.tick(press * TICKS_PER_PRESS));
    ends.map(find_bars)
        .any(|bars| bars.iter().all(|bar| bar.hue() == Hue::Blue))
}

pub(super) fn waits_for_space(survey: &Survey, games: &mut Games) -> RuleResult {
    let key = &survey.controls.action;
    for seed in 1..=3 {
        let mut screen = bars::open(games, seed)?;
        screen.wait(TICKS_WITHOUT_KEY)?;
        if let Some(other) = survey.controls.unused_key() {
            screen.press(&other, 3, TICKS_PER_PRESS)?;
        }
        let frames = screen.into_frames();
        let mut pairs = frames.ticks.windows(2);
        let (tick, when) = match pairs.position(|it| !moved_rows(it).is_empty()) {
            _ if count_misplaced(frames.tick(0)) == 2 => (0, "before the first picture"),
            Some(tick @ ..TICKS_WITHOUT_KEY) => (tick + 1, "before any key is pressed"),
            Some(tick) => (tick + 1, "when another key is pressed"),
            None => continue,
        };
        let problem = format!("The bars move {when}. Nothing should move until {key} is pressed.");
        return frames.fault(WAITS_FOR_SPACE, tick, problem);
    }
    let mut has_moved = false;
    for frames in require_discovered(&survey.shuffles)? {
        for ((tick, ticks), press) in presses(frames).zip(1..) {
            let moved = moved_rows(ticks).len();
            has_moved |= moved > 0;
            let problem = match moved {
                3.. => format!("One press of {key} moves {moved} bars. It should make one swap."),
                // One press may be needed to start.
                1.. if press > ITEMS + 1 && !turns_blue(frames) => {
                    format!("Press {press} of {key} still moves bars. {ITEMS} should be enough.")
                }
                _ => continue,
            };
            return frames.fault(WAITS_FOR_SPACE, tick + ticks.len() - 1, problem);
        }
    }
    if !has_moved {
        return unsure("No bar moves, so the referee cannot tell if the key or the swap is wrong.");
    }
    Ok(format!("Only {key} moves the bars, one swap at a time."))
}

pub(super) fn ends_blue(survey: &Survey, games: &mut Games) -> RuleResult {
    let shuffles = require_discovered(&survey.shuffles)?;
    let Some(frames) = shuffles.iter().find(|frames| !turns_blue(frames)) else {
        return Ok("Every bar is blue once the shuffle is over.".to_owned());
    };
    // The bars may never have been blue, or the shuffle may not be over.
    let start = find_bars(frames.tick(0));
    if start.iter().all(|bar| bar.hue() != Hue::Blue) {
        bars(survey, games)?;
    }
    let mut late = presses(frames).skip(ITEMS + 1);
    if late.any(|(_, ticks)| !moved_rows(ticks).is_empty()) {
        waits_for_space(survey, games)?;
    }
    let problem = "When the shuffle is over, the last picture should be all blue, but it is not.";
    frames.fault(ENDS_BLUE, usize::MAX, problem)
}
