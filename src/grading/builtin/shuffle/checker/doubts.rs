//! Detects when an apparent fault may come from how the output was printed, not from the shuffle.

use super::evidence::first_significant;
use super::flaws::Flaws;
use super::read::{Reading, SeparatorKind};
use super::sample::Sample;
use crate::sim::number::{counted, excerpt, grouped};

const MIN_EXCESS_NEAR_SHARE: f64 = 0.65;
const MAX_CHANCE_IF_FAIR: f64 = 0.005;

/// Whether the orders are the intermediate states of a shuffle, rather than its results.
pub(super) fn is_printed_after_each_swap(sample: &Sample) -> bool {
    /// After this many swaps per item, a correct shuffle would have moved every item.
    const SWAPS_PER_ITEM: u64 = 15;
    if sample.lines() >= SWAPS_PER_ITEM * sample.size() as u64 && !sample.stuck_places().is_empty()
    {
        return false;
    }
    let transitions = &sample.transitions;
    let n = sample.size() as f64;
    // The probability that a fair shuffle gives an order at most one swap from the previous one.
    let fair_chance = ((1.0 + n * (n - 1.0) / 2.0) / sample.deck.possible_orders()).min(1.0);
    let near_steps = (transitions.repeats + transitions.single_swaps) as f64;
    let is_mostly_near = near_steps / transitions.steps as f64
        > fair_chance + MIN_EXCESS_NEAR_SHARE * (1.0 - fair_chance);
    // If several runs were printed, each new run changes more than one swap can.
    let restarts_regularly =
        transitions.jumps.period > 1 && 2.0 * near_steps >= transitions.steps as f64;
    (is_mostly_near || restarts_regularly)
        && 2 * transitions.single_swaps > transitions.repeats
        && fair_chance.powf(near_steps) < MAX_CHANCE_IF_FAIR
}

/// Returns a reason why the flawed lines may not be the fault of the shuffle.
pub(super) fn about_flaws(flaws: &Flaws, sample: &Sample) -> Option<&'static str> {
    let deck = &sample.deck;
    let is_few = flaws.count + flaws.valid_orders < 10;
    let doubt = if flaws.has_undefined {
        return None;
    } else if flaws.valid_orders == 0 && flaws.with_empty_slot == flaws.count {
        "Every line is odd in the same way, so the cause may be how the array is printed. Print \
         only the items."
    } else if deck.size() == 2 {
        "Two numbers on a line may well be an index and an item. Shuffle more items."
    } else if is_few && !deck.is_evenly_spaced() {
        "There are too few lines to tell which words are the items. Send more."
    } else if 5 * flaws.reordered >= 2 * flaws.count {
        "The program seems to shuffle several different arrays. Shuffle the same items every time."
    } else if has_two_lists_a_shuffle(flaws, sample) {
        "Such lines alternate with valid orders, so they may be something else, such as the random \
         numbers that were drawn. Print only the orders."
    } else if !flaws.is_within_data && flaws.valid_orders > flaws.count {
        "Such lines come only before or after all the valid ones, so they may be a table or a \
         summary. Print only the orders."
    } else {
        return None;
    };
    Some(doubt)
}

/// Whether flawed lists come at regular intervals, and the results come in between. If only the
/// starting order came in between, the flawed lists and the results would make one list a shuffle.
fn has_two_lists_a_shuffle(flaws: &Flaws, sample: &Sample) -> bool {
    let commonest = sample.orders.values().max().copied().unwrap_or(0);
    let varying_lists = flaws.count + (sample.lines() - commonest) as usize;
    let all_lists = flaws.count + flaws.valid_orders;
    (2..=3).contains(&flaws.period) && 5 * varying_lists * flaws.period > 6 * all_lists
}

/// Returns a reason why orders that look unfair may still come from a fair shuffle.
pub(super) fn about_bias(reading: &Reading) -> Option<String> {
    let sample = &reading.sample;
    if sample.transitions.never_changes() {
        return None;
    }
    printed_several_times(sample)
        .or_else(|| sorted_afterwards(sample))
        .or_else(|| misread_items(sample, reading.separator_kind))
        .or_else(|| starts_among_results(sample))
}

fn printed_several_times(sample: &Sample) -> Option<String> {
    let times = sample.transitions.changes.period;
    let changes = sample.transitions.steps - sample.transitions.repeats;
    // Seeding from the clock would not repeat so regularly. A few changes could do so by chance.
    let is_regular = (2..=3).contains(&times) && 4 * times * changes > sample.lines();
    is_regular.then(|| {
        format!(
            "Every order comes {times} times running. If the program prints each result that \
             often, print it once; if they are the array before and after, nothing was shuffled."
        )
    })
}

fn sorted_afterwards(sample: &Sample) -> Option<String> {
    let is_sorted = sample.transitions.descents == 0 && sample.orders.len() >= 6;
    is_sorted.then(|| {
        "The lines themselves are in sorted order. Print the results without sorting them."
            .to_owned()
    })
}

/// With no punctuation, a label or a part of an item may have been taken for an item.
fn misread_items(sample: &Sample, separator_kind: SeparatorKind) -> Option<String> {
    const ADVICE: &str = "Print the items in brackets, with commas between them.";
    let deck = &sample.deck;
    if separator_kind == SeparatorKind::Nothing && deck.has_copies() && deck.is_numeric() {
        return Some(format!(
            "Numbers of several digits seem to run together. {ADVICE}"
        ));
    }
    // If the order rarely changes, any item may stay in place by chance.
    let changes = sample.transitions.steps - sample.transitions.repeats;
    if deck.is_evenly_spaced() || 4 * changes < sample.lines() {
        return None;
    }
    let name = |row| excerpt(deck.name(row));
    // Even in a comma-separated list, a leading number may be the size or a seed.
    if let Some(stuck) = sample.stuck_places().first()
        && (separator_kind != SeparatorKind::Punctuation || deck.copies(stuck.row) > 1)
    {
        return Some(format!(
            "`{}` is at index {} in every line. If it is an item, it is stuck, but it may be a \
             label. {ADVICE}",
            name(stuck.row),
            stuck.place
        ));
    }
    if separator_kind == SeparatorKind::Punctuation {
        return None;
    }
    let is_always = |&count: &u64| count == sample.lines();
    let pair = sample.neighbours.iter().position(is_always)?;
    Some(format!(
        "`{}` is followed by `{}` in every line, so the two may be one item. {ADVICE}",
        name(pair / sample.size()),
        name(pair % sample.size())
    ))
}

fn starts_among_results(sample: &Sample) -> Option<String> {
    if sample.unmoved_lines == 0 || sample.deck.has_copies() {
        return None;
    }
    let mut rest = sample.without_excess_sorted_orders();
    // Repeats among the removed sorted lines must not count as separate evidence.
    let excess = sample.lines() - rest.lines();
    rest.transitions.repeats = rest.transitions.repeats.saturating_sub(excess);
    (excess > 0 && first_significant(&rest).is_none()).then(|| {
        format!(
            "The sorted order is there too often, {} in {}, but nothing else is unusual. If the \
             program prints the array before it shuffles, print only the results.",
            counted(sample.unmoved_lines as usize, "time"),
            grouped(sample.lines())
        )
    })
}
