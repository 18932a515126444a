use itertools::Itertools;

use super::analysis::{Analysis, terms_needed};
use super::rules::sum_of_series;
use super::*;
use crate::labs::testing::{after, assert_near, event_texts, real, refusal, rows, run_lab};
use crate::sim::Named;

fn classic(x: f64, n: usize) -> Exp {
    Exp {
        x,
        n,
        method: Method::RunningTerm,
    }
}

/// Checks that the numbers agree to 15 digits, even if they are outside the range of f64.
#[track_caller]
fn assert_digits(actual: &Wide, expected: &str) {
    let (mantissa, power) = expected.split_once('e').expect("scientific notation");
    let text = if actual.nearest.is_normal() {
        format!("{:e}", actual.nearest)
    } else {
        actual.text(20)
    };
    let (our_mantissa, our_power) = text.split_once('e').expect("scientific notation");
    assert_eq!(real(our_power), real(power), "{text} is not {expected}");
    assert_near(real(our_mantissa) / real(mantissa), 1.0, 1e-15);
}

#[test]
fn it_starts_at_x_1_and_n_5_and_a_term_raises_n() {
    assert_eq!(after::<ExpLab>(1, "").exp, classic(1.0, 5));
    assert_eq!(after::<ExpLab>(1, "x 2; n 0; term; term").exp.sum(), 5.0);
    assert_eq!(after::<ExpLab>(1, "x 2; term; new").exp, classic(1.0, 5));
}

#[test]
fn sums_match_the_reference_to_the_bit_and_exact_values_to_15_digits() {
    for row in rows("reference/exp.csv") {
        let input = after::<ExpLab>(1, &format!("x {}; n {}", row[0], row[1])).exp;
        assert_eq!(input.sum().to_bits(), real(&row[2]).to_bits(), "{row:?}");
        assert_eq!(input.target(), real(&row[4]));
        let analysis = Analysis::new(input);
        assert_digits(&analysis.exact_sum, &row[3]);
        assert_digits(&analysis.exp, &row[4]);
    }
}

#[test]
fn the_plain_loop_and_the_term_by_term_one_agree_to_the_bit() {
    for x in [-700.0, -20.0, -0.3, 0.0, 1.0, 12.5, 1000.0] {
        for partial in Method::RunningTerm.partials(x).take(300) {
            let plain = sum_of_series(x, partial.k);
            assert_eq!(plain.to_bits(), partial.sum.to_bits(), "x {x}: {partial:?}");
        }
    }
}

#[test]
fn errors_are_right_at_the_edges_of_the_limits() {
    for row in rows("exp-errors.csv") {
        let analysis =
            Analysis::new(after::<ExpLab>(1, &format!("x {}; n {}", row[0], row[1])).exp);
        assert_digits(&analysis.exp, &row[2]);
        assert_digits(&analysis.truncation_error, &row[3]);
        if !row[4].is_empty() {
            assert_digits(&analysis.rounding_error, &row[4]);
        }
    }
}

#[test]
fn a_sum_that_f64_gets_exactly_has_no_rounding_error() {
    assert_eq!(Analysis::new(classic(2.0, 4)).rounding_error.json(), 0.0);
    assert_eq!(
        Analysis::new(classic(0.0, 9)).explanation(),
        "The sum is exactly eˣ."
    );
}

#[test]
fn limits_are_enforced() {
    assert!(refusal::<ExpLab>("x 1000", "x -1000.5").contains("1000"));
    assert!(refusal::<ExpLab>("", "n 10001").contains("10000"));
    assert!(refusal::<ExpLab>("n 10000", "term").contains("limit"));
}

#[test]
fn methods_differ_as_the_textbooks_say() {
    assert_near(
        Method::MultiplyFirst.partial(-20.0, 100).sum,
        5.621_884e-9,
        1e-15,
    );
    assert_near(
        Method::Reciprocal.partial(-20.0, 100).sum / libm::exp(-20.0),
        1.0,
        1e-15,
    );
    assert_eq!(
        Method::SinglePrecision.partial(3.0, 25).sum,
        20.085_538_864_135_742
    );
    assert_eq!(
        Method::IntFactorial.partial(1.0, 13).term,
        1.0 / 1_932_053_504.0
    );
    assert_eq!(Method::LongFactorial.partial(1.0, 66).sum, f64::INFINITY);
}

#[test]
fn the_lagrange_bound_holds() {
    let reciprocal = Exp {
        method: Method::Reciprocal,
        ..classic(-20.0, 100)
    };
    for input in [classic(3.0, 40), classic(-20.0, 100), reciprocal] {
        for sizes in Analysis::new(input).sizes {
            assert!(sizes.truncation <= sizes.bound + 1e-9, "{sizes:?}");
        }
    }
}

#[test]
fn no_number_of_terms_makes_e_to_the_minus_20_accurate() {
    assert_eq!(terms_needed(classic(1.0, 0), 1e-6), Ok(9));
    assert!(terms_needed(classic(-20.0, 0), 1e-3).is_err());
    let analysis = Analysis::new(classic(-20.0, 100));
    assert_eq!(analysis.correct_digits(), 0);
    assert!(
        analysis.explanation().contains("4.31e7"),
        "{}",
        analysis.explanation()
    );
    assert_eq!(Analysis::new(classic(1.0, 10)).correct_digits(), 7);
}

#[test]
fn the_sum_is_reported_once_to_have_stopped_changing() {
    let history = run_lab::<ExpLab>(1, "term 30");
    let mut settled = event_texts(&history);
    settled.retain(|text| text.contains("too small"));
    assert_eq!(settled, ["Term 18 is too small to change the sum"]);
}

#[test]
fn a_term_has_the_same_effect_however_the_sum_was_reached() {
    for &method in Method::ALL {
        for x in [-30, 2, 1000] {
            let setting = format!("method {}; x {x}", method.name());
            let straight = event_texts(&run_lab::<ExpLab>(1, &format!("{setting}; n 0; term 400")));
            let by_jumps = (0..400).map(|n| format!("n {n}; term")).join(";");
            let mut jumped = event_texts(&run_lab::<ExpLab>(1, &format!("{setting};{by_jumps}")));
            jumped.retain(|text| text.starts_with("Term"));
            assert_eq!(straight[3..], jumped, "{setting}");
            assert!(
                jumped.iter().any(|text| !text.ends_with("is added")),
                "{setting}"
            );
        }
    }
}
