//! Picks the answers out of the solution's output: the numbers and words that change with the input.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::drawing;
use super::habits::{Habits, Observed};
use super::items::{Item, Sort, Splitter, Transcript, Wording};

/// What must be given, if the solution's output has no ordinary answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Ordinary,
    /// It prints symbols, such as a triangle of stars.
    Drawing,
    /// It prints only values from its input, or the same values in every case.
    Values,
    /// It prints only its own words.
    Words,
}

pub(in crate::grading) struct AnswerKey {
    splitter: Splitter,
    habits: Habits,
    pub(super) style: Style,
    /// Each word that is an answer, and the first of the words that always come with it.
    pub(super) answer_words: BTreeMap<String, String>,
    /// Those of them that are answers also where they stand beside a value.
    answers_beside_values: BTreeMap<String, String>,
    /// All the wording that the solution prints.
    pub(super) vocabulary: BTreeSet<String>,
}

/// An item of the solution's output that a student's program must print, or may.
#[derive(Clone, Debug)]
pub(super) struct Expected {
    pub item: Item,
    pub is_required: bool,
}

impl AnswerKey {
    /// Takes the input and the solution's output for each case.
    pub(in crate::grading) fn learn(wording: Wording, cases: &[(&str, &Transcript)]) -> Self {
        let splitter = Splitter::learn(wording, cases.iter().map(|&(_, output)| output));
        let observe = |&(input, output)| Observed {
            input,
            items: splitter.items(output, input),
        };
        let observed = cases.iter().map(observe).collect_vec();
        let items = observed.iter().flat_map(|case| &case.items);
        let mut key = Self {
            habits: Habits::learn(&observed),
            style: Style::Ordinary,
            answer_words: changing_words(&observed),
            answers_beside_values: changing_words_where(&observed, |item| item.is_beside_value),
            vocabulary: items
                .filter(|it| it.sort == Sort::Wording)
                .map(|it| it.text.clone())
                .collect(),
            splitter,
        };
        let has_answers = |key: &Self| {
            (observed.iter()).any(|case| {
                key.answers_among(&case.items)
                    .iter()
                    .any(|it| it.is_required)
            })
        };
        if !has_answers(&key) {
            key.style = if drawing::varies(cases) {
                Style::Drawing
            } else {
                Style::Values
            };
        }
        if key.style == Style::Values && !has_answers(&key) {
            key.style = Style::Words;
            key.answer_words = key
                .vocabulary
                .iter()
                .map(|it| (it.clone(), it.clone()))
                .collect();
        }
        key
    }

    pub(super) fn answers(&self, input: &str, output: &Transcript) -> Vec<Expected> {
        self.answers_among(&self.splitter.items(output, input))
    }

    /// Words that always come together, as in "not a", are one answer. Returns `false` for a word
    /// that only continues the `previous` one, and otherwise gives the word its group's name.
    pub(super) fn name_by_group(&self, item: &mut Item, previous: &mut Option<Item>) -> bool {
        let group = self.answer_words.get(&item.text.to_lowercase());
        let is_continued = previous.replace(item.clone()).is_some_and(|it| {
            it.line == item.line
                && it.text != item.text
                && group.is_some()
                && self.answer_words.get(&it.text) == group
        });
        if let Some(group) = group.filter(|_| item.sort == Sort::Wording) {
            item.text.clone_from(group);
        }
        !is_continued
    }

