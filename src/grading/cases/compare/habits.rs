//! What a program does in every case: which of its values only echo the input, or never change.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::items::{Item, Sort, hash};
use super::numbers::{Agreement, agreement};
use crate::grading::output::tokens::{Commas, Kind, Token, Tokens};

/// A list with up to this many values in every case is a row of a table, and its columns differ.
const MAX_COLUMNS: usize = 4;
/// One value counts as an echo only if it is one in this many cases, or in all of them.
const MIN_ECHOES: usize = 5;

/// One case's input, and the items of a program's output for it.
pub(super) struct Observed<'a> {
    pub input: &'a str,
    pub items: Vec<Item>,
}

/// A place in the input, counted in words and numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    AfterStart(usize),
    BeforeEnd(usize),
    /// Counted back from the end of the last line that was read.
    BeforeLastRead(usize),
}

struct InputValues<'a> {
    tokens: Vec<Token<'a>>,
    /// How many tokens there are up to the end of each line.
    line_ends: Vec<usize>,
}

/// What has been printed at one position, over all the cases.
struct Position {
    /// The places in the input that it has always been equal to.
    origins: Vec<Origin>,
    /// Its text, if that has always been the same.
    constant: Option<String>,
    cases: usize,
}

/// What is true of all the items with one label, or of all those in one column of a table.
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub(super) struct Field {
    pub is_echo: bool,
    /// It always has the same text.
    pub is_constant: bool,
    /// Its first value is always the same, and so is its second, and so on.
    pub is_counter: bool,
    /// It is printed equally often in every case.
    pub is_steady: bool,
    pub is_in_every_case: bool,
}

#[derive(Default)]
pub(super) struct Habits {
    positions: FxHashMap<u64, Position>,
    /// The labels whose lists vary in length, or are long.
    lists: FxHashSet<u64>,
    fields: FxHashMap<u64, Field>,
    cases: usize,
}

impl<'a> InputValues<'a> {
    fn of(input: &'a str) -> Self {
        let (mut tokens, mut line_ends) = (Vec::new(), vec![0]);
        for line in input.lines() {
            tokens.extend(Tokens::new(line, Commas::Separate).filter(|it| it.kind != Kind::Symbol));
            line_ends.push(tokens.len());
        }
        Self { tokens, line_ends }
    }

    fn read_before(&self, item: &Item) -> usize {
        self.line_ends
            .get(item.lines_read)
            .copied()
            .unwrap_or(self.tokens.len())
    }

    fn is_origin(&self, origin: Origin, item: &Item) -> bool {
        let index = match origin {
            Origin::AfterStart(index) => Some(index),
            Origin::BeforeEnd(back) => self.tokens.len().checked_sub(back),
            Origin::BeforeLastRead(back) => self.read_before(item).checked_sub(back),
        };
        index
            .and_then(|index| self.tokens.get(index))
            .is_some_and(|typed| {
                // A decimal may be echoed with fewer places.
                typed.text == item.text || agreement(&item.token(), typed, None) == Agreement::Same
            })
    }

    fn origins_of(&self, item: &Item) -> Vec<Origin> {
        let equal =
            (0..self.tokens.len()).filter(|&it| self.is_origin(Origin::AfterStart(it), item));
        let origins = equal.flat_map(|index| {
            let from_last_read = self
                .read_before(item)
                .checked_sub(index)
                .map(Origin::BeforeLastRead);
            [
                Origin::AfterStart(index),
                Origin::BeforeEnd(self.tokens.len() - index),
            ]
            .into_iter()
            .chain(from_last_read)
        });
        origins.collect()
    }
}

/// A position is found by its label, and also by its line, since a label may change with the answer.
fn positions_of(items: &[Item]) -> impl Iterator<Item = (&Item, [u64; 2])> {
    items.chunk_by(|a, b| a.line == b.line).flat_map(|line| {
        let values = line
            .iter()
            .filter(|item| item.sort != Sort::Wording)
            .enumerate();
        values.map(|(index, item)| {
            (
                item,
                [
                    hash((item.label, item.occurrence, item.column)),
                    hash((item.line, index)),
                ],
            )
        })
    })
}

impl Habits {
    pub(super) fn learn(cases: &[Observed<'_>]) -> Self {
        let mut habits = Self {
            cases: cases.len(),
            ..Self::default()
        };
        let mut lengths = FxHashMap::default();
        for case in cases {
            let input = InputValues::of(case.input);
            for (item, positions) in positions_of(&case.items) {
                if *lengths.entry(item.label).or_insert(item.columns) != item.columns
                    || item.columns > MAX_COLUMNS
                {
                    habits.lists.insert(item.label);
                }
                for key in positions {
                    let position = habits.positions.entry(key).or_insert_with(|| Position {
                        origins: input.origins_of(item),
                        constant: Some(item.text.clone()),
                        cases: 0,
                    });
                    position
                        .origins
                        .retain(|&origin| input.is_origin(origin, item));
                    position.constant.take_if(|text| *text != item.text);
                    position.cases += 1;
                }
            }
        }
        habits.learn_fields(cases);
        habits
    }

    fn learn_fields(&mut self, cases: &[Observed<'_>]) {
        let mut seen: FxHashMap<u64, (&str, Vec<usize>, Field)> = FxHashMap::default();
        for (index, case) in cases.iter().enumerate() {
            let wording = case.items.iter().filter(|it| it.sort == Sort::Wording);
            let values = positions_of(&case.items).map(|(item, keys)| (item, Some(keys)));
            for (item, keys) in values.chain(wording.map(|item| (item, None))) {
                let (text, counts, field) = seen.entry(self.field_of(item)).or_insert_with(|| {
                    let field = Field {
                        is_echo: true,
                        is_constant: true,
                        is_counter: true,
                        is_steady: true,
                        is_in_every_case: true,
                    };
                    (&item.text, vec![0; cases.len()], field)
                });
                let positions = keys.map(|keys| keys.map(|key| &self.positions[&key]));
                counts[index] += 1;
                field.is_constant &= *text == item.text;
                field.is_echo &=
                    positions.is_some_and(|both| both.iter().any(|it| !it.origins.is_empty()));
                field.is_counter &=
                    positions.is_some_and(|[by_label, _]| by_label.constant.is_some());
            }
        }
        for (key, (_, counts, mut field)) in seen {
            field.is_steady = counts.iter().all_equal();
            field.is_in_every_case = !counts.contains(&0);
            self.fields.insert(key, field);
        }
    }

    pub(super) fn field_of(&self, item: &Item) -> u64 {
        hash((
            item.label,
            item.sort == Sort::Number,
            Some(item.column).filter(|_| !self.lists.contains(&item.label)),
        ))
    }

    /// `None` if no case that was learnt from has such an item.
    pub(super) fn field(&self, item: &Item) -> Option<&Field> {
        self.fields.get(&self.field_of(item))
    }

    /// For each item, whether it is an echo, even if it stands in one list with the answers.
    pub(super) fn echoes(&self, case: &Observed<'_>) -> Vec<bool> {
        let is_echo = |key: u64| {
            let position = self.positions.get(&key);
            position
                .is_some_and(|it| !it.origins.is_empty() && it.cases >= MIN_ECHOES.min(self.cases))
        };
        let mut values = positions_of(&case.items);
        let of_item = |item: &Item| {
            let keys = (item.sort != Sort::Wording)
                .then(|| values.next())
                .flatten();
            keys.is_some_and(|(_, keys)| keys.into_iter().any(is_echo))
                || self.field(item).is_some_and(|it| it.is_echo)
        };
        case.items.iter().map(of_item).collect()
    }
}
