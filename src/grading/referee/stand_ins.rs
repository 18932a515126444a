//! The harness has only the common parts of the libraries that it stands in for. So a name that the
//! compiler does not know may be missing from steplab, and not misspelt.

use super::rule_result::{RuleResult, unsure};
use crate::trace::Sources;

/// Each header, and how its names begin.
const HEADERS: [(&str, &[&str]); 4] = [
    ("windows.h", &[""]),
    ("Windows.h", &[""]),
    ("conio.h", &[""]),
    ("fssimplewindow.h", &["gl", "GL", "Fs", "FS", "Ys"]),
];
/// As GCC, Clang and the linker put it.
const WORDS_FOR_UNKNOWN: [&str; 5] = [
    "not declared",
    "undeclared",
    "does not name a type",
    "unknown type name",
    "undefined reference",
];

pub(in crate::grading) fn require_no_gap_in_stand_in(
    sources: &Sources,
    compile_error: &str,
) -> RuleResult<()> {
    let is_unknown = WORDS_FOR_UNKNOWN
        .iter()
        .any(|words| compile_error.contains(words));
    let Some(name) = compile_error.split('\'').nth(1).filter(|_| is_unknown) else {
        return Ok(());
    };
    for (header, beginnings) in HEADERS {
        if sources.mentions(header) && beginnings.iter().any(|start| name.starts_with(start)) {
            return unsure(format!(
                "{compile_error} steplab has only a part of {header}, so try it by hand."
            ));
        }
    }
    Ok(())
}
