//! The built-in algorithms as fast as safe Rust makes them, for trials only.

use crate::labs::shuffle::Algorithm;
use crate::sim::Rng;

/// So many shuffles run side by side, so that one need not wait for another's trips to memory.
const LANES: usize = 4;

/// One round. Its rows are `i + (a draw below i_choices)` and `j + (a draw below j_choices)`.
#[derive(Clone, Copy)]
struct Round {
    i: u8,
    j: u8,
    i_choices: u8,
    j_choices: u8,
}

/// Rounds whose draws all come from one random word.
///
/// Multiplying the word by each bound in turn, and keeping the high halves, writes one draw below
/// the product of the bounds as its digits. Rejecting as [`Rng::below`] does makes that draw,
/// and so every digit, exactly uniform (Brackett-Rozinsky and Lemire's batched dice rolls).
struct Batch {
    rounds: Vec<Round>,
    product: u64,
    left_over: u64,
}

fn batches(algorithm: Algorithm, size: usize) -> Vec<Batch> {
    // Room to spare in the word keeps rejections, which the processor mispredicts, below 1 in 256.
    const LARGEST_PRODUCT: u64 = 1 << 56;
    let mut batches: Vec<Batch> = Vec::new();
    for index in 0..algorithm.rounds(size) {
        let choices = algorithm.choices_of_j(index, size);
        let (i, i_choices) = if algorithm.draws_i() {
            (0, size as u8)
        } else {
            (index as u8, 1)
        };
        let round = Round {
            i,
            j: choices.start as u8,
            i_choices,
            j_choices: choices.len() as u8,
        };
        let ways = u64::from(round.i_choices) * u64::from(round.j_choices);
        match batches
            .last_mut()
            .filter(|batch| batch.product <= LARGEST_PRODUCT / ways)
        {
            Some(batch) => {
                batch.rounds.push(round);
                batch.product *= ways;
            }
            None => batches.push(Batch {
                rounds: vec![round],
                product: ways,
                left_over: 0,
            }),
        }
    }
    for batch in &mut batches {
        batch.left_over = batch.product.wrapping_neg() % batch.product;
    }
    batches
}

/// Takes the next digit, below `bound`, off the top of `word`.
#[inline]
fn take_digit(word: &mut u64, bound: u8) -> u8 {
    let scaled = u128::from(*word) * u128::from(bound);
    *word = scaled as u64;
    (scaled >> 64) as u8
}

/// How often each item ends in each row, by start row and then end row.
pub(crate) fn count(algorithm: Algorithm, size: usize, trials: u64, mut rng: Rng) -> Vec<u64> {
    let batches = batches(algorithm, size);
    let mut by_end = vec![[0; 256]; size];
    let (together, left) = (trials / LANES as u64, trials % LANES as u64);
    if algorithm.draws_i() {
        shuffle::<LANES, true>(&batches, together, &mut rng, &mut by_end);
        shuffle::<1, true>(&batches, left, &mut rng, &mut by_end);
    } else {
        shuffle::<LANES, false>(&batches, together, &mut rng, &mut by_end);
        shuffle::<1, false>(&batches, left, &mut rng, &mut by_end);
    }
    (0..size * size)
        .map(|cell| by_end[cell % size][cell / size].into())
        .collect()
}

fn shuffle<const L: usize, const DRAWS_I: bool>(
    batches: &[Batch],
    times: u64,
    rng: &mut Rng,
    by_end: &mut [[u32; 256]],
) {
    // An array of 256 indexed by a byte needs no bounds checks.
    let mut items: [[u8; L]; 256] = std::array::from_fn(|row| [row as u8; L]);
    for _ in 0..times {
        for batch in batches {
            let mut words = [0; L];
            for word in &mut words {
                *word = rng.word();
                while word.wrapping_mul(batch.product) < batch.left_over {
                    *word = rng.word();
                }
            }
            for &round in &batch.rounds {
                let mut draw = |first: u8, choices| -> [usize; L] {
                    std::array::from_fn(|lane| {
                        first
                            .wrapping_add(take_digit(&mut words[lane], choices))
                            .into()
                    })
                };
                let i = if DRAWS_I {
                    draw(round.i, round.i_choices)
                } else {
                    [round.i.into(); L]
                };
                let j = draw(round.j, round.j_choices);
                // Every read comes before any write, which the processor would otherwise wait for.
                let at_i: [u8; L] = std::array::from_fn(|lane| items[i[lane]][lane]);
                let at_j: [u8; L] = std::array::from_fn(|lane| items[j[lane]][lane]);
                (0..L).for_each(|lane| items[j[lane]][lane] = at_i[lane]);
                (0..L).for_each(|lane| items[i[lane]][lane] = at_j[lane]);
            }
        }
        for (row, (lanes, counts)) in items.iter_mut().zip(&mut *by_end).enumerate() {
            for item in std::mem::replace(lanes, [row as u8; L]) {
                counts[usize::from(item)] += 1;
            }
        }
    }
}
