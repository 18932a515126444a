//! The exact chances of a shuffle: where each item ends, and how likely each order is.

use std::collections::BTreeMap;

use crate::labs::shuffle::run::in_order;
use crate::labs::shuffle::script::{Chance, Sandbox, contain_panics};
use crate::labs::shuffle::{Algorithm, Program};
use crate::sim::number::{grouped, percent, rounded};

/// Orders are counted for at most this many items.
pub(crate) const MAX_ENUMERATED: usize = 6;
const MAX_PATHS: u64 = 50_000;
const MAX_OPERATIONS: u64 = 10_000_000;

/// `matrix[start][end]`: the chance that the item from one row ends in another.
pub(crate) type Matrix = Vec<Vec<f64>>;

/// What can be known of a shuffle without trying it.
pub(crate) struct ExactShuffle {
    pub matrix: Option<Matrix>,
    pub orders: Option<Orders>,
}

impl ExactShuffle {
    pub(crate) fn new(program: &Program, size: usize) -> Self {
        let orders = Orders::enumerate(program, size);
        let matrix = match program {
            Program::BuiltIn(algorithm) => Some(matrix(*algorithm, size)),
            Program::Own(_) => orders.as_ref().map(Orders::matrix),
        };
        Self { matrix, orders }
    }
}

/// Follows each item's chances through the rounds, one round at a time.
pub(crate) fn matrix(algorithm: Algorithm, n: usize) -> Matrix {
    let follow = |start: usize| {
        let mut chances = vec![0.0; n];
        chances[start] = 1.0;
        for i in 0..algorithm.rounds(n) {
            if algorithm.draws_i() {
                // Two of the n² draws carry it from any one row to any other.
                let hop = 2.0 / (n * n) as f64;
                for chance in &mut chances {
                    *chance += hop * (1.0 - n as f64 * *chance);
                }
                continue;
            }
            let choices = algorithm.choices_of_j(i, n);
            let (each, at_i) = (1.0 / choices.len() as f64, chances[i]);
            let arrives = each * chances[choices.clone()].iter().sum::<f64>();
            chances[choices]
                .iter_mut()
                .for_each(|chance| *chance += each * (at_i - *chance));
            chances[i] = arrives;
        }
        chances
    };
    (0..n).map(follow).collect()
}

/// The cell that is furthest from fair, as (start, end, chance).
pub(crate) fn worst_cell(matrix: &Matrix) -> (usize, usize, f64) {
    let fair = 1.0 / matrix.len() as f64;
    let cells = matrix.iter().enumerate().flat_map(|(start, row)| {
        row.iter()
            .enumerate()
            .map(move |(end, &it)| (start, end, it))
    });
    cells
        .min_by(|a, b| (b.2 - fair).abs().total_cmp(&(a.2 - fair).abs()))
        .unwrap_or((0, 0, fair))
}

/// What an exact matrix says about fairness.
pub(crate) fn explain_matrix(matrix: &Matrix) -> String {
    let (start, end, chance) = worst_cell(matrix);
    let [chance_text, fair] =
        [chance, 1.0 / matrix.len() as f64].map(|chance| rounded(100.0 * chance, 3));
    if (chance * matrix.len() as f64 - 1.0).abs() < 1e-9 {
        format!("Every item ends in every row with the same chance, {fair}%.")
    } else {
        format!(
            "The item from row {start} ends in row {end} with a chance of {chance_text}%, where {fair}% would be fair."
        )
    }
}

/// Every path of random choices through a shuffle, by the order that it ends in.
#[derive(Clone, Debug)]
pub(crate) struct Orders {
    pub size: usize,
    pub paths: u64,
    /// The number of paths to each outcome, and their chance. Orders that cannot come up have none.
    pub outcomes: BTreeMap<Vec<i64>, (u64, f64)>,
}