    fn answers_among(&self, items: &[Item]) -> Vec<Expected> {
        let changes = |item: &Item| {
            let field = self.habits.field(item);
            item.sort != Sort::Wording
                && field.is_none_or(|it| !it.is_echo && !it.is_counter && !it.is_constant)
        };
        let changing_lines: BTreeSet<_> = items
            .iter()
            .filter(|it| changes(it))
            .map(|it| it.line)
            .collect();
        let is_required = |item: &Item| {
            let Some(field) = self
                .habits
                .field(item)
                .filter(|_| self.style == Style::Ordinary)
            else {
                return true;
            };
            let is_label = field.is_constant
                && (field.is_steady || (item.sort != Sort::Wording && item.is_beside_wording));
            let is_counter =
                field.is_counter && item.has_label && changing_lines.contains(&item.line);
            let is_label_here = item.sort == Sort::Wording
                && item.is_beside_value
                && !self.answers_beside_values.contains_key(&item.text);
            !(field.is_echo || is_label || is_label_here || is_counter)
        };
        let mut previous = None;
        let mut answers = Vec::new();
        for mut item in items.iter().cloned() {
            let is_required = !item.is_in_prompt && is_required(&item);
            let may_be_answer =
                item.sort != Sort::Wording || self.answer_words.contains_key(&item.text);
            if may_be_answer && self.name_by_group(&mut item, &mut previous) {
                answers.push(Expected { item, is_required });
            }
        }
        answers
    }
}

/// The wording that changes with the input and is no label. Each word comes with the first of the
/// words that are always printed as often as it is.
pub(super) fn changing_words(cases: &[Observed<'_>]) -> BTreeMap<String, String> {
    // "Roots" is a label in "Two roots: 1 and 2", and a part of the answer in "No real roots".
    let mut words = changing_words_where(cases, |item| item.is_beside_value);
    words.extend(changing_words_where(cases, |item| !item.is_beside_value));
    let overall = changing_words_where(cases, |_| true);
    words.retain(|word, _| overall.contains_key(word));
    words
}

fn changing_words_where(
    cases: &[Observed<'_>],
    is_counted: fn(&Item) -> bool,
) -> BTreeMap<String, String> {
    let mut words: BTreeMap<&str, (Vec<usize>, bool)> = BTreeMap::new();
    let mut value_counts = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        let printed = case.items.iter().filter(|item| !item.is_in_prompt);
        let (wording, values): (Vec<_>, Vec<_>) = printed.partition(|it| it.sort == Sort::Wording);
        value_counts.push(values.len());
        for item in wording.into_iter().filter(|item| is_counted(item)) {
            let entry = words
                .entry(&item.text)
                .or_insert_with(|| (vec![0; cases.len()], true));
            entry.0[index] += 1;
            entry.1 &= item.is_beside_value;
        }
    }
    // A label stands beside values, and how often it is printed follows from their number.
    let is_label = |counts: &[usize]| {
        let pairs = value_counts.iter().zip(counts).unique();
        pairs.map(|(values, _)| values).all_unique()
    };
    let is_plural = |word: &str, counts: &[usize]| {
        let other = word
            .strip_suffix('s')
            .map_or_else(|| format!("{word}s"), str::to_owned);
        words.get(other.as_str()).is_some_and(|(others, _)| {
            is_label(&counts.iter().zip(others).map(|(a, b)| a + b).collect_vec())
        })
    };
    let mut first_with_counts = BTreeMap::new();
    let mut answers = BTreeMap::new();
    for (&word, (counts, is_beside_values)) in &words {
        let is_asked_each_time = is_a_question(word, cases);
        if !(counts.iter().all_equal()
            || is_asked_each_time
            || *is_beside_values && (is_label(counts) || is_plural(word, counts)))
        {
            let first = *first_with_counts.entry(counts).or_insert(word);
            answers.insert(word.to_owned(), first.to_owned());
        }
    }
    answers
}

/// Whether the word is part of a prompt that has no colon or question mark. Such a word is
/// printed once before each read of a loop, whatever has been typed.
fn is_a_question(word: &str, cases: &[Observed<'_>]) -> bool {
    let unasked = |case: &Observed<'_>| {
        let times = case.items.iter().filter(|item| item.text == word);
        let is_before_read = times
            .clone()
            .all(|item| item.lines_read < case.input.lines().count());
        is_before_read.then(|| case.input.lines().count().abs_diff(times.count()))
    };
    matches!(cases.iter().map(unasked).all_equal_value(), Ok(Some(_)))
}
