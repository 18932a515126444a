//! Six ways to add up the same series, one term at a time so that each can be shown.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::sim::Named;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray, Serialize, Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Method {
    /// `term *= x / k`, the classic loop.
    #[default]
    RunningTerm,
    /// `term = term * x / k`, which rounds differently because it multiplies first.
    MultiplyFirst,
    /// For negative x, computes 1 / e^|x|. All terms are then positive, so none cancel.
    Reciprocal,
    SinglePrecision,
    /// xᵏ / k!, where k! is a 32-bit integer that overflows like Java's `int`.
    IntFactorial,
    /// xᵏ / k!, where k! is a 64-bit integer that overflows like Java's `long`.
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
    /// `power` is xᵏ and `factorial` is k!. Only the two factorial methods update them.
    pub power: f64,
    pub factorial: i64,
}

impl Method {
    /// Whether this method sums the series for |x| and then takes the reciprocal.
    pub(crate) fn inverts(self, x: f64) -> bool {
        self == Self::Reciprocal && x < 0.0
    }

    /// The width of the integer that holds k!, or `None` if this method does not compute k!.
    pub(crate) fn factorial_bits(self) -> Option<u32> {
        match self {
            Self::IntFactorial => Some(i32::BITS),
            Self::LongFactorial => Some(i64::BITS),
            _ => None,
        }
    }

    pub(crate) fn partials(self, x: f64) -> Partials {
        Partials {
            method: self,
            x,
            k: 0,
            variables: Partial::START,
        }
    }

    /// The loop's variables when it ends, after term `n`.
    pub(crate) fn partial(self, x: f64, n: usize) -> Partial {
        self.partials(x)
            .nth(n)
            .expect("the partial sums have no end")
    }

    fn add_term(self, variables: &mut Partial, x: f64, k: usize) {
        match self {
            Self::RunningTerm | Self::Reciprocal => variables.add_running_term(x, k),
            Self::MultiplyFirst => variables.add_multiplying_first(x, k),
            Self::SinglePrecision => variables.add_in_single_precision(x, k),
            Self::IntFactorial => variables.add_with_int_factorial(x, k),
            Self::LongFactorial => variables.add_with_long_factorial(x, k),
        }
    }
}

/// An endless iterator that runs a method's loop, one term at a time.
#[derive(Clone, Debug)]
pub(crate) struct Partials {
    method: Method,
    x: f64,
    /// The index of the next term.
    k: usize,
    variables: Partial,
}

impl Iterator for Partials {
    type Item = Partial;

    fn next(&mut self) -> Option<Partial> {
        let k = self.k;
        self.k += 1;
        self.variables.k = k;
        let inverts = self.method.inverts(self.x);
        if k > 0 {
            let x = if inverts { -self.x } else { self.x };
            self.method.add_term(&mut self.variables, x, k);
        }
        let mut partial = self.variables;
        if inverts {
            partial.sum = 1.0 / partial.sum;
        }
        Some(partial)
    }
}

/// Each `add_` function is the loop body of one [`Method`].
impl Partial {
    const START: Self = Self {
        k: 0,
        term: 1.0,
        sum: 1.0,
        power: 1.0,
        factorial: 1,
    };

    fn add_running_term(&mut self, x: f64, k: usize) {
        self.term *= x / k as f64;
        self.sum += self.term;
    }

    fn add_multiplying_first(&mut self, x: f64, k: usize) {
        self.term = self.term * x / k as f64;
        self.sum += self.term;
    }

    fn add_in_single_precision(&mut self, x: f64, k: usize) {
        let term = self.term as f32 * (x as f32 / k as f32);
        let sum = (self.sum + f64::from(term)) as f32;
        self.term = f64::from(term);
        self.sum = f64::from(sum);
    }

    fn add_with_int_factorial(&mut self, x: f64, k: usize) {
        let factorial = (self.factorial as i32).wrapping_mul(k as i32);
        self.power *= x;
        self.factorial = i64::from(factorial);
        self.term = self.power / f64::from(factorial);
        self.sum += self.term;
    }

    fn add_with_long_factorial(&mut self, x: f64, k: usize) {
        self.power *= x;
        self.factorial = self.factorial.wrapping_mul(k as i64);
        self.term = self.power / self.factorial as f64;
        self.sum += self.term;
    }
}
