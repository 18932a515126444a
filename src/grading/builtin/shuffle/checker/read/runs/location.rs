//! Finds where a program prints its result, by comparing a few runs. The result's lines differ
//! from run to run, but always hold the same items.

use std::hash::BuildHasher;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::grading::referee::text::{tokens, whole_numbers, words_and_numbers};
use crate::sim::Rng;

const MIN_ITEMS: usize = 3;
/// A line with more words and numbers than this is a row of items, not one labelled item.
const MAX_ITEM_TOKENS: usize = 4;
const MAX_LINES: usize = 250;

/// Line numbers count from the end of the output, except `start`, which counts from the beginning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::grading) enum ResultLocation {
    /// These lines hold the same items in every run.
    SameItems(Range<usize>),
    /// The items are random numbers, which are printed before and after the shuffle.
    RandomItems { start: usize, result: usize },
    /// The result is on this line, but its items vary.
    Lossy { result: usize, shows_start: bool },
    /// The output never changes, or has one item on each line. All of it is passed on.
    Whole,
}

fn item_count(line: &str) -> usize {
    words_and_numbers(line).count()
}

/// A hash that ignores the order of the tokens. The hashes of several lines can be added.
fn fingerprint(line: &str) -> u64 {
    let hashes = tokens(line).map(|token| Rng::new(FxBuildHasher.hash_one(token.text), "").word());
    hashes.fold(0, u64::wrapping_add)
}

impl ResultLocation {
    pub(in crate::grading) fn of(texts: &[String]) -> Option<Self> {
        let runs: Vec<Vec<_>> = texts
            .iter()
            .map(|text| text.lines().rev().take(MAX_LINES).collect())
            .collect();
        let length = runs.iter().map(Vec::len).min()?;
        let varying: Vec<_> = (0..length)
            .filter(|&line| !runs.iter().map(|run| run[line]).all_equal())
            .collect();
        let fingerprints: Vec<Vec<_>> = runs
            .iter()
            .map(|run| run.iter().map(|line| fingerprint(line)).collect())
            .collect();
        for &last in &varying {
            let keeps_items = |&end: &usize| {
                fingerprints
                    .iter()
                    .map(|run| run[last..end].iter().copied().fold(0, u64::wrapping_add))
                    .all_equal()
            };
            if let Some(end) = (last + 1..=length).find(keeps_items)
                && runs[0][last..end]
                    .iter()
                    .map(|line| item_count(line))
                    .sum::<usize>()
                    >= MIN_ITEMS
            {
                return Some(Self::SameItems(with_items_that_never_move(
                    &runs[0],
                    last..end,
                )));
            }
        }
        let is_one_item = |&line: &usize| item_count(runs[0][line]) <= MAX_ITEM_TOKENS;
        match varying[..] {
            [result, ..]
                if item_count(runs[0][result]) >= MIN_ITEMS
                    && (varying.len() <= 2 || !is_one_item(&result)) =>
            {
                Self::with_varying_items(texts, result, varying.len())
            }
            _ => varying.iter().all(is_one_item).then_some(Self::Whole),
        }
    }

    fn with_varying_items(texts: &[String], result: usize, varying_lines: usize) -> Option<Self> {
        let mut lines = texts[0].lines();
        let count = whole_numbers(lines.nth_back(result)?).len();
        let start = lines.position(|line| count >= MIN_ITEMS && whole_numbers(line).len() == count);
        // Even a shuffle that loses items brings in no new ones.
        let is_a_copy = |start| {
            texts.iter().all(|text| {
                let [before, after] = [text.lines().nth(start), text.lines().nth_back(result)]
                    .map(|line| whole_numbers(line.unwrap_or_default()));
                after.iter().all(|item| before.contains(item))
            })
        };
        match start {
            Some(start) if texts.iter().map(|text| text.lines().nth(start)).all_equal() => {
                Some(Self::Lossy {
                    result,
                    shows_start: true,
                })
            }
            Some(start) if varying_lines == 2 && is_a_copy(start) => {
                Some(Self::RandomItems { start, result })
            }
            _ => (varying_lines == 1).then_some(Self::Lossy {
                result,
                shows_start: false,
            }),
        }
    }

