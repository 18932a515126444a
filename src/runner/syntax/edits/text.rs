//! Edits to strings and formats. Most are suggested by how the output differs from what is expected.

use std::ops::Range;

use itertools::Itertools;

use super::names::STRINGS;
use super::{Clues, Editor, Kind};
use crate::runner::syntax::{Step, text_of};

pub(super) fn add(editor: &mut Editor<'_>, path: &[Step<'_>]) {
    let &[.., (parent, _), (node, _)] = path else {
        return;
    };
    let text = text_of(node, editor.source);
    let is_code = !matches!(parent.kind(), "preproc_include" | "expression_statement");
    let Some(open) = text
        .find(['"', '\''])
        .filter(|_| STRINGS.contains(&node.kind()) && node.is_named() && is_code)
    else {
        return;
    };
    let Some(inside) = text
        .get(open + 1..text.len() - 1)
        .filter(|it| !it.starts_with(['"', '\'']))
    else {
        return;
    };
    let (head, quote) = (&text[..=open], &text[open..=open]);
    let is_character = node.kind().starts_with("char");
    let mut others = from_difference(inside, editor.clues);
    if !is_character {
        others.extend(
            from_expected(inside, editor.clues)
                .into_iter()
                .map(|it| (it, 0.9)),
        );
        others.extend(other_conversions(inside).map(|it| (it, 0.3)));
        others.push((format!("{inside}\\n"), 0.5));
        others.extend(inside.strip_suffix("\\n").map(|it| (it.to_owned(), 0.3)));
        // As for a `scanf` that waits for a comma or a line break.
        let bare = conversions_in(inside)
            .into_iter()
            .map(|it| &inside[it])
            .join(" ");
        others.extend((!bare.is_empty()).then_some((bare, 0.35)));
    }
    for (other, weight) in others {
        if !is_character || other.trim_start_matches('\\').chars().count() == 1 {
            let other = other
                .replace(&format!("\\{quote}"), quote)
                .replace(quote, &format!("\\{quote}"));
            let weight = weight * editor.weight_of_wording();
            editor.replace(node, Kind::Text, weight, format!("{head}{other}{quote}"));
        }
    }
    // As for a key that the referee has quoted.
    let quoted = editor.clues.words.split(['“', '”']).skip(1).step_by(2);
    for key in quoted.filter(|it| it.len() == inside.len() && it.chars().all(char::is_alphanumeric))
    {
        editor.replace(node, Kind::Constant, 0.8, format!("{head}{key}{quote}"));
    }
    if editor.names.strings.contains(&text) {
        let alike = editor
            .names
            .strings
            .iter()
            .filter(|it| it.starts_with(head));
        for other in alike.copied().collect_vec() {
            editor.replace(node, Kind::Constant, 0.15, other);
        }
    }
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('\n', "\\n")
        .replace('\t', "\\t")
        .replace('\r', "")
}

/// Each `%d`, `%.2f` and the like.
fn conversions_in(format: &str) -> Vec<Range<usize>> {
    let (mut found, mut from) = (Vec::new(), 0);
    while let Some(start) = format[from..].find('%').map(|it| from + it) {
        let rest = format[start + 1..]
            .trim_start_matches(|it: char| it.is_ascii_digit() || "-+.lhL".contains(it));
        from = format.len() - rest.len() + rest.chars().next().map_or(0, char::len_utf8);
        found.extend(
            rest.starts_with(['d', 'i', 'u', 'f', 'g', 'e', 's', 'c'])
                .then_some(start..from),
        );
    }
    found
}

fn other_conversions(format: &str) -> impl Iterator<Item = String> {
    let pairs = conversions_in(format)
        .into_iter()
        .cartesian_product(["%d", "%f", "%lf", "%ld", "%c", "%s"]);
    pairs.map(|(range, other)| [&format[..range.start], other, &format[range.end..]].concat())
}

/// The line that holds this byte, with its line break.
fn line_at(text: &str, position: usize) -> &str {
    let position = text.floor_char_boundary(position);
    let start = text[..position].rfind('\n').map_or(0, |it| it + 1);
    text[start..]
        .split_inclusive('\n')
        .next()
        .unwrap_or_default()
}

