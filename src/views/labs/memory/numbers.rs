//! The numbers that a slide can show.

use strum::{IntoStaticStr, VariantArray};

use super::Context;
use crate::labs::memory::analysis::{par, review};
use crate::views::labs::reading::Reading;

#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Number {
    Moves,
    #[strum(serialize = "pairs found")]
    PairsFound,
    #[strum(serialize = "matches missed")]
    Missed,
    Par,
}

pub(super) fn read(context: &Context<'_>, number: Number) -> Reading {
    let memory = context.lab;
    match number {
        Number::Moves => Reading::count(memory.moves),
        Number::PairsFound => Reading::count(memory.pairs_found()),
        Number::Missed => {
            let moves = review(&context.history.this_game());
            Reading::count(moves.iter().filter(|made| made.forgotten.is_some()).count())
        }
        Number::Par => Reading::measure(par(memory.pairs()), "moves"),
    }
}
