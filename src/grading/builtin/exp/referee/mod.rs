//! The referee for the series. It finds out how the program wants x and n, and leaves the sums to
//! the lab's checker.

mod asking;
mod rules;
mod sums;

use self::asking::Asking;
use crate::grading::referee::rule::{Rule, Rulebook};

pub(in crate::grading) const RULEBOOK: Rulebook<Asking> = Rulebook {
    keywords: &["exp", "series", "taylor", "factorial", "term", "sum"],
    learn: Asking::learn,
    points_for_running: 1.0,
    rules: &[
        Rule::new(
            asking::READS_INPUT,
            "It asks for x and n",
            2.0,
            rules::reads_input,
        ),
        Rule::new(rules::SUM, "The sum is right", 5.0, rules::sum),
        Rule::new(
            rules::NO_LIBRARY,
            "It uses no library maths",
            2.0,
            rules::no_library,
        ),
    ],
};
