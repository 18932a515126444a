//! Random streams that give the same values on every platform and in every release.
//!
//! Only raw 64-bit words come from `rand`, because its distributions may change between versions.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

use super::Checksum;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rng {
    generator: Xoshiro256PlusPlus,
}

impl Rng {
    /// The stream called `name` under this seed. Different names give unrelated streams.
    pub(crate) fn new(seed: u64, name: &str) -> Self {
        let mut mixed = Checksum::default();
        mixed.text(name);
        mixed.integer(seed);
        Self {
            generator: Xoshiro256PlusPlus::seed_from_u64(mixed.value()),
        }
    }

    /// 64 random bits.
    #[inline]
    pub(crate) fn word(&mut self) -> u64 {
        self.generator.next_u64()
    }

    /// A whole number in `0..bound`, each equally likely. `bound` must be at least 1.
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        // 2^64 is rarely a multiple of the bound, so reject the leftover words to avoid bias.
        let left_over = bound.wrapping_neg() % bound;
        loop {
            // Read as a fraction of 2^64, the word times the bound is a number below the bound.
            let scaled = u128::from(self.word()) * u128::from(bound);
            let whole_part = (scaled >> 64) as u64;
            let fraction_part = scaled as u64;
            if fraction_part >= left_over {
                return whole_part;
            }
        }
    }

    /// An index in `from..below`, which must not be empty.
    pub(crate) fn index(&mut self, from: usize, below: usize) -> usize {
        let choices = (below - from) as u64;
        from + self.below(choices) as usize
    }

    /// A real number between `low` and `high`.
    pub(crate) fn real(&mut self, low: f64, high: f64) -> f64 {
        // An f64 holds only so many bits exactly, so the rest of the word is dropped.
        const BITS: u32 = f64::MANTISSA_DIGITS;
        let top_bits = self.word() >> (u64::BITS - BITS);
        let fraction = top_bits as f64 / (1_u64 << BITS) as f64;
        low + fraction * (high - low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // These values come from a separate model of FNV-1a, SplitMix64 and xoshiro256++.
    // Every stored replay depends on them.
    #[test]
    fn streams_give_their_known_answers() {
        let mut words = Rng::new(7, "pig");
        assert_eq!(
            [words.word(), words.word()],
            [11_931_566_526_396_520_810, 5_475_052_744_223_278_960]
        );
        let mut dice = Rng::new(7, "pig");
        assert_eq!([0; 8].map(|_| dice.below(6)), [3, 1, 0, 5, 1, 1, 4, 4]);
        let mut rejecting = Rng::new(0, "shuffle");
        assert_eq!(
            [0; 3].map(|_| rejecting.below((1 << 63) + 1)),
            [
                3_224_420_641_958_004_605,
                6_795_587_754_769_787_678,
                5_300_240_540_474_193_293
            ]
        );
        assert_eq!(Rng::new(1, "cannon").real(8.0, 15.0), 9.973_180_303_597_333);
    }

    #[test]
    fn names_and_seeds_separate_streams() {
        assert_ne!(Rng::new(1, "pig"), Rng::new(1, "memory"));
        assert_ne!(Rng::new(1, "pig"), Rng::new(2, "pig"));
    }
}
