//! Signs that the oddness lies in how the output was printed or read, and not in the shuffle.

use super::deck::Deck;
use super::evidence::first_alarm;
use super::flaws::Flaws;
use super::read::{Reading, SeparatorKind};
use super::sample::Sample;
use crate::sim::number::{counted, excerpt, grouped};

/// Whether the orders are the states of a shuffle at work, and not its results.
pub(super) fn is_printed_after_each_swap(sample: &Sample) -> bool {
    /// Over so many swaps for each item, a sound shuffle would have moved every one.
    const SWAPS_THAT_MOVE_ALL: u64 = 15;
    if sample.lines() >= SWAPS_THAT_MOVE_ALL * sample.size() as u64
        && !sample.stuck_places().is_empty()
    {
        return false;
    }
    let succession = &sample.succession;
    let n = sample.size() as f64;
    // The orders within one swap of any given order, as a share of all.
    let fair = ((1.0 + n * (n - 1.0) / 2.0) / sample.deck.possible_orders()).min(1.0);
    let near_steps = (succession.repeats + succession.single_swaps) as f64;
    let is_mostly_near = near_steps / succession.steps as f64 > fair + 0.65 * (1.0 - fair);
    // Where several runs were printed, each starts with a leap.
    let leaps_in_time = succession.leaps.beat > 1 && 2.0 * near_steps >= succession.steps as f64;
    (is_mostly_near || leaps_in_time)
        && 2 * succession.single_swaps > succession.repeats
        && fair.powf(near_steps) < 0.005
}

/// Why flawed lines may be no fault of the shuffle.
pub(super) fn about_flaws(flaws: &Flaws, deck: &Deck) -> Option<&'static str> {
    let is_few = flaws.count + flaws.sound_orders < 10;
    let doubt = if flaws.has_undefined {
        return None;
    } else if flaws.sound_orders == 0 && flaws.with_spare_place == flaws.count {
        "Every line is odd in that way, so it may be how the array is printed. Print only the \
         items."
    } else if deck.size() == 2 {
        "Two numbers on a line may well be an index and an item. Shuffle more items."
    } else if is_few && !deck.is_a_count() {
        "So few lines do not show which words are the items. Send more."
    } else if 5 * flaws.reordered >= 2 * flaws.count {
        "The program seems to shuffle several different arrays. Shuffle the same items every time."
    } else if !flaws.is_within_data && flaws.sound_orders > flaws.count {
        "Such lines come only before or after all the sound ones, so they may be a table or a \
         summary. Print only the orders."
    } else {
        return None;
    };
    Some(doubt)
}

/// Why orders that look unfair may come from a fair shuffle.
pub(super) fn about_bias(reading: &Reading) -> Option<String> {
    let sample = &reading.sample;
    if sample.succession.never_changes() {
        return None;
    }
    printed_several_times(sample)
        .or_else(|| sorted_afterwards(sample))
        .or_else(|| not_all_items(sample, reading.separator_kind))
        .or_else(|| starts_among_results(sample))
}

fn printed_several_times(sample: &Sample) -> Option<String> {
    let times = sample.succession.changes.beat;
    let changes = sample.succession.steps - sample.succession.repeats;
    // A clock does not tick so evenly. With few changes, the beat may be luck.
    let is_even = (2..=3).contains(&times) && 4 * times * changes > sample.lines();
    is_even.then(|| {
        format!(
            "Every order comes {times} times running. If the program prints each result that \
             often, print it once; if they are the array before and after, nothing was shuffled."
        )
    })
}

fn sorted_afterwards(sample: &Sample) -> Option<String> {
    let is_sorted = sample.succession.descents == 0 && sample.orders.len() >= 6;
    is_sorted.then(|| {
        "The lines themselves are in sorted order. Print each result as it comes.".to_owned()
    })
}

/// With no punctuation, a label or a part of an item may have been taken for an item.
fn not_all_items(sample: &Sample, separator_kind: SeparatorKind) -> Option<String> {
    const REMEDY: &str = "Print the items in brackets, with commas between them.";
    let deck = &sample.deck;
    if separator_kind == SeparatorKind::Nothing && deck.has_copies() && deck.is_numeric() {
        return Some(format!(
            "Numbers of several digits seem to run together. {REMEDY}"
        ));
    }
    // With so few changes, anything may stay in its place.
    let changes = sample.succession.steps - sample.succession.repeats;
    if deck.is_a_count() || 4 * changes < sample.lines() {
        return None;
    }
    let name = |row| excerpt(deck.name(row));
    // Even among commas, a number that stands first may be the size, or a seed.
    if let Some(stuck) = sample.stuck_places().first()
        && (separator_kind != SeparatorKind::Punctuation || deck.copies(stuck.row) > 1)
    {
        return Some(format!(
            "`{}` is at index {} in every line. If it is an item, it is stuck, but it may be a \
             label. {REMEDY}",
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
        "`{}` is followed by `{}` in every line, so the two may be one item. {REMEDY}",
        name(pair / sample.size()),
        name(pair % sample.size())
    ))
}

fn starts_among_results(sample: &Sample) -> Option<String> {
    if sample.unmoved_lines == 0 || sample.deck.has_copies() {
        return None;
    }
    let mut rest = sample.without_spare_sorted_orders();
    // A sorted line that follows another says nothing more.
    let spare = sample.lines() - rest.lines();
    rest.succession.repeats = rest.succession.repeats.saturating_sub(spare);
    (spare > 0 && first_alarm(&rest).is_none()).then(|| {
        format!(
            "The sorted order is there too often, {} in {}, but nothing else is odd. If the \
             program prints the array before it shuffles, print only the results.",
            counted(sample.unmoved_lines as usize, "time"),
            grouped(sample.lines())
        )
    })
}
