//! Each program here is a function from its input to what it prints.

use itertools::Itertools;

use super::*;
use crate::grading::cases::pattern::{Pattern, Syntax};

/// `§` marks a read. Without one, the program reads all its input and then prints.
type Program = fn(&[i64]) -> String;

fn transcript(program: Program, input: &str) -> Transcript {
    let numbers = input
        .split_whitespace()
        .map(|it| it.parse().expect(it))
        .collect_vec();
    let text = program(&numbers);
    let reads = if text.contains('§') {
        0
    } else {
        input.lines().count()
    };
    Transcript(
        format!("{}{text}", "§".repeat(reads))
            .split('§')
            .map(str::to_owned)
            .collect(),
    )
}

/// The worst outcome over the pattern's cases, and the first input that has it.
fn verdict(pattern: &str, solution: Program, student: Program) -> (&'static str, String) {
    let inputs = Pattern::parse(pattern, Syntax::Input)
        .expect(pattern)
        .cases(200);
    let run = |program| {
        inputs
            .iter()
            .map(|it| transcript(program, &it.text))
            .collect_vec()
    };
    let wording = |outputs: &[Transcript]| {
        Wording::of_strings(&outputs.iter().map(Transcript::shown).collect_vec())
    };
    let (expected, got) = (run(solution), run(student));
    let pairs = inputs
        .iter()
        .map(|it| it.text.as_str())
        .zip(&expected)
        .collect_vec();
    let key = AnswerKey::learn(wording(&expected), &pairs);
    let cases = pairs
        .iter()
        .zip(&got)
        .map(|(&(input, expected), got)| (input, expected, got))
        .collect_vec();
    let reading = Reading::learn(&key, None, wording(&got), &cases);
    let outcomes = cases.iter().map(|&(input, expected, got)| {
        match reading.compare(input, expected, got, None) {
            Outcome::Wrong(_) | Outcome::Buried(_) => ("fault", input.to_owned()),
            Outcome::Unsure(..) => ("unsure", input.to_owned()),
            Outcome::Right => ("pass", String::new()),
        }
    });
    let rank = |(verdict, _): &(&str, String)| {
        ["fault", "unsure", "pass"]
            .iter()
            .position(|it| it == verdict)
    };
    outcomes.min_by_key(rank).expect("a case")
}

#[track_caller]
fn check(pattern: &str, solution: Program, students: &[(&str, Program)]) {
    assert_eq!(verdict(pattern, solution, solution).0, "pass");
    for (index, &(expected, student)) in students.iter().enumerate() {
        let (found, input) = verdict(pattern, solution, student);
        assert_eq!(found, expected, "student {index}, on {input:?}");
    }
}

fn max(values: &[i64]) -> i64 {
    *values.iter().max().expect("a value")
}

fn yes_if(is_so: bool, yes: &str, no: &str) -> String {
    if is_so { yes } else { no }.to_owned()
}

#[test]
fn labels_prompts_and_echoes_do_not_count_but_cannot_stand_for_the_answer() {
    let students: [(&str, Program); 9] = [
        ("pass", |it| max(it).to_string()),
        ("pass", |it| {
            format!(
                "Hello! Type 3 numbers: §The largest of {}, {} and {} is {}.\nBye",
                it[0],
                it[1],
                it[2],
                max(it)
            )
        }),
        ("pass", |it| {
            format!("{}\n{}\n{}\n{}", it[0], it[1], it[2], max(it))
        }),
        ("pass", |it| {
            format!(
                "max({}) = {}.0 (sum {})",
                it.iter().join(","),
                max(it),
                it.iter().sum::<i64>()
            )
        }),
        ("pass", |it| {
            format!(
                "{} {} is biggest",
                yes_if(it[0] == max(it), "first", "other"),
                max(it)
            )
        }),
        ("fault", |it| it.iter().join(" ")),
        ("fault", |it| {
            format!(
                "The largest of {} is {}",
                it.iter().join(" "),
                max(&it[1..])
            )
        }),
        ("fault", |_| (-99..=99).join(" ")),
        ("fault", |_| String::new()),
    ];
    check("{3 times -99..99}", |it| max(it).to_string(), &students);
    check(
        "{3 times -99..99}",
        |it| format!("Give 3: §Largest of {}: {}", it.iter().join(" "), max(it)),
        &students,
    );
}

