//! The lessons on the series.

use super::{Lesson, Moment, moments};
use crate::labs::exp::analysis::Analysis;
use crate::labs::exp::{Exp, ExpLab, Method, N_LIMITS};
use crate::sim::number::grouped;

impl Moment {
    fn exp(&self) -> Exp {
        self.lab::<ExpLab>().exp
    }
}

fn factorial(k: usize) -> u128 {
    (1..=k as u128).product()
}

fn first_wrong_factorial(method: Method) -> usize {
    let is_wrong =
        |&k: &usize| u128::try_from(method.partial(1.0, k).factorial) != Ok(factorial(k));
    (0..30).find(is_wrong).expect("it wraps")
}

#[test]
fn cancellation() {
    let [question, swing, digits, errors, task, recap] = moments(Lesson::Cancellation);
    let exp = question.exp();
    let partials: Vec<_> = exp.method.partials(exp.x).take(*N_LIMITS.end()).collect();
    let largest = partials
        .iter()
        .map(|partial| partial.term.abs())
        .fold(0.0, f64::max);
    let peak = partials
        .iter()
        .rposition(|partial| partial.term.abs() >= 0.999 * largest)
        .expect("a term");
    let is_enough = |&n: &usize| {
        let analysis = Analysis::new(Exp { n, ..exp });
        analysis.exp.magnitude - analysis.truncation_error.magnitude >= 6.0
    };
    let enough = (0..200).step_by(10).find(is_enough).expect("it converges");
    let at_x = format!("x = −{}", -exp.x);
    question.says(&[
        at_x.clone(),
        format!("About {peak}"),
        format!("About {enough}"),
    ]);
    assert_eq!(question.right_choice(), "No number of terms is enough");
    assert!(
        partials
            .iter()
            .all(|partial| (partial.sum / exp.target() - 1.0).abs() > 0.1)
    );

    let sums = || partials[..=swing.exp().n].iter().map(|partial| partial.sum);
    let reach = sums().fold(0.0, f64::max).min(-sums().fold(0.0, f64::min));
    swing.says(&[
        format!("k = {peak}"),
        format!("±{} million", (reach / 1e7).floor() * 10.0),
    ]);
    assert_eq!((exp.target() * 1e9).round(), 2.0);

    let double_digits = f64::from(f64::MANTISSA_DIGITS) * std::f64::consts::LOG10_2;
    digits.says(&[format!("about {double_digits:.0} digits")]);
    errors.says(&[]);
    let analysis = Analysis::new(errors.exp());
    assert!(analysis.rounding_error.magnitude > analysis.exp.magnitude);
    task.says(&[
        format!("{} correct digits", task.goal("correct digits")),
        at_x,
    ]);
    recap.says(&[]);
}

#[test]
fn factorial_in_an_int() {
    let [question, worse, bits, wrapped, task, recap] = moments(Lesson::Factorial);
    let (early, late) = (question.exp(), worse.exp());
    question.says(&[format!("{} terms give, in place of {}", late.n, early.n)]);
    assert_eq!(question.right_choice(), "A sum that is far off");
    worse.says(&[
        format!("n = {} the sum is {}", late.n, grouped(late.sum().round())),
        format!("eˣ is {:.2}", late.target()),
    ]);

    let k = first_wrong_factorial(Method::IntFactorial);
    bits.says(&[
        format!("{} bits", i32::BITS),
        grouped(i32::MAX),
        format!("{}! is {}", k - 1, grouped(factorial(k - 1))),
        format!("{k} times"),
    ]);
    assert_eq!(bits.right_number(), k as f64);
    assert!(bits.exp().n < k - 1, "the chart would give it away");

    assert_eq!(wrapped.exp().n, k);
    wrapped.says(&[
        format!(
            "{k}! is {}, which takes {} bits",
            grouped(factorial(k)),
            factorial(k).ilog2() + 1
        ),
        format!("lowest {}", i32::BITS),
        grouped(Method::IntFactorial.partial(1.0, k).factorial),
    ]);

    let in_a_long = format!("at {}!", first_wrong_factorial(Method::LongFactorial));
    task.says(&[
        format!(
            "{} correct digits at x = {}, with n at {}",
            task.goal("correct digits"),
            task.goal("x"),
            task.goal("n")
        ),
        in_a_long.clone(),
    ]);
    recap.says(&[format!("at {k}!"), in_a_long]);
}
