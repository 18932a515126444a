//! The referee for the series. It learns how the program expects x and n to be typed, and passes
//! the printed sums to the output checker.

mod input_format;
mod rules;
mod sums;

use self::input_format::InputFormat;
use crate::grading::referee::rule::{Rule, Rulebook};

/// What an exercise's file states under `[interface]`. Whatever it leaves out is found by trying.
#[derive(Clone, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::grading) struct StatedInterface {}

pub(in crate::grading) const RULEBOOK: Rulebook<StatedInterface, InputFormat> = Rulebook {
    learn: |_, games| InputFormat::learn(games),
    rules: &[
        Rule::new(input_format::READS_INPUT, rules::reads_input),
        Rule::new(rules::SUM, rules::sum),
        Rule::new(rules::NO_LIBRARY, rules::no_library),
    ],
};
