//! Judges the sum that someone's program printed.

use super::analysis::Analysis;
use super::{Exp, Method};
use crate::labs::checker::{Checker, Judgement};
use crate::labs::verdict::{Cause, Finding, Verdict};
use crate::sim::number::{self, exact, rounded};
use crate::sim::{Result, refuse};

const INT_FACTORIAL: Cause = Cause {
    name: "int-factorial",
    advice: "A factorial in a 32-bit int wraps round from 13! on: keep a running term in a double, `term *= x / k`.",
};
const LONG_FACTORIAL: Cause = Cause {
    name: "long-factorial",
    advice: "A factorial in a 64-bit long wraps round from 21! on: keep a running term in a double, `term *= x / k`.",
};
const INTEGER_DIVISION: Cause = Cause {
    name: "integer-division",
    advice: "Look for a division of two integers, which drops the fraction: make x and the term doubles.",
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
    advice: "This is eˣ itself, not the partial sum: look for a call of the library's exp, or a loop that ignores n.",
};
const SINGLE_PRECISION: Cause = Cause {
    name: "single-precision",
    advice: "The error is that of 32-bit arithmetic: replace `float` with `double`.",
};

/// Takes the one line on which a program printed its sum for x and n.
#[derive(Clone, Debug)]
pub(crate) struct SumChecker {
    x: f64,
    n: usize,
    line: Option<String>,
}

/// What a program was asked, and what it answered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PrintedSum {
    pub x: f64,
    pub n: usize,
    pub sum: f64,
}

impl SumChecker {
    pub(crate) fn new(x: f64, n: usize) -> Self {
        Self { x, n, line: None }
    }
}

impl Checker for SumChecker {
    fn clone_checker(&self) -> Box<dyn Checker> {
        Box::new(self.clone())
    }

    fn read_line(&mut self, number: usize, line: &str) -> Result {
        if line.trim().is_empty() {
            return Ok(());
        }
        if self.line.is_some() {
            refuse!("line {number} is one too many: give only the sum that the program printed");
        }
        self.line = Some(line.to_owned());
        Ok(())
    }

    /// The picture is a [`PrintedSum`].
    fn finish(self: Box<Self>) -> Result<Judgement> {
        let Self { x, n, line } = *self;
        let printed = Printed::parse(&line.unwrap_or_default())?;
        let picture = PrintedSum {
            x,
            n,
            sum: printed.value,
        };
        Ok(Judgement::new(check(x, n, printed), Some(picture)))
    }
}

/// A number as it was printed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Printed {
    pub value: f64,
    /// How far rounding for print may have moved it.
    slack: f64,
}

impl Printed {
    /// Takes the forms in which programs print overflow, too, and a label such as `sum =`.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let text = text.rsplit([':', '=']).next().unwrap_or(text).trim();
        let value = match text
            .to_lowercase()
            .replace('−', "-")
            .trim_start_matches('+')
        {
            "inf" | "infinity" | "∞" => f64::INFINITY,
            "-inf" | "-infinity" | "-∞" => f64::NEG_INFINITY,
            "nan" | "-nan" | "-nan(ind)" => f64::NAN,
            _ => {
                return Ok(Self {
                    value: number::parse(text)?,
                    slack: 0.5 * number::last_digit(text),
                });
            }
        };
        Ok(Self { value, slack: 0.0 })
    }

    fn could_be(self, expected: f64, allowance: f64) -> bool {
        if expected.is_finite() && self.value.is_finite() {
            (self.value - expected).abs() <= self.slack + allowance + f64::EPSILON * expected.abs()
        } else {
            // Whether an overflow ends as infinity or NaN depends on the order of the operations.
            !expected.is_finite() && !self.value.is_finite()
        }
    }
}

/// The most that rounding can move the sum in any sensible loop, where `epsilon` is the type's precision.
/// Term k has been through about 2k operations, and each addition rounds the sum so far.
fn rounding_allowance(method: Method, x: f64, n: usize, epsilon: f64) -> f64 {
    let partials = method
        .partials(x)
        .take(n + 1)
        .take_while(|it| it.term != 0.0);
    let shares = partials
        .map(|it| epsilon * it.term.abs() * (it.k + 1) as f64 + epsilon * it.sum.abs() / 2.0);
    shares.filter(|share| share.is_finite()).sum()
}

