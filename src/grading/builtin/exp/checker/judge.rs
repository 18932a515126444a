//! Reaches a verdict on a printed sum, and gives the evidence for it.

use std::cell::OnceCell;

use super::causes::SINGLE_PRECISION;
use super::nonsense::sums_of_correct_loops;
use super::printed::Printed;
use super::program::{Computed, Form, Program};
use super::suspects::Clue;
use crate::grading::verdict::{Finding, Verdict};
use crate::labs::exp::analysis::Analysis;
use crate::labs::exp::wide::F64_DIGITS;
use crate::labs::exp::{Exp, Method};
use crate::sim::number::rounded;

/// With these, every known mistake changes the sum's first few digits or its last seven.
pub(super) const TELLING_X: f64 = 10.5;
pub(super) const TELLING_N: usize = 25;

/// A relative error beyond this needs explaining, even in a sum that passes.
const UNREMARKABLE_ERROR: f64 = 1e-12;
/// If rounding could move a value by this part of itself, being within that bound says nothing.
const SWAMPED: f64 = 0.1;
/// Libraries' powers differ in their last bit, which a late term shows in the sum's last digits.
const SAME_NONSENSE: f64 = 1e-9;
/// Terms from logarithms, say, round so many times worse than those of a plain loop.
const ROUGHER_ROUNDING: f64 = 50.0;

/// What correct programs give for one x and n.
pub(super) struct Judge {
    analysis: Analysis,
    /// How far rounding may move a correct loop's sum.
    allowance: f64,
    /// For a negative x, one over the sum for −x.
    reciprocal: Option<Computed>,
    nonsense: OnceCell<Vec<f64>>,
}

impl Judge {
    pub(super) fn new(x: f64, n: usize) -> Self {
        let method = Method::RunningTerm;
        let inverting = Program {
            inverts: true,
            ..Program::default()
        };
        let analysis = Analysis::new(Exp { x, n, method });
        Self {
            // A loop that overflows has a NaN for its bound, and may then give anything.
            allowance: Program::default().run(x, n).allowance.min(f64::MAX),
            reciprocal: (x < 0.0).then(|| inverting.run(x, n)),
            nonsense: OnceCell::new(),
            analysis,
        }
    }

    pub(super) fn finding(&self, printed: Printed) -> Finding {
        let is_reciprocal = self
            .reciprocal
            .is_some_and(|correct| printed.could_be(correct.sum, correct.allowance));
        if !printed.value.is_finite() {
            self.overflow(printed)
        } else if !is_reciprocal && !printed.could_be(self.right_sum(), self.allowance) {
            self.mismatch(printed)
        } else if let Some(doubt) = self.too_few_digits(printed) {
            doubt
        } else if printed.could_be(self.right_sum(), UNREMARKABLE_ERROR * printed.value.abs()) {
            self.pass(printed, "agrees with the partial sum")
        } else if is_reciprocal {
            self.pass(
                printed,
                "is one over the sum for −x, which is a sound way round the plain sum",
            )
        } else {
            self.cancellation(printed)
        }
    }

    /// Whether the value may have come from the library's exp.
    pub(super) fn could_be_exp(&self, printed: Printed) -> bool {
        printed.could_be(self.analysis.exp.nearest, 0.0)
    }

    fn right_sum(&self) -> f64 {
        self.analysis.exact_sum.nearest
    }

    fn right_sum_text(&self) -> String {
        self.analysis.exact_sum.text(F64_DIGITS)
    }

    fn clue(&self, printed: Printed) -> Clue {
        let Exp { x, n, .. } = self.analysis.input;
        Clue { x, n, printed }
    }

    fn overflow(&self, printed: Printed) -> Finding {
        let Exp { x, n, .. } = self.analysis.input;
        let multiplying_first = Program {
            form: Form::MultiplyFirst,
            ..Program::default()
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
            proves_little(printed)
        );
        Finding::new(verdict, Vec::new(), evidence)
    }

