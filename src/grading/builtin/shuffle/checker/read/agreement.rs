//! How well some lists agree on which items they hold.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::fields::{Gap, SplitBy};
use super::lists::{ItemForm, Layout};
use crate::grading::builtin::shuffle::checker::deck::{is_number, is_short};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Agreement {
    /// The same items, in different orders.
    Shuffled,
    /// Drawn from the same items, but with some lost or repeated.
    Flawed,
    /// The same list every time, which may just be a title.
    Unchanging,
    /// Different items every time, like hands of cards.
    Unrelated,
}

impl Agreement {
    /// How strongly a list of this kind suggests that the orders have been found.
    fn weight(self) -> f64 {
        match self {
            Self::Shuffled => 1.0,
            Self::Flawed => 0.4,
            Self::Unchanging => 0.05,
            Self::Unrelated => 0.01,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Assessment {
    pub agreement: Agreement,
    /// What every order should hold, sorted as text.
    pub items: Vec<String>,
    pub mean_weight: f64,
}

/// Lists that contain the same items, in any order.
struct Group<'a> {
    count: usize,
    first: &'a [&'a str],
    has_several_orders: bool,
}

/// The key is a group's items, sorted.
type Groups<'a> = BTreeMap<Vec<&'a str>, Group<'a>>;

/// `rows` must be non-empty and all the same length. Returns `None` if they cannot be the orders.
pub(super) fn assess(rows: &[&[&str]], layout: &Layout) -> Option<Assessment> {
    let groups = group_by_items(rows);
    let assessment = match intended_items(rows, &groups) {
        Some(items) => compare(&groups, items, rows.len()),
        None => Assessment {
            agreement: Agreement::Unrelated,
            items: owned(rows[0]),
            mean_weight: Agreement::Unrelated.weight(),
        },
    };
    is_believable(&assessment, rows.len(), layout).then_some(assessment)
}

fn group_by_items<'a>(rows: &[&'a [&'a str]]) -> Groups<'a> {
    let mut groups = Groups::new();
    for &row in rows {
        let mut sorted = row.to_vec();
        sorted.sort_unstable();
        let group = groups.entry(sorted).or_insert(Group {
            count: 0,
            first: row,
            has_several_orders: false,
        });
        group.count += 1;
        group.has_several_orders |= row != group.first;
    }
    groups
}

/// The items that every row was meant to contain, if they can be worked out.
fn intended_items(rows: &[&[&str]], groups: &Groups<'_>) -> Option<Vec<String>> {
    let length = rows[0].len();
    let counts = commonest_first(rows.iter().flat_map(|row| row.iter().copied()));
    let seen: Vec<_> = counts.into_iter().map(|(item, _)| item).collect();
    if seen.len() == length {
        return Some(owned(&seen));
    }
    if let Some(items) = dominant_group(groups, rows.len()) {
        return Some(owned(items));
    }
    // One extra item is allowed, for the 0 that fills a new array.
    let with_repeats = groups.keys().filter(|items| has_repeats(items)).count();
    if seen.len() > length + 1 || 2 * with_repeats <= groups.len() {
        return None;
    }
    for first in [1, 0] {
        let count: Vec<_> = (first..first + length).map(|n| n.to_string()).collect();
        let known = seen.iter().filter(|&item| count.iter().any(|n| n == item));
        if known.count() == seen.len().min(length) && 2 * seen.len() > length {
            return Some(owned(&count));
        }
    }
    Some(owned(rows[0]))
}

/// The items of the group that is much larger than every similar group, if there is one.
fn dominant_group<'a>(groups: &'a Groups<'a>, rows: usize) -> Option<&'a [&'a str]> {
    let (items, leader) = groups
        .iter()
        .filter(|(_, group)| 10 * group.count >= 3 * rows)
        .max_by_key(|(_, group)| (group.has_several_orders, group.count))?;
    let has_rival = groups.iter().any(|(other, group)| {
        other != items && resembles(other, items) && 2 * group.count > leader.count
    });
    // A program that overwrites items and never resets its array ends up repeating one list.
    let is_degenerate = has_repeats(items) && !leader.has_several_orders && groups.len() > 1;
    (!has_rival && !is_degenerate).then_some(items)
}

fn compare(groups: &Groups<'_>, items: Vec<String>, rows: usize) -> Assessment {
    let intended: Vec<_> = items.iter().map(String::as_str).collect();
    let mut flawed = 0;
    for (other, group) in groups {
        if *other != intended && resembles(other, &intended) {
            flawed += group.count;
        }
    }
    let (valid, kind_of_valid) = match groups.get(&intended) {
        Some(group) if group.has_several_orders => (group.count, Agreement::Shuffled),
        Some(group) => (group.count, Agreement::Unchanging),
        None => (0, Agreement::Flawed),
    };
    let weight = valid as f64 * kind_of_valid.weight() + flawed as f64 * Agreement::Flawed.weight();
    let is_valid = valid >= 9 * flawed;
    Assessment {
        agreement: if is_valid {
            kind_of_valid
        } else {
            Agreement::Flawed
        },
        items,
        mean_weight: weight / rows as f64,
    }
}

/// Almost any text can be split so that it looks like a faulty shuffle. So the more unusual the
/// layout or the items are, the better the lists must agree.
fn is_believable(assessment: &Assessment, rows: usize, layout: &Layout) -> bool {
    let items = &assessment.items;
    let all = |test: fn(&str) -> bool| items.iter().all(|item| test(item));
    let is_punctuated = layout.separator.has_punctuation() && items.len() > 2;
    let is_plain = layout.item == ItemForm::Fields(1);
    let looks_like_items = match layout.split_by {
        SplitBy::Words if is_plain => {
            all(is_number) || (items.len() > 2 && all(is_short)) || is_punctuated
        }
        SplitBy::Words => is_punctuated && matches!(layout.item, ItemForm::Phrase { .. }),
        SplitBy::Characters => {
            is_plain && layout.separator == Gap::NONE && items.len() > 2 && are_consecutive(items)
        }
    };
    let is_whole = layout.length.is_none();
    match assessment.agreement {
        Agreement::Shuffled => is_whole || rows > 2,
        Agreement::Flawed => {
            is_whole && (looks_like_items || (is_plain && layout.split_by == SplitBy::Words))
        }
        Agreement::Unchanging => looks_like_items && (is_plain || rows > 1),
        Agreement::Unrelated => {
            is_whole
                && layout.split_by == SplitBy::Words
                && is_plain
                && (all(is_number) || rows >= 10)
        }
    }
}

/// Expects sorted characters. True for `1234` and `abcd`.
fn are_consecutive(characters: &[String]) -> bool {
    let codes = characters.iter().flat_map(|it| it.chars()).map(u32::from);
    codes.tuple_windows().all(|(a, b)| a + 1 == b)
}

/// Whether most of `row` is among the `sorted` items.
fn resembles(row: &[&str], sorted: &[&str]) -> bool {
    let known = row.iter().filter(|item| sorted.binary_search(item).is_ok());
    2 * known.count() > row.len()
}

fn has_repeats(sorted: &[&str]) -> bool {
    sorted.array_windows().any(|[a, b]| a == b)
}

fn owned(items: &[impl AsRef<str>]) -> Vec<String> {
    let items = items.iter().map(|item| item.as_ref().to_owned());
    items.sorted_unstable().collect()
}

/// Each distinct item with its count.
pub(super) fn commonest_first<'a>(items: impl Iterator<Item = &'a str>) -> Vec<(&'a str, usize)> {
    let mut counts = Vec::from_iter(items.counts_with_hasher(FxBuildHasher));
    counts.sort_unstable_by_key(|&(_, count)| Reverse(count));
    counts
}
