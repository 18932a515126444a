//! The mistakes that can be applied to the model program, grouped by the choice they get wrong.

use super::causes as cause;
use super::program::{LostFraction, SeriesProgram, SumMethod};
use super::variable::{Precision, Type, Update};
use crate::grading::verdict::Cause;

#[derive(Clone, Copy, Debug)]
pub(super) struct Mutation {
    pub cause: Cause,
    /// A rare mistake must match more digits before it is reported.
    pub is_common: bool,
    pub apply: fn(&mut SeriesProgram),
}

const fn common(cause: Cause, apply: fn(&mut SeriesProgram)) -> Mutation {
    Mutation {
        cause,
        is_common: true,
        apply,
    }
}

const fn rare(cause: Cause, apply: fn(&mut SeriesProgram)) -> Mutation {
    Mutation {
        is_common: false,
        ..common(cause, apply)
    }
}

/// Mutations in the same group exclude each other.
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
        p.wrong_power = Some(|x, k| x * k as f64);
    }),
    rare(cause::NO_POWER, |p| {
        p.wrong_power = Some(|x, k| (x as i64 ^ k as i64) as f64);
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
    common(cause::LIBRARY_EXP, |p| p.total = SumMethod::FromLibrary),
    rare(cause::SUM_OVERWRITTEN, |p| p.total = SumMethod::Overwritten),
];

pub(super) fn single_mutations() -> impl Iterator<Item = Mutation> {
    CHOICES.into_iter().flatten().copied()
}

pub(super) fn mutation_pairs() -> Vec<[Mutation; 2]> {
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
