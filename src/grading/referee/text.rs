//! Helpers for comparing what a program prints, without interpreting its sentences.

use itertools::Itertools;

use crate::grading::output::tokens::{Commas, Kind, Token, Tokens};
use crate::runner::Log;

/// A prompt may be a menu of about this many lines.
const LINES_OF_A_PROMPT: usize = 4;
const MAX_KEYS: usize = 8;

pub(in crate::grading) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    Tokens::new(text, Commas::Separate)
}

pub(in crate::grading) fn words_and_numbers(text: &str) -> impl Iterator<Item = Token<'_>> {
    tokens(text).filter(|token| token.kind != Kind::Symbol)
}

pub(in crate::grading) fn typed_lines(log: &Log) -> Vec<String> {
    log.input.lines.iter().flatten().cloned().collect()
}

/// The words of the text in lower case, without numbers or punctuation.
pub(in crate::grading) fn wording(text: &str) -> String {
    let words = tokens(text).filter(|token| token.kind == Kind::Word);
    words
        .map(|word| word.text.trim_end_matches(char::is_numeric))
        .join(" ")
        .to_lowercase()
}

/// The wording of the last line that has any words.
pub(in crate::grading) fn prompt(text: &str) -> String {
    let mut wordings = text.lines().rev().map(wording);
    wordings.find(|words| !words.is_empty()).unwrap_or_default()
}

/// Whether any word of the text starts with one of the prefixes, which must be in lower case.
pub(in crate::grading) fn mentions(text: &str, prefixes: &[&str]) -> bool {
    let words = wording(text);
    let mut words = words.split(' ');
    words.any(|word| prefixes.iter().any(|prefix| word.starts_with(prefix)))
}

/// The integers in the text. A minus sign is treated as a dash and ignored.
pub(in crate::grading) fn whole_numbers(text: &str) -> Vec<usize> {
    let values = tokens(text).filter_map(|token| token.value());
    let integers = values.filter(|value| value.fract() == 0.0);
    integers.map(|value| value.abs() as usize).collect()
}

/// The answers that the last few lines seem to offer, starting with the last line. These are single
/// letters and digits, and words in quotes, in brackets or next to a slash.
pub(in crate::grading) fn offered_answers(text: &str) -> Vec<String> {
    let lines = text.lines().rev().filter(|line| !line.trim().is_empty());
    let mut answers = Vec::new();
    for line in lines.take(LINES_OF_A_PROMPT) {
        for token in words_and_numbers(line) {
            let (before, after) = (&line[..token.start], &line[token.end()..]);
            let word = token.text.trim_end_matches('.');
            let is_delimited = before.ends_with(['"', '\'', '(', '[', '<', '/'])
                || after.starts_with(['/', ')', ']']);
            let is_contraction = before
                .strip_suffix('\'')
                .is_some_and(|rest| rest.ends_with(char::is_alphabetic));
            if (word.len() == 1 || is_delimited) && !is_contraction {
                answers.push(word.to_owned());
            }
        }
    }
    answers.into_iter().unique().take(MAX_KEYS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wording_of_a_prompt_ignores_its_numbers() {
        assert_eq!(
            prompt("You rolled 4.\nPlayer1, 12 so far. Again?\n> "),
            "player so far again"
        );
        assert_eq!(prompt("\u{1b}[2J* * *\n"), "");
    }

    #[test]
    fn answers_are_found_as_prompts_offer_them() {
        assert_eq!(offered_answers("It's (r)oll or [H]old? "), ["r", "H"]);
        assert_eq!(offered_answers("1. Roll\n2) Hold\nChoice: "), ["2", "1"]);
        assert_eq!(
            offered_answers("Type 'roll' or \"stop\" (ja/nein)"),
            ["roll", "stop", "ja", "nein"]
        );
    }
}
