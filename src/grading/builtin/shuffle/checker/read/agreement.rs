//! How well some lists agree on which items they hold.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::fields::{Gap, Grain};
use super::lists::{ItemForm, Layout};
use crate::grading::builtin::shuffle::checker::deck::{is_number, is_short};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Agreement {
    /// The same items, in different orders.
    Shuffled,
    /// Drawn from the same items, but with some lost or repeated.
    Flawed,
    /// The same list every time. So is a title.
    Unchanging,
    /// Other items every time, like hands of cards.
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
pub(super) struct Appraisal {
    pub agreement: Agreement,
    /// What every order should hold, sorted as text.
    pub items: Vec<String>,
    /// The mean weight of the lists.
    pub merit: f64,
}

/// The lists that hold the same items as each other.
struct Family<'a> {
    count: usize,
    first: &'a [&'a str],
    has_several_orders: bool,
}

/// By their sorted items.
type Families<'a> = BTreeMap<Vec<&'a str>, Family<'a>>;

/// `rows` are at least one, and all of one length. `None` if they cannot be the orders.
pub(super) fn appraise(rows: &[&[&str]], layout: &Layout) -> Option<Appraisal> {
    let families = families_of(rows);
    let appraisal = match intended_items(rows, &families) {
        Some(items) => compare(&families, items, rows.len()),
        None => Appraisal {
            agreement: Agreement::Unrelated,
            items: owned(rows[0]),
            merit: Agreement::Unrelated.weight(),
        },
    };
    is_believable(&appraisal, rows.len(), layout).then_some(appraisal)
}

fn families_of<'a>(rows: &[&'a [&'a str]]) -> Families<'a> {
    let mut families = Families::new();
    for &row in rows {
        let mut sorted = row.to_vec();
        sorted.sort_unstable();
        let family = families.entry(sorted).or_insert(Family {
            count: 0,
            first: row,
            has_several_orders: false,
        });
        family.count += 1;
        family.has_several_orders |= row != family.first;
    }
    families
}

/// What every row was meant to hold, if that can be told.
fn intended_items(rows: &[&[&str]], families: &Families<'_>) -> Option<Vec<String>> {
    let length = rows[0].len();
    let counts = commonest_first(rows.iter().flat_map(|row| row.iter().copied()));
    let seen: Vec<_> = counts.into_iter().map(|(item, _)| item).collect();
    if seen.len() == length {
        return Some(owned(&seen));
    }
    if let Some(items) = leading_family(families, rows.len()) {
        return Some(owned(items));
    }
    // One more than the length allows for the 0 that fills a new array.
    let with_repeats = families.keys().filter(|items| has_repeats(items)).count();
    if seen.len() > length + 1 || 2 * with_repeats <= families.len() {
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

/// The items of the family that is much larger than any that resembles it, if there is one.
fn leading_family<'a>(families: &'a Families<'a>, rows: usize) -> Option<&'a [&'a str]> {
    let (items, leader) = families
        .iter()
        .filter(|(_, family)| 10 * family.count >= 3 * rows)
        .max_by_key(|(_, family)| (family.has_several_orders, family.count))?;
    let has_rival = families.iter().any(|(other, family)| {
        other != items && resembles(other, items) && 2 * family.count > leader.count
    });
    // A program that overwrites items, and never starts afresh, settles on one list of copies.
    let is_wreckage = has_repeats(items) && !leader.has_several_orders && families.len() > 1;
    (!has_rival && !is_wreckage).then_some(items)
}

fn compare(families: &Families<'_>, items: Vec<String>, rows: usize) -> Appraisal {
    let intended: Vec<_> = items.iter().map(String::as_str).collect();
    let mut flawed = 0;
    for (other, family) in families {
        if *other != intended && resembles(other, &intended) {
            flawed += family.count;
        }
    }
    let (sound, kind_of_sound) = match families.get(&intended) {
        Some(family) if family.has_several_orders => (family.count, Agreement::Shuffled),
        Some(family) => (family.count, Agreement::Unchanging),
        None => (0, Agreement::Flawed),
    };
    let weight = sound as f64 * kind_of_sound.weight() + flawed as f64 * Agreement::Flawed.weight();
    let is_sound = sound >= 9 * flawed;
    Appraisal {
        agreement: if is_sound {
            kind_of_sound
        } else {
            Agreement::Flawed
        },
        items,
        merit: weight / rows as f64,
    }
}

/// Nearly any text can be cut up so that it looks like a faulty shuffle. So the more unusual the
/// layout, and the less the items look like items, the better the lists must agree.
fn is_believable(appraisal: &Appraisal, rows: usize, layout: &Layout) -> bool {
    let items = &appraisal.items;
    let all = |is_so: fn(&str) -> bool| items.iter().all(|item| is_so(item));
    let is_punctuated = layout.separator.has_overlays() && items.len() > 2;
    let is_plain = layout.item == ItemForm::Fields(1);
    let looks_like_items = match layout.grain {
        Grain::Words if is_plain => {
            all(is_number) || (items.len() > 2 && all(is_short)) || is_punctuated
        }
        Grain::Words => is_punctuated && matches!(layout.item, ItemForm::Phrase { .. }),
        Grain::Characters => {
            is_plain && layout.separator == Gap::NONE && items.len() > 2 && are_neighbours(items)
        }
    };
    let is_whole = layout.length.is_none();
    match appraisal.agreement {
        Agreement::Shuffled => is_whole || rows > 2,
        Agreement::Flawed => {
            is_whole && (looks_like_items || (is_plain && layout.grain == Grain::Words))
        }
        Agreement::Unchanging => looks_like_items && (is_plain || rows > 1),
        Agreement::Unrelated => {
            is_whole && layout.grain == Grain::Words && is_plain && (all(is_number) || rows >= 10)
        }
    }
}

/// Whether sorted characters follow each other, as in `1234` and `abcd`.
fn are_neighbours(characters: &[String]) -> bool {
    let codes: Vec<_> = characters.concat().chars().map(u32::from).collect();
    codes.windows(2).all(|pair| pair[0] + 1 == pair[1])
}

/// Whether most of `row` is among the `sorted` items.
fn resembles(row: &[&str], sorted: &[&str]) -> bool {
    let known = row.iter().filter(|item| sorted.binary_search(item).is_ok());
    2 * known.count() > row.len()
}

fn has_repeats(sorted: &[&str]) -> bool {
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}

fn owned(items: &[impl AsRef<str>]) -> Vec<String> {
    let mut items: Vec<_> = items.iter().map(|item| item.as_ref().to_owned()).collect();
    items.sort_unstable();
    items
}

/// Each different item, and how often it is there.
pub(super) fn commonest_first<'a>(items: impl Iterator<Item = &'a str>) -> Vec<(&'a str, usize)> {
    let mut counts = FxHashMap::default();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(_, count)| Reverse(count));
    counts
}
