//! Finds the step to go to: past a call, out of one, at a breakpoint, or where a value was set.

use super::lab::Action;
use super::rules::Program;
use crate::sim::{History, Inspect, Lab};
use crate::trace::{Change, Place, Snapshot, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Back,
    Forward,
}

/// A breakpoint on the way ends each of them early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stride {
    Into,
    Over,
    Out,
    /// As far as the program goes.
    Run,
}

/// The step that a stride from the cursor leads to. It may lie past the history's last step, if the
/// recording goes further.
pub(crate) fn destination(history: &History, stride: Stride, direction: Direction) -> usize {
    let Some(here) = history.lab().downcast::<Program>() else {
        return history.step();
    };
    let depth = here.snapshot.calls.len();
    let is_a_stop = |there: &Program| {
        let has_arrived = match stride {
            Stride::Into => true,
            Stride::Over => there.snapshot.calls.len() <= depth,
            Stride::Out => there.snapshot.calls.len() < depth,
            Stride::Run => false,
        };
        has_arrived
            || there.reached(history.breakpoints()).is_some()
            || history.breaking_event(there.step).is_some()
    };
    match direction {
        Direction::Forward => first_stop_after(history, here.clone(), is_a_stop),
        Direction::Back => last_stop_before(history, here, is_a_stop),
    }
}

/// Takes the step that the history has next, or else the recording's next. Tells whether there is one.
fn advance(history: &History, program: &mut Program) -> bool {
    let next = program.step + 1;
    let recorded = (next <= history.last_step()).then(|| history.tree().action_at(next));
    let action = recorded.flatten().and_then(|action| action.downcast());
    program
        .act(action.unwrap_or(&Action::Line), &mut Vec::new())
        .is_ok()
}

fn first_stop_after(
    history: &History,
    mut program: Program,
    is_a_stop: impl Fn(&Program) -> bool,
) -> usize {
    while advance(history, &mut program) && !is_a_stop(&program) && !program.needs_ticks() {}
    program.step
}

/// With none, the first step of the run.
fn last_stop_before(
    history: &History,
    here: &Program,
    is_a_stop: impl Fn(&Program) -> bool,
) -> usize {
    let mut stop = here
        .played()
        .first()
        .map_or(here.step, |played| played.first_step);
    let Some(mut program) = program_at(history, stop) else {
        return stop;
    };
    while advance(history, &mut program) && program.step < here.step {
        if is_a_stop(&program) {
            stop = program.step;
        }
    }
    stop
}

pub(crate) fn program_at(history: &History, step: usize) -> Option<Program> {
    history.tree().lab_at(step).downcast().cloned()
}

/// The step whose line last gave this place another value.
pub(crate) fn step_that_set(history: &History, place: &Place) -> Option<usize> {
    let here = history.lab().downcast::<Program>()?;
    let sets_it = |change: &Change| matches!(change, Change::Set(set, _) if set.overlaps(place));
    let mut steps = here
        .steps_so_far()
        .filter(|step| step.value.iter().any(sets_it));
    // A list may have been set whole, while this item stayed as it was.
    let differs_before = |step: usize| {
        let before = program_at(history, step - 1);
        before.is_none_or(|before| before.snapshot.value_at(place) != here.snapshot.value_at(place))
    };
    let shown_at = steps.rfind(|step| differs_before(step.step))?.step;
    Some(step_that_caused(history, shown_at))
}

/// The step whose line did what first shows at `shown_at`. That is the one before, unless it only
/// returned to a line that was under way, as `f` does in `print(f(x))`.
pub(crate) fn step_that_caused(history: &History, shown_at: usize) -> usize {
    let Some(shown) = program_at(history, shown_at) else {
        return shown_at;
    };
    let first = shown.played().first().map_or(0, |played| played.first_step);
    let mut step = shown_at.saturating_sub(1).max(first);
    while step > first
        && let Some(there) = program_at(history, step)
        && there.snapshot.calls.len() > shown.snapshot.calls.len()
        && only_returns(&there)
    {
        let depth = there.snapshot.calls.len();
        step = last_stop_before(history, &there, |earlier| {
            earlier.snapshot.calls.len() < depth
        });
    }
    step
}

fn only_returns(program: &Program) -> bool {
    let text = program
        .running_call()
        .and_then(|call| program.sources()?.files.get(call.file)?.line(call.line));
    text.is_some_and(|text| text.trim() == "}" || text.trim_start().starts_with("return"))
}

/// Each step at which the number with this label changes, with its new value. It looks as far ahead
/// as the recording that is being played.
pub(crate) fn values_over_time(program: &Program, label: &str) -> Vec<[f64; 2]> {
    let may_set_it = |change: &Change| matches!(change, Change::Set(place, _) if label.starts_with(&*place.name));
    let mut snapshot = Snapshot::default();
    let mut points: Vec<[f64; 2]> = Vec::new();
    for step in program.steps_until(usize::MAX) {
        for change in step.value {
            snapshot.apply(change, step.step);
        }
        if step.value.iter().any(may_set_it)
            && let Some(number) = snapshot.value_labelled(label).and_then(Value::number)
            && points.last().is_none_or(|&[_, last]| last != number)
        {
            points.push([step.step as f64, number]);
        }
    }
    points
}
