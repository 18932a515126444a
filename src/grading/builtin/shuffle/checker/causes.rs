//! The known ways to get a shuffle wrong, and how to recognise each one from the output.

use super::naive_pattern::NaivePattern;
use super::sample::Sample;
use super::statistics::binomial_tails;
use crate::grading::verdict::Cause;
use crate::labs::shuffle::analysis::Tally;

/// A second mistake is reported only if its symptom is less likely than this to arise by chance.
const MAX_CHANCE: f64 = 1e-3;

pub(super) const INDEX_OUT_OF_RANGE: Cause = Cause {
    name: "index-out-of-range",
    advice: "Something from outside the array is swapped in: check that neither i nor j can reach \
             the array's length, as with `<=`, a `+ 1` too many, or rounding up.",
};
pub(super) const LOSES_ITEMS: Cause = Cause {
    name: "loses-items",
    advice: "Look for a swap with no temporary variable, which overwrites an item before saving \
             it, or for drawing with replacement.",
};
const NEVER_MOVES: Cause = Cause {
    name: "never-moves",
    advice: "Look for a swap function that takes its arguments by value, or for a shuffle of a \
             copy of the array.",
};
const SAME_EVERY_TIME: Cause = Cause {
    name: "same-every-time",
    advice: "Look for a random generator that is made or seeded again for each shuffle: seed it \
             once, at the start.",
};
const RESEEDED: Cause = Cause {
    name: "reseeded",
    advice: "The generator seems to be seeded from the clock for each shuffle, so shuffles in the \
             same moment are the same: seed it once, and make all the shuffles in one run.",
};
const SATTOLO: Cause = Cause {
    name: "sattolo",
    advice: "j can never equal i: the range that j is drawn from is one too short, and must \
             include i.",
};
const ITEM_STUCK: Cause = Cause {
    name: "item-stuck",
    advice: "One position is never shuffled: check both ends of the loop, and of the random \
             range, for an off-by-one.",
};
const NAIVE_SWAP: Cause = Cause {
    name: "naive-swap",
    advice: "j seems to be drawn from the whole array: draw it only from the part that is not yet \
             shuffled, i included.",
};
const MIN_LINES_PER_ITEM: u64 = 20;

/// Every known mistake that would explain the sample. The sample must have failed a test.
pub(super) fn matching(sample: &Sample) -> Vec<Cause> {
    if sample.transitions.never_changes() {
        return causes_of_constant_output(sample);
    }

    let mut causes = Vec::new();
    let mut positions = sample.positions.clone();
    let is_reseeded = is_reseeded(sample);
    if is_reseeded {
        causes.push(RESEEDED);
        // When looking for other mistakes, count each block of equal orders only once.
        let repeated = &sample.repeated_positions;
        positions.trials -= repeated.trials;
        for (count, repeats) in positions.counts.iter_mut().zip(&repeated.counts) {
            *count -= repeats;
        }
    }
    // Whether a symptom that one fair order in `odds` has is significant if all orders have it.
    let is_significant =
        |odds: usize| (odds as f64).powf(1.0 - positions.trials as f64) < MAX_CHANCE;

    let stuck = sample.stuck_places();
    let moving = sample.size() - stuck.len();
    let is_stuck = !stuck.is_empty() && (!is_reseeded || is_significant(sample.size()));
    let is_only_symptom = !is_reseeded && stuck.is_empty();
    let is_one_cycle = sample.by_cycles[stuck.len() + 1] == sample.lines();
    let is_sattolo = (is_one_cycle && (is_only_symptom || (moving > 2 && is_significant(moving))))
        || avoids_one_place_each(sample);
    if is_sattolo {
        causes.push(SATTOLO);
    }
    if is_stuck {
        causes.push(ITEM_STUCK);
    }
    let stuck_rows: Vec<_> = stuck.iter().map(|stuck| stuck.row).collect();
    let are_stuck_at_start = stuck.iter().all(|stuck| stuck.row == stuck.place);
    if !is_one_cycle && are_stuck_at_start && moving > 2 {
        let rest = without_rows(&positions, &stuck_rows);
        let from_first = sample.positions_from_first_order();
        let fits = |tally: &Tally| NaivePattern::new(tally.size).fits(tally);
        if fits(&rest) || (is_only_symptom && from_first.is_some_and(|it| fits(&it))) {
            causes.push(NAIVE_SWAP);
        }
    }
    causes
}

fn causes_of_constant_output(sample: &Sample) -> Vec<Cause> {
    if sample.unmoved_lines == sample.lines() {
        vec![NEVER_MOVES]
    } else if !sample.deck.is_start_known {
        vec![SAME_EVERY_TIME, NEVER_MOVES]
    } else if sample.size() == 2 {
        // With two items, Sattolo's algorithm always swaps them, so both mistakes look the same.
        vec![SATTOLO, SAME_EVERY_TIME]
    } else {
        vec![SAME_EVERY_TIME]
    }
}

/// Whether equal orders are consecutive more often than their overall frequency would explain.
fn is_reseeded(sample: &Sample) -> bool {
    let (repeats, steps) = (sample.transitions.repeats, sample.transitions.steps);
    let pairs = |count: u64| count as f64 * (count as f64 - 1.0);
    let equal_pairs: f64 = sample.orders.values().copied().map(pairs).sum();
    let chance_of_a_repeat = equal_pairs / pairs(sample.stored_lines());
    let share = repeats as f64 / steps as f64;
    // If only one order was stored, the first block of equal orders was longer than the limit.
    sample.orders.len() == 1
        || (share > chance_of_a_repeat
            && binomial_tails(repeats, steps, chance_of_a_repeat) < MAX_CHANCE / 10.0)
}

/// Detects Sattolo's algorithm when the starting order is unknown. Each item avoids exactly one
/// position (the one where it started), and all the orders have the same parity.
fn avoids_one_place_each(sample: &Sample) -> bool {
    let mut rows = sample.positions.counts.chunks(sample.size());
    sample.lines() >= MIN_LINES_PER_ITEM * sample.size() as u64
        && [0, sample.lines()].contains(&sample.odd_orders())
        && rows.all(|row| row.iter().filter(|&&count| count == 0).count() == 1)
}

/// The tally with the given rows, and the matching columns, removed.
fn without_rows(tally: &Tally, rows: &[usize]) -> Tally {
    let kept_rows: Vec<_> = (0..tally.size).filter(|row| !rows.contains(row)).collect();
    let mut counts = Vec::new();
    for start in &kept_rows {
        for end in &kept_rows {
            counts.push(tally.counts[start * tally.size + end]);
        }
    }
    Tally {
        size: kept_rows.len(),
        trials: tally.trials,
        counts,
    }
}
