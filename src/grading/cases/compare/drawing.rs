//! Compares outputs whose answer is made of symbols, such as a triangle of stars.

use std::collections::BTreeSet;
use std::ops::Range;

use itertools::Itertools;

use super::items::Transcript;
use super::{Difference, Doubt, Outcome};

fn is_symbol(letter: char) -> bool {
    !letter.is_alphanumeric() && !letter.is_whitespace()
}

/// The lines that have symbols and no letters, without the spaces at their ends.
fn rows(text: &str) -> Vec<(Range<usize>, &str)> {
    let lines = text.split_inclusive('\n').scan(0, |end, line| {
        let (start, row) = (std::mem::replace(end, *end + line.len()), line.trim_end());
        Some((start..start + row.len(), row))
    });
    lines
        .filter(|(_, row)| row.contains(is_symbol) && !row.contains(char::is_alphabetic))
        .collect()
}

/// Whether the symbols change from case to case, leaving out those that come from the input.
pub(super) fn varies(cases: &[(&str, &Transcript)]) -> bool {
    let typed: BTreeSet<_> = cases.iter().flat_map(|(input, _)| input.chars()).collect();
    let symbols = |(_, output): &(&str, &Transcript)| {
        let drawn: String = rows(&output.shown())
            .into_iter()
            .map(|(_, row)| row)
            .collect();
        drawn.replace(|it| !is_symbol(it) || typed.contains(&it), "")
    };
    let only_symbols =
        |(_, output): &(&str, &Transcript)| !output.text().contains(char::is_alphanumeric);
    !cases.iter().map(symbols).all_equal() || cases.iter().all(only_symbols)
}

pub(super) fn compare(expected: &str, got: &str) -> Outcome {
    let (expected_rows, all_rows) = (rows(expected), rows(got));
    // A row of other symbols is decoration, such as a line under a heading.
    let is_drawn = |(_, row): &&(Range<usize>, &str)| {
        row.contains(|it| is_symbol(it) && expected.contains(it))
    };
    let drawn = all_rows.iter().filter(is_drawn).collect_vec();
    let mut pairs = expected_rows.iter().zip_longest(drawn.iter().copied());
    let Some(pair) = pairs.find(|pair| pair.as_ref().both().is_none_or(|(a, b)| a.1 != b.1)) else {
        return Outcome::Right;
    };
    let (a, b) = pair
        .map_any(|it| it.0.clone(), |it| it.0.clone())
        .left_and_right();
    let difference = Difference::between(
        a,
        b.or(all_rows
            .first()
            .filter(|_| drawn.is_empty())
            .map(|it| it.0.clone())),
        [expected, got],
    );
    let squeezed = |row: &str| row.replace(char::is_whitespace, "");
    let has_same_symbols =
        (expected_rows.iter().map(|it| squeezed(it.1))).eq(drawn.iter().map(|it| squeezed(it.1)));
    let has_same_shape =
        (expected_rows.iter().map(|it| it.1.len())).eq(all_rows.iter().map(|it| it.1.len()));
    let is_one_symbol = expected.matches(is_symbol).all_equal();
    if has_same_symbols || (drawn.is_empty() && has_same_shape && is_one_symbol) {
        Outcome::Unsure(Doubt::Layout, difference)
    } else if all_rows.is_empty() && got.contains(char::is_alphabetic) {
        Outcome::Unsure(Doubt::OwnWords, difference)
    } else {
        Outcome::Wrong(difference)
    }
}
