//! The sums that correct loops give when rounding errors are larger than the answer, as for e^−20.
//!
//! An error bound would accept any small number in that case. Instead, each common way to write the
//! loop is simulated bit for bit, in doubles and in long doubles.

use crate::labs::exp::wide::{Big, big};

const DOUBLE_BITS: usize = 53;
const LONG_DOUBLE_BITS: usize = 64;
/// With this many bits, an operation can be treated as exact until it is rounded.
const EXACT_BITS: usize = 256;
/// The factorial of a larger number is too large for a double.
const LARGEST_FACTORIAL: usize = 170;
const TIE_BREAKER: f64 = 1e-40;

pub(super) fn sums_of_correct_loops(x: f64, n: usize) -> Vec<f64> {
    // Terms after 4|x| + 40 are too small to change any digit.
    let n = n.min(4 * x.abs() as usize + 40);
    let mut sums = Vec::new();
    for bits in [DOUBLE_BITS, LONG_DOUBLE_BITS] {
        let simulator = FloatSimulator {
            bits,
            x: exactly(x),
            n,
        };
        for terms in simulator.lists_of_terms() {
            sums.extend(simulator.ways_to_add(&terms));
        }
        sums.extend(simulator.horner_sums());
    }
    sums.iter().map(|sum| sum.to_f64().value()).collect()
}

fn exactly(value: f64) -> Big {
    big(value, EXACT_BITS)
}

struct FloatSimulator {
    bits: usize,
    x: Big,
    n: usize,
}

impl FloatSimulator {
    fn round(&self, value: Big) -> Big {
        let rounded = value.with_precision(self.bits).value();
        rounded.with_precision(EXACT_BITS).value()
    }

    /// Starts with 1. For each k up to n, `next` computes a value from the previous value and k.
    fn sequence(&self, next: impl Fn(&Big, Big) -> Big) -> Vec<Big> {
        let mut values = vec![exactly(1.0)];
        for k in 1..=self.n {
            values.push(next(&values[k - 1], exactly(k as f64)));
        }
        values
    }

    /// Computes `value * x / k`. `order` selects one of the three orders of the operations.
    fn scaled(&self, order: usize, value: &Big, k: Big) -> Big {
        match order {
            0 => value * self.round(&self.x / k),
            1 => self.round(value * &self.x) / k,
            _ => self.round(value / k) * &self.x,
        }
    }

    fn lists_of_terms(&self) -> Vec<Vec<Big>> {
        let rounded =
            |values: &[Big]| -> Vec<Big> { values.iter().map(|v| self.round(v.clone())).collect() };
        let quotients = |powers: &[Big], factorials: &[Big]| -> Vec<Big> {
            let pairs = powers.iter().zip(factorials);
            pairs
                .map(|(power, factorial)| self.round(power / factorial))
                .collect()
        };
        let exact_powers = self.sequence(|power, _| power * &self.x);
        let exact_factorials = self.sequence(|factorial, k| factorial * k);
        // `pow` may round either way when a power, like 20²³, is halfway between two doubles.
        let nudged = |fraction: f64| -> Vec<Big> {
            exact_powers
                .iter()
                .map(|power| self.round(power + power * exactly(fraction)))
                .collect()
        };
        let powers = [
            rounded(&exact_powers),
            nudged(TIE_BREAKER),
            nudged(-TIE_BREAKER),
            self.library_powers(),
            self.sequence(|power, _| self.round(power * &self.x)),
        ];
        let factorials = [
            rounded(&exact_factorials),
            self.sequence(|factorial, k| self.round(factorial * k)),
            self.factorials_counted_down(),
        ];

        // Python has integers of any size, so it rounds only the quotient.
        let mut lists = vec![quotients(&exact_powers, &exact_factorials)];
        for order in 0..3 {
            lists.push(self.sequence(|term, k| self.round(self.scaled(order, term, k))));
        }
        for powers in &powers {
            for factorials in &factorials {
                lists.push(quotients(powers, factorials));
            }
        }
        lists
    }

    /// Uses a `pow` that is sometimes wrong in the last bit, as in Java and JavaScript.
    fn library_powers(&self) -> Vec<Big> {
        let x = self.x.to_f64().value();
        (0..=self.n)
            .map(|k| exactly(libm::pow(x, k as f64)))
            .collect()
    }

    /// k · (k − 1) · … · 1 for each k.
    fn factorials_counted_down(&self) -> Vec<Big> {
        let factorial = |k: usize| {
            (1..=k).rev().fold(exactly(1.0), |product, factor| {
                self.round(product * Big::from(factor))
            })
        };
        (0..=self.n.min(LARGEST_FACTORIAL)).map(factorial).collect()
    }

    /// Adds forwards, backwards, even and odd terms separately, and without rounding (like `fsum`).
    fn ways_to_add(&self, terms: &[Big]) -> [Big; 4] {
        let add = |sum: Big, term: &Big| self.round(sum + term);
        let every_other = |first| terms.iter().skip(first).step_by(2).fold(exactly(0.0), add);
        [
            terms.iter().fold(exactly(0.0), add),
            terms.iter().rev().fold(exactly(0.0), add),
            add(every_other(0), &every_other(1)),
            terms.iter().fold(exactly(0.0), |sum, term| sum + term),
        ]
    }

    /// `sum = 1 + sum * x / k` from k = n down, with and without a fused multiply-add.
    fn horner_sums(&self) -> Vec<Big> {
        let mut sums = Vec::new();
        for order in 0..3 {
            let mut plain = exactly(1.0);
            let mut fused = exactly(1.0);
            for k in (1..=self.n).rev().map(|k| exactly(k as f64)) {
                plain = self.round(self.round(self.scaled(order, &plain, k.clone())) + Big::ONE);
                fused = self.round(self.scaled(order, &fused, k) + Big::ONE);
            }
            sums.extend([plain, fused]);
        }
        sums
    }
}
