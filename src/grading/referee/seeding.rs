//! Detects a missing `srand` in the source. A run cannot show it, because the harness seeds `rand`.

use crate::trace::syntax::code_tokens;
use crate::trace::{Language, Sources};

pub(in crate::grading) fn never_seeds_rand(sources: &Sources) -> bool {
    let uses = |name: &str| {
        let mut files = sources.files.iter();
        files.any(|file| {
            code_tokens(&file.text, sources.language)
                .iter()
                .any(|token| token.text == name)
        })
    };
    sources.language == Language::Cpp && (uses("rand") || uses("random_shuffle")) && !uses("srand")
}
