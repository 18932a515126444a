//! Compares what a program prints, without understanding it.

use crate::grading::output::tokens::{Commas, Kind, Token, Tokens};

/// A menu is about this long.
const LINES_OF_A_PROMPT: usize = 4;
const MAX_KEYS: usize = 8;

pub(in crate::grading) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    Tokens::new(text, Commas::Separate)
}

pub(in crate::grading) fn words_and_numbers(text: &str) -> impl Iterator<Item = Token<'_>> {
    tokens(text).filter(|token| token.kind != Kind::Mark)
}

/// Its words in lower case, with no numbers or marks.
pub(in crate::grading) fn wording(text: &str) -> String {
    let words = tokens(text).filter(|token| token.kind == Kind::Word);
    let words: Vec<_> = words
        .map(|word| word.text.trim_end_matches(char::is_numeric))
        .collect();
    words.join(" ").to_lowercase()
}

/// The wording of its last line that has words.
pub(in crate::grading) fn prompt(text: &str) -> String {
    let mut wordings = text.lines().rev().map(wording);
    wordings.find(|words| !words.is_empty()).unwrap_or_default()
}

/// Whether one of its words begins with one of these, which are in lower case.
pub(in crate::grading) fn mentions(text: &str, stems: &[&str]) -> bool {
    let words = wording(text);
    let mut words = words.split(' ');
    words.any(|word| stems.iter().any(|stem| word.starts_with(stem)))
}

/// A dash before a number is taken for a dash.
pub(in crate::grading) fn whole_numbers(text: &str) -> Vec<usize> {
    let values = tokens(text).filter_map(|token| token.value());
    let wholes = values.filter(|value| value.fract() == 0.0);
    wholes.map(|value| value.abs() as usize).collect()
}

/// What its last lines seem to offer as answers, the last line's first: single letters and digits,
/// and words in quotes or brackets or beside a slash.
pub(in crate::grading) fn offered_answers(text: &str) -> Vec<String> {
    let lines = text.lines().rev().filter(|line| !line.trim().is_empty());
    let mut answers = Vec::new();
    for line in lines.take(LINES_OF_A_PROMPT) {
        for token in words_and_numbers(line) {
            let (before, after) = (&line[..token.start], &line[token.end()..]);
            let word = token.text.trim_end_matches('.');
            let is_set_off = before.ends_with(['"', '\'', '(', '[', '<', '/'])
                || after.starts_with(['/', ')', ']']);
            let ends_a_word = before
                .strip_suffix('\'')
                .is_some_and(|rest| rest.ends_with(char::is_alphabetic));
            if (word.len() == 1 || is_set_off) && !ends_a_word {
                answers.push(word.to_owned());
            }
        }
    }
    let mut answers = without_repeats(answers);
    answers.truncate(MAX_KEYS);
    answers
}

pub(in crate::grading) fn without_repeats<T: PartialEq>(
    items: impl IntoIterator<Item = T>,
) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// As in `6 6 6 1`.
pub(in crate::grading) fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_is_known_whatever_its_numbers() {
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
