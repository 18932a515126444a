//! The harness seeds C's `rand` for a program that does not, which hides that it never varies.

use crate::trace::syntax::code_tokens;
use crate::trace::{Language, Sources};

pub(in crate::grading) fn never_seeds_rand(sources: &Sources) -> bool {
    let names = |name: &str| {
        let mut files = sources.files.iter();
        files.any(|file| {
            code_tokens(&file.text, sources.language)
                .iter()
                .any(|token| token.text == name)
        })
    };
    sources.language == Language::Cpp
        && (names("rand") || names("random_shuffle"))
        && !names("srand")
}
