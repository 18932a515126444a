//! Helpers for the labs' tests.

use crate::sim::{AtBreakpoint, History, Lab, Result, ScriptLibrary, Watchdog, split_actions};

pub(crate) fn run_lab<L: Lab>(seed: u64, actions: &str) -> History {
    let mut history = History::new(L::new(seed));
    play(&mut history, actions);
    history
}

pub(crate) fn play(history: &mut History, actions: &str) {
    for action in split_actions(actions) {
        try_to_play(history, action).expect(action);
    }
}

pub(crate) fn try_to_play(history: &mut History, action: &str) -> Result {
    let steps = history
        .lab()
        .read_steps(action, &ScriptLibrary::default())?;
    history.record(&steps, AtBreakpoint::Continue, &Watchdog::default())
}

/// Returns the lab at the history's cursor, downcast to its concrete type.
pub(crate) fn lab_of<L: Lab>(history: &History) -> &L {
    history.lab().downcast().expect("the history of this lab")
}

pub(crate) fn after<L: Lab>(seed: u64, actions: &str) -> L {
    lab_of::<L>(&run_lab::<L>(seed, actions)).clone()
}

/// Plays `actions`, checks that `action` is refused and changes nothing, and returns the reason.
pub(crate) fn refusal<L: Lab>(actions: &str, action: &str) -> String {
    let mut history = run_lab::<L>(1, actions);
    let before = history.clone();
    let reason = try_to_play(&mut history, action).expect_err(action);
    assert_eq!(lab_of::<L>(&history), lab_of::<L>(&before));
    assert_eq!(history.last_step(), before.last_step());
    reason.to_string()
}

/// Returns the message of every event up to the cursor.
pub(crate) fn event_texts(history: &History) -> Vec<String> {
    let events = history.tree().events_until(history.step());
    events.map(|event| event.value.to_string()).collect()
}

/// The text of a file under `tests/data`.
pub(crate) fn data(name: &str) -> String {
    let path = format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).expect(name)
}

/// The rows of a CSV file under `tests/data`, without its header.
pub(crate) fn rows(name: &str) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for line in data(name).lines().skip(1) {
        rows.push(line.split(',').map(str::to_owned).collect());
    }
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
