use super::SumChecker;
use super::judge::{DIAGNOSTIC_N, DIAGNOSTIC_X};
use crate::grading::output::checker::judge_text;
use crate::grading::verdict::{Finding, Verdict};
use crate::labs::testing::{real, rows};
use crate::sim::{Named, Rng};

fn check(x: f64, n: usize, text: &str) -> Finding {
    judge_text(&SumChecker::new(x, n), text).expect(text)
}

fn factorial(k: usize) -> f64 {
    (1..=k).map(|factor| factor as f64).product()
}

fn term(x: f64, k: usize) -> f64 {
    libm::pow(x, k as f64) / factorial(k)
}

fn by_running_term(x: f64, n: usize) -> f64 {
    let (mut term, mut sum) = (1.0, 1.0);
    for k in 1..=n {
        term = term * x / k as f64;
        sum += term;
    }
    sum
}

fn by_horner(x: f64, n: usize) -> f64 {
    (1..=n).rev().fold(1.0, |sum, k| 1.0 + x / k as f64 * sum)
}

/// Correct programs, written independently of the checker's model.
const CORRECT: [fn(f64, usize) -> f64; 5] = [
    by_running_term,
    by_horner,
    |x, n| (0..=n).map(|k| term(x, k)).sum(),
    |x, n| (0..=n).rev().map(|k| term(x, k)).sum(),
    |x, n| by_running_term(x.abs(), n).powf(x.signum()),
];

fn in_random_format(sum: f64, rng: &mut Rng) -> String {
    let digits = rng.index(0, 18);
    match rng.below(4) {
        0 => format!("{sum:?}"),
        1 => format!("{sum:.digits$}"),
        2 => format!("{sum:.digits$E}"),
        _ => format!("{sum:.0$}", digits + 4).replace('.', ","),
    }
}

fn layouts(x: f64, n: usize, sum: &str) -> [String; 7] {
    let rows: Vec<_> = (0..n)
        .map(|k| format!("{k} | {:e} | {}\n", term(x, k), by_horner(x, k)))
        .collect();
    let rows = rows.concat();
    let exp = libm::exp(x);
    [
        sum.to_owned(),
        format!("Enter a real x: Enter n: {sum}"),
        format!("x? {x}\nn? {n}\nThe sum of {} terms is {sum}.\nBye", n + 1),
        format!("e^{x} = {sum} (n = {n})\nMath.exp gives {exp}\nError: 0.25"),
        format!("Taylor series:\n{sum}\nLibrary:\n{exp}\nTook 3 ms"),
        format!("k | term | sum\n---\n{rows}{n} | {:e} | {sum}", term(x, n)),
        format!("{rows}{n} | {:e} | {sum}", term(x, n)),
    ]
}

#[test]
fn every_sample_gets_its_verdict() {
    for row in rows("samples/exp-verdicts.csv") {
        let finding = check(real(&row[0]), real(&row[1]) as usize, &row[2]);
        let cause = row[4].as_str();
        assert_eq!(finding.verdict.name(), row[3], "{row:?}");
        assert!(
            cause.is_empty() || finding.cause_names().contains(&cause),
            "{row:?}: {finding:?}"
        );
    }
}

#[test]
fn every_correct_loop_passes() {
    for x in [-30.0, -7.3, -0.2, 0.0, 0.9, 12.0, 55.5] {
        for n in [0, 1, 7, 30, 150] {
            for program in CORRECT {
                let finding = check(x, n, &format!("{:.16e}", program(x, n)));
                assert_eq!(finding.verdict, Verdict::Pass, "x {x}, n {n}: {finding:?}");
            }
        }
    }
}

#[test]
fn correct_cpp_programs_pass_despite_cancellation() {
    // From g++ on x86-64: `pow(x, k) / factorial`, a running term, and that in long doubles.
    for text in [
        "1.267348956286019e-9",
        "6.147561828914626e-9",
        "2.0589725779237794e-9",
    ] {
        assert_eq!(check(-20.0, 100, text).verdict, Verdict::Pass, "{text}");
    }
}

