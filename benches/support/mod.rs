//! What the benchmarks share.

use std::process::{Command, Stdio};

pub(crate) const STEPLAB: &str = env!("CARGO_BIN_EXE_steplab");

/// Runs a command to its end, and gives what it printed.
pub(crate) fn output_of(command: &mut Command) -> String {
    let output = command
        // What is to be timed must not be stopped for taking long.
        .env("STEPLAB_TIME_LIMIT", "600")
        .stderr(Stdio::inherit())
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(!output.stdout.is_empty(), "{command:?} printed nothing");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
