//! A pattern describes many inputs, such as `{n=1..8}\n{n times 1..99}`. See `docs/exercises.md`.
//!
//! An input is made by picking one whole number for each range or choice in turn. `generate` picks
//! them to make test cases, and `shrink` changes them to make a failing case smaller.

mod generate;
mod parse;
mod shrink;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

pub(in crate::grading) use self::parse::Syntax;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::grading) struct Pattern(Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Text(String),
    Number(Number),
    /// A range of characters, such as `a..z`.
    Letter(RangeInclusive<char>),
    OneOf(Vec<Pattern>),
    Repeat {
        count: Number,
        separator: &'static str,
        item: Pattern,
    },
}

/// A decimal is picked as a whole number of its last places.
#[derive(Clone, Debug, PartialEq)]
struct Number {
    name: Option<String>,
    ends: [Bound; 2],
    places: usize,
}

#[derive(Clone, Debug, PartialEq)]
enum Bound {
    Fixed(i64),
    Named(String),
}

#[derive(Clone, Debug, PartialEq)]
struct Pick {
    value: i64,
    range: RangeInclusive<i64>,
}

/// The picks behind a repeated part.
#[derive(Clone, Debug, PartialEq)]
struct List {
    /// The index of the pick that gave its length, if one did.
    count: Option<usize>,
    items: Vec<Range<usize>>,
}

/// One input of a pattern, and the picks that made it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::grading) struct Sample {
    pub text: String,
    picks: Vec<Pick>,
    lists: Vec<List>,
}

/// Given a pick's index and its range, returns a value. One outside the range is moved into it.
trait Picker: FnMut(usize, &RangeInclusive<i64>) -> i64 {}
impl<T: FnMut(usize, &RangeInclusive<i64>) -> i64> Picker for T {}

struct Sampler<P> {
    sample: Sample,
    /// The value of each name, and the index of the pick that gave it.
    names: BTreeMap<String, (i64, Option<usize>)>,
    picker: P,
}

/// The value nearest to zero.
fn simplest(range: &RangeInclusive<i64>) -> i64 {
    0.clamp(*range.start(), *range.end())
}

impl Sample {
    /// Fewer picks are smaller, and then values nearer to zero.
    pub(in crate::grading) fn size(&self) -> impl Ord + use<> {
        let distance = |pick: &Pick| (pick.value.abs_diff(simplest(&pick.range)), pick.value < 0);
        let distances: Vec<_> = self.picks.iter().map(distance).collect();
        let total: u128 = distances.iter().map(|&(it, _)| u128::from(it)).sum();
        (distances.len(), total, distances)
    }
}

impl Pattern {
    fn sample(&self, picker: impl Picker) -> Sample {
        let mut sampler = Sampler {
            sample: Sample::default(),
            names: BTreeMap::new(),
            picker,
        };
        sampler.add(self);
        sampler.sample
    }
}

impl<P: Picker> Sampler<P> {
    fn pick(&mut self, range: RangeInclusive<i64>) -> i64 {
        let value = (self.picker)(self.sample.picks.len(), &range);
        let value = value.clamp(*range.start(), *range.end());
        self.sample.picks.push(Pick { value, range });
        value
    }

    /// Returns the value, and the index of the pick that gave it.
    fn number(&mut self, number: &Number) -> (i64, Option<usize>) {
        let [low, high] = number.ends.each_ref().map(|end| match end {
            &Bound::Fixed(value) => (value, None),
            Bound::Named(name) => self.names.get(name).copied().unwrap_or_default(),
        });
        let picked = if number.ends[0] == number.ends[1] {
            low
        } else {
            // A range such as `1..n` is empty when n is 0. It then gives its start.
            (
                self.pick(low.0..=high.0.max(low.0)),
                Some(self.sample.picks.len() - 1),
            )
        };
        self.names
            .extend(number.name.clone().map(|name| (name, picked)));
        picked
    }

    fn add(&mut self, pattern: &Pattern) {
        for (index, part) in pattern.0.iter().enumerate() {
            match part {
                Part::Text(text) => {
                    // A list of no lines leaves no empty line behind.
                    let is_after_lines = matches!(
                        pattern.0[..index],
                        [
                            ..,
                            Part::Repeat {
                                separator: "\n",
                                ..
                            }
                        ]
                    );
                    let is_empty = self
                        .sample
                        .lists
                        .last()
                        .is_some_and(|it| it.items.is_empty());
                    let rest = text
                        .strip_prefix('\n')
                        .filter(|_| is_after_lines && is_empty);
                    self.sample.text.push_str(rest.unwrap_or(text));
                }
                Part::Number(number) => {
                    let (value, _) = self.number(number);
                    self.sample.text.push_str(&decimal(value, number.places));
                }
                Part::Letter(letters) => {
                    let index = self.pick(0..=letters.clone().count() as i64 - 1);
                    self.sample.text.extend(letters.clone().nth(index as usize));
                }
                Part::OneOf(choices) => {
                    let index = self.pick(0..=choices.len() as i64 - 1);
                    self.add(&choices[index as usize]);
                }
                Part::Repeat {
                    count,
                    separator,
                    item,
                } => self.add_list(count, separator, item),
            }
        }
    }

    fn add_list(&mut self, count: &Number, separator: &str, item: &Pattern) {
        let (length, count) = self.number(count);
        let mut items = Vec::new();
        for index in 0..length {
            self.sample
                .text
                .push_str(if index > 0 { separator } else { "" });
            let start = self.sample.picks.len();
            self.add(item);
            items.push(start..self.sample.picks.len());
        }
        self.sample.lists.push(List { count, items });
    }
}

fn decimal(value: i64, places: usize) -> String {
    let digits = format!("{:0>1$}", value.unsigned_abs(), places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let sign = if value < 0 { "-" } else { "" };
    format!(
        "{sign}{whole}{}{fraction}",
        if places > 0 { "." } else { "" }
    )
}
