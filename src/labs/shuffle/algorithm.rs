//! The four built-in shuffles of an array of `n` items.
//!
//! Each calls `swap` with two row numbers. The caller can swap the items now, or record the swap.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::sim::{Named, Rng, label_for};

/// Fair, because j is chosen only from the rows that do not have their final item yet.
fn fisher_yates(n: usize, rng: &mut Rng, mut swap: impl FnMut(usize, usize)) {
    for i in 0..n {
        let j = rng.index(i, n);
        swap(i, j);
    }
}

/// Biased, because j is chosen from the whole array.
fn naive(n: usize, rng: &mut Rng, mut swap: impl FnMut(usize, usize)) {
    for i in 0..n {
        let j = rng.index(0, n);
        swap(i, j);
    }
}

/// Biased, because j is always greater than i. Every result is one single cycle of all the items.
fn sattolo(n: usize, rng: &mut Rng, mut swap: impl FnMut(usize, usize)) {
    for i in 0..n - 1 {
        let j = rng.index(i + 1, n);
        swap(i, j);
    }
}

/// Biased towards leaving items in place, because some rows may never be chosen.
fn random_swaps(n: usize, rng: &mut Rng, mut swap: impl FnMut(usize, usize)) {
    for _ in 0..n {
        let i = rng.index(0, n);
        let j = rng.index(0, n);
        swap(i, j);
    }
}

const FISHER_YATES_LISTING: &str = "\
for i in 0..n {
  let j = random(i, n);
  swap(i, j);
}";

const NAIVE_LISTING: &str = "\
for i in 0..n {
  let j = random(0, n);
  swap(i, j);
}";

const SATTOLO_LISTING: &str = "\
for i in 0..n - 1 {
  let j = random(i + 1, n);
  swap(i, j);
}";

const RANDOM_SWAPS_LISTING: &str = "\
for round in 0..n {
  let i = random(0, n);
  let j = random(0, n);
  swap(i, j);
}";

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, Serialize, Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Algorithm {
    FisherYates,
    Naive,
    Sattolo,
    RandomSwaps,
}

impl Named for Algorithm {
    const KIND: &'static str = "algorithm";

    fn label(self) -> String {
        match self {
            Self::FisherYates => "Fisher–Yates".to_owned(),
            _ => label_for(self.name()),
        }
    }
}

impl Algorithm {
    pub(crate) fn shuffle(self, n: usize, rng: &mut Rng, swap: impl FnMut(usize, usize)) {
        match self {
            Self::FisherYates => fisher_yates(n, rng, swap),
            Self::Naive => naive(n, rng, swap),
            Self::Sattolo => sattolo(n, rng, swap),
            Self::RandomSwaps => random_swaps(n, rng, swap),
        }
    }

    /// Whether row i is never touched again after its round.
    pub(crate) fn settles_rows(self) -> bool {
        matches!(self, Self::FisherYates | Self::Sattolo)
    }

    /// The algorithm as a Rhai script that users can edit. Its line numbers match the Java, C++ and
    /// Python listings.
    pub(crate) fn listing(self) -> &'static str {
        match self {
            Self::FisherYates => FISHER_YATES_LISTING,
            Self::Naive => NAIVE_LISTING,
            Self::Sattolo => SATTOLO_LISTING,
            Self::RandomSwaps => RANDOM_SWAPS_LISTING,
        }
    }
}
