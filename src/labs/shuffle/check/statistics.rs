//! The tests of fairness. Each raises a false alarm less often than [`ALPHA`], and there are nine.

use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, Normal, Poisson};

use super::sample::Sample;
use crate::labs::shuffle::Algorithm;
use crate::labs::shuffle::analysis::exact::{self, Matrix};
use crate::labs::shuffle::analysis::tally::{
    LEAST_EXPECTED, Tally, chi_squared_tail, squared_deviations,
};
use crate::sim::number::{counted, grouped, rounded};

pub(crate) const ALPHA: f64 = 6e-5;
/// The normal deviate that is passed nine times in ten.
const NINE_IN_TEN: f64 = 1.2816;

/// The chance that a fair shuffle looks at least this odd, and what was odd.
type Evidence = (f64, String);

pub(crate) fn strongest_evidence(sample: &Sample) -> Option<String> {
    let tests = [
        identical_lines,
        only_cycles,
        naive_pattern,
        extreme_position,
        extreme_neighbours,
        repeats,
        parity,
        spread_of_positions,
        spread_of_neighbours,
    ];
    // The tests stand in the order in which a reader can best follow them.
    let (chance, what) = tests
        .iter()
        .filter_map(|test| test(sample))
        .find(|evidence| evidence.0 < ALPHA)?;
    let rarity = if chance < 1e-9 {
        "less than once in a billion".to_owned()
    } else {
        format!("about once in {}", grouped((1.0 / chance) as u64))
    };
    Some(format!("{what}; a fair shuffle does that {rarity} samples"))
}

fn orders_of(size: usize) -> f64 {
    (1..=size).map(|factor| factor as f64).product()
}

/// The two-sided chance of a count at least this far out.
fn binomial_tails(count: u64, trials: u64, chance: f64) -> f64 {
    let (mean, variance) = (
        trials as f64 * chance,
        trials as f64 * chance * (1.0 - chance),
    );
    // The library's exact tails stop converging for millions of trials, where the normal curve is as good.
    if variance > 1e4 {
        return 2.0 * Normal::standard().sf((count as f64 - mean).abs() / variance.sqrt());
    }
    let Ok(distribution) = Binomial::new(chance, trials) else {
        return 1.0;
    };
    let at_least = count
        .checked_sub(1)
        .map_or(1.0, |below| distribution.sf(below));
    2.0 * at_least.min(distribution.cdf(count))
}

fn identical_lines(sample: &Sample) -> Option<Evidence> {
    let each = 1.0 / orders_of(sample.size());
    if sample.unmoved_lines == sample.lines() {
        Some((
            2.0 * each.powf(sample.lines() as f64),
            "nothing ever moves".into(),
        ))
    } else {
        let chance = 2.0 * each.powf(sample.lines_remembered() as f64 - 1.0);
        (sample.orders.len() == 1).then(|| (chance, "every order is the same".into()))
    }
}

fn only_cycles(sample: &Sample) -> Option<Evidence> {
    let what = "no item ever stays in its own row, and every order is one single cycle";
    (sample.single_cycles == sample.lines()).then(|| {
        (
            (sample.size() as f64).powf(-(sample.lines() as f64)),
            what.into(),
        )
    })
}

/// The cell of a table of counts that is least like 1 in `size`, allowing for the number of cells tried.
fn extreme_cell(
    sample: &Sample,
    cells: impl Iterator<Item = (usize, u64)> + Clone,
) -> Option<(f64, [usize; 2], String)> {
    let (size, lines) = (sample.size(), sample.lines());
    let tails = |(cell, count)| (binomial_tails(count, lines, 1.0 / size as f64), cell, count);
    let high = tails(cells.clone().max_by_key(|cell| cell.1)?);
    let low = tails(cells.min_by_key(|cell| cell.1)?);
    let (chance, cell, count) = if high.0 <= low.0 { high } else { low };
    let times = format!(
        "in {}, where about {} would be fair",
        counted(count as usize, "line"),
        rounded(lines as f64 / size as f64, 3)
    );
    Some((
        chance * (size * size) as f64,
        [cell / size, cell % size],
        times,
    ))
}

