//! Splits what a program printed into words and numbers, and notes where each one stands.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::grading::output::tokens::{Commas, Kind, Token, Tokens};

/// Languages print these words by themselves, so they are wording although no string holds them.
const BUILT_IN_WORDS: [&str; 4] = ["true", "false", "none", "null"];

/// What a program printed on one case: before its first read, and then after each read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(in crate::grading) struct Transcript(pub Vec<String>);

/// The words that a program has in its strings, in lower case. Any other word that it prints has
/// been computed, as a number is. `None` if there is no source, and then the input's words count as
/// computed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(in crate::grading) struct Wording(Option<BTreeSet<String>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Number,
    Computed,
    Wording,
}

/// A word or a number in a program's output.
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub(super) struct Item {
    pub sort: Sort,
    /// Wording is in lower case, and a number has no commas.
    pub text: String,
    /// In [`Transcript::shown`].
    pub range: Range<usize>,
    /// A hash of the words and symbols around it. The values of a list share one label.
    pub label: u64,
    /// A hash of the words on its line, or else of those in the heading above it.
    pub block: u64,
    /// Whether there are any such words or symbols.
    pub has_label: bool,
    /// Its position in its list, and that list's length.
    pub column: usize,
    pub columns: usize,
    /// How many lists with this label came earlier.
    pub occurrence: usize,
    pub line: usize,
    pub is_in_prompt: bool,
    pub is_beside_wording: bool,
    pub is_beside_value: bool,
    /// How many lines of input had been read when it was printed.
    pub lines_read: usize,
}

pub(super) fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// Blanks out the `0b` of `0b101` and the `0x` of `0xff`, which only say how a number is written.
fn without_base_prefixes(line: &str) -> String {
    let mut plain = line.to_owned();
    for (at, _) in line.match_indices("0b").chain(line.match_indices("0x")) {
        let is_word_start = !line[..at].ends_with(|it: char| it.is_alphanumeric() || it == '.');
        if is_word_start && line[at + 2..].starts_with(|it: char| it.is_ascii_hexdigit()) {
            plain.replace_range(at..at + 2, "  ");
        }
    }
    plain
}

impl Transcript {
    /// The exact output.
    pub(in crate::grading) fn text(&self) -> String {
        self.0.concat()
    }

    /// The output as a terminal shows it, where the Enter key ends the line of a prompt.
    pub(in crate::grading) fn shown(&self) -> String {
        let mut text = String::new();
        for part in &self.0 {
            if !text.is_empty() && !text.ends_with('\n') {
                text.push('\n');
            }
            text.push_str(part);
        }
        text
    }

    /// How many bytes had been printed before this position in [`Self::shown`].
    pub(in crate::grading) fn printed_before(&self, position: usize) -> usize {
        let (mut shown, mut added) = (0, 0);
        for part in self.0.iter().filter(|part| !part.is_empty()) {
            shown += part.len();
            if shown <= position && !part.ends_with('\n') {
                (shown, added) = (shown + 1, added + 1);
            }
        }
        position.saturating_sub(added)
    }

    /// Whether any comma stands between digits, and if so whether each one separates thousands.
    pub(super) fn groups_thousands(&self) -> Option<bool> {
        let numbers = self
            .0
            .iter()
            .flat_map(|part| Tokens::new(part, Commas::InNumbers));
        let is_grouped = |number: Token<'_>| {
            let whole = number
                .text
                .trim_start_matches('-')
                .split('.')
                .next()
                .unwrap_or_default();
            let mut groups = whole.split(',');
            groups.next().is_some_and(|it| it.len() <= 3)
                && groups.all(|it| it.len() == 3)
                && whole.contains(',')
        };
        let with_commas = numbers.filter(|it| it.kind == Kind::Number && it.text.contains(','));
        with_commas.map(is_grouped).reduce(|a, b| a && b)
    }
}

impl Wording {
    pub(in crate::grading) fn of_strings(strings: &[String]) -> Self {
        let mut words = BTreeSet::from(BUILT_IN_WORDS.map(str::to_owned));
        for string in strings {
            for token in Tokens::new(string, Commas::Separate).filter(|it| it.kind == Kind::Word) {
                let word = token.text.to_lowercase();
                // The word may begin with the letter of `\n` or `%d`.
                let is_after_code = string[..token.start].ends_with(['\\', '%']);
                words.extend(word.get(1..).filter(|_| is_after_code).map(str::to_owned));
                words.insert(word);
            }
        }
        Self(Some(words))
    }

    /// Leaves out the words that are never printed, because they could give a solution away.
    pub(in crate::grading) fn printed_in<'a>(
        &self,
        outputs: impl Iterator<Item = &'a Transcript>,
    ) -> Self {
        let tokens = outputs
            .flat_map(|it| &it.0)
            .flat_map(|it| Tokens::new(it, Commas::Separate));
        let printed: BTreeSet<_> = tokens.map(|token| token.text.to_lowercase()).collect();
        Self(self.0.as_ref().map(|words| words & &printed))
    }

    fn holds(&self, word: &str, input: &str) -> bool {
        match &self.0 {
            Some(words) => words.contains(&word.to_lowercase()),
            None => !input.contains(word),
        }
    }
}

impl Item {
    pub(super) fn token(&self) -> Token<'_> {
        let kind = if self.sort == Sort::Number {
            Kind::Number
        } else {
            Kind::Word
        };
        Token {
            kind,
            text: &self.text,
            start: self.range.start,
        }
    }
}

