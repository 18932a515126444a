//! The eleven fairness tests. Each wrongly rejects a fair shuffle less often than [`ALPHA`].

use statrs::distribution::{DiscreteCDF, Poisson};

use super::naive_pattern::NaivePattern;
use super::sample::Sample;
use super::statistics::{ALPHA, binomial_tails};
use crate::labs::shuffle::analysis::Tally;
use crate::labs::shuffle::analysis::tally::{
    MIN_EXPECTED, chi_squared_statistic, chi_squared_tail,
};
use crate::sim::number::{counted, excerpt, grouped, rounded};

/// The tests that are easiest to explain come first. A test that does not apply returns `None`.
const TESTS: [fn(&Sample) -> Option<Evidence>; 11] = [
    identical_lines,
    blocks_of_equal_lines,
    only_cycles,
    naive_pattern,
    naive_pattern_from_first_order,
    extreme_position,
    extreme_neighbours,
    repeats,
    parity,
    spread_of_positions,
    spread_of_neighbours,
];

struct Evidence {
    p_value: f64,
    description: String,
}

impl Evidence {
    fn describe(&self) -> String {
        let rarity = if self.p_value < 1e-9 {
            "less than once in a billion".to_owned()
        } else {
            format!("about once in {}", grouped((1.0 / self.p_value) as u64))
        };
        format!(
            "{}; a fair shuffle does that {rarity} samples",
            self.description
        )
    }
}

/// Describes the result of the first test that finds a significant bias.
pub(super) fn first_significant(sample: &Sample) -> Option<String> {
    for test in TESTS {
        if let Some(evidence) = test(sample)
            && evidence.p_value < ALPHA
        {
            return Some(evidence.describe());
        }
    }
    None
}

fn identical_lines(sample: &Sample) -> Option<Evidence> {
    let chance_of_an_order = 1.0 / sample.deck.possible_orders();
    if sample.unmoved_lines == sample.lines() {
        Some(Evidence {
            p_value: 2.0 * chance_of_an_order.powf(sample.lines() as f64),
            description: "nothing ever moves".into(),
        })
    } else if sample.transitions.never_changes() {
        Some(Evidence {
            p_value: 2.0 * chance_of_an_order.powf(sample.transitions.steps as f64),
            description: "every order is the same".into(),
        })
    } else {
        None
    }
}

fn blocks_of_equal_lines(sample: &Sample) -> Option<Evidence> {
    let (repeats, steps) = (sample.transitions.repeats, sample.transitions.steps);
    let fair = 1.0 / sample.deck.possible_orders();
    // A bias also causes some repeats, but other tests describe that case better.
    if 2 * repeats < steps || repeats as f64 <= fair * steps as f64 {
        return None;
    }
    Some(Evidence {
        p_value: binomial_tails(repeats, steps, fair),
        description: format!("{} are the same as the one before", grouped(repeats)),
    })
}

fn only_cycles(sample: &Sample) -> Option<Evidence> {
    if sample.by_cycles[1] != sample.lines() {
        return None;
    }
    // Of the orders of n items, one in n is a single cycle.
    Some(Evidence {
        p_value: (sample.size() as f64).powf(-(sample.lines() as f64)),
        description: "no item ever stays in its own row, and every order is one single cycle"
            .into(),
    })
}

fn naive_pattern(sample: &Sample) -> Option<Evidence> {
    naive_pattern_in(&sample.positions)
}

/// The first line may be a starting order that nothing sets apart from the results.
fn naive_pattern_from_first_order(sample: &Sample) -> Option<Evidence> {
    let mut evidence = naive_pattern_in(&sample.positions_from_first_order()?)?;
    evidence.description += ", if the first order is the start";
    Some(evidence)
}

fn naive_pattern_in(positions: &Tally) -> Option<Evidence> {
    const MIN_LINES: u64 = 10;
    let pattern = NaivePattern::new(positions.size);
    // A stronger bias can partly resemble this one, but other tests describe that case better.
    if positions.trials < MIN_LINES || !pattern.fits(positions) {
        return None;
    }
    Some(Evidence {
        p_value: pattern.p_value(positions),
        description: "the items favour the same positions as when j is drawn from the whole array"
            .into(),
    })
}

#[derive(Clone, Copy)]
struct Cell {
    row: usize,
    column: usize,
    count: u64,
}

fn cells_of(counts: &[u64], size: usize) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(counts.len());
    for row in 0..size {
        for column in 0..size {
            let count = counts[row * size + column];
            cells.push(Cell { row, column, count });
        }
    }
    cells
}

/// An item is never its own neighbour, so those cells are left out.
fn neighbour_cells(sample: &Sample) -> Vec<Cell> {
    let mut cells = cells_of(&sample.neighbours, sample.size());
    cells.retain(|cell| cell.row != cell.column);
    cells
}