impl Orders {
    /// `None` if there are too many paths, or if a script fails on one.
    pub(crate) fn enumerate(program: &Program, size: usize) -> Option<Self> {
        if size > MAX_ENUMERATED || program.is_trace() {
            return None;
        }
        let mut orders = match program {
            Program::BuiltIn(algorithm) => Self::of_algorithm(*algorithm, size),
            Program::Own(listing) => {
                contain_panics(|| Self::of_script(&listing.text, size)).ok()??
            }
        };
        for order in Self::of_algorithm(Algorithm::FisherYates, size)
            .outcomes
            .into_keys()
        {
            orders.outcomes.entry(order).or_default();
        }
        Some(orders)
    }

    fn of_algorithm(algorithm: Algorithm, size: usize) -> Self {
        let mut ways = BTreeMap::from([(in_order(size), 1_u64)]);
        for round in 0..algorithm.rounds(size) {
            let choices_of_i = if algorithm.draws_i() {
                0..size
            } else {
                round..round + 1
            };
            for (order, count) in std::mem::take(&mut ways) {
                for (i, j) in choices_of_i
                    .clone()
                    .flat_map(|i| algorithm.choices_of_j(round, size).map(move |j| (i, j)))
                {
                    let mut next = order.clone();
                    next.swap(i, j);
                    *ways.entry(next).or_default() += count;
                }
            }
        }
        let paths: u64 = ways.values().sum();
        Self {
            size,
            paths,
            outcomes: ways
                .into_iter()
                .map(|(order, count)| (order, (count, count as f64 / paths as f64)))
                .collect(),
        }
    }

    /// Runs the script once for each path, turning the choices over like an odometer.
    fn of_script(source: &str, size: usize) -> Option<Self> {
        let sandbox = Sandbox::new(
            source,
            Chance::Path {
                choices: Vec::new(),
                used: 0,
            },
        )
        .ok()?;
        let mut orders = Self {
            size,
            paths: 0,
            outcomes: BTreeMap::new(),
        };
        let mut operations = 0;
        while orders.paths < MAX_PATHS && operations < MAX_OPERATIONS {
            let order = sandbox.run(size).ok()?;
            operations += sandbox.operations();
            let Chance::Path { choices, used } = &mut *sandbox.chance.borrow_mut() else {
                return None;
            };
            let outcome = orders.outcomes.entry(order).or_default();
            *outcome = (
                outcome.0 + 1,
                outcome.1
                    + choices
                        .iter()
                        .map(|choice| 1.0 / choice.1 as f64)
                        .product::<f64>(),
            );
            orders.paths += 1;

            while choices
                .pop_if(|(answer, bound)| *answer + 1 == *bound)
                .is_some()
            {}
            let Some(last) = choices.last_mut() else {
                return Some(orders);
            };
            last.0 += 1;
            *used = 0;
        }
        None
    }

    pub(crate) fn possible_orders(&self) -> u64 {
        (1..=self.size as u64).product()
    }

    pub(crate) fn is_fair(&self) -> bool {
        let fair = 1.0 / self.possible_orders() as f64;
        self.outcomes
            .values()
            .all(|outcome| (outcome.1 - fair).abs() < 1e-12)
    }

    pub(crate) fn matrix(&self) -> Matrix {
        let mut matrix = vec![vec![0.0; self.size]; self.size];
        for (order, (_, chance)) in &self.outcomes {
            for (end, &item) in order.iter().enumerate().take(self.size) {
                if (1..=self.size as i64).contains(&item) {
                    matrix[item as usize - 1][end] += chance;
                }
            }
        }
        matrix
    }

    pub(crate) fn explanation(&self) -> String {
        let (paths, orders) = (grouped(self.paths), self.possible_orders());
        let chances = || self.outcomes.values().map(|outcome| outcome.1);
        let never = chances().filter(|&chance| chance == 0.0).count();
        let spread = format!(
            "their chances run from {} to {}",
            percent(chances().fold(1.0, f64::min)),
            percent(chances().fold(0.0, f64::max))
        );
        if self.is_fair() {
            format!(
                "Fair: its {paths} paths of random choices give each of the {orders} orders the same chance."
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
