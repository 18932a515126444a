//! The Explain panel for Memory, which compares the player's game with par.

use egui::Ui;

use crate::labs::memory::Memory;
use crate::labs::memory::analysis::{Move, par, perfect_recall};
use crate::sim::number::counted;
use crate::views::widgets::heading;

const MAX_MISSES_SHOWN: usize = 30;

pub(super) fn show(ui: &mut Ui, memory: &Memory, moves: &[Move]) {
    let par = par(memory.pairs());
    heading(ui, &format!("Par is {par:.3} moves"));
    ui.label(format!(
        "That is what a perfect memory needs for {}, on average.",
        counted(memory.pairs(), "pair")
    ));
    if memory.is_won() {
        ui.label(format!(
            "On this deal, turning up unseen cards in reading order, it takes {}.",
            perfect_recall(&memory.cards).len()
        ));
        let over = memory.moves as f64 - par;
        let side = if over > 0.0 { "over" } else { "under" };
        ui.label(format!(
            "You took {}, which is {:.1} {side} par.",
            memory.moves,
            over.abs()
        ));
    }
    misses(ui, moves);
}

fn misses(ui: &mut Ui, moves: &[Move]) {
    heading(ui, "Matches that you had already seen");
    let mut misses = Vec::new();
    for (reviewed, number) in moves.iter().zip(1..) {
        let Some(partner) = reviewed.missed_partner else {
            continue;
        };
        misses.push(format!(
            "Move {number}: you had seen the partner of {} at {partner}.",
            reviewed.first
        ));
    }
    if misses.is_empty() {
        ui.label("Any that you miss are listed here once you have found their pairs.");
    } else {
        ui.label(format!(
            "You missed a match in {} of {}.",
            misses.len(),
            counted(moves.len(), "move")
        ));
    }
    for miss in misses.into_iter().rev().take(MAX_MISSES_SHOWN) {
        ui.weak(miss);
    }
}
