//! Edits to a number that is written in the code.

use itertools::Itertools;
use tree_sitter::Node;

use super::{Clues, Editor, Kind, is_in_list};
use crate::runner::syntax::{Step, text_of};

/// What a referee's number may be multiplied by in the code, as from metres to pixels or from
/// seconds to milliseconds. Each has the weight of the edits that it suggests.
const UNITS: [(f64, f32); 4] = [(1.0, 1.5), (10.0, 1.0), (0.1, 1.0), (1000.0, 1.2)];

/// The numbers in a sentence.
pub(super) fn numbers_in(words: &str) -> impl Iterator<Item = &str> {
    let pieces = words.split(|it: char| !it.is_ascii_digit() && it != '.');
    let numbers = pieces
        .map(|it| it.trim_matches('.'))
        .filter(|it| it.parse::<f64>().is_ok());
    // A leading zero would make it octal.
    numbers
        .filter(|it| !it.starts_with('0') || it.len() == 1 || it.starts_with("0."))
        .take(12)
}

/// A referee names the number that it found, and then the one that it wants, which a title may have
/// too. The program may have them in other units.
fn suggested_for(value: f64, clues: &Clues<'_>) -> Vec<(f64, f32)> {
    let words = clues.words;
    let turn = ["should", " not "]
        .iter()
        .filter_map(|it| words.find(it))
        .min();
    let (found, wanted) = words.split_at(turn.unwrap_or(words.len()));
    let [titled, named, wanted] = [clues.title, found, wanted].map(|text| {
        let numbers = numbers_in(text).filter_map(|it| it.parse::<f64>().ok());
        numbers.dedup().collect_vec()
    });
    let is_found = |unit: f64| named.iter().any(|it| (it * unit - value).abs() < 1e-9);
    // These are everywhere, so to be named says little about them.
    let is_common = [0.0, 1.0].contains(&value);
    let mut others = Vec::new();
    // A number may be out by the same factor as the measurement that it leads to.
    let factors = named
        .iter()
        .zip(&wanted)
        .map(|(found, wanted)| wanted / found);
    let factors = factors.filter(|it| [0.5, 2.0].contains(it));
    others.extend(factors.map(|factor| (value * factor, if is_common { 0.15 } else { 0.7 })));
    for (numbers, weight) in [(&titled, 1.3), (&wanted, 0.6)] {
        for &other in numbers {
            let is_near = value == 0.0 || value != 1.0 && (0.4..=2.5).contains(&(other / value));
            others.push((
                other,
                if !is_near {
                    weight / 5.0
                } else if is_common {
                    0.5
                } else {
                    weight
                },
            ));
            for (unit, weight) in UNITS
                .into_iter()
                .filter(|it| value != 0.0 && is_found(it.0))
            {
                others.push((other * unit, if is_common { weight / 3.0 } else { weight }));
            }
        }
    }
    others
}

pub(super) fn add(editor: &mut Editor<'_>, path: &[Step<'_>], node: Node<'_>) {
    let text = text_of(node, editor.source).trim();
    let digits = text.trim_end_matches(['f', 'F', 'l', 'L']);
    let Ok(value) = digits.parse::<f64>() else {
        return;
    };
    if node.parent().is_some_and(is_in_list) {
        return;
    }
    let is_whole = digits.parse::<i64>().is_ok();
    let mut others: Vec<(f64, f32)> = vec![
        (value + 1.0, 0.4),
        (value - 1.0, 0.4),
        (0.0, 0.4),
        (1.0, 0.4),
    ];
    others.extend([2.0, 0.5, 10.0, 0.1, -1.0].map(|factor| (value * factor, 0.15)));
    let own = editor.names.numbers.iter().filter_map(|it| it.parse().ok());
    others.extend(own.map(|it| (it, 0.12)));
    others.extend(suggested_for(value, editor.clues));
    let suffix = &text[digits.len()..];
    for (other, weight) in others {
        let other = (other * 1e12).round() / 1e12 + 0.0;
        // A fraction is tried for a whole number only if a referee has asked for it.
        if other != value && (!is_whole || other.fract() == 0.0 || weight >= 0.45) {
            let point = if !is_whole && other.fract() == 0.0 {
                ".0"
            } else {
                ""
            };
            editor.replace(
                node,
                Kind::Constant,
                weight,
                format!("{other}{point}{suffix}"),
            );
        }
    }
    // As where the largest so far starts at 0, or where a size is written out.
    if is_whole
        && path
            .iter()
            .any(|step| matches!(step.1, "right" | "value" | "condition"))
    {
        let type_name = if editor.is_python() { "" } else { "int" };
        for name in editor.names.variables_of_type(type_name, node.start_byte()) {
            editor.replace(node, Kind::Constant, 0.1, name);
        }
    }
}
