//! The exact chances of a shuffle: where each item ends, and how likely each order is.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::rounds::{Round, rounds};
use crate::labs::shuffle::array::in_order;
use crate::labs::shuffle::script::{ChoicePath, RandomSource, Sandbox, catch_panics};
use crate::labs::shuffle::{Algorithm, Shuffler};
use crate::sim::Watchdog;
use crate::sim::number::{grouped, percent, rounded};

/// The possible orders are only enumerated for arrays of at most this size.
pub(crate) const MAX_ENUMERATED_SIZE: usize = 6;
const MAX_SCRIPT_PATHS: u64 = 50_000;
const MAX_SCRIPT_OPERATIONS: u64 = 10_000_000;

/// `matrix[start][end]` is the chance that the item from row `start` ends in row `end`.
pub(crate) type Matrix = Vec<Vec<f64>>;

/// The exact results for a shuffle. Each is `None` if it cannot be computed.
#[derive(Serialize, Deserialize)]
pub(crate) struct ExactShuffle {
    pub matrix: Option<Matrix>,
    pub orders: Option<Orders>,
}

impl ExactShuffle {
    pub(crate) fn new(program: &Shuffler, size: usize, watchdog: &Watchdog) -> Self {
        let orders = Orders::enumerate(program, size, watchdog);
        let matrix = match program {
            Shuffler::BuiltIn(algorithm) => Some(matrix(*algorithm, size)),
            Shuffler::User(_) => orders.as_ref().map(Orders::matrix),
        };
        Self { matrix, orders }
    }
}

/// Computes the matrix by updating each item's chance of being in each row, one round at a time.
pub(crate) fn matrix(algorithm: Algorithm, n: usize) -> Matrix {
    let rounds = rounds(algorithm, n);
    let mut matrix = vec![vec![0.0; n]; n];
    for (start, chances) in matrix.iter_mut().enumerate() {
        chances[start] = 1.0;
        for round in &rounds {
            if algorithm == Algorithm::RandomSwaps {
                update_for_random_swap(chances);
            } else {
                update_for_swap_with_row_i(chances, round);
            }
        }
    }
    matrix
}

fn update_for_random_swap(chances: &mut [f64]) {
    let n = chances.len();
    // Of the n² possible pairs (i, j), exactly two move the item from one given row to another.
    let move_chance = 2.0 / (n * n) as f64;
    for chance in chances {
        *chance += move_chance * (1.0 - n as f64 * *chance);
    }
}

/// Updates one item's chances for a round in which i is fixed and only j is random.
fn update_for_swap_with_row_i(chances: &mut [f64], round: &Round) {
    let i = round.choices_of_i.start;
    let was_at_i = chances[i];
    let candidates = &mut chances[round.choices_of_j.clone()];
    let chance_of_each_j = 1.0 / candidates.len() as f64;
    let arrives_at_i = chance_of_each_j * candidates.iter().sum::<f64>();
    for chance in candidates {
        *chance += chance_of_each_j * (was_at_i - *chance);
    }
    chances[i] = arrives_at_i;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct MatrixCell {
    pub start: usize,
    pub end: usize,
    pub chance: f64,
}

/// Finds the cell whose chance is furthest from the fair chance, 1/n.
pub(crate) fn worst_cell(matrix: &Matrix) -> MatrixCell {
    let fair = 1.0 / matrix.len() as f64;
    let mut worst = MatrixCell {
        start: 0,
        end: 0,
        chance: fair,
    };
    for (start, chances) in matrix.iter().enumerate() {
        for (end, &chance) in chances.iter().enumerate() {
            if (chance - fair).abs() > (worst.chance - fair).abs() {
                worst = MatrixCell { start, end, chance };
            }
        }
    }
    worst
}

pub(crate) fn explain_matrix(matrix: &Matrix) -> String {
    const ROUNDING_ERROR: f64 = 1e-9;
    let MatrixCell { start, end, chance } = worst_cell(matrix);
    let n = matrix.len() as f64;
    let fair_percent = rounded(100.0 * (1.0 / n), 3);
    if (chance * n - 1.0).abs() < ROUNDING_ERROR {
        return format!("Every item ends in every row with the same chance, {fair_percent}%.");
    }
    let worst_percent = rounded(100.0 * chance, 3);
    format!(
        "The item from row {start} ends in row {end} with a chance of {worst_percent}%, where \
         {fair_percent}% would be fair."
    )
}

/// The exact chance of each final order. A path is one sequence of random choices in a shuffle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Orders {
    pub size: usize,
    pub paths: u64,
    /// Has an entry for every order, including orders that no path leads to.
    pub outcomes: BTreeMap<Vec<i64>, OrderChance>,
}

/// How many paths end in one order, and their total chance.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct OrderChance {
    pub ways: u64,
    pub chance: f64,
}

impl Orders {
    /// Returns `None` if there are too many paths, or if a script fails or is stopped on any path.
    pub(crate) fn enumerate(program: &Shuffler, size: usize, watchdog: &Watchdog) -> Option<Self> {
        if size > MAX_ENUMERATED_SIZE || program.is_trace() {
            return None;
        }
        let mut orders = match program {
            Shuffler::BuiltIn(algorithm) => Self::of_algorithm(*algorithm, size),
            Shuffler::User(script) => {
                let counted = catch_panics(|| Self::of_script(&script.text, size, watchdog));
                counted.ok().flatten()?
            }
        };
        // Fisher–Yates reaches every order, so use it to add the orders that this program misses.
        let every_order = Self::of_algorithm(Algorithm::FisherYates, size).outcomes;
        for order in every_order.into_keys() {
            orders.outcomes.entry(order).or_default();
        }
        Some(orders)
    }

