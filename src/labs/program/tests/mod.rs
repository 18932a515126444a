//! These tests use the built-in examples, and small recordings written as JSON.

mod arrays;
mod navigation;
mod recordings;
mod why;

use super::Program;
use crate::labs::testing::{lab_of, play, run_lab};
use crate::sim::History;

/// Plays an example to its end, and leaves the cursor there.
fn example(name: &str) -> History {
    let mut history = run_lab::<Program>(1, &format!("example {name}"));
    let lines = program(&history).steps_left();
    play(&mut history, &format!("line {lines}"));
    history
}

fn program(history: &History) -> &Program {
    lab_of(history)
}

/// The line that is about to run.
fn line(history: &History) -> Option<usize> {
    Some(program(history).running_call()?.line)
}

/// Moves the cursor to just before line `wanted` runs for the `time`th time, counting from 1.
#[track_caller]
fn go_to_line(history: &mut History, wanted: usize, time: usize) {
    let step = (1..history.last_step())
        .filter(|&step| {
            history.seek(step);
            line(history) == Some(wanted)
        })
        .nth(time - 1);
    history.seek(step.expect("the line runs so often"));
}

fn value(history: &History, label: &str) -> Option<String> {
    let value = program(history).snapshot.value_named(label)?;
    Some(value.to_string())
}

#[test]
fn the_factorial_wraps_round_at_13_and_turns_negative_at_17() {
    let history = example("factorial");
    let output = program(&history).output();
    let lines: Vec<_> = output.lines().collect();
    assert_eq!(lines[11], "12! = 479001600");
    assert_eq!(lines[12], "13! = 1932053504, but should be 6227020800");
    assert!(lines[16].starts_with("17! = -288522240"));
    assert!(program(&history).has_ended());
}

#[test]
fn a_swap_by_value_changes_only_its_copies() {
    let mut history = example("swap");
    go_to_line(&mut history, 8, 1);
    assert_eq!(value(&history, "a").as_deref(), Some("6"));
    assert_eq!(value(&history, "x[0]").as_deref(), Some("1"));
    go_to_line(&mut history, 14, 1);
    assert_eq!(value(&history, "x[0]").as_deref(), Some("6"));
}

#[test]
fn a_variable_is_not_there_before_its_line_has_run_or_after_its_block() {
    for (name, variable, declared_on, known_on, gone_on) in [
        ("factorial", "exact", 5, 6, 4),
        ("swap", "kept", 5, 6, 21),
        ("sort", "least", 8, 9, 18),
    ] {
        let mut history = example(name);
        for (line, is_there) in [(declared_on, false), (known_on, true), (gone_on, false)] {
            go_to_line(&mut history, line, 1);
            let found = value(&history, variable);
            assert_eq!(found.is_some(), is_there, "{name}, line {line}");
        }
    }
}