/// How one program's output is split.
#[derive(Clone, Debug)]
pub(super) struct Splitter {
    wording: Wording,
    commas: Commas,
}

impl Splitter {
    pub(super) fn learn<'a>(
        wording: Wording,
        outputs: impl Iterator<Item = &'a Transcript>,
    ) -> Self {
        let groups = outputs
            .filter_map(Transcript::groups_thousands)
            .reduce(|a, b| a && b);
        let commas = if groups == Some(true) {
            Commas::InNumbers
        } else {
            Commas::Separate
        };
        Self { wording, commas }
    }

    pub(super) fn items(&self, output: &Transcript, input: &str) -> Vec<Item> {
        let (mut items, mut occurrences) = (Vec::new(), HashMap::new());
        let (mut start, mut line_number) = (0, 0);
        for (lines_read, part) in output.0.iter().enumerate() {
            let is_before_read = lines_read + 1 < output.0.len();
            let end_of_words = start + part.trim_end().len();
            let mut heading = None;
            for line in part.split_inclusive('\n') {
                let is_last = start + line.len() >= end_of_words;
                let is_in_prompt =
                    is_before_read && is_last && line.trim_end().ends_with([':', '?', '>', '=']);
                let on_line = self.items_in_line(line, input);
                let words = on_line
                    .iter()
                    .filter(|it| it.sort == Sort::Wording)
                    .map(|it| &it.text);
                let own_block = words.clone().next().map(|_| hash(words.collect_vec()));
                if own_block.is_some() {
                    heading = own_block.filter(|_| line.trim_end().ends_with(':'));
                }
                for mut item in on_line {
                    item.block = own_block.or(heading).unwrap_or_default();
                    if own_block.is_none() && heading.is_some() {
                        (item.label, item.has_label) = (hash((item.label, heading)), true);
                    }
                    item.range = item.range.start + start..item.range.end + start;
                    let count = occurrences.entry(item.label).or_insert(0);
                    *count += usize::from(item.column == 0);
                    (item.occurrence, item.line) = (*count, line_number);
                    (item.is_in_prompt, item.lines_read) = (is_in_prompt, lines_read);
                    items.push(item);
                }
                start += line.len() + usize::from(!line.ends_with('\n'));
                line_number += 1;
            }
        }
        items
    }

    /// Splits `sum5` if the program printed its word `sum` and then a number.
    fn tokens<'a>(&self, line: &'a str, input: &str) -> Vec<(Option<Sort>, Token<'a>)> {
        let mut tokens = Vec::new();
        for token in Tokens::new(line, self.commas).filter(|it| it.text != ",") {
            let word = token.text.trim_end_matches(|it: char| it.is_ascii_digit());
            match token.kind {
                Kind::Symbol => tokens.push((None, token)),
                Kind::Number => tokens.push((Some(Sort::Number), token)),
                Kind::Word if self.wording.holds(token.text, input) => {
                    tokens.push((Some(Sort::Wording), token));
                }
                Kind::Word if word.len() > 1 && self.wording.holds(word, input) => {
                    let start = token.start + word.len();
                    let rest = Tokens::new(&line[start..], self.commas).next();
                    tokens.push((
                        Some(Sort::Wording),
                        Token {
                            text: word,
                            ..token
                        },
                    ));
                    tokens.extend(rest.map(|it| (Some(Sort::Number), Token { start, ..it })));
                }
                Kind::Word => tokens.push((Some(Sort::Computed), token)),
            }
        }
        // The number that was split off a word may reach over the next tokens, as in `sum5.25`.
        tokens.dedup_by(|later, earlier| later.1.start < earlier.1.end());
        tokens
    }

    fn items_in_line(&self, line: &str, input: &str) -> Vec<Item> {
        let line = without_base_prefixes(line);
        let tokens = self.tokens(&line, input);
        let is_value = |sort: Option<Sort>| matches!(sort, Some(Sort::Number | Sort::Computed));
        let is_beside_wording = tokens.iter().any(|it| it.0 == Some(Sort::Wording));
        let is_beside_value = tokens.iter().any(|it| is_value(it.0));
        let lists = tokens
            .chunk_by(|a, b| is_value(a.0) && is_value(b.0))
            .collect_vec();
        let text_at = |index: usize| {
            let (sort, token) = lists.get(index)?.first()?;
            Some(if is_value(*sort) { "" } else { token.text })
        };
        let (mut items, mut last_word) = (Vec::new(), None);
        for (index, list) in lists.iter().enumerate() {
            let around = (
                last_word,
                index.checked_sub(1).and_then(text_at),
                text_at(index + 1),
            );
            for (column, &(sort, token)) in list.iter().enumerate() {
                let Some(sort) = sort else { continue };
                let text = match sort {
                    Sort::Number => token.text.replace(',', ""),
                    Sort::Computed => token.text.to_owned(),
                    Sort::Wording => token.text.to_lowercase(),
                };
                last_word = if sort == Sort::Wording {
                    Some(token.text)
                } else {
                    last_word
                };
                items.push(Item {
                    sort,
                    text,
                    range: token.start..token.end(),
                    label: hash((around, text_at(index))),
                    block: 0,
                    has_label: around != (None, None, None),
                    column,
                    columns: list.len(),
                    occurrence: 0,
                    line: 0,
                    is_in_prompt: false,
                    is_beside_wording,
                    is_beside_value,
                    lines_read: 0,
                });
            }
        }
        items
    }
}