#[test]
fn no_correct_program_is_called_faulty_in_any_layout_or_precision() {
    let mut rng = Rng::new(1, "correct sums");
    let mut passes = 0;
    for _ in 0..150 {
        let x = (rng.real(-25.0, 25.0) * 2.0).round() / [2.0, 10.0][rng.index(0, 2)];
        let n = rng.index(0, 60);
        let sum = CORRECT[rng.index(0, CORRECT.len())](x, n);
        for text in layouts(x, n, &in_random_format(sum, &mut rng)) {
            let finding = check(x, n, &text);
            assert_ne!(finding.verdict, Verdict::Fault, "{text}\n{finding:?}");
            passes += usize::from(finding.verdict == Verdict::Pass);
        }
    }
    assert!(passes > 900, "{passes} of 1,050");
}

/// Mistakes that can be made together, as long as they are from different rows.
const MISTAKES: [&[&str]; 5] = [
    &["missing-one", "one-twice"],
    &["term-short", "term-extra"],
    &["int-factorial", "long-factorial"],
    &["power-off-by-one"],
    &["single-precision"],
];

fn faulty_sum(x: f64, n: usize, mistakes: &[&str]) -> f64 {
    let makes = |name| mistakes.contains(&name);
    let store = |value: f64| {
        if makes("single-precision") {
            f64::from(value as f32)
        } else {
            value
        }
    };
    let last = n + usize::from(makes("term-extra")) - usize::from(makes("term-short"));
    let mut sum = 1.0 + f64::from(makes("one-twice")) - f64::from(makes("missing-one"));
    for k in 1..=last {
        let divisor = if makes("int-factorial") {
            f64::from((1..=k as i32).fold(1, i32::wrapping_mul))
        } else if makes("long-factorial") {
            (1..=k as i64).fold(1, i64::wrapping_mul) as f64
        } else {
            factorial(k)
        };
        let exponent = k - usize::from(makes("power-off-by-one"));
        sum = store(sum + store(libm::pow(x, exponent as f64) / divisor));
    }
    sum
}

#[test]
fn one_mistake_is_named_in_every_layout() {
    let (x, n) = (DIAGNOSTIC_X, DIAGNOSTIC_N);
    for &mistake in MISTAKES.into_iter().flatten() {
        for text in layouts(x, n, &faulty_sum(x, n, &[mistake]).to_string()) {
            let finding = check(x, n, &text);
            assert_eq!(finding.verdict, Verdict::Fault, "{text}\n{finding:?}");
            assert_eq!(finding.cause_names(), [mistake], "{text}");
        }
    }
}

#[test]
fn two_mistakes_together_are_both_named() {
    let mut rng = Rng::new(2, "faulty sums");
    for (row, firsts) in MISTAKES.into_iter().enumerate() {
        for &first in firsts {
            for &second in MISTAKES[row + 1..].iter().copied().flatten() {
                // Here both the leading 1 and the last term are well above a float's rounding.
                let x = rng.real(9.7, 10.0);
                let n = 22;
                let sum = faulty_sum(x, n, &[first, second]);
                let mut named = check(x, n, &sum.to_string()).cause_names();
                // One mistake can make the sum so large that the other is lost in its rounding.
                let hides = |other| (faulty_sum(x, n, &[other]) / sum - 1.0).abs() < 1e-13;
                named.extend(hides(first).then_some(second));
                named.extend(hides(second).then_some(first));
                // Two pairs can be mathematically equivalent. Then both pairs are named.
                assert!(
                    named.contains(&first) && named.contains(&second) && named.len() <= 4,
                    "{first}, {second} at x {x}, n {n}: {named:?}"
                );
            }
        }
    }
}

#[test]
fn rarer_mistakes_are_named() {
    let sum = |term: fn(usize) -> f64| (1.0 + (1..=6).map(term).sum::<f64>()).to_string();
    let cases = [
        (sum(|k| term(2.0, k)), "int-x"),
        (sum(|k| term(2.5, k) * k as f64), "factorial-off-by-one"),
        (sum(|k| term(2.5, k) * factorial(k - 1)), "no-factorial"),
        (sum(|k| 2.5 * k as f64 / factorial(k)), "no-power"),
        (term(2.5, 6).to_string(), "sum-overwritten"),
        ("inf".to_owned(), "division-by-zero"),
    ];
    for (text, cause) in cases {
        assert_eq!(check(2.5, 6, &text).cause_names(), [cause], "{text}");
    }
}