fn extreme_position(sample: &Sample) -> Option<Evidence> {
    let (chance, [start, end], times) =
        extreme_cell(sample, sample.positions.counts.iter().copied().enumerate())?;
    Some((
        chance,
        format!("item {} ends at index {end} {times}", sample.values[start]),
    ))
}

fn neighbour_cells(sample: &Sample) -> impl Iterator<Item = (usize, u64)> + Clone {
    sample
        .neighbours
        .iter()
        .copied()
        .enumerate()
        .filter(|(cell, _)| cell % (sample.size() + 1) != 0)
}

fn extreme_neighbours(sample: &Sample) -> Option<Evidence> {
    let (chance, [first, second], times) = extreme_cell(sample, neighbour_cells(sample))?;
    Some((
        chance,
        format!(
            "item {} is directly followed by item {} {times}",
            sample.values[first], sample.values[second]
        ),
    ))
}

fn spread_of_positions(sample: &Sample) -> Option<Evidence> {
    Some((
        sample.positions.chance_if_fair()?,
        "the items are spread too unevenly over the positions".into(),
    ))
}

fn spread_of_neighbours(sample: &Sample) -> Option<Evidence> {
    let n = sample.size() as f64;
    let expected = sample.lines() as f64 / n;
    // The cells depend on each other, so fit a scaled chi-squared to the exact mean and variance.
    // One cell's covariances: with itself; with the 2n - 3 pairs that exclude it; with the rest.
    let cells = n * (n - 1.0);
    let squared_covariances = (1.0 - 1.0 / n).powi(2)
        + (2.0 * n - 3.0) / (n * n)
        + (cells - 2.0 * n + 2.0) / (cells * cells);
    let mean = cells * (1.0 - 1.0 / n);
    let scale = cells * squared_covariances / mean;
    let statistic = squared_deviations(neighbour_cells(sample).map(|cell| cell.1), expected);
    // The fit is too hopeful in the far tail for a few items, where whole orders are counted anyway.
    (expected >= LEAST_EXPECTED && sample.size() > 4).then(|| {
        (
            chi_squared_tail(statistic / scale, mean / scale),
            "some items are neighbours too often".into(),
        )
    })
}

fn repeats(sample: &Sample) -> Option<Evidence> {
    let (possible, lines, distinct) = (
        orders_of(sample.size()),
        sample.lines_remembered() as f64,
        sample.orders.len() as f64,
    );
    let expected = lines / possible;
    if expected >= LEAST_EXPECTED {
        let statistic = squared_deviations(sample.orders.values().copied(), expected)
            + (possible - distinct) * expected;
        return Some((
            chi_squared_tail(statistic, possible - 1.0),
            format!("the {possible} possible orders come up too unevenly"),
        ));
    }
    // The second form loses its digits when repeats are rare, where the first is as good as exact.
    let fair_repeats = if expected < 1e-4 {
        (lines - 1.0) * expected / 2.0
    } else {
        lines - possible * (1.0 - (1.0 - 1.0 / possible).powf(lines))
    };
    let beyond = ((lines - distinct) as u64).checked_sub(1)?;
    let chance = Poisson::new(fair_repeats).map_or(0.0, |distribution| distribution.sf(beyond));
    Some((
        chance,
        format!(
            "orders repeat: the first {} lines hold only {} different ones",
            grouped(lines),
            grouped(distinct)
        ),
    ))
}

fn parity(sample: &Sample) -> Option<Evidence> {
    let what = format!(
        "{} orders are an odd number of swaps from the start, and half should be",
        grouped(sample.odd_orders)
    );
    // With two items, this would be the test of positions again.
    (sample.size() > 2).then(|| (binomial_tails(sample.odd_orders, sample.lines(), 0.5), what))
}

/// How far the naive shuffle's chances lie from fair, as a matched filter.
pub(crate) struct NaivePattern {
    chances: Matrix,
    /// How many standard deviations one line of the naive shuffle adds, squared.
    strength: f64,
}

impl NaivePattern {
    pub(crate) fn new(size: usize) -> Self {
        let chances = exact::matrix(Algorithm::Naive, size);
        let squares: f64 = chances
            .iter()
            .flatten()
            .map(|chance| (chance * size as f64 - 1.0).powi(2))
            .sum();
        let n = size as f64;
        Self {
            chances,
            strength: squares * (n - 1.0) / (n * n),
        }
    }

