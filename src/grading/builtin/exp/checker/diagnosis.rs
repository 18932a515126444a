//! Finds the simplest mistakes that would make a program print a given value.
//!
//! There are so many mutants that some match a few digits by chance. So the less likely a mutant
//! is, the more digits it must match. The mutant with the most digits to spare is reported.

use itertools::Itertools;

use super::causes::DOUBLE_OVERFLOW;
use super::mutations::{Mutation, mutation_pairs, single_mutations};
use super::printed::Printed;
use super::program::{Computed, SeriesProgram, TermFormula};
use super::variable::Precision;
use crate::grading::verdict::Cause;

const COMMON_MUTATION_DIGITS: f64 = 1.0;
const RARE_MUTATION_DIGITS: f64 = 2.2;
/// There are about a hundred times more pairs than common mutations.
const EXTRA_DIGITS_FOR_A_PAIR: f64 = 2.0;
/// Later digits only show the order in which a program rounds.
const MAX_DIGITS: f64 = 12.0;
/// Two mutants are tied if their spare digits differ by less than this.
const TIE_DIGITS: f64 = 0.5;
/// If the error bound is more than this fraction of the sum, the sum must be matched exactly.
const MAX_RELATIVE_BOUND: f64 = 0.01;

#[derive(Clone, Debug, Default)]
pub(super) struct Diagnosis {
    pub causes: Vec<Cause>,
    /// The causes that occur together, as in `a with b`. If empty, each cause fits on its own.
    pub pairs: Vec<String>,
}

/// The mutants that tie for the most digits to spare.
struct BestMatches<const N: usize> {
    mutants: Vec<[Cause; N]>,
    spare_digits: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Observation {
    pub x: f64,
    pub n: usize,
    pub printed: Printed,
}

impl Observation {
    pub(super) fn diagnose(self, right_sum: f64) -> Diagnosis {
        if !self.printed.value.is_finite() || self.printed.is_one_digit() {
            return Diagnosis {
                causes: self.unrounded().common_causes(),
                pairs: Vec::new(),
            };
        }
        // Many mutants are near the right sum, so a pair must also match the error's first digit.
        let error = (self.printed.value - right_sum).abs();
        let max_tolerance = error / 10.0;
        let singles =
            self.best_matches(single_mutations().map(|mutation| [mutation]), f64::INFINITY);
        let pairs = self.best_matches(mutation_pairs(), max_tolerance);
        if pairs.spare_digits <= singles.spare_digits {
            return Diagnosis {
                causes: singles.mutants.into_iter().flatten().unique().collect(),
                pairs: Vec::new(),
            };
        }
        let in_words =
            |[first, second]: &[Cause; 2]| format!("{} with {}", first.name, second.name);
        Diagnosis {
            causes: pairs.mutants.iter().flatten().copied().unique().collect(),
            pairs: pairs.mutants.iter().map(in_words).unique().collect(),
        }
    }

    fn best_matches<const N: usize>(
        self,
        mutants: impl IntoIterator<Item = [Mutation; N]>,
        max_tolerance: f64,
    ) -> BestMatches<N> {
        let mut fitting = Vec::new();
        for mutations in mutants {
            if let Some(tolerance) = self.tightest_match(&mutations)
                && tolerance <= max_tolerance
            {
                fitting.push((
                    mutations,
                    spare_digits(self.printed.value, tolerance, &mutations),
                ));
            }
        }
        let most = fitting.iter().map(|&(_, spare)| spare).fold(0.0, f64::max);
        fitting.retain(|&(_, spare)| spare >= (most - TIE_DIGITS).max(0.0));
        let causes = fitting
            .iter()
            .map(|(mutations, _)| mutations.map(|mutation| mutation.cause));
        BestMatches {
            mutants: causes.collect(),
            spare_digits: most,
        }
    }

    /// The same observation, assuming that printing did not round the value.
    pub(super) fn unrounded(self) -> Self {
        Self {
            printed: self.printed.unrounded(),
            ..self
        }
    }

    /// Every common mistake that would print the value, even if the value has very few digits.
    pub(super) fn common_causes(self) -> Vec<Cause> {
        let mut causes = Vec::new();
        let overflows = |program: SeriesProgram| !program.run(self.x, self.n).sum.is_finite();
        if !self.printed.value.is_finite() && self.correct_programs().any(overflows) {
            causes.push(DOUBLE_OVERFLOW);
        }
        for mutation in single_mutations() {
            if mutation.is_common && self.tightest_match(&[mutation]).is_some() {
                causes.push(mutation.cause);
            }
        }
        causes.into_iter().unique().collect()
    }

    fn correct_programs(self) -> impl Iterator<Item = SeriesProgram> {
        let formulas = [
            TermFormula::RunningTerm,
            TermFormula::MultiplyFirst,
            TermFormula::PowerOverFactorial,
        ];
        let programs = [false, true].into_iter().flat_map(move |inverts| {
            formulas.map(|formula| SeriesProgram {
                formula,
                inverts,
                ..SeriesProgram::default()
            })
        });
        programs.filter(move |program| self.x < 0.0 || !program.inverts)
    }

    /// The smallest tolerance with which a program with these mutations gives the printed value.
    fn tightest_match(self, mutations: &[Mutation]) -> Option<f64> {
        let mutant_tolerance = |mut program: SeriesProgram| {
            // An overflow that also happens without the mutations is no evidence for them.
            if !self.printed.value.is_finite() && !program.run(self.x, self.n).sum.is_finite() {
                return None;
            }
            for mutation in mutations {
                (mutation.apply)(&mut program);
            }
            self.tolerance(program.run(self.x, self.n), program.precision)
        };
        self.correct_programs()
            .filter_map(mutant_tolerance)
            .min_by(f64::total_cmp)
    }

    /// Half the width of the range that holds both the computed and the printed value.
    fn tolerance(self, computed: Computed, precision: Precision) -> Option<f64> {
        let Printed { value, print_error } = self.printed;
        if self.printed.could_be(computed.sum, 0.0) {
            return Some(print_error + precision.epsilon() * value.abs() / 2.0);
        }
        let is_tight = computed.error_bound <= MAX_RELATIVE_BOUND * value.abs();
        let fits = is_tight && self.printed.could_be(computed.sum, computed.error_bound);
        fits.then_some(print_error + computed.error_bound)
    }
}

/// How many more digits match than these mutations require.
fn spare_digits(value: f64, tolerance: f64, mutations: &[Mutation]) -> f64 {
    let mut digits = libm::log10(value.abs() / tolerance).min(MAX_DIGITS);
    for mutation in mutations {
        digits -= if mutation.is_common {
            COMMON_MUTATION_DIGITS
        } else {
            RARE_MUTATION_DIGITS
        };
    }
    if mutations.len() > 1 {
        digits -= EXTRA_DIGITS_FOR_A_PAIR;
    }
    digits
}
