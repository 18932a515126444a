//! Finds the simplest mistakes that would print a value.
//!
//! Among so many suspects, some agree with a few digits by chance. So each must explain a number
//! of digits that grows with how far-fetched it is, and the one with most digits to spare is named.

use super::causes::DOUBLE_OVERFLOW;
use super::mutations::{Mutation, pairs_of_slips, single_slips};
use super::printed::Printed;
use super::program::{Computed, Form, Program};
use super::variable::Precision;
use crate::grading::verdict::Cause;

const DIGITS_FOR_A_COMMON_SLIP: f64 = 1.0;
const DIGITS_FOR_A_RARE_SLIP: f64 = 2.2;
/// There are about a hundred times more pairs than common slips.
const MORE_DIGITS_FOR_A_PAIR: f64 = 2.0;
/// Later digits tell only in which order a program rounds.
const MAX_DIGITS: f64 = 12.0;
/// Suspects whose digits to spare differ by less are equally good.
const TIE_DIGITS: f64 = 0.5;
/// A sum that rounding could move by a larger part of itself must be matched exactly.
const LOOSEST_ALLOWANCE: f64 = 0.01;

/// The mistakes that fit best.
#[derive(Clone, Debug, Default)]
pub(super) struct Diagnosis {
    pub causes: Vec<Cause>,
    /// Which causes were made together, as in `a with b`. With none, each fits by itself.
    pub pairs: Vec<String>,
}

/// The suspects that tie for most digits to spare.
struct Best<const SLIPS: usize> {
    suspects: Vec<[Cause; SLIPS]>,
    spare_digits: f64,
}

/// A printed value, and the x and n for which it was printed.
#[derive(Clone, Copy)]
pub(super) struct Clue {
    pub x: f64,
    pub n: usize,
    pub printed: Printed,
}

impl Clue {
    pub(super) fn diagnose(self, right_sum: f64) -> Diagnosis {
        if !self.printed.value.is_finite() || self.printed.is_one_digit() {
            return Diagnosis {
                causes: self.literally().common_causes(),
                pairs: Vec::new(),
            };
        }
        // Suspects crowd round the right sum, so a pair must also explain the error's first digit.
        let error = (self.printed.value - right_sum).abs();
        let widest_window = error / 10.0;
        let singles = self.best_of(single_slips().map(|slip| [slip]), f64::INFINITY);
        let pairs = self.best_of(pairs_of_slips(), widest_window);
        if pairs.spare_digits <= singles.spare_digits {
            return Diagnosis {
                causes: distinct(singles.suspects.concat()),
                pairs: Vec::new(),
            };
        }
        let in_words =
            |[first, second]: &[Cause; 2]| format!("{} with {}", first.name, second.name);
        Diagnosis {
            causes: distinct(pairs.suspects.concat()),
            pairs: distinct(pairs.suspects.iter().map(in_words)),
        }
    }

    fn best_of<const SLIPS: usize>(
        self,
        suspects: impl IntoIterator<Item = [Mutation; SLIPS]>,
        widest_window: f64,
    ) -> Best<SLIPS> {
        let mut fitting = Vec::new();
        for slips in suspects {
            if let Some(window) = self.narrowest_window(&slips)
                && window <= widest_window
            {
                fitting.push((slips, spare_digits(self.printed.value, window, &slips)));
            }
        }
        let most = fitting.iter().map(|&(_, spare)| spare).fold(0.0, f64::max);
        fitting.retain(|&(_, spare)| spare >= (most - TIE_DIGITS).max(0.0));
        let causes = fitting
            .iter()
            .map(|(slips, _)| slips.map(|slip| slip.cause));
        Best {
            suspects: causes.collect(),
            spare_digits: most,
        }
    }

    /// The same clue, supposing that printing has rounded nothing.
    pub(super) fn literally(self) -> Self {
        Self {
            printed: self.printed.unrounded(),
            ..self
        }
    }

    /// Every common mistake that would print the value, however few its digits.
    pub(super) fn common_causes(self) -> Vec<Cause> {
        let mut causes = Vec::new();
        let overflows = |program: Program| !program.run(self.x, self.n).sum.is_finite();
        if !self.printed.value.is_finite() && self.sound_programs().any(overflows) {
            causes.push(DOUBLE_OVERFLOW);
        }
        for slip in single_slips() {
            if slip.is_common && self.narrowest_window(&[slip]).is_some() {
                causes.push(slip.cause);
            }
        }
        distinct(causes)
    }

    fn sound_programs(self) -> impl Iterator<Item = Program> {
        let forms = [
            Form::RunningTerm,
            Form::MultiplyFirst,
            Form::PowerOverFactorial,
        ];
        let programs = [false, true].into_iter().flat_map(move |inverts| {
            forms.map(|form| Program {
                form,
                inverts,
                ..Program::default()
            })
        });
        programs.filter(move |program| self.x < 0.0 || !program.inverts)
    }

    /// How closely some program with these slips gives the printed value, if one does.
    fn narrowest_window(self, slips: &[Mutation]) -> Option<f64> {
        let window_with_slips = |mut program: Program| {
            // An overflow that happens without the slips is no sign of them.
            if !self.printed.value.is_finite() && !program.run(self.x, self.n).sum.is_finite() {
                return None;
            }
            for slip in slips {
                (slip.make)(&mut program);
            }
            self.window(program.run(self.x, self.n), program.precision)
        };
        self.sound_programs()
            .filter_map(window_with_slips)
            .min_by(f64::total_cmp)
    }

    /// Half the width of the range that holds both the computed and the printed value.
    fn window(self, computed: Computed, precision: Precision) -> Option<f64> {
        let Printed { value, slack, .. } = self.printed;
        if self.printed.could_be(computed.sum, 0.0) {
            return Some(slack + precision.epsilon() * value.abs() / 2.0);
        }
        let is_tight = computed.allowance <= LOOSEST_ALLOWANCE * value.abs();
        let fits = is_tight && self.printed.could_be(computed.sum, computed.allowance);
        fits.then_some(slack + computed.allowance)
    }
}

/// How many more digits agree than these slips need.
fn spare_digits(value: f64, window: f64, slips: &[Mutation]) -> f64 {
    let mut digits = libm::log10(value.abs() / window).min(MAX_DIGITS);
    for slip in slips {
        digits -= if slip.is_common {
            DIGITS_FOR_A_COMMON_SLIP
        } else {
            DIGITS_FOR_A_RARE_SLIP
        };
    }
    if slips.len() > 1 {
        digits -= MORE_DIGITS_FOR_A_PAIR;
    }
    digits
}

fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}