    /// The cells of the tally beside the naive shuffle's chances, for a loop that runs up or down.
    fn cells<'a>(
        &'a self,
        tally: &'a Tally,
        downwards: bool,
    ) -> impl Iterator<Item = (f64, f64)> + 'a {
        let last = tally.counts.len() - 1;
        let count =
            move |cell: usize| tally.counts[if downwards { last - cell } else { cell }] as f64;
        self.chances
            .iter()
            .flatten()
            .enumerate()
            .map(move |(cell, &chance)| (count(cell), chance))
    }

    /// In standard deviations from fair. Each line's variance is Hoeffding's, for sums over a permutation.
    fn score(&self, tally: &Tally, downwards: bool) -> f64 {
        let n = tally.size as f64;
        let sum: f64 = self
            .cells(tally, downwards)
            .map(|(count, chance)| count * (chance * n - 1.0))
            .sum();
        let variance_of_a_line = self.strength * (n / (n - 1.0)).powi(2);
        if self.strength < 1e-9 {
            0.0
        } else {
            sum / (variance_of_a_line * tally.trials as f64).sqrt()
        }
    }

    /// The chance that a fair shuffle looks this naive, in either direction.
    fn chance_if_fair(&self, tally: &Tally) -> f64 {
        2.0 * Normal::standard().sf(self.score(tally, false).max(self.score(tally, true)))
    }

    /// Whether the naive shuffle explains the tally, and a shuffle with fair positions does not.
    pub(crate) fn fits(&self, tally: &Tally) -> bool {
        let (n, trials) = (tally.size as f64, tally.trials as f64);
        let downwards = self.score(tally, true) > self.score(tally, false);
        let misfit: f64 = self
            .cells(tally, downwards)
            .map(|(count, chance)| (count - trials * chance).powi(2) / (trials * chance))
            .sum();
        let surprise = self.score(tally, downwards) - (self.strength * trials).sqrt();
        self.chance_if_fair(tally) < 0.01
            && surprise.abs() < 4.0
            && chi_squared_tail(misfit * (n - 1.0) / n, (n - 1.0).powi(2)) > 1e-4
    }
}

fn naive_pattern(sample: &Sample) -> Option<Evidence> {
    let what = "the items lean towards the positions that swapping with any index favours";
    let pattern = NaivePattern::new(sample.size());
    // A worse bias can resemble this one in passing; other tests describe that better.
    (sample.lines() >= 10 && pattern.fits(&sample.positions))
        .then(|| (pattern.chance_if_fair(&sample.positions), what.into()))
}

fn deviates_for(chance: f64) -> f64 {
    -Normal::standard().inverse_cdf(chance)
}

/// How many lines catch the naive shuffle nine times in ten, with a fifth to spare.
pub(crate) fn lines_needed(size: usize) -> u64 {
    // With two items the naive shuffle happens to be fair.
    const FEWEST: u64 = 30;
    let strength = NaivePattern::new(size).strength;
    let lines = 1.2 * (deviates_for(ALPHA / 2.0) + NINE_IN_TEN).powi(2) / strength;
    if size == 2 {
        FEWEST
    } else {
        (lines as u64).next_multiple_of(10).max(FEWEST)
    }
}

/// The excess in one cell, as a share of its fair chance, that is caught nine times in ten.
pub(crate) fn detectable_bias(size: usize, lines: u64) -> f64 {
    let fair = 1.0 / size as f64;
    let caught_from = (0..=lines)
        .skip((lines as f64 * fair) as usize)
        .find(|&count| binomial_tails(count, lines, fair) * ((size * size) as f64) < ALPHA);
    let count = caught_from.unwrap_or(lines) as f64;
    (count + NINE_IN_TEN * (count * (1.0 - fair)).sqrt() + 1.0) / (lines as f64 * fair) - 1.0
}

#[cfg(test)]
mod tests {
    use super::binomial_tails;

    #[test]
    fn a_count_near_the_mean_is_ordinary_in_a_sample_of_any_size() {
        for trials in [30, 30_000, 900_000, 42_000_000] {
            assert!(
                binomial_tails(trials / 3, trials, 1.0 / 3.0) > 0.9,
                "{trials}"
            );
        }
    }
}
