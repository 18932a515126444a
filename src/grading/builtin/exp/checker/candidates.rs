//! Picks out the numbers that may be the sum, by the words around them.

use super::output::Line;
use super::printed::Printed;
use crate::grading::output::tokens::{Commas, Kind, Token, Tokens};
use crate::sim::{Result, number};

/// Every candidate has to be judged, so this limits the work.
const MAX_CANDIDATES: usize = 8;

/// Prefixes of words that introduce the sum, some other number, or a prompt for input.
const SUM_WORDS: [&str; 8] = [
    "sum",
    "series",
    "taylor",
    "maclaurin",
    "approx",
    "result",
    "total",
    "my",
];
const OTHER_WORDS: [&str; 19] = [
    "diff", "delta", "exact", "actual", "true", "real", "lib", "math", "cmath", "std", "built",
    "expect", "ref", "time", "elapsed", "took", "toler", "line", "exit",
];
const PROMPT_WORDS: [&str; 5] = ["enter", "input", "type", "give", "please"];

/// What a number seems to be, ordered from least to most likely to be the sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Such as the library's value, the error or the time.
    SomethingElse,
    /// The x or the n that the program was given.
    Input,
    Unnamed,
    Sum,
}

#[derive(Clone, Debug)]
pub(super) struct Candidate<'a> {
    pub printed: Printed,
    pub text: String,
    pub line: &'a Line,
    pub role: Role,
}

pub(super) fn find_numbers(lines: &[Line], x: f64, n: usize) -> Vec<Candidate<'_>> {
    let inputs = [x, n as f64, n as f64 + 1.0];
    lines
        .iter()
        .flat_map(|line| numbers_in_line(line, inputs))
        .collect()
}

/// Keeps the numbers with the likeliest role. Fails if one of them is ambiguous, such as `7,389`.
pub(super) fn likeliest(mut numbers: Vec<Candidate<'_>>) -> Result<Vec<Candidate<'_>>> {
    let role = numbers.iter().map(|number| number.role).max();
    numbers.retain(|number| Some(number.role) == role);
    numbers.drain(..numbers.len().saturating_sub(MAX_CANDIDATES));
    for candidate in &numbers {
        if candidate.text.matches([',', '.']).eq([","]) {
            number::parse(&candidate.text)?;
        }
    }
    Ok(numbers)
}

fn numbers_in_line(line: &Line, inputs: [f64; 3]) -> Vec<Candidate<'_>> {
    let text = without_digit_separators(&line.text);
    let commas = if line.has_separating_commas && text == line.text {
        Commas::Separate
    } else {
        Commas::InNumbers
    };
    let tokens: Vec<_> = Tokens::new(&text, commas).collect();
    let mut column_names = column_names(line, &tokens).into_iter();

    let mut candidates = Vec::new();
    let mut label = Vec::new();
    for token in &tokens {
        if token.kind == Kind::Word {
            label.push(token.text);
        } else if token.is_symbol_in("?") || (token.is_symbol_in(":") && is_prompt(&label)) {
            label.clear();
        } else if let Some(printed) = Printed::of(token) {
            if let Some(name) = column_names.next() {
                label = vec![name];
            }
            // The label is kept for the next number, as in `The sum of 11 terms is 7.39`.
            let role = if inputs.contains(&printed.value) {
                Role::Input
            } else {
                role_after(&std::mem::take(&mut label))
            };
            candidates.push(Candidate {
                printed,
                text: token.text.to_owned(),
                line,
                role,
            });
        }
    }
    candidates
}

/// For a line without words, the name that the heading gives to each number.
fn column_names<'a>(line: &'a Line, tokens: &[Token<'_>]) -> Vec<&'a str> {
    let count = |kind| tokens.iter().filter(|token| token.kind == kind).count();
    let names: Vec<_> = line.wording.split_whitespace().collect();
    if count(Kind::Word) > 0 || is_prompt(&names) {
        Vec::new()
    } else if count(Kind::Number) == 1 {
        vec![&line.wording]
    } else if count(Kind::Number) == names.len() {
        names
    } else {
        Vec::new()
    }
}

fn has_word(label: &[&str], starts: &[&str]) -> bool {
    let label = label.join(" ").to_lowercase();
    let mut words = label.split([' ', '_']);
    words.any(|word| starts.iter().any(|start| word.starts_with(start)))
}

fn is_prompt(label: &[&str]) -> bool {
    has_word(label, &PROMPT_WORDS)
}

fn role_after(label: &[&str]) -> Role {
    let is_error = label.concat().to_lowercase().contains("err");
    if is_error || has_word(label, &OTHER_WORDS) {
        Role::SomethingElse
    } else if has_word(label, &SUM_WORDS) {
        Role::Sum
    } else {
        Role::Unnamed
    }
}

/// Turns `1.318.815,5` into `1318815,5`. Also handles apostrophes and non-breaking spaces.
fn without_digit_separators(line: &str) -> String {
    let words: Vec<_> = line
        .split([' ', '\t', '='])
        .map(|word| ungrouped(word).unwrap_or_else(|| word.to_owned()))
        .collect();
    if words.concat().len() + words.len() - 1 == line.len() {
        line.to_owned()
    } else {
        words.join(" ")
    }
}

fn ungrouped(word: &str) -> Option<String> {
    let digits = word.trim_matches(|letter: char| !letter.is_ascii_digit());
    let separator = digits.chars().find(|letter| !letter.is_ascii_digit())?;
    let decimal_points: &[char] = if separator == '.' {
        &[',']
    } else {
        &[',', '.']
    };
    let (whole, fraction) = digits.split_once(decimal_points).unwrap_or((digits, ""));
    let groups: Vec<_> = whole.split(separator).collect();
    let all_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = ".'’_\u{a0}\u{202f}".contains(separator)
        && groups[1..].iter().all(|group| group.len() == 3)
        && all_digits(&groups.concat())
        && all_digits(fraction);
    let is_plain_decimal = separator == '.' && groups.len() == 2 && fraction.is_empty();
    (is_grouped && !is_plain_decimal).then(|| word.replacen(whole, &groups.concat(), 1))
}
