//! The known mistakes, and the sum that each of them gives.

use super::printed::{Printed, rounding_allowance};
use crate::labs::exp::analysis::Analysis;
use crate::labs::exp::rules::sum_of_series;
use crate::labs::exp::{Exp, Method};
use crate::labs::verdict::Cause;

const INT_FACTORIAL: Cause = Cause {
    name: "int-factorial",
    advice: "A factorial in a 32-bit int wraps round from 13! on: keep a running term in a double, \
             `term *= x / k`.",
};
const LONG_FACTORIAL: Cause = Cause {
    name: "long-factorial",
    advice: "A factorial in a 64-bit long wraps round from 21! on: keep a running term in a \
             double, `term *= x / k`.",
};
const INTEGER_DIVISION: Cause = Cause {
    name: "integer-division",
    advice: "Look for a division of two integers, which drops the fraction: make x and the term \
             doubles.",
};
const TERM_SHORT: Cause = Cause {
    name: "term-short",
    advice: "The last term is missing: the loop must run while `k <= n`, not `k < n`.",
};
const MISSING_ONE: Cause = Cause {
    name: "missing-one",
    advice: "The leading 1 is missing: start the sum at 1, or the loop at k = 0.",
};
const LIBRARY_EXP: Cause = Cause {
    name: "library-exp",
    advice: "This is eˣ itself, not the partial sum: look for a call of the library's exp, or a \
             loop that ignores n.",
};
pub(super) const SINGLE_PRECISION: Cause = Cause {
    name: "single-precision",
    advice: "The error is that of 32-bit arithmetic: replace `float` with `double`.",
};

/// What a program with one mistake computes.
struct Suspect {
    cause: Cause,
    sum: f64,
    /// How far rounding may move that sum.
    allowance: f64,
}

/// The mistakes that would print this value. `allowance` is that of a correct loop.
pub(super) fn fitting_causes(analysis: &Analysis, allowance: f64, printed: Printed) -> Vec<Cause> {
    let mut causes = Vec::new();
    for suspect in suspects(analysis, allowance) {
        if printed.could_be(suspect.sum, suspect.allowance) && !causes.contains(&suspect.cause) {
            causes.push(suspect.cause);
        }
    }
    causes
}

fn suspects(analysis: &Analysis, allowance: f64) -> Vec<Suspect> {
    let Exp { x, n, .. } = analysis.input;
    let with_method = |cause, method: Method| Suspect {
        cause,
        sum: method.partial(x, n).sum,
        allowance: rounding_allowance(method, x, n, f64::EPSILON),
    };
    let with_sum = |cause, sum| Suspect {
        cause,
        sum,
        allowance,
    };

    let mut suspects = vec![
        with_method(INT_FACTORIAL, Method::IntFactorial),
        with_method(LONG_FACTORIAL, Method::LongFactorial),
    ];
    if n > 0 {
        suspects.push(with_sum(TERM_SHORT, sum_of_series(x, n - 1)));
    }
    suspects.push(with_sum(MISSING_ONE, analysis.exact_sum.nearest - 1.0));
    suspects.push(Suspect {
        cause: LIBRARY_EXP,
        sum: analysis.exp.nearest,
        allowance: 0.0,
    });
    for sum in [
        sum_of_whole_parts(x, n),
        sum_with_whole_term(x, n),
        sum_with_whole_factor(x, n),
    ] {
        suspects.push(with_sum(INTEGER_DIVISION, sum));
    }
    suspects
}

/// `power / factorial` in whole numbers: each term loses its fraction.
fn sum_of_whole_parts(x: f64, n: usize) -> f64 {
    let mut sum = 0.0;
    for partial in Method::MultiplyFirst.partials(x).take(n + 1) {
        sum += partial.term.trunc();
    }
    sum
}

/// `term = term * x / k` in whole numbers: each loss is carried into the next term.
fn sum_with_whole_term(x: f64, n: usize) -> f64 {
    let mut term = 1.0;
    let mut later_terms = 0.0;
    for k in 1..=n {
        term = (term * x / k as f64).trunc();
        later_terms += term;
    }
    1.0 + later_terms
}

/// `term *= x / k`, where `x / k` divides whole numbers.
fn sum_with_whole_factor(x: f64, n: usize) -> f64 {
    let mut term = 1.0;
    let mut later_terms = 0.0;
    for k in 1..=n {
        term *= (x / k as f64).trunc();
        later_terms += term;
    }
    1.0 + later_terms
}

pub(super) fn fits_single_precision(analysis: &Analysis, printed: Printed) -> bool {
    let Exp { x, n, .. } = analysis.input;
    if !printed.value.is_finite() {
        return !Method::SinglePrecision.partial(x, n).sum.is_finite();
    }
    let nearest_single = f64::from(printed.value as f32);
    let allowance = rounding_allowance(Method::RunningTerm, x, n, f32::EPSILON.into());
    printed.could_be(nearest_single, 0.0) && printed.could_be(analysis.exact_sum.nearest, allowance)
}
