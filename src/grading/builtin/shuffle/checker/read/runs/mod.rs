//! The reader's first stage for a referee, which knows where each run's output begins and ends.
//!
//! Comparing the runs shows which text is the result and which is only a label. Pasted output has
//! no such boundaries, so it skips this stage.

mod location;
mod records;

use itertools::Itertools;

pub(in crate::grading) use self::location::ResultLocation;
use self::records::keys_of_records;

/// Joins the runs' results into one text. A result of several lines is followed by an empty line.
pub(in crate::grading) fn join_results(results: &[String]) -> String {
    let unlabelled = without_label(results);
    let results = unlabelled.as_deref().unwrap_or(results);
    let keys = keys_of_records(results);
    let results = keys.as_deref().unwrap_or(results);
    results.iter().filter(|it| !it.is_empty()).join("\n")
}

/// Removes a label such as `Shuffled deck:`, whose words would look like items that never move.
/// Returns `None` unless every result has the same text before its only colon.
fn without_label(results: &[String]) -> Option<Vec<String>> {
    let (label, _) = results.first()?.split_once(':')?;
    let items_in = |result: &String| {
        let items = result.strip_prefix(label)?.strip_prefix(':')?;
        (!items.contains(':')).then(|| items.to_owned())
    };
    results.iter().map(items_in).collect()
}