    fn mismatch(&self, printed: Printed) -> Finding {
        let right = self.right_sum();
        let diagnosis = self.clue(printed).diagnose(right);
        let mut verdict = Verdict::Fault;
        let mut sentences = vec![format!(
            "The sum up to n = {} is {}, not {}.",
            self.analysis.input.n,
            self.right_sum_text(),
            printed.text()
        )];
        if !printed.value.is_finite() || printed.is_one_digit() {
            sentences.push(proves_little(printed));
        } else if !diagnosis.pairs.is_empty() {
            let pairs = diagnosis.pairs.join(", or ");
            sentences.push(format!("Two mistakes together give it: {pairs}."));
        } else if diagnosis.causes.len() > 1 {
            sentences.push(format!("Each of these mistakes gives it. {}", what_tells()));
        } else if diagnosis.causes.is_empty() {
            let cut_off = printed.value + printed.slack.copysign(printed.value);
            let if_cut_off = Printed {
                value: cut_off,
                ..printed
            };
            if if_cut_off.could_be(right, ROUGHER_ROUNDING * self.allowance) {
                verdict = Verdict::Unsure;
                sentences.push("Digits that were cut off, or rough rounding, may do that.".into());
            }
            sentences.push(format!("No known mistake gives it. {}", what_tells()));
        }
        Finding::new(verdict, diagnosis.causes, sentences.join(" "))
    }

    /// A bare `7` may be 7.27 rounded, or exactly what a faulty program computed.
    fn too_few_digits(&self, printed: Printed) -> Option<Finding> {
        let is_rounded = !printed
            .unrounded()
            .could_be(self.right_sum(), self.allowance);
        let mut causes = if is_rounded && printed.value != 0.0 {
            self.clue(printed).literally().common_causes()
        } else {
            Vec::new()
        };
        // Floats come near the right sum too, but do not explain why it is whole.
        causes.retain(|&cause| cause != SINGLE_PRECISION);
        let fits = format!(
            "{} could be the right sum, {}, as printed",
            printed.text(),
            self.right_sum_text()
        );
        let evidence = if printed.is_one_digit() {
            format!("{fits}. {}", proves_little(printed))
        } else if printed.value.fract() == 0.0 && !causes.is_empty() {
            format!("{fits}, but it is also exactly what a mistake gives. Print more digits.")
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
        if !self.clue(printed).common_causes().is_empty() {
            sentences.push("Some mistakes would not show here.".to_owned());
            sentences.push(what_tells());
        }
        Finding::new(Verdict::Pass, Vec::new(), sentences.join(" "))
    }

    /// The value is off, but by no more than rounding can do.
    fn cancellation(&self, printed: Printed) -> Finding {
        let bound = format!(
            "terms as large as {} cancel, and their rounding can move the sum by up to {}",
            self.analysis.largest_term.text(3),
            rounded(self.allowance, 2)
        );
        let differs = format!(
            "{} differs from the true partial sum, {}",
            printed.text(),
            self.right_sum_text()
        );
        let is_swamped = self.allowance > SWAMPED * self.right_sum().abs();
        if is_swamped && !self.is_known_nonsense(printed) {
            let evidence = format!(
                "{differs}, and from what the usual correct loops give. But {bound}, so any such \
                 number may be right. {}",
                what_tells()
            );
            return Finding::new(Verdict::Unsure, Vec::new(), evidence);
        }
        let evidence = format!("{differs}, but a correct loop may: {bound}.");
        Finding::new(Verdict::Pass, Vec::new(), evidence)
    }

    fn is_known_nonsense(&self, printed: Printed) -> bool {
        let Exp { x, n, .. } = self.analysis.input;
        let sums = self.nonsense.get_or_init(|| sums_of_correct_loops(x, n));
        sums.iter()
            .any(|&sum| printed.could_be(sum, SAME_NONSENSE * sum.abs()))
    }
}

fn what_tells() -> String {
    format!("To tell, run it with x = {TELLING_X} and n = {TELLING_N}, and print every digit.")
}

fn proves_little(printed: Printed) -> String {
    format!(
        "Many programs would print {}, so that proves little. {}",
        printed.text(),
        what_tells()
    )
}
