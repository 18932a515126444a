//! A model of a student's program: the choices that the student made, and the sum that results.

use super::variable::{Precision, Type, Update, Variable};

/// How a term is computed. All of these are correct.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum TermFormula {
    /// `term *= x / k`
    #[default]
    RunningTerm,
    /// `term = term * x / k`
    MultiplyFirst,
    /// `term = power / factorial`
    PowerOverFactorial,
}

/// The operation in which integer arithmetic drops the fractional part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LostFraction {
    Division,
    /// `1 / k` or `1 / factorial`, which is 0 from k = 2 on.
    Reciprocal,
    Sum,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum SumMethod {
    #[default]
    Added,
    Overwritten,
    /// The library's e^x, with no loop.
    FromLibrary,
}

/// A model of a student's program. The default is the classic loop, with no mistake.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SeriesProgram {
    pub formula: TermFormula,
    /// Whether the program sums the series for −x and prints 1 divided by that sum.
    pub inverts: bool,
    /// −1 if the leading 1 is missing, and 1 if it is added twice.
    pub extra_ones: f64,
    pub extra_terms: isize,
    pub truncates_x: bool,
    pub precision: Precision,
    pub power_type: Type,
    pub factorial_type: Type,
    pub power_update: Update,
    pub factorial_update: Update,
    /// A wrong formula that is used instead of xᵏ.
    pub wrong_power: Option<fn(f64, usize) -> f64>,
    pub lost_fraction: Option<LostFraction>,
    pub total: SumMethod,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Computed {
    pub sum: f64,
    /// How much the sum could change if the same operations were done in another order.
    pub error_bound: f64,
}

impl SeriesProgram {
    pub(super) fn run(&self, x: f64, n: usize) -> Computed {
        let x = if self.truncates_x { x.trunc() } else { x };
        let x = self.precision.round(x);
        if self.total == SumMethod::FromLibrary {
            let sum = self.precision.round(libm::exp(x));
            let error_bound = self.precision.epsilon() * sum;
            return Computed { sum, error_bound };
        }
        if !self.inverts {
            return self.sum_series(x, n);
        }
        let Computed { sum, error_bound } = self.sum_series(-x, n);
        Computed {
            sum: self.precision.round(1.0 / sum),
            error_bound: (error_bound / sum / sum).max(0.0),
        }
    }

    fn sum_series(&self, x: f64, n: usize) -> Computed {
        let epsilon = self.precision.epsilon();
        // A student would only store the powers in an integer when x is a whole number.
        let power_type = if x.fract() == 0.0 {
            self.power_type
        } else {
            Type::Real
        };
        let mut power = Variable::new(power_type, self.power_update, self.precision);
        let mut factorial =
            Variable::new(self.factorial_type, self.factorial_update, self.precision);
        let mut term = 1.0;
        let mut sum = 1.0 + self.extra_ones;
        let mut error_bound = epsilon;
        for k in 1..=n.saturating_add_signed(self.extra_terms) {
            power.advance(k, |_| x);
            factorial.advance(k, |k| k as f64);
            if let Some(wrong_power) = self.wrong_power {
                power.set(wrong_power(x, k));
            }
            term = self.next_term(term, &power, &factorial);
            sum = self.next_sum(sum, term);

            // Term k is the result of about 2k rounded operations. The addition also rounds, but
            // its error is never larger than the term itself.
            let term_error = epsilon * term.abs() * (k + 1) as f64;
            let addition_error = term.abs().min(epsilon * sum.abs());
            error_bound += term_error + addition_error;
            if sum.is_nan() {
                break;
            }
        }
        Computed { sum, error_bound }
    }

    fn next_term(&self, last_term: f64, power: &Variable, factorial: &Variable) -> f64 {
        let round = |value| self.precision.round(value);
        let divide = |dividend: f64, divisor: f64| match self.lost_fraction {
            Some(LostFraction::Division) => (dividend / divisor).trunc(),
            Some(LostFraction::Reciprocal) => dividend * (1.0 / divisor).trunc(),
            Some(LostFraction::Sum) | None => round(round(dividend) / round(divisor)),
        };
        let x = power.last_factor();
        let k = factorial.last_factor();
        match self.formula {
            TermFormula::RunningTerm => round(last_term * divide(x, k)),
            TermFormula::MultiplyFirst => divide(last_term * x, k),
            TermFormula::PowerOverFactorial => divide(power.value(), factorial.value()),
        }
    }

    fn next_sum(&self, sum: f64, term: f64) -> f64 {
        if self.total == SumMethod::Overwritten {
            term
        } else if self.lost_fraction == Some(LostFraction::Sum) {
            (sum + term).trunc()
        } else {
            self.precision.round(sum + term)
        }
    }
}