    /// Returns a run's result, and the byte offset at which the result ends.
    pub(in crate::grading) fn extract_result(&self, text: &str, seed: u64) -> (String, usize) {
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        let from_end = match self {
            Self::SameItems(lines) => lines.clone(),
            &Self::RandomItems { result, .. } | &Self::Lossy { result, .. } => result..result + 1,
            Self::Whole => 0..lines.len(),
        };
        let [start, end] =
            [from_end.end, from_end.start].map(|count| lines.len().saturating_sub(count));
        let result_lines = &lines[start..end];
        let result = match self {
            &Self::RandomItems { start, .. } => to_start_positions(
                lines.get(start).unwrap_or(&""),
                &result_lines.concat(),
                seed,
            ),
            Self::Whole => result_lines.concat(),
            _ if result_lines.len() > MAX_ITEM_TOKENS
                && result_lines
                    .iter()
                    .all(|line| item_count(line) < result_lines.len()) =>
            {
                result_lines.concat()
            }
            _ => result_lines
                .iter()
                .flat_map(|line| line.split_whitespace())
                .join(" "),
        };
        (result, lines[..end].concat().trim_end().len())
    }
}

/// If each number has its own line, a first or last item that never moves is on a line that never
/// varies. This extends the range to include that line.
fn with_items_that_never_move(run: &[&str], lines: Range<usize>) -> Range<usize> {
    let kinds = |line: usize| {
        Some(
            tokens(run.get(line)?)
                .map(|token| token.kind)
                .collect::<Vec<_>>(),
        )
    };
    let is_alike =
        |line: usize| kinds(line) == kinds(lines.start) && !whole_numbers(run[line]).is_empty();
    let is_item =
        |line: usize, beyond: usize| lines.len() > 1 && is_alike(line) && !is_alike(beyond);
    let start = lines.start
        - usize::from(is_item(
            lines.start.wrapping_sub(1),
            lines.start.wrapping_sub(2),
        ));
    start..lines.end + usize::from(is_item(lines.end, lines.end + 1))
}

/// Replaces each item of the result by its starting position, counted from 1. Equal items are
/// matched up at random, so a fair shuffle still looks fair.
fn to_start_positions(start: &str, result: &str, seed: u64) -> String {
    let mut rng = Rng::new(seed, "equal items");
    let start = whole_numbers(start);
    let mut is_taken = vec![false; start.len()];
    let place_of = |item| {
        let free: Vec<_> = (0..start.len())
            .filter(|&place| start[place] == item && !is_taken[place])
            .collect();
        if free.is_empty() {
            return start
                .iter()
                .position(|&other| other == item)
                .map_or(0, |place| place + 1);
        }
        let place = free[rng.index(0, free.len())];
        is_taken[place] = true;
        place + 1
    };
    whole_numbers(result).into_iter().map(place_of).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result_of(texts: [&str; 2]) -> Option<String> {
        Some(
            ResultLocation::of(&texts.map(str::to_owned))?
                .extract_result(texts[0], 1)
                .0,
        )
    }

    #[test]
    fn the_result_is_what_varies_and_keeps_its_items() {
        for (texts, result) in [
            (["1 2 3\n3 1 2\nBye\n", "1 2 3\n2 1 3\nBye\n"], "3 1 2"),
            (["3 1 2\nDrawn: 0 0 1\n", "2 1 3\nDrawn: 2 1 1\n"], "3 1 2"),
            (
                ["Deck\n6 2 4\n1 5 3\n", "Deck\n1 2 3\n4 6 5\n"],
                "6 2 4 1 5 3",
            ),
            (
                ["After\n1\n5\n2\n4\n3\n", "After\n1\n2\n3\n5\n4\n"],
                "1\n5\n2\n4\n3\n",
            ),
            (["1 2 3\n3 3 1\n", "1 2 3\n2 1 2\n"], "3 3 1"),
            (
                [
                    "Before: 7 3 9\nAfter: 9 7 3\n",
                    "Before: 1 4 2\nAfter: 4 2 1\n",
                ],
                "3 1 2",
            ),
        ] {
            assert_eq!(result_of(texts).as_deref(), Some(result), "{texts:?}");
        }
    }

    #[test]
    fn counts_of_many_shuffles_are_no_result() {
        assert_eq!(
            result_of([
                "[1, 2, 3, 4] 11\n[1, 2, 4, 3] 8\n",
                "[1, 2, 3, 4] 7\n[1, 2, 4, 3] 14\n"
            ]),
            None
        );
    }

    #[test]
    fn equal_items_are_told_apart_at_random_and_a_lost_one_shows() {
        assert_eq!(to_start_positions("7 3 9", "9 9 3", 1), "3 3 2");
        let orders: Vec<_> = (0..9)
            .map(|seed| to_start_positions("5 5 8", "8 5 5", seed))
            .collect();
        assert!(orders.contains(&"3 1 2".to_owned()) && orders.contains(&"3 2 1".to_owned()));
    }
}
