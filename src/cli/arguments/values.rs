//! Parses argument values and checks their ranges. Also builds the help text that is generated.

use crate::labs::LabId;
use crate::labs::cannon::AIMS;
use crate::labs::exp::{N_LIMITS, X_LIMITS};
use crate::labs::memory::PAIR_LIMITS;
use crate::labs::shuffle::SIZE_LIMITS;
use crate::labs::shuffle::analysis::MAX_TRIALS;
use crate::sim::{MAX_STEPS, Named, Result, number, one_of};

/// Lists the choices for a help text, such as `light or dark`.
pub(super) fn names_of<T: Named>() -> String {
    one_of(T::ALL.iter().map(|choice| choice.name()))
}

/// The text that `--help` shows for `--do`.
pub(super) fn actions_help() -> String {
    let mut lines = vec![
        "Actions, with `;` between them:".to_owned(),
        "  all      wait TICKS, new".to_owned(),
    ];
    for lab in LabId::ALL {
        // Not every terminal can show an ellipsis.
        let usage = lab.profile().usage.replace('…', "...");
        lines.push(format!("  {:<8} {usage}", lab.name()));
    }
    lines.join("\n")
}

pub(crate) fn x(text: &str) -> Result<f64> {
    number::parse_float(text, "x", X_LIMITS)
}

pub(crate) fn n(text: &str) -> Result<usize> {
    number::parse_integer(text, "n", N_LIMITS)
}

pub(super) fn step(text: &str) -> Result<usize> {
    number::parse_integer(text, "a step", 0..=MAX_STEPS)
}

pub(super) fn slide(text: &str) -> Result<usize> {
    number::parse_integer(text, "a slide", 1..=MAX_STEPS)
}

pub(super) fn size(text: &str) -> Result<usize> {
    number::parse_integer(text, "the size", SIZE_LIMITS)
}

pub(super) fn trials(text: &str) -> Result<usize> {
    number::parse_integer(text, "trials", 1..=MAX_TRIALS)
}

pub(super) fn pairs(text: &str) -> Result<usize> {
    number::parse_integer(text, "pairs", PAIR_LIMITS)
}

pub(super) fn angle(text: &str) -> Result<f64> {
    number::parse_float(text, "the angle", 0.0..=(AIMS - 1) as f64)
}
