//! The known ways to get a shuffle wrong, and the sign that each leaves.

use super::naive_pattern::NaivePattern;
use super::sample::Sample;
use crate::labs::verdict::Cause;

pub(crate) const LOSES_ITEMS: Cause = Cause {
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

/// Every known mistake that would print a sample like this one, which is known to be unfair.
pub(crate) fn fitting(sample: &Sample) -> Vec<Cause> {
    let only_cycles = sample.single_cycles == sample.lines();
    if sample.unmoved_lines == sample.lines() {
        return vec![NEVER_MOVES];
    }
    if sample.orders.len() == 1 {
        // Two items have only one cycle, so the two mistakes print the same.
        if only_cycles && sample.size() == 2 {
            return vec![SATTOLO, SAME_EVERY_TIME];
        }
        return vec![SAME_EVERY_TIME];
    }

    let mut causes = Vec::new();
    if only_cycles {
        causes.push(SATTOLO);
    }
    if has_stuck_item(sample) {
        causes.push(ITEM_STUCK);
    }
    if !only_cycles && NaivePattern::new(sample.size()).fits(&sample.positions) {
        causes.push(NAIVE_SWAP);
    }
    causes
}

/// Whether some item ends in its own row on every line.
fn has_stuck_item(sample: &Sample) -> bool {
    let size = sample.size();
    (0..size).any(|row| sample.positions.counts[row * size + row] == sample.lines())
}
