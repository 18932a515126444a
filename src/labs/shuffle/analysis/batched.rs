//! The built-in algorithms as fast as safe Rust makes them, for trials only.
//!
//! The plain versions are in `algorithm.rs`.

use super::rounds::{Round, rounds};
use crate::labs::shuffle::algorithm::Algorithm;
use crate::sim::Rng;

/// So many shuffles run side by side, so that one need not wait for another's trips to memory.
const MAX_LANES: usize = 4;
/// An array of this length, indexed by a byte, needs no bounds checks.
const ROWS: usize = 256;
/// Room to spare in the word keeps rejections, which the processor mispredicts, below 1 in 256.
const LARGEST_PRODUCT: u64 = 1 << 56;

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

/// Rounds whose draws all come from one random word.
///
/// Multiplying the word by each bound in turn, and keeping the high halves, writes one draw below
/// the product of the bounds as its digits. Rejecting as [`Rng::below`] does makes that draw,
/// and so every digit, exactly uniform (Brackett-Rozinsky and Lemire's batched dice rolls).
struct Batch {
    rounds: Vec<PackedRound>,
    /// The product of the numbers of choices in all its rounds.
    product: u64,
    /// 2^64 modulo the product: so many words must be rejected.
    left_over: u64,
}

fn batches(algorithm: Algorithm, size: usize) -> Vec<Batch> {
    let mut batches: Vec<Batch> = Vec::new();
    for round in rounds(algorithm, size) {
        let round = PackedRound::new(&round);
        let ways = u64::from(round.i_choices) * u64::from(round.j_choices);
        if let Some(batch) = batches.last_mut()
            && batch.product <= LARGEST_PRODUCT / ways
        {
            batch.rounds.push(round);
            batch.product *= ways;
        } else {
            batches.push(Batch {
                rounds: vec![round],
                product: ways,
                left_over: 0,
            });
        }
    }
    for batch in &mut batches {
        batch.left_over = batch.product.wrapping_neg() % batch.product;
    }
    batches
}

/// How often each item ends in each row, by start row and then end row.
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

/// Shuffles `LANES` arrays so many times, and counts in `by_end[end row][start row]`.
/// `DRAWS_I` is a constant so that the inner loop need not test it.
/// Inlined, that loop would be short of registers.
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
            // The next trial begins in order again.
            let starts = std::mem::replace(lanes, [row as u8; LANES]);
            for start in starts {
                counts[usize::from(start)] += 1;
            }
        }
    }
}

/// One word for each lane, to take all of the batch's draws from.
#[inline]
fn draw_words<const LANES: usize>(batch: &Batch, rng: &mut Rng) -> [u64; LANES] {
    let mut words = [0; LANES];
    for word in &mut words {
        *word = rng.word();
        while word.wrapping_mul(batch.product) < batch.left_over {
            *word = rng.word();
        }
    }
    words
}

/// For each lane, one of so many `choices` of row, from `first` on.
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

/// Takes the next digit, below `bound`, off the top of `word`.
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
    // Every read comes before any write, which the processor would otherwise wait for.
    let at_i: [u8; LANES] = std::array::from_fn(|lane| items[i[lane]][lane]);
    let at_j: [u8; LANES] = std::array::from_fn(|lane| items[j[lane]][lane]);
    for lane in 0..LANES {
        items[j[lane]][lane] = at_i[lane];
    }
    for lane in 0..LANES {
        items[i[lane]][lane] = at_j[lane];
    }
}
