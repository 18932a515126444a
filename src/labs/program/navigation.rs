//! Finds where a debugger command leads: step over, step out, run, or go to where a value was set.

use super::lab::Action;
use super::rules::Program;
use crate::sim::{History, Inspect, Lab};
use crate::trace::{Change, Language, Root, Snapshot, Value};

/// How many steps are searched first, when going backwards.
const FIRST_STRETCH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Back,
    Forward,
}

/// The debugger's stepping commands. Each stops early if it meets a breakpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepKind {
    Into,
    Over,
    Out,
    /// Continues as far as the recording goes.
    Run,
}

/// Returns the step that a command leads to from the cursor. This may be past the history's last
/// step, if the recording goes further.
pub(crate) fn destination(history: &History, kind: StepKind, direction: Direction) -> usize {
    let Some(here) = history.lab().downcast::<Program>() else {
        return history.step();
    };
    // Before the first step there is no call to step over or out of.
    let depth = match here.sources() {
        Some(_) => here.snapshot.calls.len(),
        None => usize::MAX,
    };
    let should_stop = |there: &Program| {
        let has_arrived = match kind {
            StepKind::Into => true,
            StepKind::Over => there.snapshot.calls.len() <= depth,
            StepKind::Out => there.snapshot.calls.len() < depth,
            StepKind::Run => false,
        };
        has_arrived
            || there.reached(history.breakpoints()).is_some()
            || history.breaking_event(there.step).is_some()
    };
    match direction {
        Direction::Forward => first_stop_after(history, here.clone(), should_stop),
        Direction::Back => last_stop_before(history, here, should_stop),
    }
}

/// Takes the history's next step, or else the recording's next. Returns false if there is none.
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
    should_stop: impl Fn(&Program) -> bool,
) -> usize {
    while advance(history, &mut program) && !should_stop(&program) && !program.needs_ticks() {}
    program.step
}

/// Returns the first step of the run if there is no earlier place to stop.
fn last_stop_before(
    history: &History,
    here: &Program,
    should_stop: impl Fn(&Program) -> bool,
) -> usize {
    let first = here
        .recordings()
        .first()
        .map_or(here.step, |entry| entry.first_step);
    // A program only plays forwards, so search ever longer stretches, each before the last.
    let mut end = here.step;
    while end > first + 1 {
        let start = end
            .saturating_sub(2 * (here.step - end) + FIRST_STRETCH)
            .max(first);
        let Some(mut program) = program_at(history, start) else {
            break;
        };
        let mut stop = None;
        while advance(history, &mut program) && program.step < end {
            stop = should_stop(&program).then_some(program.step).or(stop);
        }
        if let Some(stop) = stop {
            return stop;
        }
        end = start + 1;
    }
    first
}

/// The step may lie beyond the history's last, as far as the recording goes.
pub(crate) fn program_at(history: &History, step: usize) -> Option<Program> {
    let lab = history.tree().lab_at(step.min(history.last_step()));
    let mut program = lab.downcast::<Program>()?.clone();
    while program.step < step && program.steps_left() > 0 {
        program.take_step(&mut Vec::new());
    }
    Some(program)
}

/// Finds the step whose line caused the change first seen at `shown_at`. That is usually the step
/// before. But if that step only returned from a call, like `f` in `print(f(x))`, the caller's line
/// is the cause.
pub(crate) fn step_that_caused(history: &History, shown_at: usize) -> usize {
    let Some(shown) = program_at(history, shown_at) else {
        return shown_at;
    };
    let first = shown.recordings().first().map_or(0, |it| it.first_step);
    let mut step = shown_at.saturating_sub(1).max(first);
    while step > first
        && let Some(there) = program_at(history, step)
        && (there.returned().is_some()
            || (there.snapshot.calls.len() > shown.snapshot.calls.len() && only_returns(&there)))
    {
        let depth = there.snapshot.calls.len();
        step = last_stop_before(history, &there, |earlier| {
            earlier.snapshot.calls.len() < depth
        });
    }
    step
}

/// A recording from before version 5 of the format has no steps for returns.
fn only_returns(program: &Program) -> bool {
    let text = program
        .running_call()
        .and_then(|call| program.sources()?.files.get(call.file)?.line(call.line));
    text.is_some_and(|text| text.trim() == "}" || text.trim_start().starts_with("return"))
}

/// Returns `[step, new value]` for each change of the numeric variable with this label. It includes
/// steps after the cursor, up to the end of the current recording.
pub(crate) fn values_over_time(program: &Program, label: &str) -> Vec<[f64; 2]> {
    // Through a reference, a write to any other place may change it.
    let is_plain = !label.contains(['.', '['])
        && program
            .sources()
            .is_some_and(|it| it.language != Language::Cpp);
    let may_set_it = |change: &Change| match change.written().map(|place| &place.root) {
        Some(Root::Variable(_, name)) if is_plain => **name == *label,
        Some(Root::Object(_)) if is_plain => false,
        written => written.is_some(),
    };
    let mut snapshot = Snapshot::default();
    let mut points: Vec<[f64; 2]> = Vec::new();
    for step in program.steps_until(usize::MAX) {
        for change in step.value {
            snapshot.apply(change, step.step);
        }
        if step.value.iter().any(may_set_it)
            && let Some(number) = snapshot.value_named(label).and_then(Value::number)
            && points.last().is_none_or(|&[_, last]| last != number)
        {
            points.push([step.step as f64, number]);
        }
    }
    points
}
