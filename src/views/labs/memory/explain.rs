//! How good was my game?

use egui::Ui;

use crate::labs::memory::PAIR_LIMITS;
use crate::labs::memory::analysis::{par, perfect_recall, review};
use crate::sim::number::counted;
use crate::views::View;
use crate::views::widgets::{Axis, Chart, Mark, Series, heading};

pub(crate) fn panel(ui: &mut Ui, view: &View<'_>) {
    let memory = view.workbench.state::<crate::labs::memory::Memory>();
    let (par, perfect) = (par(memory.pairs()), perfect_recall(&memory.cards).len());
    heading(ui, &format!("Par is {par:.3} moves"));
    ui.label(format!(
        "That is what a perfect memory needs for {}, on average. On this deal, turning up unseen cards in reading order, it takes {perfect}.",
        counted(memory.pairs(), "pair")
    ));
    if memory.is_won() {
        let over = memory.moves as f64 - par;
        ui.label(format!(
            "You took {}, which is {:.1} {} par.",
            memory.moves,
            over.abs(),
            if over > 0.0 { "over" } else { "under" }
        ));
    }

    heading(ui, "Matches that you had already seen");
    let moves = review(&view.workbench.history().this_game());
    let slips: Vec<_> = moves
        .iter()
        .zip(1..)
        .filter_map(|(it, number)| Some((number, it.first, it.forgotten?)))
        .collect();
    ui.label(if slips.is_empty() {
        "You have missed none.".to_owned()
    } else {
        format!(
            "You missed one in {} of {}.",
            slips.len(),
            counted(moves.len(), "move")
        )
    });
    for (number, first, partner) in slips.into_iter().rev().take(30) {
        // Saying where would give away a card that is still to be found.
        let place = if memory.is_matched(partner) {
            format!(" at {partner}")
        } else {
            String::new()
        };
        ui.weak(format!(
            "Move {number}: you had seen the partner of {first}{place}."
        ));
    }
}

/// The pairs found after each move.
fn progress(matches: impl Iterator<Item = bool>) -> Vec<[f64; 2]> {
    let mut points = vec![[0.0, 0.0]];
    for matched in matches {
        let [moves, found] = points[points.len() - 1];
        points.push([moves + 1.0, found + f64::from(u8::from(matched))]);
    }
    points
}

pub(crate) fn moves(ui: &mut Ui, view: &View<'_>) {
    let (memory, palette) = (
        view.workbench.state::<crate::labs::memory::Memory>(),
        view.palette(),
    );
    let moves = review(&view.workbench.history().this_game());
    let yours = progress(moves.iter().map(|it| it.matched));
    let slips = moves
        .iter()
        .zip(&yours[1..])
        .filter(|(it, _)| it.forgotten.is_some())
        .map(|(_, &point)| point);
    let series = vec![
        Series::new(
            "par",
            palette.faint,
            Mark::Dotted,
            [0.0, memory.pairs() as f64].map(|found| [par(memory.pairs()), found]),
        ),
        Series::new(
            "perfect recall",
            palette.green,
            Mark::Dashed,
            progress(perfect_recall(&memory.cards).into_iter()),
        ),
        Series::new("you", palette.blue, Mark::Joined, yours.iter().copied()),
        Series::new("a match already seen", palette.red, Mark::Dots, slips),
    ];
    let (x, y) = (
        Axis::new("moves", Series::xs(&series)).whole(),
        Axis::new("pairs found", Series::ys(&series)).whole(),
    );
    Chart {
        title: "Your game",
        x,
        y,
        series,
        warning: None,
    }
    .show(ui, ui.available_height());
}

pub(crate) fn par_by_size(ui: &mut Ui, view: &View<'_>) {
    let (pairs, palette) = (
        view.workbench
            .state::<crate::labs::memory::Memory>()
            .pairs(),
        view.palette(),
    );
    let point = |pairs: usize| [pairs as f64, par(pairs)];
    let series = vec![
        Series::new(
            "perfect recall",
            palette.green,
            Mark::Joined,
            PAIR_LIMITS.map(point),
        ),
        Series::new(
            "perfect luck",
            palette.faint,
            Mark::Dotted,
            PAIR_LIMITS.map(|pairs| [pairs as f64; 2]),
        ),
        Series::new("this table", palette.blue, Mark::Dots, [point(pairs)]),
    ];
    let (x, y) = (
        Axis::new("pairs", Series::xs(&series)).whole(),
        Axis::new("moves", Series::ys(&series)),
    );
    Chart {
        title: "Par for every size of table",
        x,
        y,
        series,
        warning: None,
    }
    .show(ui, ui.available_height());
}