/// Makes the same change to a string that would turn the wrong line of output into the right one.
fn from_difference(inside: &str, clues: &Clues<'_>) -> Vec<(String, f32)> {
    let [expected, got] = [(clues.expected, 0), (clues.got, 1)]
        .map(|(text, index)| line_at(text, clues.differs_at[index]).chars().collect_vec());
    let same = expected
        .iter()
        .zip(&got)
        .take_while(|(a, b)| a == b)
        .count();
    let ends = expected[same..].iter().rev().zip(got[same..].iter().rev());
    let same_end = ends.take_while(|(a, b)| a == b).count();
    let (new, old) = (same..expected.len() - same_end, same..got.len() - same_end);
    let text = |letters: &[char], range: Range<usize>| {
        escaped(
            &letters
                .get(range)
                .unwrap_or_default()
                .iter()
                .collect::<String>(),
        )
    };
    let mut pairs = vec![(text(&got, old.clone()), text(&expected, new.clone()))];
    // One letter that is wrong, extra or missing, with a neighbour to find it by.
    for (before, after) in [(0, 0), (1, 0), (0, 1)] {
        let start = same.saturating_sub(before);
        pairs.push((
            text(&got, start..old.end + after),
            text(&expected, start..new.end + after),
        ));
        for (removed, added) in [(1, 1), (1, 0), (0, 1)] {
            pairs.push((
                text(&got, start..same + removed + after),
                text(&expected, start..same + added + after),
            ));
        }
    }
    // A number that is written into a string would only fit this one case.
    pairs.retain(|(old, new)| !old.is_empty() && !new.contains(|it: char| it.is_ascii_digit()));
    let replaced = pairs
        .iter()
        .flat_map(|(old, new)| [inside.replacen(old, new, 1), inside.replace(old, new)]);
    replaced.unique().map(|it| (it, 1.0)).collect()
}

/// Formats that would print the expected line, or all the expected output, from the same values.
fn from_expected(inside: &str, clues: &Clues<'_>) -> Vec<String> {
    let conversions = conversions_in(inside)
        .into_iter()
        .map(|it| &inside[it])
        .collect_vec();
    let line = line_at(clues.expected, clues.differs_at[0]);
    let wrong_line = line_at(clues.got, clues.differs_at[1]).trim();
    // A string with no conversion is suspect only if it was printed there.
    let plain = inside.replace("\\n", "");
    if conversions.is_empty() && (plain.trim().is_empty() || !wrong_line.contains(plain.trim())) {
        return Vec::new();
    }
    let formats = [line, clues.expected]
        .into_iter()
        .filter_map(|it| format_of(it, &conversions));
    formats
        .flat_map(|it| [it.clone(), it.trim_end_matches("\\n").to_owned()])
        .filter(|it| !it.is_empty())
        .collect()
}

/// Turns each number in the text into a conversion. `None` unless there is one for each of `own`.
fn format_of(text: &str, own: &[&str]) -> Option<String> {
    let (mut format, mut rest) = (String::new(), text);
    let mut numbers = Vec::new();
    while let Some(start) = rest.find(|it: char| it.is_ascii_digit()) {
        let length = rest[start..]
            .find(|it: char| !it.is_ascii_digit() && it != '.')
            .unwrap_or(rest.len() - start);
        let number = rest[start..start + length].trim_end_matches('.');
        numbers.push((rest[..start].trim_end_matches('-'), number));
        rest = &rest[start + number.len()..];
    }
    if numbers.len() != own.len() {
        return None;
    }
    let is_padded =
        |number: &str| number.len() > 1 && number.starts_with('0') && !number.contains('.');
    let padding = numbers
        .iter()
        .find(|it| is_padded(it.1))
        .map(|it| it.1.len());
    for ((before, number), own) in numbers.iter().zip(own) {
        format += &escaped(before).replace('%', "%%");
        let conversion = match (number.split_once('.'), padding) {
            (Some((_, fraction)), _) => format!("%.{}f", fraction.len()),
            (None, Some(width)) => format!("%0{width}d"),
            (None, None) if own.ends_with('f') => "%.0f".to_owned(),
            (None, None) => own.replace(|it: char| it.is_ascii_digit() || it == '.', ""),
        };
        format += &conversion;
    }
    Some(format + escaped(rest).as_str())
}
