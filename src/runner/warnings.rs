//! What is doubtful about a program that does compile.

use itertools::Itertools;

use crate::trace::syntax::code_tokens;
use crate::trace::{Failure, LOST_LETTER, Language, Sources};

pub(super) const MAX_WARNINGS: usize = 20;
const MAX_WARNING_BYTES: usize = 300;
pub(super) const WRONG_ENCODING: &str = "This line has letters in an encoding other than UTF-8, \
    such as Latin-1: save the file as UTF-8.";

/// Finds `NAME:12:` in a compiler message, and returns the file's index and the line number.
pub(super) fn find_location(message: &str, names: &[String]) -> Option<(usize, usize)> {
    let message = message.replace('\\', "/");
    names.iter().enumerate().find_map(|(file, name)| {
        let (before, after) = message.split_once(&format!("{name}:"))?;
        let is_whole_name = before.is_empty() || before.ends_with(['/', ' ']);
        let line = after.split([':', ',']).next()?.parse().ok()?;
        is_whole_name.then_some((file, line))
    })
}

/// `names` are the names of the source files, as the compiler was given them.
pub(super) fn of_compiler(messages: &str, names: &[String]) -> Vec<Failure> {
    let warnings = messages.lines().filter_map(|line| {
        // The indented lines quote the source.
        let (place, text) = line
            .split_once("warning: ")
            .filter(|_| !line.starts_with(' '))?;
        let (file, line) = find_location(place, names)?;
        // GCC names a variable of its own like this, when it has filled one with a pattern.
        if text.starts_with("'D.") {
            return None;
        }
        let text = &text[..text.floor_char_boundary(MAX_WARNING_BYTES)];
        let text = text.split(" [-W").next()?.trim_end_matches('.');
        let advice = if lacks_ampersand(text) {
            " Is an & missing before the variable?"
        } else {
            ""
        };
        Some(Failure {
            file,
            line: Some(line),
            message: format!("The compiler warns: {text}.{advice}"),
        })
    });
    warnings.unique().take(MAX_WARNINGS).collect()
}

/// GCC and Clang both quote the type that the format wants, and then the argument's.
fn lacks_ampersand(warning: &str) -> bool {
    let quoted = warning.split('\'').skip(1).step_by(2);
    let types = quoted.filter(|it| !it.starts_with('%')).collect_vec();
    warning.starts_with("format")
        && matches!(types[..], [wanted, given, ..] if wanted.ends_with('*') && !given.contains('*'))
        && (types[0] != "char *" && types[0] != "char*" || warning.contains("'%c'"))
        && !types[0].starts_with("void")
}

pub(super) fn has_lost_letters(code: &str, language: Language) -> bool {
    code.contains(LOST_LETTER)
        && (code_tokens(code, language).iter()).any(|it| it.text.contains(LOST_LETTER))
}

/// Comments do not matter, but such a letter in a string changes what the program prints.
pub(super) fn of_encoding(sources: &Sources) -> Option<Failure> {
    let mut files = sources.files.iter().enumerate();
    let (file, source) = files.find(|(_, it)| has_lost_letters(&it.text, sources.language))?;
    let line = source
        .text
        .lines()
        .position(|it| has_lost_letters(it, sources.language))?;
    Some(Failure {
        file,
        line: Some(line + 1),
        message: WRONG_ENCODING.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_number_given_for_its_address_lacks_an_ampersand() {
        for (warning, is_lacking) in [
            (
                "format '%d' expects argument of type 'int *', but argument 2 has type 'int'",
                true,
            ),
            (
                "format specifies type 'double *' but the argument has type 'double'",
                true,
            ),
            (
                "format '%c' expects argument of type 'char *', but argument 2 has type 'int'",
                true,
            ),
            (
                "format '%s' expects argument of type 'char *', but argument 2 has type 'int'",
                false,
            ),
            (
                "format '%d' expects argument of type 'int', but argument 2 has type 'int *'",
                false,
            ),
            (
                "format '%f' expects argument of type 'float *', but argument 2 has type 'double *'",
                false,
            ),
        ] {
            let messages =
                format!("./a.c:5:9: warning: {warning} [-Wformat=]\n    5 | a.c:1: warning: x");
            let warnings = of_compiler(&messages, &["a.c".to_owned()]);
            assert_eq!((warnings.len(), warnings[0].line), (1, Some(5)));
            assert_eq!(warnings[0].message.contains('&'), is_lacking, "{warning}");
        }
    }
}
