//! The reader's first stage for a referee, which knows where each run's output begins and ends.
//!
//! Comparing the runs shows which text is the result and which is only a label. Pasted output has
//! no such boundaries, so it skips this stage.

mod location;
mod records;

pub(in crate::grading) use self::location::ResultLocation;
use self::records::keys_of_records;

/// Joins the runs' results into one text. A result of several lines is followed by an empty line.
pub(in crate::grading) fn join_results(results: Vec<String>) -> String {
    let results = without_label(&results).unwrap_or(results);
    let mut results = keys_of_records(&results).unwrap_or(results);
    results.retain(|result| !result.is_empty());
    results.join("\n")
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
