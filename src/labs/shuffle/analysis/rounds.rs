//! The built-in algorithms as tables of choices, for analyses that consider every possible choice.

use std::ops::Range;

use crate::labs::shuffle::algorithm::Algorithm;

/// One swap of rows i and j. Each row is drawn uniformly from its range.
pub(super) struct Round {
    pub choices_of_i: Range<usize>,
    pub choices_of_j: Range<usize>,
}

impl Round {
    fn at_row(i: usize, choices_of_j: Range<usize>) -> Self {
        Self {
            choices_of_i: i..i + 1,
            choices_of_j,
        }
    }

    fn anywhere(n: usize) -> Self {
        Self {
            choices_of_i: 0..n,
            choices_of_j: 0..n,
        }
    }
}

pub(super) fn rounds(algorithm: Algorithm, n: usize) -> Vec<Round> {
    match algorithm {
        Algorithm::FisherYates => (0..n).map(|i| Round::at_row(i, i..n)).collect(),
        Algorithm::Naive => (0..n).map(|i| Round::at_row(i, 0..n)).collect(),
        Algorithm::Sattolo => (0..n - 1).map(|i| Round::at_row(i, i + 1..n)).collect(),
        Algorithm::RandomSwaps => (0..n).map(|_| Round::anywhere(n)).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::labs::shuffle::array::SIZE_LIMITS;
    use crate::sim::{Named, Rng};

    fn swaps_from_the_table(algorithm: Algorithm, n: usize, mut rng: Rng) -> Vec<[usize; 2]> {
        let mut swaps = Vec::new();
        for round in rounds(algorithm, n) {
            // When i is the loop counter, choosing it does not consume a random number.
            let i = if round.choices_of_i.len() == 1 {
                round.choices_of_i.start
            } else {
                rng.index(round.choices_of_i.start, round.choices_of_i.end)
            };
            let j = rng.index(round.choices_of_j.start, round.choices_of_j.end);
            swaps.push([i, j]);
        }
        swaps
    }

    #[test]
    fn the_tables_make_the_same_swaps_as_the_plain_loops() {
        for &algorithm in Algorithm::ALL {
            for n in SIZE_LIMITS {
                let mut rng = Rng::new(n as u64, "rounds");
                let from_the_table = swaps_from_the_table(algorithm, n, rng.clone());
                let mut from_the_loop = Vec::new();
                algorithm.shuffle(n, &mut rng, |i, j| from_the_loop.push([i, j]));
                assert_eq!(from_the_table, from_the_loop, "{algorithm:?} on {n} items");
            }
        }
    }
}