#[test]
fn a_random_value_is_seldom_explained() {
    let mut rng = Rng::new(3, "random sums");
    let mut explained = 0;
    for _ in 0..300 {
        let x = rng.real(1.0, 8.0);
        let n = rng.index(3, 25);
        let value = by_horner(x, n) * rng.real(0.5, 2.0);
        let finding = check(x, n, &format!("{value:.0$e}", rng.index(3, 9)));
        explained += usize::from(!finding.causes.is_empty());
    }
    assert!(explained <= 3, "{explained} of 300");
}

#[test]
fn a_value_that_any_program_might_print_proves_little() {
    for (x, n, text, verdict) in [
        (2.0, 5, "7", Verdict::Unsure),
        (-20.0, 100, "0.000000", Verdict::Unsure),
        (-20.0, 100, "1.2345678901234e-8", Verdict::Unsure),
        (-1000.0, 2000, "NaN", Verdict::Unsure),
        (2.0, 10, "0", Verdict::Fault),
        (2.0, 10, "-nan", Verdict::Fault),
    ] {
        let finding = check(x, n, text);
        assert_eq!(finding.verdict, verdict, "{finding:?}");
        assert!(finding.evidence.contains("x = 10.5 and n = 25"), "{text}");
    }
}

#[test]
fn doubtful_and_unexplained_values_are_not_blamed() {
    assert_eq!(check(2.0, 5, "sum = 7,27").verdict, Verdict::Pass);
    let unexplained = check(2.0, 5, "9.1234");
    assert_eq!(unexplained.verdict, Verdict::Fault);
    assert!(unexplained.causes.is_empty());
    for text in [
        "7.2666",
        "7.26667\n7.38906",
        "At 3 it is about 18.4",
        "x = 2\nn = 5",
        "File \"exp.py\", line 12\nZeroDivisionError",
    ] {
        assert_eq!(check(2.0, 5, text).verdict, Verdict::Unsure, "{text}");
    }
}

#[test]
fn digits_may_be_grouped_where_that_is_unambiguous() {
    for text in [
        "1,318,815,734.4832",
        "1,318,815,734",
        "Summe: 1.318.815.734,4832",
        "sum=1'318'815'734.48",
        "1\u{202f}318\u{202f}815\u{202f}734,48",
        "n,sum\n99,1318815734.48\n100,1318815734.48",
    ] {
        assert_eq!(check(21.0, 100, text).verdict, Verdict::Pass, "{text}");
    }
    let refusal = judge_text(&SumChecker::new(2.0, 10), "7,389").expect_err("a refusal");
    assert!(refusal.to_string().contains("ambiguous"));
}

#[test]
fn the_reading_names_the_number_and_its_line() {
    assert_eq!(
        check(2.0, 3, "k sum\n1 3.00\n2 5.00\n3 6.33").reading,
        "the sum 6.33, in the last of 3 rows, on line 4, for x = 2 and n = 3"
    );
}

#[test]
fn another_x_or_n_in_the_output_is_used_and_named() {
    for (text, verdict, inputs) in [
        ("x = 3\nn = 4\nsum = 16.375", Verdict::Pass, "3 and n = 4"),
        ("x? 3\nn? 9\n20.0633929", Verdict::Pass, "3 and n = 9"),
        ("e^3 is about 18.4", Verdict::Pass, "3 and n = 5"),
        ("16.375 for x=3, n=4", Verdict::Pass, "3 and n = 4"),
        ("x: 3\nn: 4\nsum: 15.375", Verdict::Fault, "3 and n = 4"),
        // The output does not say which n goes with its x.
        ("exp(3) = 16.375", Verdict::Unsure, "3 and n = 5"),
        // These numbers are the sum, an x that has lost its decimals, and a count of terms.
        ("Enter n: Enter x: 10.6706", Verdict::Fault, "2.5 and n = 5"),
        ("e to the x = 10.6706", Verdict::Fault, "2.5 and n = 5"),
        ("e^x = 9.1234", Verdict::Fault, "2.5 and n = 5"),
        ("x = 2\nsum = 7.266666667", Verdict::Fault, "2.5 and n = 5"),
        ("n = 4\nsum = 10.8567708", Verdict::Fault, "2.5 and n = 5"),
    ] {
        let finding = check(2.5, 5, text);
        assert_eq!(finding.verdict, verdict, "{text}: {finding:?}");
        assert!(finding.reading.ends_with(inputs), "{text}: {finding:?}");
    }
}
