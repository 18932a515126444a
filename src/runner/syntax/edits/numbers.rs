//! Edits to a number that is written in the code.

use tree_sitter::Node;

use super::{Clues, Editor, Kind, is_in_list};
use crate::runner::syntax::{Step, text_of};

/// The numbers in a sentence.
pub(super) fn numbers_in(words: &str) -> impl Iterator<Item = &str> {
    let pieces = words.split(|it: char| !it.is_ascii_digit() && it != '.');
    let numbers = pieces
        .map(|it| it.trim_matches('.'))
        .filter(|it| it.parse::<f64>().is_ok());
    // A leading zero would make it octal.
    numbers
        .filter(|it| !it.starts_with('0') || it.len() == 1 || it.starts_with("0."))
        .take(10)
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
    let is_value = |other: &str| other.parse() == Ok(value);
    let mut others: Vec<(f64, f32)> = vec![
        (value + 1.0, 0.4),
        (value - 1.0, 0.4),
        (0.0, 0.4),
        (1.0, 0.4),
    ];
    others.extend([2.0, 0.5, 10.0, 0.1, -1.0].map(|factor| (value * factor, 0.15)));
    let own = editor.names.numbers.iter().filter_map(|it| it.parse().ok());
    others.extend(own.map(|it| (it, 0.12)));
    // A title has the numbers that are wanted. A referee names those, and the one that it found.
    let Clues { title, words, .. } = *editor.clues;
    let is_named = ![0.0, 1.0].contains(&value) && numbers_in(words).any(is_value);
    for (text, weight) in [(title, 1.3), (words, if is_named { 0.9 } else { 0.25 })] {
        for other in numbers_in(text).filter_map(|it| it.parse::<f64>().ok()) {
            let is_near = value != 1.0 && (0.4..=2.5).contains(&(other / value));
            others.push((other, if is_near { weight } else { 0.12 }));
        }
    }
    let suffix = &text[digits.len()..];
    for (other, weight) in others {
        let other = (other * 1e12).round() / 1e12 + 0.0;
        if other != value && (!is_whole || other.fract() == 0.0) {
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