/// Tests the cell whose count is furthest from `lines / size`. `describe` says what a cell counts.
fn extreme_cell(
    sample: &Sample,
    cells: &[Cell],
    describe: impl Fn(Cell) -> String,
) -> Option<Evidence> {
    let size = sample.size();
    let tails = |cell: Cell| binomial_tails(cell.count, sample.lines(), 1.0 / size as f64);
    let highest = *cells.iter().max_by_key(|cell| cell.count)?;
    let lowest = *cells.iter().min_by_key(|cell| cell.count)?;
    let most_extreme = if tails(highest) <= tails(lowest) {
        highest
    } else {
        lowest
    };

    let event = describe(most_extreme);
    let lines = counted(most_extreme.count as usize, "order");
    let fair = rounded(sample.lines() as f64 / size as f64, 3);
    Some(Evidence {
        // Bonferroni correction: any of the cells could have been the most extreme.
        p_value: tails(most_extreme) * (size * size) as f64,
        description: format!("{event} in {lines}, where about {fair} would be fair"),
    })
}

fn extreme_position(sample: &Sample) -> Option<Evidence> {
    let cells = cells_of(&sample.positions.counts, sample.size());
    extreme_cell(sample, &cells, |cell| {
        let item = excerpt(sample.deck.name(cell.row));
        format!("item {item} ends at index {}", cell.column)
    })
}

fn extreme_neighbours(sample: &Sample) -> Option<Evidence> {
    extreme_cell(sample, &neighbour_cells(sample), |cell| {
        let first = excerpt(sample.deck.name(cell.row));
        let second = excerpt(sample.deck.name(cell.column));
        format!("item {first} is directly followed by item {second}")
    })
}

fn repeats(sample: &Sample) -> Option<Evidence> {
    /// Below this number of lines per possible order, repeats are rare.
    const SPARSE: f64 = 1e-4;
    let possible = sample.deck.possible_orders();
    let lines = sample.stored_lines() as f64;
    let distinct = sample.orders.len() as f64;
    let expected = lines / possible;
    if expected >= MIN_EXPECTED {
        let of_seen_orders = chi_squared_statistic(sample.orders.values().copied(), expected);
        let of_unseen_orders = (possible - distinct) * expected;
        return Some(Evidence {
            p_value: chi_squared_tail(of_seen_orders + of_unseen_orders, possible - 1.0),
            description: format!("the {possible} possible orders come up too unevenly"),
        });
    }

    let repeats = (lines - distinct) as u64;
    if repeats == 0 {
        return None;
    }
    // When repeats are rare, the exact formula loses precision but the approximation is accurate.
    let fair_repeats = if expected < SPARSE {
        (lines - 1.0) * expected / 2.0
    } else {
        lines - possible * (1.0 - (1.0 - 1.0 / possible).powf(lines))
    };
    Some(Evidence {
        p_value: Poisson::new(fair_repeats).map_or(0.0, |poisson| poisson.sf(repeats - 1)),
        description: format!(
            "orders repeat: the first {} hold only {} different ones",
            grouped(lines),
            grouped(distinct)
        ),
    })
}

fn parity(sample: &Sample) -> Option<Evidence> {
    // With two items, this would only repeat the test of positions.
    if sample.size() <= 2 {
        return None;
    }
    Some(Evidence {
        p_value: binomial_tails(sample.odd_orders(), sample.lines(), 0.5),
        description: format!(
            "{} orders are an odd number of swaps from the start, and half should be",
            grouped(sample.odd_orders())
        ),
    })
}

fn spread_of_positions(sample: &Sample) -> Option<Evidence> {
    Some(Evidence {
        p_value: sample.positions.p_value()?,
        description: "the items are spread too unevenly over the positions".into(),
    })
}

fn spread_of_neighbours(sample: &Sample) -> Option<Evidence> {
    /// With fewer items, the approximation gives p-values that are too small, and the `repeats`
    /// test covers those sizes anyway.
    const MIN_ITEMS: usize = 5;
    let n = sample.size() as f64;
    let expected = sample.lines() as f64 / n;
    if expected < MIN_EXPECTED || sample.size() < MIN_ITEMS {
        return None;
    }
    // The cells are not independent, so fit a scaled chi-squared to the exact mean and variance.
    // The terms are a cell's squared covariances with itself, with the 2n - 3 pairs that cannot
    // occur together with it, and with the rest.
    let cells = n * (n - 1.0);
    let squared_covariances = (1.0 - 1.0 / n).powi(2)
        + (2.0 * n - 3.0) / (n * n)
        + (cells - 2.0 * n + 2.0) / (cells * cells);
    let mean = cells * (1.0 - 1.0 / n);
    let scale = cells * squared_covariances / mean;
    let counts = neighbour_cells(sample).into_iter().map(|cell| cell.count);
    let statistic = chi_squared_statistic(counts, expected);
    Some(Evidence {
        p_value: chi_squared_tail(statistic / scale, mean / scale),
        description: "some items are neighbours too often".into(),
    })
}
