//! The referee for the series. It learns how x and n are typed, and checks the sums that result.

mod discovery;
mod input_format;
mod library;
mod prompts;
mod rules;
mod stated;
mod sums;

use self::input_format::InputFormat;
use self::stated::StatedInterface;
use crate::grading::referee::rule::{Rule, Rulebook};

pub(in crate::grading) const RULEBOOK: Rulebook<StatedInterface, InputFormat> = Rulebook {
    learn: |stated, games| stated.remind(discovery::learn(stated, games)),
    // Even the meaning of n is learned from the sums, so none of it can be kept.
    relearn: |stated, _, _, games| stated.remind(discovery::learn(stated, games)),
    rules: &[
        Rule::new(rules::READS_INPUT, rules::reads_input),
        Rule::new(rules::SUM, |it, games| {
            it.stated.remind(rules::sum(it, games))
        }),
        Rule::new(library::NO_LIBRARY, library::no_library),
    ],
};
