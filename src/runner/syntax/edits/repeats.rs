//! Edits that make the same change in several places of a line, as for both a row and a column.

use itertools::Itertools;

use super::{Edit, Kind, MAX_EDIT_BYTES};
use crate::trace::Sources;

/// Compared with the weight of the change in one place.
const WEIGHT: f32 = 0.7;

pub(super) fn of(edits: &[Edit], sources: &Sources) -> Vec<Edit> {
    let source_of = |edit: &Edit| &sources.files[edit.file].text;
    let change = |edit: &&Edit| {
        let old = &source_of(edit)[edit.range.clone()];
        (edit.file, edit.line, old, edit.text.clone())
    };
    // A name that is wrong wherever it is used is better mended where it gets its value.
    let is_name = |edit: &&Edit| change(edit).2.starts_with(char::is_alphabetic);
    let repeatable = (edits.iter())
        .filter(|it| it.kind == Kind::Comparison || it.kind == Kind::Constant && !is_name(it))
        .sorted_by(|a, b| b.weight.total_cmp(&a.weight))
        .sorted_by_cached_key(|it| (change(it), it.range.start))
        .dedup_by(|a, b| a.range == b.range && a.text == b.text)
        .collect_vec();
    let joined = |same: &[&Edit]| {
        let [first, .., last] = same else { return None };
        let between = |(a, b): (&&Edit, &&Edit)| source_of(a).get(a.range.end..b.range.start);
        let gaps: Vec<_> = same
            .iter()
            .tuple_windows()
            .map(between)
            .collect::<Option<_>>()?;
        let text = [&[""], &gaps[..], &[""]].concat().join(&first.text);
        (text.len() <= MAX_EDIT_BYTES).then(|| Edit {
            weight: WEIGHT * first.weight,
            range: first.range.start..last.range.end,
            text,
            ..(*first).clone()
        })
    };
    let groups = repeatable.chunk_by(|a, b| change(a) == change(b));
    groups.filter_map(joined).collect()
}
