//! The statements of a run, in order.

use serde::{Deserialize, Serialize};

use super::algorithm::Algorithm;
use super::statement::{Change, Locals, Statement};
use crate::sim::Rng;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum StatementLog {
    /// The statements of a script or a trace, stored in full.
    Recorded(Vec<Statement>),
    /// A long replay can hold thousands of runs of a built-in algorithm. To save memory, only the
    /// rows of each swap are stored, and the statements are rebuilt from them.
    BuiltIn {
        algorithm: Algorithm,
        swaps: Vec<[u8; 2]>,
    },
}

impl StatementLog {
    pub(super) fn of_algorithm(algorithm: Algorithm, n: usize, mut rng: Rng) -> Self {
        let mut swaps = Vec::with_capacity(n);
        algorithm.shuffle(n, &mut rng, |i, j| swaps.push([i as u8, j as u8]));
        Self::BuiltIn { algorithm, swaps }
    }

    pub(super) fn count(&self) -> usize {
        match self {
            Self::Recorded(statements) => statements.len(),
            Self::BuiltIn { algorithm, swaps } => swaps.len() * statements_per_round(*algorithm),
        }
    }

    pub(super) fn get(&self, index: usize) -> Option<Statement> {
        match self {
            Self::Recorded(statements) => statements.get(index).cloned(),
            Self::BuiltIn { algorithm, swaps } => statement_of_built_in(*algorithm, swaps, index),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Statement> {
        (0..self.count()).filter_map(|index| self.get(index))
    }
}

/// A round has one statement for each random row that it draws, and one for the swap.
fn statements_per_round(algorithm: Algorithm) -> usize {
    if algorithm == Algorithm::RandomSwaps {
        3
    } else {
        2
    }
}

fn statement_of_built_in(
    algorithm: Algorithm,
    swaps: &[[u8; 2]],
    index: usize,
) -> Option<Statement> {
    let per_round = statements_per_round(algorithm);
    let round = index / per_round;
    let place_in_round = index % per_round;
    let &[i, j] = swaps.get(round)?;

    let draws_i = algorithm == Algorithm::RandomSwaps;
    let has_drawn_j = !draws_i || place_in_round > 0;
    let is_swap = place_in_round == per_round - 1;
    Some(Statement {
        // Line 1 of the listing opens the loop.
        line: 2 + place_in_round,
        locals: Locals::Rows {
            round: draws_i.then_some(round as u8),
            i,
            j: has_drawn_j.then_some(j),
        },
        change: is_swap.then(|| Change::Swap(i.into(), j.into())),
    })
}
