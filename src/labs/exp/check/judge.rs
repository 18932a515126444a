//! Reaches a verdict on a printed sum, and gives the evidence for it.

use super::causes::{SINGLE_PRECISION, fits_single_precision, fitting_causes};
use super::printed::{Printed, rounding_allowance};
use crate::labs::exp::analysis::Analysis;
use crate::labs::exp::wide::F64_DIGITS;
use crate::labs::exp::{Exp, Method};
use crate::labs::verdict::{Finding, Verdict};
use crate::sim::number::{exact, rounded};

/// A relative error beyond this needs explaining, even in a sum that passes.
const UNREMARKABLE_ERROR: f64 = 1e-12;

pub(crate) fn judge_sum(x: f64, n: usize, printed: Printed) -> Finding {
    let method = Method::RunningTerm;
    let case = Case {
        printed,
        analysis: Analysis::new(Exp { x, n, method }),
        allowance: rounding_allowance(method, x, n, f64::EPSILON),
    };
    if !printed.value.is_finite() && !case.analysis.sum.is_finite() {
        case.expected_overflow()
    } else if !printed.could_be(case.right_sum(), case.allowance) {
        case.fault()
    } else if let Some(doubt) = case.doubt() {
        doubt
    } else {
        case.pass()
    }
}

/// A printed sum beside what a correct loop gives.
struct Case {
    printed: Printed,
    analysis: Analysis,
    /// How far rounding may move a correct loop's sum.
    allowance: f64,
}

impl Case {
    fn right_sum(&self) -> f64 {
        self.analysis.exact_sum.nearest
    }

    fn right_sum_text(&self) -> String {
        self.analysis.exact_sum.text(F64_DIGITS)
    }

    fn expected_overflow(&self) -> Finding {
        let wanted = self.right_sum_text();
        let evidence = format!(
            "A correct loop in doubles overflows here too. The true partial sum is {wanted}."
        );
        Finding::new(Verdict::Pass, Vec::new(), evidence)
    }

    fn fault(&self) -> Finding {
        let mut causes = fitting_causes(&self.analysis, self.allowance, self.printed);
        if fits_single_precision(&self.analysis, self.printed) {
            causes.push(SINGLE_PRECISION);
        }
        let n = self.analysis.input.n;
        let value = exact(self.printed.value);
        let wanted = self.right_sum_text();
        let unknown = if causes.is_empty() {
            " No known mistake gives this value."
        } else {
            ""
        };
        let evidence = format!(
            "The sum up to n = {n} is {wanted}, not {value}; printing and rounding account for \
             {} at most.{unknown}",
            rounded(self.printed.slack + self.allowance, 2)
        );
        Finding::new(Verdict::Fault, causes, evidence)
    }

    /// A bare `7` may be 7.27 rounded, or exactly what a faulty program computed.
    fn doubt(&self) -> Option<Finding> {
        let literally = Printed::exactly(self.printed.value);
        if literally.could_be(self.right_sum(), self.allowance) {
            return None;
        }
        let causes = fitting_causes(&self.analysis, self.allowance, literally);
        if causes.is_empty() {
            return None;
        }
        let value = exact(self.printed.value);
        let wanted = self.right_sum_text();
        let evidence = format!(
            "{value} could be the right sum, {wanted}, rounded, but it is also exactly what a \
             mistake gives. Print more digits."
        );
        Some(Finding::new(Verdict::Unsure, causes, evidence))
    }

    fn pass(&self) -> Finding {
        let right = self.right_sum();
        let value = exact(self.printed.value);
        let wanted = self.right_sum_text();
        let is_close = self
            .printed
            .could_be(right, UNREMARKABLE_ERROR * right.abs());
        let evidence = if is_close {
            format!(
                "{value} agrees with the partial sum, {wanted}, as far as printing and rounding \
                 allow."
            )
        } else {
            format!(
                "{value} differs from the true partial sum, {wanted}, but a correct loop may: \
                 terms as large as {} cancel, and their rounding can move the sum by up to {}.",
                self.analysis.largest_term.text(3),
                rounded(self.allowance, 2)
            )
        };
        Finding::new(Verdict::Pass, Vec::new(), evidence)
    }
}
