//! How good was my game?

use egui::Ui;

use crate::labs::memory::Memory;
use crate::labs::memory::analysis::{Move, par, perfect_recall};
use crate::sim::number::counted;
use crate::views::widgets::heading;

const SLIPS_SHOWN: usize = 30;

pub(super) fn show(ui: &mut Ui, memory: &Memory, moves: &[Move]) {
    let par = par(memory.pairs());
    heading(ui, &format!("Par is {par:.3} moves"));
    ui.label(format!(
        "That is what a perfect memory needs for {}, on average. On this deal, turning up unseen \
         cards in reading order, it takes {}.",
        counted(memory.pairs(), "pair"),
        perfect_recall(&memory.cards).len()
    ));
    if memory.is_won() {
        let over = memory.moves as f64 - par;
        let side = if over > 0.0 { "over" } else { "under" };
        ui.label(format!(
            "You took {}, which is {:.1} {side} par.",
            memory.moves,
            over.abs()
        ));
    }
    slips(ui, memory, moves);
}

fn slips(ui: &mut Ui, memory: &Memory, moves: &[Move]) {
    heading(ui, "Matches that you had already seen");
    let mut slips = Vec::new();
    for (made, number) in moves.iter().zip(1..) {
        let Some(partner) = made.forgotten else {
            continue;
        };
        // Saying where would give away a card that is still to be found.
        let place = if memory.is_matched(partner) {
            format!(" at {partner}")
        } else {
            String::new()
        };
        slips.push(format!(
            "Move {number}: you had seen the partner of {}{place}.",
            made.first
        ));
    }
    if slips.is_empty() {
        ui.label("You have missed none.");
    } else {
        ui.label(format!(
            "You missed one in {} of {}.",
            slips.len(),
            counted(moves.len(), "move")
        ));
    }
    for slip in slips.into_iter().rev().take(SLIPS_SHOWN) {
        ui.weak(slip);
    }
}
