//! Heavily optimised versions of the built-in shuffles, used only to run millions of trials.
//!
//! Read `algorithm.rs` first: it has the plain versions.

use super::rounds::{Round, rounds};
use crate::labs::shuffle::algorithm::Algorithm;
use crate::sim::Rng;

/// This many shuffles (lanes) are interleaved, so that the processor overlaps their memory access.
const MAX_LANES: usize = 4;
/// An array of this length, indexed by a byte, needs no bounds checks.
const ROWS: usize = 256;
/// Leaving 8 of the 64 bits unused keeps rejections, which are slow, rarer than 1 in 256.
const MAX_PRODUCT: u64 = 1 << 56;

/// A [`Round`] in four bytes.
#[derive(Clone, Copy)]
struct PackedRound {
    first_i: u8,
    first_j: u8,
    i_choices: u8,
    j_choices: u8,
}

impl PackedRound {
    fn new(round: &Round) -> Self {
        Self {
            first_i: round.choices_of_i.start as u8,
            first_j: round.choices_of_j.start as u8,
            i_choices: round.choices_of_i.len() as u8,
            j_choices: round.choices_of_j.len() as u8,
        }
    }
}

/// A group of rounds whose random choices all come from one random 64-bit word.
///
/// The word is multiplied by each bound in turn. The high 64 bits are the next choice, and the low
/// 64 bits are the new word. Rejecting some words, as [`Rng::below`] does, makes all the choices
/// exactly uniform. This is Brackett-Rozinsky and Lemire's method of batched dice rolls.
struct Batch {
    rounds: Vec<PackedRound>,
    /// The product of the numbers of choices in all its rounds.
    product: u64,
    /// 2^64 modulo `product`. This many of the possible words must be rejected.
    rejection_threshold: u64,
}

fn batches(algorithm: Algorithm, size: usize) -> Vec<Batch> {
    let mut batches: Vec<Batch> = Vec::new();
    for round in rounds(algorithm, size) {
        let round = PackedRound::new(&round);
        let ways = u64::from(round.i_choices) * u64::from(round.j_choices);
        if let Some(batch) = batches.last_mut()
            && batch.product <= MAX_PRODUCT / ways
        {
            batch.rounds.push(round);
            batch.product *= ways;
        } else {
            batches.push(Batch {
                rounds: vec![round],
                product: ways,
                rejection_threshold: 0,
            });
        }
    }
    for batch in &mut batches {
        batch.rejection_threshold = batch.product.wrapping_neg() % batch.product;
    }
    batches
}

/// Counts how often each item ends in each row, at index `start row * size + end row`.
pub(crate) fn count(algorithm: Algorithm, size: usize, trials: u64, mut rng: Rng) -> Vec<u64> {
    let batches = batches(algorithm, size);
    let mut by_end = vec![[0; ROWS]; size];
    let groups = trials / MAX_LANES as u64;
    let singles = trials % MAX_LANES as u64;
    if algorithm == Algorithm::RandomSwaps {
        shuffle::<MAX_LANES, true>(&batches, groups, &mut rng, &mut by_end);
        shuffle::<1, true>(&batches, singles, &mut rng, &mut by_end);
    } else {
        shuffle::<MAX_LANES, false>(&batches, groups, &mut rng, &mut by_end);
        shuffle::<1, false>(&batches, singles, &mut rng, &mut by_end);
    }

    let mut by_start = Vec::with_capacity(size * size);
    for start in 0..size {
        for counts in &by_end {
            by_start.push(u64::from(counts[start]));
        }
    }
    by_start
}

/// Shuffles `LANES` arrays `times` times, and counts the results in `by_end[end row][start row]`.
/// `DRAWS_I` says whether i is random, and is a constant so that the inner loop need not test it.
/// This function is never inlined, because the inner loop would then run out of registers.
#[inline(never)]
fn shuffle<const LANES: usize, const DRAWS_I: bool>(
    batches: &[Batch],
    times: u64,
    rng: &mut Rng,
    by_end: &mut [[u32; ROWS]],
) {
    // `items[row][lane]` is the row in which that item started.
    let mut items: [[u8; LANES]; ROWS] = std::array::from_fn(|row| [row as u8; LANES]);
    for _ in 0..times {
        for batch in batches {
            let mut words = draw_words(batch, rng);
            for &round in &batch.rounds {
                let i = if DRAWS_I {
                    draw_rows(&mut words, round.first_i, round.i_choices)
                } else {
                    [usize::from(round.first_i); LANES]
                };
                let j = draw_rows(&mut words, round.first_j, round.j_choices);
                swap_in_each_lane(&mut items, i, j);
            }
        }
        for (row, (lanes, counts)) in items.iter_mut().zip(&mut *by_end).enumerate() {
            // Put the items back in order for the next trial.
            let starts = std::mem::replace(lanes, [row as u8; LANES]);
            for start in starts {
                counts[usize::from(start)] += 1;
            }
        }
    }
}

/// Draws one random word for each lane. All of the batch's choices come from that word.
#[inline]
fn draw_words<const LANES: usize>(batch: &Batch, rng: &mut Rng) -> [u64; LANES] {
    let mut words = [0; LANES];
    for word in &mut words {
        *word = rng.word();
        while word.wrapping_mul(batch.product) < batch.rejection_threshold {
            *word = rng.word();
        }
    }
    words
}

/// Draws a row in `first..first + choices` for each lane.
#[inline]
fn draw_rows<const LANES: usize>(
    words: &mut [u64; LANES],
    first: u8,
    choices: u8,
) -> [usize; LANES] {
    std::array::from_fn(|lane| {
        let digit = take_digit(&mut words[lane], choices);
        usize::from(first.wrapping_add(digit))
    })
}

/// Extracts a random number below `bound` from `word`, and leaves the unused randomness in `word`.
#[inline]
fn take_digit(word: &mut u64, bound: u8) -> u8 {
    let scaled = u128::from(*word) * u128::from(bound);
    *word = scaled as u64;
    (scaled >> 64) as u8
}

#[inline]
fn swap_in_each_lane<const LANES: usize>(
    items: &mut [[u8; LANES]; ROWS],
    i: [usize; LANES],
    j: [usize; LANES],
) {
    // Do all the reads first, so that the processor never has to delay a read until a write is
    // done.
    let at_i: [u8; LANES] = std::array::from_fn(|lane| items[i[lane]][lane]);
    let at_j: [u8; LANES] = std::array::from_fn(|lane| items[j[lane]][lane]);
    for lane in 0..LANES {
        items[j[lane]][lane] = at_i[lane];
    }
    for lane in 0..LANES {
        items[i[lane]][lane] = at_j[lane];
    }
}
