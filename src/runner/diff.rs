//! Finds a short list of changes that turn one value into another.

use std::ops::Range;
use std::sync::Arc;

use crate::trace::change::Splice;
use crate::trace::{Change, Place, Value};

/// If more children than this have changed in place, they are stored together.
const MAX_CHILDREN_SET: usize = 8;

/// Adds the changes for the children of `old` from index `from` on, which become those of `new`.
pub(super) fn diff_tail(
    old: &Value,
    from: usize,
    new: &Value,
    place: &Place,
    out: &mut Vec<Change>,
) {
    let (old_count, new_count) = (old.child_count() - from, new.child_count());
    let is_same =
        |a: usize, b: usize| old.child(from + a) == new.child(b) && old.key(from + a) == new.key(b);
    let splice = |at: usize, removed: usize, inserted: Range<usize>| {
        let (at, inserted) = (from + at, part_of(new, inserted));
        Change::Splice(
            Arc::new(place.clone()),
            Box::new(Splice {
                at,
                removed,
                inserted,
            }),
        )
    };
    let shared = old_count.min(new_count);
    let differing = (0..shared).filter(|&index| !is_same(index, index));
    let differing: Vec<_> = differing.take(MAX_CHILDREN_SET + 1).collect();
    let keeps_key = |&index: &usize| old.key(from + index) == new.key(index);
    let mut kept = (shared, shared);
    if differing.len() <= MAX_CHILDREN_SET && differing.iter().all(keeps_key) {
        for index in differing {
            if let Some((old, new)) = old.child(from + index).zip(new.child(index)) {
                diff(old, new, place.child(from + index), out);
            }
        }
    } else {
        // Something was put in or taken out, which shifted what comes after it. In a list that is
        // cut short, the length does not tell by how much.
        let start = differing[0];
        let shifts = [(old_count - shared, new_count - shared), (1, 0), (0, 1)];
        let runs = shifts.map(|(removed, added)| {
            let pairs = (start + removed..old_count).zip(start + added..new_count);
            (
                pairs.take_while(|&(a, b)| is_same(a, b)).count(),
                removed,
                added,
            )
        });
        kept = (start, start);
        if let Some((length @ 1.., removed, added)) = runs.into_iter().max() {
            out.push(splice(start, removed, start..start + added));
            kept = (start + removed + length, start + added + length);
        }
    }
    let (old_kept, new_kept) = kept;
    match new.items().map(|items| &items[new_kept..]) {
        _ if kept == (old_count, new_count) => {}
        Some([item]) if old_kept == old_count => {
            out.push(Change::Set(
                Arc::new(place.child(from + new_kept)),
                item.clone(),
            ));
        }
        _ => out.push(splice(new_kept, old_count - old_kept, new_kept..new_count)),
    }
}

pub(super) fn diff(old: &Value, new: &Value, place: Place, out: &mut Vec<Change>) {
    if are_alike(old, new) {
        diff_tail(old, 0, new, &place, out);
    } else if old != new {
        out.push(Change::Set(Arc::new(place), new.clone()));
    }
}

/// Whether the two can have each other's children.
pub(super) fn are_alike(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::List(_), Value::List(_)) => true,
        (Value::Record(old), Value::Record(new)) => old.kind == new.kind,
        _ => false,
    }
}

fn part_of(container: &Value, range: Range<usize>) -> Value {
    match container {
        Value::Record(record) => Value::record(&record.kind, record.fields[range].to_vec()),
        _ => Value::list(container.items().unwrap_or_default()[range].to_vec()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Rng;
    use crate::trace::Snapshot;

    fn changes_between(old: &Value, new: &Value) -> Vec<Change> {
        let place = Place::variable(None, &"a".into());
        let (mut snapshot, mut changes) = (Snapshot::default(), Vec::new());
        snapshot.apply(&Change::Set(Arc::new(place.clone()), old.clone()), 0);
        diff(old, new, place.clone(), &mut changes);
        for change in &changes {
            snapshot.apply(change, 1);
        }
        assert_eq!(snapshot.stored(&place), Some(new), "from {old}");
        changes
    }

    fn list(numbers: impl IntoIterator<Item = usize>) -> Value {
        Value::list(
            numbers
                .into_iter()
                .map(|it| Value::Int(it as i64))
                .collect(),
        )
    }

    #[test]
    fn the_changes_always_lead_to_the_new_value() {
        let mut rng = Rng::new(1, "diff");
        let map = |keys: &[usize]| {
            let entry = |&key: &usize| (Value::Int(key as i64), list(0..key % 3));
            Value::record(&"map".into(), keys.iter().map(entry).collect())
        };
        for _ in 0..2_000 {
            let old: Vec<_> = (0..rng.index(0, 30)).map(|_| rng.index(0, 6)).collect();
            let mut new = old.clone();
            for _ in 0..rng.index(0, 4) {
                let at = rng.index(0, new.len() + 1);
                let end = (at + rng.index(0, 3)).min(new.len());
                let inserted = vec![rng.index(0, 6); rng.index(0, 3)];
                new.splice(at..end, inserted);
            }
            changes_between(&map(&old), &map(&new));
            changes_between(&list(old), &list(new));
        }
    }

    #[test]
    fn a_queue_that_moves_on_stores_only_its_new_item() {
        let changes = changes_between(&list(0..1_000), &list(1..1_001));
        let [Change::Splice(_, front), Change::Set(_, back)] = &changes[..] else {
            panic!("{changes:?}");
        };
        assert_eq!((front.removed, front.inserted.child_count()), (1, 0));
        assert_eq!(*back, Value::Int(1_000));
    }
}
