use itertools::Itertools;

use super::*;

fn inputs(pattern: &str, syntax: Syntax) -> Vec<String> {
    let cases = Pattern::parse(pattern, syntax).expect(pattern).cases(200);
    cases.into_iter().map(|sample| sample.text).collect()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace()
        .map(|it| it.parse().expect(it))
        .collect()
}

fn smallest_failing(pattern: &str, fails: impl Fn(&[i64]) -> bool) -> String {
    let pattern = Pattern::parse(pattern, Syntax::Input).expect(pattern);
    let is_failing = |sample: &Sample| fails(&numbers(&sample.text));
    let mut sample = pattern
        .cases(200)
        .into_iter()
        .rfind(is_failing)
        .expect("a failing case");
    while let Some(smaller) = pattern.smaller(&sample).into_iter().find(is_failing) {
        sample = smaller;
    }
    sample.text
}

#[test]
fn a_small_pattern_gives_all_its_inputs_and_no_others() {
    for (pattern, syntax, expected) in [
        ("{-1..1}", Syntax::Input, &["0", "1", "-1"][..]),
        ("{-0.1..0.1}", Syntax::Input, &["0.0", "0.1", "-0.1"]),
        (
            "{yes|no} {a..b}",
            Syntax::Input,
            &["yes a", "yes b", "no a", "no b"],
        ),
        (
            "{n=1..2} {1..n} {n}",
            Syntax::Input,
            &["1 1 1", "2 1 2", "2 2 2"],
        ),
        (
            "{n=1..2}:{n lines {7} x}",
            Syntax::Input,
            &["1:7 x", "2:7 x\n7 x"],
        ),
        ("{0..2 joined a}\\{", Syntax::Input, &["{", "a{", "aa{"]),
        ("{0..1 lines 7}\n-1", Syntax::Input, &["-1", "7\n-1"]),
        ("{|5..6}", Syntax::Input, &["", "5", "6"]),
        (
            "f(new int[] {{1..2 times 3}}, {1, 2})",
            Syntax::Call,
            &["f(new int[] {3}, {1, 2})", "f(new int[] {3, 3}, {1, 2})"],
        ),
    ] {
        assert_eq!(inputs(pattern, syntax), expected);
    }
    assert_eq!(inputs("{1..100}", Syntax::Input).len(), 100);
}

#[test]
fn the_cases_have_the_ends_small_values_and_equal_values() {
    let cases = inputs("{1..9999} {1..9999}", Syntax::Input);
    assert_eq!(cases.iter().unique().count(), 200);
    for case in ["1 1", "2 2", "9999 9999"] {
        assert!(cases.contains(&case.to_owned()), "{case}");
    }
    let pairs = cases.iter().map(|case| numbers(case)).collect_vec();
    assert!(
        pairs
            .iter()
            .flatten()
            .all(|value| (1..=9999).contains(value))
    );
    assert!(
        pairs
            .iter()
            .any(|it| it[0] == it[1] && (100..9999).contains(&it[0]))
    );
    assert!(pairs.iter().any(|it| it[0] > 100 && it[1] == 1));
    assert_eq!(cases, inputs("{1..9999} {1..9999}", Syntax::Input));
}

#[test]
fn a_failing_input_shrinks_to_the_smallest_one() {
    assert_eq!(smallest_failing("{0..9999}", |it| it[0] > 1234), "1235");
    assert_eq!(
        smallest_failing("{0..9999}", |it| it[0] > 60 && it[0] % 25 == 7),
        "82"
    );
    assert_eq!(smallest_failing("{-99..99}", |it| it[0] < -4), "-5");
    assert_eq!(
        smallest_failing("{1..999} {1..999}", |it| it[0] == it[1] && it[0] > 40),
        "41 41"
    );
    let is_unsorted = |it: &[i64]| !it[1..].is_sorted();
    assert_eq!(
        smallest_failing("{n=1..50}\n{n times 1..99}", is_unsorted),
        "2\n2 1"
    );
}

#[test]
fn a_mistake_in_a_pattern_has_a_remedy() {
    for (pattern, remedy) in [
        ("{1..9", "add a }"),
        ("{9..1}", "smaller end first"),
        ("{1...9}", "write a range such as"),
        ("{1-9}", "write a range such as"),
        ("{n}", "as in {n=1..8}"),
        ("{n times 1..9}", "no count"),
        ("{3 times 1..x9}", "not understood"),
        ("{n=1..99} {n lines {n times 1..9}}", "2,000 values at most"),
        ("{0..9999999999999999999}", "18 digits"),
        ("{999999999999999999..0.5}", "same places"),
        ("{1 times {1 times {1 times {1 times {1..2}}}}}", "4 deep"),
    ] {
        let error = Pattern::parse(pattern, Syntax::Input).expect_err(pattern);
        assert!(error.to_string().contains(remedy), "{pattern}: {error}");
    }
}

#[test]
fn no_pattern_causes_a_panic() {
    let pieces =
        "{ { } } .. | \\ = n é a 0 -3 1.5 999999999999999999 -999999999999999999 {n=0..3} {-2..n}";
    let pieces = pieces
        .split(' ')
        .chain([" times ", " lines ", " "])
        .collect_vec();
    let mut rng = crate::sim::Rng::new(1, "patterns");
    let mut parsed = 0;
    for _ in 0..20_000 {
        let inside: String = (0..rng.index(1, 6))
            .map(|_| pieces[rng.index(0, pieces.len())])
            .collect();
        if let Ok(pattern) = Pattern::parse(&format!("{{n=0..3}}{{{inside}}}"), Syntax::Input) {
            let largest = pattern.cases(4).pop().expect("a case");
            assert!(
                pattern
                    .smaller(&largest)
                    .iter()
                    .all(|it| it.size() < largest.size())
            );
            parsed += 1;
        }
    }
    assert!(parsed > 500);
}