/// The sums that programs which divide whole numbers give.
fn integer_division_sums(x: f64, n: usize) -> [f64; 3] {
    let whole_terms = Method::MultiplyFirst
        .partials(x)
        .take(n + 1)
        .map(|it| it.term.trunc())
        .sum();
    let running = |next: fn(f64, f64, f64) -> f64| {
        let terms = (1..=n).scan(1.0, |term, k| {
            *term = next(*term, x, k as f64);
            Some(*term)
        });
        1.0 + terms.sum::<f64>()
    };
    [
        whole_terms,
        running(|term, x, k| (term * x / k).trunc()),
        running(|term, x, k| term * (x / k).trunc()),
    ]
}

/// What each known mistake prints, and how far rounding may move that.
fn suspects(analysis: &Analysis, allowance: f64) -> Vec<(Cause, f64, f64)> {
    let Exp { x, n, .. } = analysis.input;
    let wrapped = |cause, method: Method| {
        (
            cause,
            method.partial(x, n).sum,
            rounding_allowance(method, x, n, f64::EPSILON),
        )
    };
    let mut suspects = vec![
        wrapped(INT_FACTORIAL, Method::IntFactorial),
        wrapped(LONG_FACTORIAL, Method::LongFactorial),
    ];
    if n > 0 {
        suspects.push((
            TERM_SHORT,
            Method::RunningTerm.partial(x, n - 1).sum,
            allowance,
        ));
    }
    suspects.push((MISSING_ONE, analysis.exact_sum.nearest - 1.0, allowance));
    suspects.push((LIBRARY_EXP, analysis.exp.nearest, 0.0));
    suspects.extend(integer_division_sums(x, n).map(|sum| (INTEGER_DIVISION, sum, allowance)));
    suspects
}

fn fits_single_precision(analysis: &Analysis, printed: Printed) -> bool {
    let Exp { x, n, .. } = analysis.input;
    if !printed.value.is_finite() {
        return !Method::SinglePrecision.partial(x, n).sum.is_finite();
    }
    let allowance = rounding_allowance(Method::RunningTerm, x, n, f32::EPSILON.into());
    printed.could_be(f64::from(printed.value as f32), 0.0)
        && printed.could_be(analysis.exact_sum.nearest, allowance)
}

pub(crate) fn check(x: f64, n: usize, printed: Printed) -> Finding {
    let analysis = Analysis::new(Exp {
        x,
        n,
        method: Method::RunningTerm,
    });
    let right = analysis.exact_sum.nearest;
    let allowance = rounding_allowance(Method::RunningTerm, x, n, f64::EPSILON);
    let fitting = |printed: Printed| {
        let suspects = suspects(&analysis, allowance).into_iter();
        let mut causes: Vec<_> = suspects
            .filter(|it| printed.could_be(it.1, it.2))
            .map(|it| it.0)
            .collect();
        causes.dedup();
        causes
    };
    let (value, wanted) = (exact(printed.value), analysis.exact_sum.text(17));

    if !printed.value.is_finite() && !analysis.sum.is_finite() {
        let evidence = format!(
            "A correct loop in doubles overflows here too. The true partial sum is {wanted}."
        );
        return Finding::new(Verdict::Pass, Vec::new(), evidence);
    }
    if !printed.could_be(right, allowance) {
        let mut causes = fitting(printed);
        if fits_single_precision(&analysis, printed) {
            causes.push(SINGLE_PRECISION);
        }
        let unknown = if causes.is_empty() {
            " No known mistake gives this value."
        } else {
            ""
        };
        let evidence = format!(
            "The sum up to n = {n} is {wanted}, not {value}; printing and rounding account for {} at most.{unknown}",
            rounded(printed.slack + allowance, 2)
        );
        return Finding::new(Verdict::Fault, causes, evidence);
    }

    // A bare `7` may be 7.27 rounded, or exactly what a faulty program computed.
    let literally = Printed {
        slack: 0.0,
        ..printed
    };
    let doubts = fitting(literally);
    if !literally.could_be(right, allowance) && !doubts.is_empty() {
        let evidence = format!(
            "{value} could be the right sum, {wanted}, rounded, but it is also exactly what a mistake gives. Print more digits."
        );
        return Finding::new(Verdict::Unsure, doubts, evidence);
    }
    let evidence = if printed.could_be(right, 1e-12 * right.abs()) {
        format!(
            "{value} agrees with the partial sum, {wanted}, as far as printing and rounding allow."
        )
    } else {
        format!(
            "{value} differs from the true partial sum, {wanted}, but a correct loop may: terms as large as {} cancel, \
             and their rounding can move the sum by up to {}.",
            analysis.largest_term.text(3),
            rounded(allowance, 2)
        )
    };
    Finding::new(Verdict::Pass, Vec::new(), evidence)
}
