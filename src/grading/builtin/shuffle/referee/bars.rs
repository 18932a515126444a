//! Reads the array from the widths of the bars in a window.

use itertools::Itertools;

use super::orders::{self, Judged, Shuffled};
use crate::grading::referee::rule_result::{RuleResult, unsure};
use crate::grading::referee::shapes::{DrawnShape, Hue};
use crate::grading::referee::window::{CapturedFrames, NamedKey, Screen, Tick, watch};
use crate::runner::Games;

pub(super) const WAITS_FOR_SPACE: &str = "waits-for-space";
pub(super) const ITEMS: usize = 20;
/// One press per swap, and a few more in case the program needs a press to start or to finish.
pub(super) const PRESSES: usize = ITEMS + 4;
/// The ticks from one press to the next, which give the program time to animate a swap.
pub(super) const TICKS_PER_PRESS: usize = 30;
/// Ways to play a whole shuffle, quickest first: the number of presses, and the ticks for each.
const RHYTHMS: [(usize, usize); 5] = [(24, 1), (24, 2), (120, 2), (24, 12), (24, 30)];

/// The bars from top to bottom. A bar that is drawn over another replaces it.
pub(super) fn find_bars(tick: &Tick) -> Vec<&DrawnShape> {
    let height = f32::from(tick.size[1]);
    let is_bar = |figure: &&DrawnShape| {
        let is_in_view = figure.bounds.bottom > 1.0 && figure.bounds.top < height - 1.0;
        figure.is_filled && is_in_view && figure.bounds.height() < height / 4.0 && figure.is_box()
    };
    let mut bars: Vec<_> = tick.figures.iter().rev().filter(is_bar).collect();
    // Ignore a legend or a progress bar, whose left edge or height differs from most of the bars.
    let kind = |bar: &DrawnShape| {
        let rough_height = (bar.bounds.height() / 4.0).round() as i32;
        (bar.bounds.left.round() as i32, rough_height)
    };
    let counts = bars.iter().counts_by(|bar| kind(bar)).into_iter();
    let commonest = counts.map(|(kind, count)| (count, kind)).max();
    bars.retain(|bar| {
        let (left, height) = kind(bar);
        commonest.is_some_and(|(_, usual)| left == usual.0 && (height - usual.1).abs() <= 1)
    });
    bars.sort_by(|a, b| a.bounds.top.total_cmp(&b.bounds.top));
    bars.dedup_by(|a, b| a.bounds.top == b.bounds.top);
    bars
}

pub(super) fn measure_bars(tick: &Tick) -> Vec<usize> {
    let bars = find_bars(tick).into_iter();
    bars.map(|it| it.bounds.width().round() as usize).collect()
}

pub(super) fn find_red_rows(tick: &Tick) -> Vec<usize> {
    let bars = find_bars(tick).into_iter();
    bars.positions(|bar| bar.hue() == Hue::Red).collect()
}

pub(super) fn open(games: &mut Games, seed: u64) -> RuleResult<Screen<'_>> {
    let screen = Screen::open(games, seed)?;
    let widths = measure_bars(screen.last());
    if widths.len() < 3 || widths.iter().all_equal() {
        return unsure("The referee found no bars that run from left to right.");
    }
    Ok(screen)
}

pub(super) fn capture(games: &mut Games, key: &NamedKey, seed: u64) -> RuleResult<CapturedFrames> {
    let mut screen = open(games, seed)?;
    screen.press(key, PRESSES, TICKS_PER_PRESS)?;
    let frames = screen.into_frames();
    // A program that swaps by itself, or draws numbers to no effect, has a different fault.
    if frames.log.segments[1..].iter().all(|it| it.draws() == 0) {
        let idle = watch(games, seed, frames.ticks.len())?;
        frames.require_response(WAITS_FOR_SPACE, key, &idle)?;
    }
    Ok(frames)
}

/// Thousands of shuffles must be played quickly, but a program may miss presses that come too fast.
/// A rhythm is trusted only if slow presses after it find nothing left to swap.
fn find_rhythm(games: &mut Games, key: &NamedKey) -> RuleResult<(usize, usize)> {
    for (presses, ticks) in RHYTHMS {
        let mut screen = open(games, 1)?;
        screen.press(key, presses, ticks)?;
        let end = screen.ticks.len() - 1;
        screen.press(key, 5, TICKS_PER_PRESS)?;
        if screen.ticks[end..].iter().map(measure_bars).all_equal() {
            return Ok((presses, ticks));
        }
    }
    unsure("The bars never stop moving, so the referee cannot tell when a shuffle is over.")
}

pub(super) fn judge(games: &mut Games, key: &NamedKey) -> RuleResult<Judged> {
    let start = measure_bars(open(games, 1)?.last());
    let start = start.into_iter().sorted().collect_vec();
    let value_of = |width| (start.iter().position(|&it| it == width)).map_or(0, |it| it + 1);
    let (presses, ticks) = find_rhythm(games, key)?;
    orders::judge(0, |seed| {
        let mut screen = open(games, seed)?;
        screen.press(key, presses, ticks)?;
        let widths = measure_bars(screen.last());
        Ok(Shuffled {
            result: widths.into_iter().map(value_of).join(" "),
            position: screen.last().position(),
            log: screen.game.into_log(),
        })
    })
}
