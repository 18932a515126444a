//! Compares what a program printed with what the solution printed.
//!
//! `exact` and `words` look at one case at a time. `answers` looks at all of an exercise's cases
//! together: `items` splits an output, `habits` finds what a program does in every case, `key` picks
//! the solution's answers, and `reading` finds where the student's program gives its own.

mod drawing;
mod habits;
mod items;
mod key;
mod numbers;
mod reading;
#[cfg(test)]
mod tests;

use std::ops::Range;

use itertools::{EitherOrBoth, Itertools};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

pub(in crate::grading) use self::items::{Transcript, Wording};
pub(in crate::grading) use self::key::AnswerKey;
use self::numbers::{Agreement, agreement, is_same_value};
pub(in crate::grading) use self::reading::Reading;
use crate::grading::failed_case::Difference;
use crate::grading::output::tokens::{Commas, Kind, Token, Tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::grading) enum Compare {
    Answers,
    Words,
    Exact,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::grading) enum Outcome {
    Right,
    /// The program may be right, and a person must look.
    Unsure(Doubt, Difference),
    Wrong(Difference),
    /// Wrong, but the answers are there among other values, so another case may be a clearer example.
    Buried(Difference),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::grading) enum Doubt {
    OwnWords,
    FewerPlaces,
    LastDigit,
    Layout,
    MoreValues,
    UntestedValue,
}

impl Doubt {
    pub(in crate::grading) fn sentence(self) -> &'static str {
        match self {
            Self::OwnWords => "It answers in words of its own.",
            Self::FewerPlaces => "It prints too few digits to tell whether it is right.",
            Self::LastDigit => "It differs only as much as another way of rounding would.",
            Self::Layout => "It differs only in its spacing or its symbols.",
            Self::UntestedValue => {
                "It gives another number than the solution does, in a place where the cases vary too little to tell whether that matters."
            }
            Self::MoreValues => "It gives the answers, among other values that may be answers too.",
        }
    }
}

impl Difference {
    /// `None` stands for the end of that text.
    fn between(
        expected: Option<Range<usize>>,
        got: Option<Range<usize>>,
        texts: [&str; 2],
    ) -> Self {
        let [expected_end, got_end] = texts.map(|text| text.trim_end().len());
        Self {
            expected: expected.unwrap_or(expected_end..expected_end),
            got: got.unwrap_or(got_end..got_end),
        }
    }
}

/// The same text, but for line ends and white space at the very end.
pub(in crate::grading) fn exact(expected: &str, got: &str) -> Outcome {
    // A whole word is picked out, because one letter of it would mean little.
    let is_in_word = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '.');
    let pieces = |text: &str| {
        let letters = text.trim_end().char_indices().collect_vec();
        let pieces = letters
            .chunk_by(|a, b| (is_in_word(a.1) && is_in_word(b.1)) || (a.1, b.1) == ('\r', '\n'));
        let range = |piece: &[(usize, char)]| {
            piece[0].0..piece[0].0 + piece.iter().map(|it| it.1.len_utf8()).sum::<usize>()
        };
        pieces.map(range).collect_vec()
    };
    if expected.trim_end() == got.trim_end() {
        return Outcome::Right;
    }
    let is_same = |a: &Range<usize>, b: &Range<usize>| {
        expected[a.clone()].replace("\r\n", "\n") == got[b.clone()].replace("\r\n", "\n")
    };
    let mut pairs = pieces(expected).into_iter().zip_longest(pieces(got));
    match pairs.find(|pair| !pair.as_ref().both().is_some_and(|(a, b)| is_same(a, b))) {
        Some(pair) => {
            let (a, b) = pair.left_and_right();
            Outcome::Wrong(Difference::between(a, b, [expected, got]))
        }
        None => Outcome::Right,
    }
}

fn tokens_of(text: &str, keeps_symbols: bool) -> Vec<Token<'_>> {
    let tokens = Tokens::new(text, Commas::Separate);
    tokens
        .filter(|it| keeps_symbols || it.kind != Kind::Symbol)
        .collect()
}

/// The same words and numbers, whatever their case and spacing. Symbols count only if the expected
/// text has nothing else.
pub(in crate::grading) fn words(expected: &str, got: &str, tolerance: Option<f64>) -> Outcome {
    let keeps_symbols = tokens_of(expected, false).is_empty();
    let agree = |a: &Token<'_>, b: &Token<'_>| {
        if a.text.to_lowercase() == b.text.to_lowercase() {
            Agreement::Same
        } else {
            agreement(a, b, tolerance)
        }
    };
    // An editor may save an accent as a character of its own.
    let composed = [expected, got].map(|text| text.nfc().collect::<String>());
    match compare_tokens([&composed[0], &composed[1]], keeps_symbols, agree) {
        Outcome::Right => Outcome::Right,
        _ => compare_tokens([expected, got], keeps_symbols, agree),
    }
}

/// Compares what two functions returned, as their languages print it.
pub(in crate::grading) fn values(expected: &str, got: &str, tolerance: Option<f64>) -> Outcome {
    // C has no other truth values than 1 and 0, and Python's are equal to them.
    let truth = |word: &str| {
        ["0", "false", "False", "1", "true", "True"]
            .iter()
            .position(|it| *it == word)
    };
    let agree = |a: &Token<'_>, b: &Token<'_>| {
        let is_same_truth = truth(a.text)
            .zip(truth(b.text))
            .is_some_and(|(a, b)| a / 3 == b / 3);
        if a.text == b.text || is_same_truth || is_same_value(a, b, tolerance) {
            Agreement::Same
        } else {
            Agreement::Different
        }
    };
    let compare = |keeps_symbols| compare_tokens([expected, got], keeps_symbols, agree);
    let brackets = |text: &str| text.matches(['(', '[', '{', '\'', '"']).count();
    match compare(true) {
        // A tuple for a list is often as good, but text for a number or a nested list is not.
        Outcome::Wrong(difference)
            if compare(false) == Outcome::Right
                && brackets(expected) == brackets(got)
                && difference.expected.start == 0
                && expected.starts_with(['(', '[']) =>
        {
            Outcome::Unsure(Doubt::Layout, difference)
        }
        outcome => outcome,
    }
}

fn compare_tokens(
    texts @ [expected, got]: [&str; 2],
    keeps_symbols: bool,
    agree: impl Fn(&Token<'_>, &Token<'_>) -> Agreement,
) -> Outcome {
    let mut outcome = Outcome::Right;
    let range = |token: Token<'_>| token.start..token.end();
    for pair in tokens_of(expected, keeps_symbols)
        .into_iter()
        .zip_longest(tokens_of(got, keeps_symbols))
    {
        let found = match &pair {
            EitherOrBoth::Both(a, b) => agree(a, b),
            _ => Agreement::Different,
        };
        let (a, b) = pair.left_and_right();
        let difference = || Difference::between(a.map(range), b.map(range), texts);
        match found {
            Agreement::Different => return Outcome::Wrong(difference()),
            Agreement::Close(doubt) if outcome == Outcome::Right => {
                outcome = Outcome::Unsure(doubt, difference());
            }
            _ => {}
        }
    }
    outcome
}
