//! Six ways to add up the same series.

use strum::{IntoStaticStr, VariantArray};

use crate::sim::Named;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Method {
    /// `term *= x / k`, the classic loop.
    #[default]
    RunningTerm,
    /// `term = term * x / k`, which rounds in another order.
    MultiplyFirst,
    /// For negative x, one over the sum for |x|, in which nothing cancels.
    Reciprocal,
    SinglePrecision,
    /// xᵏ / k!, with k! in 32 bits that wrap round as Java's `int` does.
    IntFactorial,
    /// The same in 64 bits, as Java's `long`.
    LongFactorial,
}

impl Named for Method {
    const KIND: &'static str = "method";
}

/// The loop's variables just after it has added term `k`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Partial {
    pub k: usize,
    pub term: f64,
    pub sum: f64,
}

impl Method {
    /// Whether this method sums the series for |x| and then divides.
    pub(crate) fn inverts(self, x: f64) -> bool {
        self == Self::Reciprocal && x < 0.0
    }

    /// The partial sums for k = 0, 1, 2, … without end.
    pub(crate) fn partials(self, x: f64) -> impl Iterator<Item = Partial> {
        let inverts = self.inverts(x);
        let x = if inverts { -x } else { x };
        let (mut term, mut sum) = (1.0_f64, 1.0_f64);
        let (mut power, mut factorial) = (1.0_f64, 1_i64);
        (0..).map(move |k: usize| {
            if k > 0 {
                match self {
                    Self::RunningTerm | Self::Reciprocal => term *= x / k as f64,
                    Self::MultiplyFirst => term = term * x / k as f64,
                    Self::SinglePrecision => term = f64::from(term as f32 * (x as f32 / k as f32)),
                    Self::IntFactorial | Self::LongFactorial => {
                        power *= x;
                        factorial = factorial.wrapping_mul(k as i64);
                        if self == Self::IntFactorial {
                            factorial = i64::from(factorial as i32);
                        }
                        term = power / factorial as f64;
                    }
                }
                sum += term;
                if self == Self::SinglePrecision {
                    sum = f64::from(sum as f32);
                }
            }
            Partial {
                k,
                term,
                sum: if inverts { 1.0 / sum } else { sum },
            }
        })
    }

    /// The loop's variables when it ends, after term `n`.
    pub(crate) fn partial(self, x: f64, n: usize) -> Partial {
        self.partials(x).take(n + 1).fold(
            Partial {
                k: 0,
                term: 1.0,
                sum: 1.0,
            },
            |_, latest| latest,
        )
    }
}
