//! Charts that compare a game with perfect recall, and that show par for each table size.

use egui::Ui;

use crate::labs::memory::analysis::{Move, par, perfect_recall};
use crate::labs::memory::{Memory, PAIR_LIMITS};
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{Axis, Chart, Series, Style};

/// Returns the point (moves made, pairs found) at the start and after each move.
fn pairs_found(matches: impl IntoIterator<Item = bool>) -> Vec<[f64; 2]> {
    let mut points = vec![[0.0, 0.0]];
    let mut found = 0.0;
    for (is_match, moves) in matches.into_iter().zip(1..) {
        if is_match {
            found += 1.0;
        }
        points.push([f64::from(moves), found]);
    }
    points
}

pub(super) fn moves(ui: &mut Ui, memory: &Memory, moves: &[Move]) {
    let palette = Palette::of_ui(ui);
    let yours = pairs_found(moves.iter().map(|reviewed| reviewed.matched));
    let mut misses = Vec::new();
    for (reviewed, &point) in moves.iter().zip(&yours[1..]) {
        if reviewed.missed_partner.is_some() {
            misses.push(point);
        }
    }
    let par = par(memory.pairs());
    let mut series = vec![
        Series::new(
            "par",
            palette.faint,
            Style::Dotted,
            [[par, 0.0], [par, memory.pairs() as f64]],
        ),
        Series::new("you", palette.blue, Style::Joined, yours),
        Series::new("a match already seen", palette.red, Style::Dots, misses),
    ];
    // Its line shows which cards lie next to their partners.
    if memory.is_won() {
        let perfect = pairs_found(perfect_recall(&memory.cards));
        series.insert(
            1,
            Series::new("perfect recall", palette.green, Style::Dashed, perfect),
        );
    }
    let chart = Chart {
        title: "Your game",
        x: Axis::new("moves", Series::xs(&series)).integer_ticks(),
        y: Axis::new("pairs found", Series::ys(&series)).integer_ticks(),
        series,
        warning: None,
    };
    chart.show(ui, ui.available_height());
}

pub(super) fn par_by_size(ui: &mut Ui, pairs: usize) {
    let palette = Palette::of_ui(ui);
    let by_recall = |pairs: usize| [pairs as f64, par(pairs)];
    let by_luck = |pairs: usize| [pairs as f64, pairs as f64];
    let series = vec![
        Series::new(
            "perfect recall",
            palette.green,
            Style::Joined,
            PAIR_LIMITS.map(by_recall),
        ),
        Series::new(
            "perfect luck",
            palette.faint,
            Style::Dotted,
            PAIR_LIMITS.map(by_luck),
        ),
        Series::new("this table", palette.blue, Style::Dots, [by_recall(pairs)]),
    ];
    let chart = Chart {
        title: "Par for every size of table",
        x: Axis::new("pairs", Series::xs(&series)).integer_ticks(),
        y: Axis::new("moves", Series::ys(&series)),
        series,
        warning: None,
    };
    chart.show(ui, ui.available_height());
}