    fn of_algorithm(algorithm: Algorithm, size: usize) -> Self {
        let mut ways_to = BTreeMap::from([(in_order(size), 1)]);
        for round in rounds(algorithm, size) {
            ways_to = ways_after_round(&ways_to, &round);
        }
        let paths: u64 = ways_to.values().sum();
        let mut outcomes = BTreeMap::new();
        for (order, ways) in ways_to {
            let chance = ways as f64 / paths as f64;
            outcomes.insert(order, OrderChance { ways, chance });
        }
        Self {
            size,
            paths,
            outcomes,
        }
    }

    /// Runs the script once for each path.
    fn of_script(source: &str, size: usize, watchdog: &Watchdog) -> Option<Self> {
        let sandbox =
            Sandbox::new(source, RandomSource::Path(ChoicePath::default()), watchdog).ok()?;
        let mut orders = Self {
            size,
            paths: 0,
            outcomes: BTreeMap::new(),
        };
        let mut operations = 0;
        while orders.paths < MAX_SCRIPT_PATHS && operations < MAX_SCRIPT_OPERATIONS {
            let order = sandbox.run(size).ok()?.ok()?;
            operations += sandbox.operations();
            let RandomSource::Path(path) = &mut *sandbox.random_source.borrow_mut() else {
                return None;
            };
            let outcome = orders.outcomes.entry(order).or_default();
            outcome.ways += 1;
            outcome.chance += path.chance();
            orders.paths += 1;

            if path.is_last() {
                return Some(orders);
            }
            path.advance();
        }
        None
    }

    pub(crate) fn possible_orders(&self) -> u64 {
        (1..=self.size as u64).product()
    }

    fn chances(&self) -> impl Iterator<Item = f64> {
        self.outcomes.values().map(|outcome| outcome.chance)
    }

    /// The number of orders that at least one path leads to.
    pub(crate) fn reached(&self) -> usize {
        self.outcomes
            .values()
            .filter(|outcome| outcome.ways > 0)
            .count()
    }

    pub(crate) fn is_fair(&self) -> bool {
        const ROUNDING_ERROR: f64 = 1e-12;
        let fair = 1.0 / self.possible_orders() as f64;
        self.chances()
            .all(|chance| (chance - fair).abs() < ROUNDING_ERROR)
    }

    pub(crate) fn matrix(&self) -> Matrix {
        let mut matrix = vec![vec![0.0; self.size]; self.size];
        for (order, outcome) in &self.outcomes {
            // A broken script may end with more items, or other items, than it was given.
            for (end, &item) in order.iter().enumerate().take(self.size) {
                if (1..=self.size as i64).contains(&item) {
                    let start = item as usize - 1;
                    matrix[start][end] += outcome.chance;
                }
            }
        }
        matrix
    }

    pub(crate) fn explanation(&self) -> String {
        let paths = grouped(self.paths);
        let orders = self.possible_orders();
        let never = self.chances().filter(|&chance| chance == 0.0).count();
        let least = percent(self.chances().fold(1.0, f64::min));
        let greatest = percent(self.chances().fold(0.0, f64::max));
        let spread = format!("their chances run from {least} to {greatest}");
        if self.is_fair() {
            format!(
                "Fair: its {paths} paths of random choices give each of the {orders} orders the \
                 same chance."
            )
        } else if self.outcomes.len() as u64 > orders {
            format!("Broken: some of its {paths} paths lose or repeat an item.")
        } else if never > 0 {
            format!("Biased: its {paths} paths never reach {never} of the {orders} orders.")
        } else if self.paths.is_multiple_of(orders) {
            format!("Biased: its {paths} paths favour some of the {orders} orders: {spread}.")
        } else {
            format!("Biased: {paths} paths cannot split evenly among {orders} orders, so {spread}.")
        }
    }
}

/// One sequence of random choices in a built-in shuffle, and the order that it produces.
pub(crate) struct Path {
    /// The j that was drawn in each round.
    pub draws: Vec<usize>,
    pub order: Vec<i64>,
}

/// Lists every path of an algorithm where only j is random. There are up to nⁿ, so keep n small.
pub(crate) fn paths(algorithm: Algorithm, n: usize) -> Vec<Path> {
    let mut paths = vec![Path {
        draws: Vec::new(),
        order: in_order(n),
    }];
    for round in rounds(algorithm, n) {
        let mut longer = Vec::new();
        for path in &paths {
            for j in round.choices_of_j.clone() {
                let mut order = path.order.clone();
                order.swap(round.choices_of_i.start, j);
                let draws = [&path.draws[..], &[j]].concat();
                longer.push(Path { draws, order });
            }
        }
        paths = longer;
    }
    paths
}

/// Given the number of paths to each order, computes those numbers after one more round.
fn ways_after_round(before: &BTreeMap<Vec<i64>, u64>, round: &Round) -> BTreeMap<Vec<i64>, u64> {
    let mut after = BTreeMap::new();
    for (order, ways) in before {
        for i in round.choices_of_i.clone() {
            for j in round.choices_of_j.clone() {
                let mut next = order.clone();
                next.swap(i, j);
                *after.entry(next).or_default() += ways;
            }
        }
    }
    after
}
