//! The referee for the series. It finds out how the program wants x and n, and leaves the sums to
//! the lab's checker.

mod asking;
mod rules;
mod sums;

use self::asking::Asking;
use crate::grading::referee::rule::{Rule, Rulebook};

pub(in crate::grading) const RULEBOOK: Rulebook<Asking> = Rulebook {
    learn: Asking::learn,
    rules: &[
        Rule::new(asking::READS_INPUT, rules::reads_input),
        Rule::new(rules::SUM, rules::sum),
        Rule::new(rules::NO_LIBRARY, rules::no_library),
    ],
};
