//! The four built-in shuffles. Each is a number of rounds, and each round swaps row i with row j.

use std::ops::Range;

use strum::{IntoStaticStr, VariantArray};

use crate::sim::Named;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Algorithm {
    /// Fair: j comes from the rows that are not yet settled.
    FisherYates,
    /// Biased: j comes from the whole array.
    Naive,
    /// Makes only single cycles: j comes after i.
    Sattolo,
    /// Biased towards staying put: both rows are drawn.
    RandomSwaps,
}

impl Named for Algorithm {
    const KIND: &'static str = "algorithm";
}

impl Algorithm {
    pub(crate) fn rounds(self, n: usize) -> usize {
        if self == Self::Sattolo { n - 1 } else { n }
    }

    /// Whether i is drawn from the whole array. Otherwise it is the number of the round.
    pub(crate) fn draws_i(self) -> bool {
        self == Self::RandomSwaps
    }

    /// The rows that j is drawn from.
    pub(crate) fn choices_of_j(self, round: usize, n: usize) -> Range<usize> {
        match self {
            Self::FisherYates => round..n,
            Self::Sattolo => round + 1..n,
            Self::Naive | Self::RandomSwaps => 0..n,
        }
    }

    /// Whether row i is never touched again after its round.
    pub(crate) fn settles_rows(self) -> bool {
        matches!(self, Self::FisherYates | Self::Sattolo)
    }

    /// The same algorithm in Rhai, for the source pane and as a start for users' own.
    pub(crate) fn listing(self) -> &'static str {
        match self {
            Self::FisherYates => "for i in 0..n {\n  let j = random(i, n);\n  swap(i, j);\n}",
            Self::Naive => "for i in 0..n {\n  let j = random(0, n);\n  swap(i, j);\n}",
            Self::Sattolo => "for i in 0..n - 1 {\n  let j = random(i + 1, n);\n  swap(i, j);\n}",
            Self::RandomSwaps => {
                "for round in 0..n {\n  let i = random(0, n);\n  let j = random(0, n);\n  swap(i, j);\n}"
            }
        }
    }
}