#[test]
fn a_list_must_be_whole_and_no_longer() {
    check(
        "{1..40}",
        |it| (1..=it[0]).join("\n"),
        &[
            ("pass", |it| {
                format!("Up to {}: [{}]", it[0], (1..=it[0]).join(", "))
            }),
            ("pass", |it| {
                (1..=it[0]).map(|k| format!("Number {k}")).join("\n")
            }),
            ("fault", |it| (1..=it[0] + 1).join("\n")),
            ("fault", |it| {
                format!("Numbers: {}", (1..=it[0] + 1).join(" "))
            }),
            ("fault", |it| (0..=it[0]).join(" ")),
            ("fault", |it| (2..=it[0]).join("\n")),
            ("fault", |it| (1..=it[0]).map(|k| -k).join(" ")),
            ("unsure", |it| (1..=it[0]).join("")),
        ],
    );
    check(
        "{1..40}",
        |it| (1..=it[0]).rev().join(" "),
        &[("fault", |it| (1..it[0]).rev().join(" "))],
    );
    check(
        "{n=1..6}\n{n lines 1..9}",
        |it| it[1..].iter().sorted().join(" "),
        &[
            ("pass", |it| {
                let prompts = (1..it.len()).map(|k| format!("Number {k}?\n§")).join("");
                format!(
                    "n: §{prompts}Before: {}\nAfter: {}",
                    it[1..].iter().join(" "),
                    it[1..].iter().sorted().join(" ")
                )
            }),
            ("fault", |it| it[1..].iter().sorted().dedup().join(" ")),
            ("fault", |it| {
                format!(
                    "Before: {}\nAfter: {}",
                    it[1..].iter().join(" "),
                    it[1..].iter().rev().join(" ")
                )
            }),
        ],
    );
}

#[test]
fn words_of_its_own_are_unsure_and_the_solutions_words_are_judged() {
    check(
        "{1..99}",
        |it| yes_if(it[0] % 2 == 0, "yes", "no"),
        &[
            ("pass", |it| {
                format!(
                    "I say yes or no. Number: §{}: {}!",
                    it[0],
                    yes_if(it[0] % 2 == 0, "YES", "No")
                )
            }),
            ("unsure", |it| yes_if(it[0] % 2 == 0, "even", "odd")),
            ("unsure", |it| yes_if(it[0] % 4 == 0, "even", "odd")),
            ("unsure", |it| (1 - it[0] % 2).to_string()),
            ("unsure", |it| {
                format!("Odd: {}", yes_if(it[0] % 2 == 0, "no", "yes"))
            }),
            ("fault", |it| yes_if(it[0] % 2 == 0, "no", "yes")),
            ("fault", |it| {
                format!("Even: {}", yes_if(it[0] % 4 == 0, "yes", "no"))
            }),
            ("fault", |it| {
                yes_if(
                    it[0] % 2 == 0,
                    "yes",
                    if it[0] == 1 { "no\nyes" } else { "no" },
                )
            }),
            ("fault", |_| "yes no".to_owned()),
            ("fault", |_| "hello".to_owned()),
        ],
    );
    assert_eq!(
        verdict(
            "{1..99}",
            |it| yes_if(it[0] % 2 == 1, "yes", "no"),
            |_| "yes".to_owned()
        )
        .1,
        "2"
    );
    check(
        "{1..99}",
        |it| {
            format!(
                "{} is {}",
                it[0],
                yes_if(it[0] % 4 == 0, "leap", "not a leap")
            )
        },
        &[
            ("pass", |it| {
                yes_if(it[0] % 4 == 0, "Leap year", "Not leap year")
            }),
            ("fault", |it| yes_if(it[0] % 8 == 0, "Leap", "Not leap")),
        ],
    );
}

#[test]
fn fizz_buzz_is_judged_word_by_word() {
    fn play(up_to: i64, both: &str) -> String {
        (1..=up_to)
            .map(|k| match (k % 3, k % 5) {
                (0, 0) => both.to_owned(),
                (0, _) => "Fizz".to_owned(),
                (_, 0) => "Buzz".to_owned(),
                _ => k.to_string(),
            })
            .join("\n")
    }
    check(
        "{1..50}",
        |it| play(it[0], "FizzBuzz"),
        &[
            ("pass", |it| {
                play(it[0], "FizzBuzz").to_lowercase().replace('\n', ", ")
            }),
            ("unsure", |it| play(it[0], "Fizz Buzz")),
            ("fault", |it| play(it[0], "Fizz")),
            ("fault", |it| play(it[0] - 1, "FizzBuzz")),
        ],
    );
}

#[test]
fn numbers_agree_to_the_places_that_the_solution_prints() {
    check(
        "{1..9999}",
        |it| format!("{:.2}", it[0] as f64 * 100.0 / 7.0),
        &[
            ("pass", |it| format!("{}", it[0] as f64 * 100.0 / 7.0)),
            ("unsure", |it| format!("{:.1}", it[0] as f64 * 100.0 / 7.0)),
            ("fault", |it| format!("{}", it[0] * 100 / 7)),
            ("fault", |it| format!("{:.2}", it[0] as f64 * 14.28)),
        ],
    );
    check(
        "{1..9999}",
        |it| (it[0] * 1000).to_string(),
        &[("pass", |it| crate::sim::number::grouped(it[0] * 1000))],
    );
    check(
        "{0..99}",
        |it| format!("{} {}", it[0] / 5, yes_if(it[0] / 5 == 1, "coin", "coins")),
        &[
            ("pass", |it| (it[0] / 5).to_string()),
            ("unsure", |it| {
                yes_if(it[0] < 5, "No change", &(it[0] / 5).to_string())
            }),
        ],
    );
}

