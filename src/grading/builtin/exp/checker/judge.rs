//! Reaches a verdict on a printed sum, and gives the evidence for it.

use std::cell::OnceCell;

use super::cancellation::sums_of_correct_loops;
use super::causes::SINGLE_PRECISION;
use super::diagnosis::Observation;
use super::printed::Printed;
use super::program::{Computed, SeriesProgram, TermFormula};
use crate::grading::verdict::{Finding, Verdict};
use crate::labs::exp::analysis::Analysis;
use crate::labs::exp::wide::F64_DIGITS;
use crate::labs::exp::{Exp, Method};
use crate::sim::number::rounded;

/// With these inputs, every known mistake changes the sum's first few digits or its last seven.
pub(super) const DIAGNOSTIC_X: f64 = 10.5;
pub(super) const DIAGNOSTIC_N: usize = 25;

/// A larger relative error is explained to the student, even if the sum passes.
const NEGLIGIBLE_ERROR: f64 = 1e-12;
/// If the error bound is more than this fraction of the sum, being within the bound proves nothing.
const MAX_USEFUL_BOUND: f64 = 0.1;
/// Libraries differ in the last bit of `pow`, which can change the last digits of the sum.
const LOOP_SUM_TOLERANCE: f64 = 1e-9;
/// Other methods, such as logarithms, can have this many times the rounding error of a plain loop.
const ROUGHER_ROUNDING: f64 = 50.0;

/// What correct programs give for one x and n.
pub(super) struct Judge {
    analysis: Analysis,
    /// The largest rounding error that a correct loop's sum can have.
    error_bound: f64,
    /// For a negative x, 1 divided by the sum for −x.
    reciprocal: Option<Computed>,
    loop_sums: OnceCell<Vec<f64>>,
}

impl Judge {
    pub(super) fn new(x: f64, n: usize) -> Self {
        let method = Method::RunningTerm;
        let inverting = SeriesProgram {
            inverts: true,
            ..SeriesProgram::default()
        };
        let analysis = Analysis::new(Exp { x, n, method });
        Self {
            // If the loop overflows, the bound is NaN. `min` then makes it allow any value.
            error_bound: SeriesProgram::default().run(x, n).error_bound.min(f64::MAX),
            reciprocal: (x < 0.0).then(|| inverting.run(x, n)),
            loop_sums: OnceCell::new(),
            analysis,
        }
    }

    pub(super) fn finding(&self, printed: Printed) -> Finding {
        let is_reciprocal = self
            .reciprocal
            .is_some_and(|correct| printed.could_be(correct.sum, correct.error_bound));
        if !printed.value.is_finite() {
            self.overflow(printed)
        } else if !is_reciprocal && !printed.could_be(self.right_sum(), self.error_bound) {
            self.mismatch(printed)
        } else if let Some(doubt) = self.too_few_digits(printed) {
            doubt
        } else if printed.could_be(self.right_sum(), NEGLIGIBLE_ERROR * printed.value.abs()) {
            self.pass(printed, "agrees with the partial sum")
        } else if is_reciprocal {
            self.pass(
                printed,
                "is 1 divided by the sum for −x, a valid alternative to the plain sum",
            )
        } else {
            self.cancellation(printed)
        }
    }

    pub(super) fn could_be_exp(&self, printed: Printed) -> bool {
        printed.could_be(self.analysis.exp.nearest, 0.0)
    }

    fn right_sum(&self) -> f64 {
        self.analysis.exact_sum.nearest
    }

    fn right_sum_text(&self) -> String {
        self.analysis.exact_sum.text(F64_DIGITS)
    }

    fn observe(&self, printed: Printed) -> Observation {
        let Exp { x, n, .. } = self.analysis.input;
        Observation { x, n, printed }
    }

    fn overflow(&self, printed: Printed) -> Finding {
        let Exp { x, n, .. } = self.analysis.input;
        let multiplying_first = SeriesProgram {
            formula: TermFormula::MultiplyFirst,
            ..SeriesProgram::default()
        };
        let correct_loop_overflows = !self.analysis.sum.is_finite()
            || printed.could_be(multiplying_first.run(x, n).sum, 0.0);
        if !correct_loop_overflows {
            return self.mismatch(printed);
        }
        let verdict = if printed.value == self.right_sum() {
            Verdict::Pass
        } else {
            Verdict::Unsure
        };
        let evidence = format!(
            "A correct loop in doubles can overflow here too: the true partial sum is {}. {}",
            self.right_sum_text(),
            weak_evidence(printed)
        );
        Finding::new(verdict, Vec::new(), evidence)
    }

