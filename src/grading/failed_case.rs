//! A test case that a program got wrong, as it is shown to people.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::sim::number::excerpt;

/// Feedback shows this many lines of an input or an output, around the difference.
const MAX_LINES_SHOWN: usize = 8;
const MAX_LINE_CHARS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FailedCase {
    /// What was typed, or the call that was made.
    pub input: String,
    pub arguments: Vec<String>,
    pub expected: String,
    pub got: String,
    pub difference: Difference,
}

/// The first part in which two outputs differ, in bytes. It is empty where a part is missing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Difference {
    pub expected: Range<usize>,
    pub got: Range<usize>,
}

/// One of a failed case's texts, cut down to the lines around its part of the difference.
pub(crate) struct Excerpt {
    pub heading: &'static str,
    /// The text before the differing part, that part, and the text after it.
    pub parts: [String; 3],
}

impl Difference {
    /// As in `it gives “7” where “6” is expected`.
    pub(crate) fn in_words(&self, expected: &str, got: &str) -> String {
        let part = |text: &str, range: &Range<usize>| match text.get(range.clone()) {
            Some("\n" | "\r\n") => Some("a line break".to_owned()),
            Some(part) if !part.is_empty() => Some(format!("“{}”", excerpt(part))),
            _ => None,
        };
        match (part(expected, &self.expected), part(got, &self.got)) {
            (Some(expected), Some(got)) => format!("it gives {got} where {expected} is expected"),
            (Some(expected), None) => format!("{expected} is missing"),
            (None, Some(got)) => format!("it gives {got} as well"),
            (None, None) => "its output differs".to_owned(),
        }
    }
}

impl Excerpt {
    fn of(heading: &'static str, text: &str, part: &Range<usize>) -> Self {
        let text = text.trim_end();
        let [start, end] =
            [part.start, part.end.max(part.start)].map(|it| text.floor_char_boundary(it));
        let line_before = text[..start].rmatch_indices('\n').nth(MAX_LINES_SHOWN / 2);
        let char_before = text[..start].char_indices().nth_back(MAX_LINE_CHARS);
        let from = line_before
            .map(|it| it.0 + 1)
            .max(char_before.map(|it| it.0));
        let line_after = text[end..]
            .match_indices('\n')
            .nth(MAX_LINES_SHOWN - 1)
            .map(|it| it.0);
        let char_after = text[end..]
            .char_indices()
            .nth(MAX_LINE_CHARS)
            .map(|it| it.0);
        let to = line_after.into_iter().chain(char_after).min();
        let before = from.map_or(text[..start].to_owned(), |from| {
            format!("…{}", &text[from..start])
        });
        let after = to.map_or(text[end..].to_owned(), |to| {
            format!("{} …", &text[end..end + to])
        });
        let parts = [before, text[start..end].to_owned(), after];
        Self { heading, parts }
    }
}

impl FailedCase {
    pub(crate) fn excerpts(&self) -> Vec<Excerpt> {
        let Difference { expected, got } = &self.difference;
        let given = [
            ("Arguments", self.arguments.join(" ")),
            ("Input", self.input.clone()),
        ];
        let given = given.into_iter().filter(|(_, text)| !text.is_empty());
        let outputs = [
            Excerpt::of("Expected", &self.expected, expected),
            Excerpt::of("Got", &self.got, got),
        ];
        given
            .map(|(heading, text)| Excerpt::of(heading, &text, &(0..0)))
            .chain(outputs)
            .collect()
    }

    /// Plain lines for feedback, with a row of `^` under the difference.
    pub(crate) fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for Excerpt { heading, parts } in self.excerpts() {
            let text = parts.concat();
            let text = if text.is_empty() { "(nothing)" } else { &text };
            let [before, part, _] = &parts;
            for (index, line) in text.lines().enumerate() {
                lines.push(format!(
                    "    {:10}{line}",
                    if index == 0 { heading } else { "" }
                ));
                if index == before.matches('\n').count() && !part.is_empty() {
                    let column = before.chars().rev().take_while(|&it| it != '\n').count();
                    lines.push(format!(
                        "    {:1$}{2}",
                        "",
                        10 + column,
                        "^".repeat(part.chars().count())
                    ));
                }
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_difference_is_underlined_and_a_long_output_is_cut_around_it() {
        let case = FailedCase {
            input: "41\n".to_owned(),
            expected: format!("{}é 12\n", "x\n".repeat(20)),
            difference: Difference {
                expected: 43..45,
                got: 0..0,
            },
            ..FailedCase::default()
        };
        let expected = "    Input     41\n    Expected  …x\n              x\n              x\n              x\n              é 12\n                ^^\n    Got       (nothing)";
        assert_eq!(case.lines().join("\n"), expected);
    }
}
