//! Makes a pattern's test cases. They are the same every time, on every computer.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Pattern, Sample, simplest};
use crate::sim::Rng;

/// Each of the first picks is taken to both its ends, while the others are random.
const PICKS_TAKEN_TO_ENDS: usize = 8;
const SMALL_VALUES: i64 = 12;
/// A pattern may have fewer inputs than are wanted, so the search for new ones must give up.
const TRIES_PER_CASE: usize = 20;

fn uniform(rng: &mut Rng, range: &RangeInclusive<i64>) -> i64 {
    let width = range.end().abs_diff(*range.start());
    range.start().saturating_add_unsigned(rng.below(width + 1))
}

/// A value within `reach` of `centre`, or of the end of the range that is nearest to it.
fn near(rng: &mut Rng, range: &RangeInclusive<i64>, centre: i64, reach: i64) -> i64 {
    let centre = centre.clamp(*range.start(), *range.end());
    let (low, high) = (centre.saturating_sub(reach), centre.saturating_add(reach));
    uniform(rng, &(low.max(*range.start())..=high.min(*range.end())))
}

/// Every number of digits is about as likely, so that a wide range gives small values too.
fn of_any_size(rng: &mut Rng, range: &RangeInclusive<i64>) -> i64 {
    let bits = range.end().abs_diff(*range.start()).max(1).ilog2();
    let reach = 2 << rng.below(u64::from(bits) + 1);
    near(rng, range, 0, reach)
}

impl Pattern {
    /// Up to `count` different inputs, the smallest first.
    pub(in crate::grading) fn cases(&self, count: usize) -> Vec<Sample> {
        let mut rng = Rng::new(1, "pattern");
        let mut chosen = vec![
            self.sample(|_, range| *range.start()),
            self.sample(|_, range| *range.end()),
        ];
        for (index, end) in (0..PICKS_TAKEN_TO_ENDS).cartesian_product([i64::MIN, 0, i64::MAX]) {
            chosen.push(self.sample(|at, range| {
                if at == index {
                    end
                } else {
                    uniform(&mut rng, range)
                }
            }));
        }
        let steps = (0..=SMALL_VALUES).chain([-1, -2]);
        let small = steps.map(|step| self.sample(|_, range| simplest(range) + step));
        let chosen = chosen.into_iter().interleave(small);
        let random = (0..count * TRIES_PER_CASE).map(|turn| self.random_sample(turn, &mut rng));
        let different = chosen.chain(random).unique_by(|sample| sample.text.clone());
        different
            .take(count)
            .sorted_by_cached_key(Sample::size)
            .collect()
    }

    fn random_sample(&self, turn: usize, rng: &mut Rng) -> Sample {
        let mut earlier: Vec<(RangeInclusive<i64>, i64)> = Vec::new();
        self.sample(|_, range| {
            let alike = earlier
                .iter()
                .filter(|(it, _)| it == range)
                .map(|&(_, value)| value);
            let alike = alike.rev().take(4).collect_vec();
            let repeated = alike.get(rng.index(0, alike.len().max(1))).copied();
            let value = match (turn % 8, repeated) {
                (0, _) => near(rng, range, 0, 4),
                (1, Some(equal)) if turn % 32 == 1 || rng.below(2) == 0 => equal,
                (2, Some(close)) => near(rng, range, close, 2),
                (3 | 4, _) => of_any_size(rng, range),
                // Mistakes gather at round numbers, such as a year that ends in 00.
                (5, _) if turn % 16 == 5 => {
                    let value = uniform(rng, range);
                    value - value % 10_i64.pow(1 + rng.below(2) as u32)
                }
                _ => uniform(rng, range),
            };
            earlier.push((range.clone(), value));
            value
        })
    }
}
