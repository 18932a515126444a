//! Proposes smaller inputs of the same pattern, in the search for the smallest one that fails.

use itertools::Itertools;

use super::{Pattern, Pick, Sample, simplest};

/// About how many inputs are proposed at a time.
const CANDIDATES: usize = 300;

/// Values that are nearer to zero: the `few` nearest of all, and then ever smaller steps down.
fn smaller_values(pick: &Pick, few: usize) -> impl Iterator<Item = i64> {
    let goal = simplest(&pick.range);
    let nearest = (0..)
        .flat_map(move |step| [goal + step, goal - step])
        .dedup()
        .take(2 * few);
    let nearest = nearest.filter(|value| pick.range.contains(value)).take(few);
    let steps = std::iter::successors(Some((pick.value - goal) / 2), |step| Some(step / 2));
    let steps = steps
        .take_while(|&step| step != 0)
        .map(|step| pick.value - step);
    let all = nearest.chain(steps).chain([-pick.value]);
    all.filter(move |value| value.abs_diff(goal) <= pick.value.abs_diff(goal))
}

impl Pattern {
    /// Inputs that are smaller than `sample`, the smallest first.
    pub(in crate::grading) fn smaller(&self, sample: &Sample) -> Vec<Sample> {
        let values = sample.picks.iter().map(|pick| pick.value).collect_vec();
        let mut changed = Vec::new();
        for list in &sample.lists {
            let Some(count) = list.count else { continue };
            // Whole halves and quarters go first, so that a long list shrinks in few rounds.
            let lengths = std::iter::successors(Some(list.items.len()), |it| Some(it / 2));
            for length in lengths.take_while(|&length| length > 0) {
                for items in list.items.chunks(length).take(CANDIDATES / 4) {
                    let mut values = values.clone();
                    values[count] -= items.len() as i64;
                    values.drain(items[0].start..items[items.len() - 1].end);
                    changed.push(values);
                }
            }
        }
        let few = (CANDIDATES / values.len().max(1)).max(1);
        let reducible = sample
            .picks
            .iter()
            .enumerate()
            .filter(|(_, it)| it.value != simplest(&it.range));
        for (index, pick) in reducible.take(CANDIDATES / 10) {
            for value in smaller_values(pick, few) {
                let mut one = values.clone();
                one[index] = value;
                // A fault may need two values to be equal, or to keep their difference.
                let is_alike = |at: usize| sample.picks[at].range == pick.range;
                let others = |change: &dyn Fn(i64) -> i64| {
                    let all = values.iter().enumerate();
                    all.map(|(at, &it)| if is_alike(at) { change(it) } else { it })
                        .collect_vec()
                };
                changed.extend([
                    one,
                    others(&|it| if it == pick.value { value } else { it }),
                    others(&|it| it.saturating_add(value - pick.value)),
                ]);
            }
        }
        // It may also need only their order, or a common factor.
        let ordered = values.iter().sorted().dedup().collect_vec();
        changed.push(
            values
                .iter()
                .map(|it| ordered.partition_point(|&other| other < it) as i64)
                .collect(),
        );
        changed
            .extend([2, 3, 5, 7, 10].map(|factor| values.iter().map(|it| it / factor).collect()));

        let samples = changed.into_iter().unique();
        let samples =
            samples.map(|values| self.sample(|at, _| values.get(at).copied().unwrap_or(0)));
        let size = sample.size();
        let smaller = samples
            .filter(|it| it.size() < size)
            .unique_by(|it| it.text.clone());
        smaller.sorted_by_cached_key(Sample::size).collect()
    }
}
