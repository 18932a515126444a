//! The known mistakes: their names, and what to look for in the code.

use crate::grading::verdict::Cause;

pub(super) const MISSING_ONE: Cause = Cause {
    name: "missing-one",
    advice: "The leading 1 is missing: start the sum at 1, or the loop at k = 0.",
};
pub(super) const ONE_TWICE: Cause = Cause {
    name: "one-twice",
    advice: "The leading 1 is added twice: a sum that starts at 1 needs a loop that starts at \
             k = 1, and works out each term before it adds it.",
};
pub(super) const TERM_SHORT: Cause = Cause {
    name: "term-short",
    advice: "The last term is missing: the loop must run while `k <= n`, not `k < n`.",
};
pub(super) const TERM_EXTRA: Cause = Cause {
    name: "term-extra",
    advice: "There is one term too many: the last is xⁿ/n!, so a loop that adds term k + 1 must \
             stop before k = n.",
};
pub(super) const INT_FACTORIAL: Cause = Cause {
    name: "int-factorial",
    advice: "A factorial in a 32-bit int overflows from 13! on: keep a running term in a double, \
             `term *= x / k`.",
};
pub(super) const LONG_FACTORIAL: Cause = Cause {
    name: "long-factorial",
    advice: "A factorial in a 64-bit long overflows from 21! on: keep a running term in a double, \
             `term *= x / k`.",
};
pub(super) const INT_POWER: Cause = Cause {
    name: "int-power",
    advice: "The power of x is kept in an int or a long, which overflows: make it a double.",
};
pub(super) const INT_X: Cause = Cause {
    name: "int-x",
    advice: "x has lost its decimals: read it into a double, and pass it on as a double.",
};
pub(super) const INTEGER_DIVISION: Cause = Cause {
    name: "integer-division",
    advice: "Look for a division of two integers, which drops the fraction: make x, the term and \
             the sum doubles.",
};
pub(crate) const SINGLE_PRECISION: Cause = Cause {
    name: "single-precision",
    advice: "The error is typical of 32-bit arithmetic: replace `float` with `double`.",
};
pub(super) const DOUBLE_OVERFLOW: Cause = Cause {
    name: "double-overflow",
    advice: "xᵏ and k! grow too large even for a double, although their quotient does not: keep a \
             running term, `term *= x / k`.",
};
pub(super) const FACTORIAL_NOT_RESET: Cause = Cause {
    name: "factorial-not-reset",
    advice: "Each factorial starts from the previous factorial: reset it to 1 before the inner \
             loop.",
};
pub(super) const POWER_NOT_RESET: Cause = Cause {
    name: "power-not-reset",
    advice: "Each power starts from the previous power: reset it to 1 before the inner loop.",
};
pub(super) const FACTORIAL_OFF_BY_ONE: Cause = Cause {
    name: "factorial-off-by-one",
    advice: "xᵏ is divided by the factorial of k − 1 or of k + 1: look at the bound of the \
             factorial's loop, and update it before the term is added.",
};
pub(super) const POWER_OFF_BY_ONE: Cause = Cause {
    name: "power-off-by-one",
    advice: "Term k has one factor of x too few or too many: start the power at 1, and update it \
             before the term is added.",
};
pub(super) const NO_FACTORIAL: Cause = Cause {
    name: "no-factorial",
    advice: "xᵏ is divided by k, not by k! = 1 · 2 · … · k.",
};
pub(super) const NO_POWER: Cause = Cause {
    name: "no-power",
    advice: "The numerator is not xᵏ: multiply by x once for each term. In Java, C++ and Python `x \
             ^ k` means XOR, not a power.",
};
pub(super) const DIVISION_BY_ZERO: Cause = Cause {
    name: "division-by-zero",
    advice: "A factorial that starts at 0, or is multiplied by k = 0, stays 0, but 0! must be 1.",
};
pub(super) const SUM_OVERWRITTEN: Cause = Cause {
    name: "sum-overwritten",
    advice: "This is only the last term: write `sum += term`, not `sum = term` or `sum =+ term`.",
};
pub(super) const LIBRARY_EXP: Cause = Cause {
    name: "library-exp",
    advice: "This is eˣ itself, not the partial sum: look for a call of the library's exp, or a \
             loop that ignores n.",
};
