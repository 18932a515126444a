//! Reads the array from the widths of the bars in a window.

use itertools::Itertools;

use super::orders::{self, Judged, Shuffled};
use crate::grading::referee::rule_result::{RuleResult, unsure};
use crate::grading::referee::shapes::{DrawnShape, Hue};
use crate::grading::referee::window::{CapturedFrames, Screen, Tick};
use crate::runner::Games;
use crate::trace::Key;

pub(super) const ITEMS: usize = 20;
/// One press per swap, and a few more in case the program needs a press to start or to finish.
pub(super) const PRESSES: usize = ITEMS + 4;
/// The ticks from one press to the next, which give the program time to finish drawing.
pub(super) const TICKS_PER_PRESS: usize = 4;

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
    let kinds: Vec<_> = bars.iter().map(|bar| kind(bar)).collect();
    let commonest = kinds
        .iter()
        .copied()
        .max_by_key(|candidate| kinds.iter().filter(|&other| other == candidate).count());
    bars.retain(|bar| {
        commonest
            .is_some_and(|(left, height)| kind(bar).0 == left && (kind(bar).1 - height).abs() <= 1)
    });
    bars.sort_by(|a, b| a.bounds.top.total_cmp(&b.bounds.top));
    bars.dedup_by(|a, b| a.bounds.top == b.bounds.top);
    bars
}

pub(super) fn measure_bars(tick: &Tick) -> Vec<usize> {
    find_bars(tick)
        .iter()
        .map(|bar| bar.bounds.width().round() as usize)
        .collect()
}

pub(super) fn find_red_rows(tick: &Tick) -> Vec<usize> {
    let rows = find_bars(tick).into_iter().enumerate();
    rows.filter(|(_, bar)| bar.hue() == Hue::Red)
        .map(|(row, _)| row)
        .collect()
}

pub(super) fn open(games: &mut Games, seed: u64) -> RuleResult<Screen<'_>> {
    let screen = Screen::open(games, seed)?;
    let widths = measure_bars(screen.last());
    if widths.len() < 3 || widths.iter().all_equal() {
        return unsure("The referee found no bars that run from left to right.");
    }
    Ok(screen)
}

/// Presses Space enough times to finish the shuffle, waiting after each press.
pub(super) fn capture_shuffle(games: &mut Games, seed: u64) -> RuleResult<CapturedFrames> {
    let mut screen = open(games, seed)?;
    for _ in 0..PRESSES {
        screen.tick(Some(Key::space()))?;
        screen.wait(TICKS_PER_PRESS - 1)?;
    }
    Ok(screen.into_frames())
}

pub(super) fn judge(games: &mut Games) -> RuleResult<Judged> {
    let mut screen = open(games, 1)?;
    let mut start = measure_bars(screen.last());
    start.sort_unstable();
    // Hold Space down to find how many presses it takes for the picture to stop changing.
    for _ in 0..4 * PRESSES {
        screen.tick(Some(Key::space()))?;
    }
    let last_change = screen
        .ticks
        .windows(2)
        .rposition(|pair| pair[0].figures != pair[1].figures)
        .unwrap_or(0);
    if last_change > 3 * PRESSES {
        return unsure(format!(
            "After {} presses of Space, the bars still move, so the referee cannot tell when a \
             shuffle is over.",
            3 * PRESSES
        ));
    }
    let presses = (last_change + 4).max(PRESSES);
    orders::judge(0, |seed| {
        let mut screen = open(games, seed)?;
        for _ in 0..presses {
            screen.tick(Some(Key::space()))?;
        }
        let value_of = |width| {
            let index = start.iter().position(|&other| other == width);
            index.map_or(0, |index| index + 1)
        };
        let widths = measure_bars(screen.last());
        let result = widths.into_iter().map(value_of).join(" ");
        let position = screen.last().position();
        Ok(Shuffled {
            log: screen.game.into_log(),
            position,
            result,
        })
    })
}
