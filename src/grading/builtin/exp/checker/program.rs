//! A student's program, as the choices that went into it, and the sum that it computes.

use super::variable::{Precision, Type, Update, Variable};

/// How a term is worked out. Each way is right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Form {
    /// `term *= x / k`
    #[default]
    RunningTerm,
    /// `term = term * x / k`
    MultiplyFirst,
    /// `term = power / factorial`
    PowerOverFactorial,
}

/// Where whole numbers cost a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LostFraction {
    Division,
    /// `1 / k` or `1 / factorial`, which is 0 from k = 2 on.
    Reciprocal,
    Sum,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Total {
    #[default]
    Added,
    Overwritten,
    /// The library's e^x, with no loop.
    FromLibrary,
}

/// The default is the classic loop, with no mistake.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Program {
    pub form: Form,
    /// Whether it sums the series for −x, and prints one over that.
    pub inverts: bool,
    /// How many more times than once the leading 1 is added.
    pub extra_ones: f64,
    pub extra_terms: isize,
    pub truncates_x: bool,
    pub precision: Precision,
    pub power_type: Type,
    pub factorial_type: Type,
    pub power_update: Update,
    pub factorial_update: Update,
    /// What stands in place of xᵏ, if something does.
    pub false_power: Option<fn(f64, usize) -> f64>,
    pub lost_fraction: Option<LostFraction>,
    pub total: Total,
}

/// What a program computes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Computed {
    pub sum: f64,
    /// The most that another order of the same operations could move the sum.
    pub allowance: f64,
}

impl Program {
    pub(super) fn run(&self, x: f64, n: usize) -> Computed {
        let x = if self.truncates_x { x.trunc() } else { x };
        let x = self.precision.round(x);
        if self.total == Total::FromLibrary {
            let sum = self.precision.round(libm::exp(x));
            let allowance = self.precision.epsilon() * sum;
            return Computed { sum, allowance };
        }
        if !self.inverts {
            return self.sum_series(x, n);
        }
        let Computed { sum, allowance } = self.sum_series(-x, n);
        Computed {
            sum: self.precision.round(1.0 / sum),
            allowance: (allowance / sum / sum).max(0.0),
        }
    }

    fn sum_series(&self, x: f64, n: usize) -> Computed {
        let epsilon = self.precision.epsilon();
        // Only a whole x tempts anyone to keep its powers in whole numbers.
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
        let mut allowance = epsilon;
        for k in 1..=n.saturating_add_signed(self.extra_terms) {
            power.advance(k, |_| x);
            factorial.advance(k, |k| k as f64);
            if let Some(false_power) = self.false_power {
                power.set(false_power(x, k));
            }
            term = self.next_term(term, &power, &factorial);
            sum = self.next_sum(sum, term);

            // Term k has been through about 2k operations, and each addition rounds the sum, by
            // no more than the term itself.
            let in_the_term = epsilon * term.abs() * (k + 1) as f64;
            let in_the_addition = term.abs().min(epsilon * sum.abs());
            allowance += in_the_term + in_the_addition;
            if sum.is_nan() {
                break;
            }
        }
        Computed { sum, allowance }
    }

    fn next_term(&self, last_term: f64, power: &Variable, factorial: &Variable) -> f64 {
        let round = |value| self.precision.round(value);
        let divide = |above: f64, below: f64| match self.lost_fraction {
            Some(LostFraction::Division) => (above / below).trunc(),
            Some(LostFraction::Reciprocal) => above * (1.0 / below).trunc(),
            Some(LostFraction::Sum) | None => round(round(above) / round(below)),
        };
        let x = power.last_factor();
        let k = factorial.last_factor();
        match self.form {
            Form::RunningTerm => round(last_term * divide(x, k)),
            Form::MultiplyFirst => divide(last_term * x, k),
            Form::PowerOverFactorial => divide(power.value(), factorial.value()),
        }
    }

    fn next_sum(&self, sum: f64, term: f64) -> f64 {
        if self.total == Total::Overwritten {
            term
        } else if self.lost_fraction == Some(LostFraction::Sum) {
            (sum + term).trunc()
        } else {
            self.precision.round(sum + term)
        }
    }
}
