//! Helpers for the labs' tests.

use crate::sim::{Lab, ScriptLibrary, Timeline, Track, split_actions};

/// A timeline on which `actions` have been played.
pub(crate) fn played<L: Lab>(seed: u64, actions: &str) -> Timeline<L> {
    let mut timeline = Timeline::new(seed);
    play(&mut timeline, actions);
    timeline
}

pub(crate) fn play(track: &mut dyn Track, actions: &str) {
    for action in split_actions(actions) {
        track
            .perform(action, &ScriptLibrary::default(), false)
            .expect(action);
    }
}

pub(crate) fn after<L: Lab>(seed: u64, actions: &str) -> L {
    played::<L>(seed, actions).state().clone()
}

/// The reason why `action` is refused after `actions`. Checks that it changed nothing.
pub(crate) fn refusal<L: Lab>(actions: &str, action: &str) -> String {
    let mut timeline = played::<L>(1, actions);
    let before = (timeline.state().clone(), timeline.steps());
    let reason = timeline
        .perform(action, &ScriptLibrary::default(), false)
        .expect_err(action);
    assert_eq!((timeline.state().clone(), timeline.steps()), before);
    reason.to_string()
}

/// The text of a file under `tests/data`.
pub(crate) fn data(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR")))
        .expect(name)
}

/// The rows of a CSV file under `tests/data`, without its header.
pub(crate) fn rows(name: &str) -> Vec<Vec<String>> {
    let rows: Vec<Vec<_>> = data(name)
        .lines()
        .skip(1)
        .map(|line| line.split(',').map(str::to_owned).collect())
        .collect();
    assert!(!rows.is_empty(), "{name} is empty");
    rows
}

pub(crate) fn real(text: &str) -> f64 {
    text.parse().expect(text)
}

#[track_caller]
pub(crate) fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}
