//! The numbers that a slide can show.

use strum::{IntoStaticStr, VariantArray};

use super::Context;
use crate::labs::memory::analysis::{par, review_moves};
use crate::views::labs::measurement::Measurement;

#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Metric {
    Moves,
    #[strum(serialize = "pairs found")]
    PairsFound,
    #[strum(serialize = "matches missed")]
    Missed,
    /// The expected number of moves with perfect recall.
    Par,
}

pub(super) fn measure(context: &Context<'_>, metric: Metric) -> Measurement {
    let game = context.lab;
    match metric {
        Metric::Moves => Measurement::count(game.moves),
        Metric::PairsFound => Measurement::count(game.pairs_found()),
        Metric::Missed => {
            let moves = review_moves(&context.history.this_game());
            let missed = moves.iter().filter_map(|reviewed| reviewed.missed_partner);
            Measurement::count(missed.count())
        }
        Metric::Par => Measurement::with_unit(par(game.pairs()), "moves"),
    }
}