#[test]
fn a_drawing_is_compared_row_by_row() {
    check(
        "{1..9}",
        |it| (1..=it[0]).map(|k| "*".repeat(k as usize)).join("\n"),
        &[
            ("pass", |it| {
                format!(
                    "Size: §Here:\n----\n{}",
                    (1..=it[0]).map(|k| "*".repeat(k as usize)).join(" \n")
                )
            }),
            ("unsure", |it| {
                (1..=it[0]).map(|k| "* ".repeat(k as usize)).join("\n")
            }),
            ("unsure", |it| {
                (1..=it[0]).map(|k| "#".repeat(k as usize)).join("\n")
            }),
            ("fault", |it| {
                (0..it[0]).map(|k| "*".repeat(k as usize)).join("\n")
            }),
        ],
    );
}

#[test]
fn the_stricter_comparisons_pick_out_the_first_difference() {
    let said = |outcome, expected, got| match outcome {
        Outcome::Right => "right".to_owned(),
        Outcome::Unsure(doubt, _) => format!("{doubt:?}"),
        Outcome::Wrong(difference) | Outcome::Buried(difference) => {
            difference.in_words(expected, got)
        }
    };
    for (expected, got, by_exact, by_words) in [
        ("a 1\nb\n", "a 1\r\nb \n\n", "right", "right"),
        (
            "Sum: 1.50",
            "sum  1.5",
            "it gives “sum” where “Sum” is expected",
            "right",
        ),
        (
            "1\n2",
            "1 2",
            "it gives “ ” where a line break is expected",
            "right",
        ),
        (
            "é 12",
            "é 13",
            "it gives “13” where “12” is expected",
            "it gives “13” where “12” is expected",
        ),
        ("**", "*", "“*” is missing", "“*” is missing"),
    ] {
        assert_eq!(said(exact(expected, got), expected, got), by_exact);
        assert_eq!(said(words(expected, got, None), expected, got), by_words);
    }
    assert_eq!(words("cafe\u{301}", "Café", None), Outcome::Right);
    let long = "9".repeat(30);
    assert_ne!(
        words(&format!("{long}8"), &format!("{long}9"), None),
        Outcome::Right
    );
    assert_eq!(words("1.00", "1.04", Some(0.05)), Outcome::Right);
    assert_eq!(values("True", "1", None), Outcome::Right);
    assert!(matches!(
        values("[1, 2]", "(1, 2)", None),
        Outcome::Unsure(..)
    ));
    for (expected, got) in [
        ("1", "'1'"),
        ("[1]", "1"),
        ("'ab'", "'Ab'"),
        ("3", "3.5"),
        ("5.5", "5"),
        ("2.5", "2.54"),
        ("'a b'", "'ab'"),
    ] {
        assert!(
            matches!(values(expected, got, None), Outcome::Wrong(_)),
            "{got}"
        );
    }
}

#[test]
fn a_word_may_be_a_label_beside_a_value_and_an_answer_alone() {
    fn halves(n: i64, none: &str, label: &str) -> String {
        yes_if(
            n % 2 == 1,
            none,
            &format!("{label} {} and {}", n / 2, -n / 2),
        )
    }
    check(
        "{1..99}",
        |it| halves(it[0], "No whole halves", "Two halves:"),
        &[
            ("pass", |it| {
                halves(it[0], "There is no whole number", "x =")
            }),
            ("fault", |it| {
                halves(it[0] + 2, "No whole halves", "Two halves:")
            }),
        ],
    );
}

#[test]
fn a_block_under_its_own_heading_may_echo_the_input() {
    fn rows(values: &[i64]) -> String {
        values.chunks(2).map(|row| row.iter().join(" ")).join("\n")
    }
    fn flipped(values: &[i64]) -> String {
        rows(&values[1..].iter().rev().copied().collect_vec())
    }
    check(
        "{n=1..4}\n{n lines {0..9} {0..9}}",
        flipped,
        &[
            ("pass", |it| {
                format!(
                    "You entered:\n{}\nFlipped:\n{}",
                    rows(&it[1..]),
                    flipped(it)
                )
            }),
            ("fault", |it| {
                format!("You entered:\n{0}\nFlipped:\n{0}", rows(&it[1..]))
            }),
        ],
    );
}

#[test]
fn a_prefix_is_layout_and_a_missing_line_or_another_constant_is_not() {
    check(
        "{0..255}",
        |it| format!("{:b}", it[0]),
        &[("pass", |it| format!("{} is {:#b}", it[0], it[0]))],
    );
    check(
        "{1..9}",
        |it| format!("{}Tries: 3", "Too low\n".repeat(it[0] as usize)),
        &[
            ("unsure", |it| {
                format!("{}Tries: 4", "Too low\n".repeat(it[0] as usize))
            }),
            ("fault", |it| {
                format!("{}Tries: 3", "Too low\n".repeat(it[0] as usize - 1))
            }),
        ],
    );
}
