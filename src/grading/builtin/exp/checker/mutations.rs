//! The choices that a student makes, and the ways to get each of them wrong.

use super::causes as cause;
use super::program::{LostFraction, Program, Total};
use super::variable::{Precision, Type, Update};
use crate::grading::verdict::Cause;

/// One wrong choice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mutation {
    pub cause: Cause,
    /// A rare slip must explain more digits before it is believed.
    pub is_common: bool,
    pub make: fn(&mut Program),
}

const fn common(cause: Cause, make: fn(&mut Program)) -> Mutation {
    Mutation {
        cause,
        is_common: true,
        make,
    }
}

const fn rare(cause: Cause, make: fn(&mut Program)) -> Mutation {
    Mutation {
        is_common: false,
        ..common(cause, make)
    }
}

/// A program makes at most one slip in each choice.
pub(super) const CHOICES: [&[Mutation]; 10] = [
    FACTORIAL_TYPE,
    POWER_TYPE,
    LAST_TERM,
    FIRST_TERM,
    FACTORIAL_UPDATE,
    POWER_UPDATE,
    TOTAL,
    FRACTIONS,
    TYPE_OF_X,
    PRECISION,
];

const FIRST_TERM: &[Mutation] = &[
    common(cause::MISSING_ONE, |p| p.extra_ones = -1.0),
    common(cause::ONE_TWICE, |p| p.extra_ones = 1.0),
];

const LAST_TERM: &[Mutation] = &[
    common(cause::TERM_SHORT, |p| p.extra_terms = -1),
    common(cause::TERM_EXTRA, |p| p.extra_terms = 1),
];

const FACTORIAL_TYPE: &[Mutation] = &[
    common(cause::INT_FACTORIAL, |p| p.factorial_type = Type::Int),
    common(cause::LONG_FACTORIAL, |p| p.factorial_type = Type::Long),
    rare(cause::INT_FACTORIAL, |p| {
        p.factorial_type = Type::UnsignedInt;
    }),
    rare(cause::LONG_FACTORIAL, |p| {
        p.factorial_type = Type::UnsignedLong;
    }),
];

const POWER_TYPE: &[Mutation] = &[
    rare(cause::INT_POWER, |p| p.power_type = Type::Int),
    rare(cause::INT_POWER, |p| p.power_type = Type::Long),
];

const TYPE_OF_X: &[Mutation] = &[rare(cause::INT_X, |p| p.truncates_x = true)];

const PRECISION: &[Mutation] = &[common(cause::SINGLE_PRECISION, |p| {
    p.precision = Precision::Single;
})];

const FACTORIAL_UPDATE: &[Mutation] = &[
    common(cause::FACTORIAL_NOT_RESET, |p| {
        p.factorial_update = Update::NotReset;
    }),
    common(cause::DIVISION_BY_ZERO, |p| {
        p.factorial_update = Update::Zero;
    }),
    rare(cause::FACTORIAL_OFF_BY_ONE, |p| {
        p.factorial_update = Update::Behind;
    }),
    rare(cause::FACTORIAL_OFF_BY_ONE, |p| {
        p.factorial_update = Update::Ahead;
    }),
    rare(cause::NO_FACTORIAL, |p| {
        p.factorial_update = Update::Replaced;
    }),
];

const POWER_UPDATE: &[Mutation] = &[
    rare(cause::POWER_NOT_RESET, |p| {
        p.power_update = Update::NotReset;
    }),
    rare(cause::POWER_OFF_BY_ONE, |p| p.power_update = Update::Behind),
    rare(cause::POWER_OFF_BY_ONE, |p| p.power_update = Update::Ahead),
    rare(cause::NO_POWER, |p| p.power_update = Update::Replaced),
    rare(cause::NO_POWER, |p| {
        p.false_power = Some(|x, k| x * k as f64);
    }),
    rare(cause::NO_POWER, |p| {
        p.false_power = Some(|x, k| (x as i64 ^ k as i64) as f64);
    }),
];

const FRACTIONS: &[Mutation] = &[
    common(cause::INTEGER_DIVISION, |p| {
        p.lost_fraction = Some(LostFraction::Division);
    }),
    common(cause::INTEGER_DIVISION, |p| {
        p.lost_fraction = Some(LostFraction::Reciprocal);
    }),
    rare(cause::INTEGER_DIVISION, |p| {
        p.lost_fraction = Some(LostFraction::Sum);
    }),
];

const TOTAL: &[Mutation] = &[
    common(cause::LIBRARY_EXP, |p| p.total = Total::FromLibrary),
    rare(cause::SUM_OVERWRITTEN, |p| p.total = Total::Overwritten),
];

pub(super) fn single_slips() -> impl Iterator<Item = Mutation> {
    CHOICES.into_iter().flatten().copied()
}

pub(super) fn pairs_of_slips() -> Vec<[Mutation; 2]> {
    let mut pairs = Vec::new();
    for (index, choice) in CHOICES.into_iter().enumerate() {
        for &first in choice {
            for &second in CHOICES[index + 1..].iter().copied().flatten() {
                pairs.push([first, second]);
            }
        }
    }
    pairs
}
