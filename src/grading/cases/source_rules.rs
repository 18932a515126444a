//! Checks `forbid` and `require` against a program's syntax tree.

use crate::grading::verdict::Verdict;
use crate::runner::{Calls, NamedCall, Place};
use crate::sim::one_of;
use crate::trace::Sources;

/// How the program uses a name or a construct: where, and whether that is certain.
fn find(calls: &Calls, name: &str, counts_own: bool) -> Option<(Place, bool)> {
    let best = |found: Vec<NamedCall>| {
        let counted = found
            .into_iter()
            .filter(|it| counts_own || it.is_own != Some(true));
        counted
            .map(|it| (it.place, counts_own || it.is_own.is_some()))
            .min_by_key(|&(_, is_certain)| !is_certain)
    };
    match name.to_lowercase().as_str() {
        "loop" => calls.first_loop.map(|place| (place, true)),
        "recursion" => calls.recursion().map(|it| (it.place, it.is_own.is_some())),
        _ => best(calls.named(name)),
    }
}

fn in_words(name: &str) -> String {
    match name.to_lowercase().as_str() {
        "loop" => "a loop".to_owned(),
        "recursion" => "recursion".to_owned(),
        _ => format!("`{name}`"),
    }
}

/// Where the program certainly uses one of these.
pub(in crate::grading) fn forbidden_place(sources: &Sources, forbid: &[String]) -> Option<Place> {
    let calls = Calls::of(sources);
    let mut uses = forbid.iter().filter_map(|name| find(&calls, name, false));
    uses.find(|&(_, is_certain)| is_certain)
        .map(|(place, _)| place)
}

/// A program's own function may have a forbidden name, and may be the one that is required.
pub(in crate::grading) fn judge_source(
    sources: &Sources,
    forbid: &[String],
    require: &[String],
) -> (Verdict, String) {
    let calls = Calls::of(sources);
    let at = |place: Place| match sources.files.len() {
        1 => format!("Line {}", place.line),
        _ => format!("{}, line {},", sources.name_of(place.file), place.line),
    };
    let forbidden = forbid.iter().filter_map(|name| {
        let (place, is_certain) = find(&calls, name, false)?;
        Some(if is_certain {
            (
                Verdict::Fault,
                format!(
                    "{} uses {}, which is not allowed here.",
                    at(place),
                    in_words(name)
                ),
            )
        } else {
            (
                Verdict::Unsure,
                format!(
                    "{} may use {}, or a method of the program's own.",
                    at(place),
                    in_words(name)
                ),
            )
        })
    });
    let missing = require
        .iter()
        .filter_map(|name| match find(&calls, name, true) {
            Some((_, true)) => None,
            Some((place, false)) => Some((
                Verdict::Unsure,
                format!(
                    "{} may use {}, or a library's method of the same name.",
                    at(place),
                    in_words(name)
                ),
            )),
            None => Some((
                Verdict::Fault,
                format!("It must use {}, and does not.", in_words(name)),
            )),
        });
    let worst = forbidden
        .chain(missing)
        .min_by_key(|&(verdict, _)| verdict != Verdict::Fault);
    worst.unwrap_or_else(|| {
        let list = |names: &[String]| names.iter().map(|it| in_words(it)).collect::<Vec<_>>();
        let uses =
            (!require.is_empty()).then(|| format!("It uses {}.", list(require).join(" and ")));
        let avoids = (!forbid.is_empty()).then(|| {
            format!(
                "It does not use {}.",
                one_of(list(forbid).iter().map(String::as_str))
            )
        });
        (
            Verdict::Pass,
            uses.into_iter().chain(avoids).collect::<Vec<_>>().join(" "),
        )
    })
}