    fn mismatch(&self, printed: Printed) -> Finding {
        let right = self.right_sum();
        let diagnosis = self.observe(printed).diagnose(right);
        let mut verdict = Verdict::Fault;
        let mut sentences = vec![format!(
            "The sum up to n = {} is {}, not {}.",
            self.analysis.input.n,
            self.right_sum_text(),
            printed.text()
        )];
        if !printed.value.is_finite() || printed.is_one_digit() {
            sentences.push(weak_evidence(printed));
        } else if !diagnosis.pairs.is_empty() {
            let pairs = diagnosis.pairs.join(", or ");
            sentences.push(format!("Two mistakes together give this value: {pairs}."));
        } else if diagnosis.causes.len() > 1 {
            sentences.push(format!(
                "Any of these mistakes could be the cause. {}",
                rerun_advice()
            ));
        } else if diagnosis.causes.is_empty() {
            let cut_off = printed.value + printed.print_error.copysign(printed.value);
            let if_cut_off = Printed {
                value: cut_off,
                ..printed
            };
            if if_cut_off.could_be(right, ROUGHER_ROUNDING * self.error_bound) {
                verdict = Verdict::Unsure;
                sentences.push("The cause may be rounding errors or cut-off digits.".into());
            }
            sentences.push(format!(
                "No known mistake gives this value. {}",
                rerun_advice()
            ));
        }
        Finding::new(verdict, diagnosis.causes, sentences.join(" "))
    }

    /// A bare `7` may be 7.27 rounded, or exactly what a faulty program computed.
    fn too_few_digits(&self, printed: Printed) -> Option<Finding> {
        let is_rounded = !printed
            .unrounded()
            .could_be(self.right_sum(), self.error_bound);
        let mut causes = if is_rounded && printed.value != 0.0 {
            self.observe(printed).unrounded().common_causes()
        } else {
            Vec::new()
        };
        // Single precision also comes close to the right sum, but does not explain a whole number.
        causes.retain(|&cause| cause != SINGLE_PRECISION);
        let fits = format!(
            "{} could be the right sum, {}, as printed",
            printed.text(),
            self.right_sum_text()
        );
        let evidence = if printed.is_one_digit() {
            format!("{fits}. {}", weak_evidence(printed))
        } else if printed.value.fract() == 0.0 && !causes.is_empty() {
            format!("{fits}, but a known mistake gives exactly this value too. Print more digits.")
        } else {
            return None;
        };
        Some(Finding::new(Verdict::Unsure, causes, evidence))
    }

    fn pass(&self, printed: Printed, reason: &str) -> Finding {
        let mut sentences = vec![format!(
            "{} {reason}, {}.",
            printed.text(),
            self.right_sum_text()
        )];
        if !self.observe(printed).common_causes().is_empty() {
            sentences.push("Some mistakes would not show here.".to_owned());
            sentences.push(rerun_advice());
        }
        Finding::new(Verdict::Pass, Vec::new(), sentences.join(" "))
    }

    /// Judges a value that differs from the true sum by no more than rounding errors can explain.
    fn cancellation(&self, printed: Printed) -> Finding {
        let bound = format!(
            "terms as large as {} cancel out, so rounding errors can change the sum by up to {}",
            self.analysis.largest_term.text(3),
            rounded(self.error_bound, 2)
        );
        let differs = format!(
            "{} differs from the true partial sum, {}",
            printed.text(),
            self.right_sum_text()
        );
        let is_bound_useless = self.error_bound > MAX_USEFUL_BOUND * self.right_sum().abs();
        if is_bound_useless && !self.matches_correct_loop(printed) {
            let evidence = format!(
                "{differs}, and from what the usual correct loops give. But {bound}, so this value \
                 may still be right. {}",
                rerun_advice()
            );
            return Finding::new(Verdict::Unsure, Vec::new(), evidence);
        }
        let evidence = format!("{differs}, but that can happen in a correct loop: {bound}.");
        Finding::new(Verdict::Pass, Vec::new(), evidence)
    }

    fn matches_correct_loop(&self, printed: Printed) -> bool {
        let Exp { x, n, .. } = self.analysis.input;
        let sums = self.loop_sums.get_or_init(|| sums_of_correct_loops(x, n));
        sums.iter()
            .any(|&sum| printed.could_be(sum, LOOP_SUM_TOLERANCE * sum.abs()))
    }
}

fn rerun_advice() -> String {
    format!(
        "To find out more, run the program with x = {DIAGNOSTIC_X} and n = {DIAGNOSTIC_N}, and \
         print every digit."
    )
}

fn weak_evidence(printed: Printed) -> String {
    format!(
        "Many different programs would print {}, so this value proves little. {}",
        printed.text(),
        rerun_advice()
    )
}
