//! The numbers that a slide can show.

use strum::{IntoStaticStr, VariantArray};

use super::Context;
use crate::labs::memory::analysis::{par, review};
use crate::views::labs::measurement::Measurement;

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

pub(super) fn read(context: &Context<'_>, number: Number) -> Measurement {
    let memory = context.lab;
    match number {
        Number::Moves => Measurement::count(memory.moves),
        Number::PairsFound => Measurement::count(memory.pairs_found()),
        Number::Missed => {
            let moves = review(&context.history.this_game());
            Measurement::count(moves.iter().filter(|made| made.forgotten.is_some()).count())
        }
        Number::Par => Measurement::measure(par(memory.pairs()), "moves"),
    }
}
