//! Finds where a value was last assigned, changed or lost.

use rustc_hash::FxHashSet;

use super::heap::Heap;
use super::navigation::program_at;
use super::reads::{accesses_of, statement_at};
use super::rules::Program;
use crate::sim::History;
use crate::trace::syntax::code_tokens;
use crate::trace::value::Shown;
use crate::trace::{Change, ObjectId, Place, Root, Value};

/// Each line that might have assigned the same value again costs a seek, so only this many are tried.
const MAX_CANDIDATES: usize = 300;

/// The place that holds the value at the end of a route. For a C++ reference to a number, that is
/// the number's own place.
pub(super) fn holder_of(program: &Program, route: &Place) -> Option<Place> {
    let target = program.snapshot.follow_route(route)?;
    let holder = program.snapshot.end_of_route(route)?;
    let stored = program.snapshot.stored(&holder);
    let is_pointer = matches!(stored, Some(Value::Link(it)) if it.shown != Shown::Target);
    Some(if target.value.is_container() || is_pointer {
        holder
    } else {
        target.place
    })
}

/// The step that first showed the value which is now in this place.
pub(super) fn step_that_showed(history: &History, here: &Program, place: &Place) -> Option<usize> {
    // Assigning a whole list may leave this item unchanged, so compare the values too.
    let differs_before = |step: usize| {
        let before = program_at(history, step - 1);
        before.is_none_or(|before| before.snapshot.stored(place) != here.snapshot.stored(place))
    };
    let sets_it = |change: &Change, step: usize| match change {
        Change::Object(object) => place.root == Root::Object(object.id),
        _ => change.written().is_some_and(|written| {
            written == place
                || (written.overlaps(place)
                    && written.path.len() <= place.path.len()
                    && differs_before(step))
        }),
    };
    let mut steps = here.steps_so_far();
    let found = steps.rfind(|step| step.value.iter().any(|it| sets_it(it, step.step)))?;
    Some(found.step)
}

/// A recording holds only changes. This finds, from the source, the last line from step `since` on
/// that assigned to the place the value which it had already.
pub(super) fn repeated_assignment(
    history: &History,
    here: &Program,
    place: &Place,
    since: usize,
) -> Option<usize> {
    let sources = here.sources()?;
    let slot = here.snapshot.slot(&place.root)?;
    let last_word = match place.path.split_last() {
        None => &*slot.name,
        Some((&index, path)) => slot
            .value
            .at(path)?
            .key(index)
            .and_then(Value::text)
            .unwrap_or("]"),
    };
    let assigns = |text: &str| {
        let tokens = code_tokens(text, sources.language);
        (tokens.windows(3))
            .any(|it| it[0].text == last_word && it[1].text == "=" && it[2].text != "=")
    };
    let lines = sources
        .files
        .iter()
        .flat_map(|file| file.text.lines().zip(1..));
    let lines: FxHashSet<usize> = lines
        .filter(|it| it.0.contains(last_word) && assigns(it.0))
        .map(|it| it.1)
        .collect();
    let is_candidate =
        |change: &Change| matches!(change, Change::Line(_, line) if lines.contains(line));
    let steps = here
        .steps_so_far()
        .rev()
        .skip(1)
        .take_while(|it| it.step >= since);
    let candidates = steps
        .filter(|it| it.value.iter().any(is_candidate))
        .map(|it| it.step);
    candidates.take(MAX_CANDIDATES).find(|&step| {
        let there = program_at(history, step).unwrap_or_default();
        let Some((call, file)) = there
            .running_call()
            .and_then(|it| Some((it, sources.files.get(it.file)?)))
        else {
            return false;
        };
        // Its line may still be waiting for a call.
        let mut waiting = here.snapshot.calls.iter().rev().skip(1);
        if there.returned().is_some()
            || waiting.any(|it| (it.began, it.line) == (call.began, call.line))
        {
            return false;
        }
        let statement = statement_at(file, sources.language, call.line);
        let targets = accesses_of(&statement, sources.language, &there.snapshot).targets;
        targets
            .iter()
            .any(|route| there.snapshot.end_of_route(route).as_ref() == Some(place))
    })
}

/// The steps that showed a change inside this list or object, latest first.
pub(super) fn changes_inside(here: &Program, container: &Place) -> impl Iterator<Item = usize> {
    let changes_it = |change: &Change| {
        change
            .written()
            .is_some_and(|it| it.overlaps(container) && it.path.len() >= container.path.len())
    };
    let steps = here.steps_so_far().rev();
    steps
        .filter(move |step| step.value.iter().any(changes_it))
        .map(|it| it.step)
}

/// The first step since which no variable has led to this object.
pub(super) fn step_that_lost(history: &History, here: &Program, id: ObjectId) -> Option<usize> {
    let mentions_it = |change: &Change| {
        let mut is_found = matches!(change, Change::Object(object) if object.id == id);
        if let Change::Set(_, value) | Change::Returned(value) = change {
            value.for_each_object(&mut |other| is_found |= other == id);
        }
        is_found
    };
    let (mut reached, mut lost) = (
        here.steps_so_far()
            .rfind(|it| it.value.iter().any(mentions_it))?
            .step,
        here.step,
    );
    while reached + 1 < lost {
        let middle = reached.midpoint(lost);
        if Heap::reaches(&program_at(history, middle)?, id) {
            reached = middle;
        } else {
            lost = middle;
        }
    }
    Some(lost)
}
