//! Runs the programs that the code listings come from, and compares their results with the labs.

use std::fmt::Write as _;
use std::process::Command;

use crate::labs::cannon::{Body, Integrator, Physics};
use crate::labs::exp::{Exp, Method};
use crate::labs::listings::Listings;
use crate::labs::shuffle::Algorithm;
use crate::labs::{cannon, exp, shuffle};
use crate::sim::{Named, Rng, TICK_SECONDS};
use crate::trace::Language;

/// A line of input that starts with a listing's name, and the numbers that the lab computes for it.
struct Case {
    input: String,
    expected: Vec<f64>,
}

/// The source file's name, and a shell command that runs it. Compiler warnings count as errors.
fn file_and_command(language: Language) -> (&'static str, &'static str) {
    match language {
        Language::Java => (
            "Main.java",
            "javac -Xlint:all -Werror Main.java && java Main.java <input",
        ),
        Language::Cpp => (
            "main.cpp",
            "g++ -Wall -Wextra -Werror -fwrapv -o main main.cpp && ./main <input",
        ),
        Language::Python => ("main.py", "python3 main.py <input"),
    }
}

fn output_of(listings: &Listings, language: Language, cases: &[Case]) -> String {
    let folder = tempfile::tempdir().expect("a folder");
    let (file, command) = file_and_command(language);
    let input: Vec<_> = cases.iter().map(|case| case.input.as_str()).collect();
    std::fs::write(folder.path().join("input"), input.join("\n")).expect("the input");
    std::fs::write(folder.path().join(file), listings.source(language)).expect("the source");
    let mut shell = Command::new("sh");
    let output = shell.args(["-c", command]).current_dir(&folder).output();
    let output = output.expect("a shell");
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{language:?}: {stderr}");
    String::from_utf8(output.stdout).expect("text")
}

fn assert_listings_match(listings: &Listings, cases: &[Case], tolerance: f64) {
    for &language in Language::ALL {
        let output = output_of(listings, language, cases);
        assert_eq!(output.lines().count(), cases.len(), "{language:?}");
        for (line, Case { input, expected }) in output.lines().zip(cases) {
            let name = input.split(' ').next().expect("a name");
            assert!(listings.listing(language, name).lines().count() >= 3);
            let words = line.split_whitespace();
            let numbers: Vec<f64> = words.map(|word| word.parse().expect(word)).collect();
            let agree = |(actual, wanted): (&f64, &f64)| (actual - wanted).abs() <= tolerance;
            assert!(
                numbers.len() == expected.len() && numbers.iter().zip(expected).all(agree),
                "{language:?}, {input}: {numbers:?} is not {expected:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs javac, g++ and python3"]
fn every_method_gives_exactly_the_same_sum_as_the_lab() {
    let mut cases = Vec::new();
    for &method in Method::ALL {
        // From 34! onwards an int overflows to 0, and Python raises an error on division by zero.
        for (x, n) in [(1.0, 0), (2.7, 9), (5.0, 20), (-20.0, 33), (-0.3, 25)] {
            cases.push(Case {
                input: format!("{} {x} {n}", method.name()),
                expected: vec![Exp { x, n, method }.sum()],
            });
        }
    }
    assert_listings_match(&exp::LISTINGS, &cases, 0.0);
}

#[test]
#[ignore = "needs javac, g++ and python3"]
fn every_shuffle_gives_the_same_order_as_the_lab() {
    let mut cases = Vec::new();
    for &algorithm in Algorithm::ALL {
        for n in [2, 3, 20, 200] {
            let mut rng = Rng::new(n as u64, "listings");
            let mut input = format!("{} {n}", algorithm.name());
            let mut same_rng = rng.clone();
            for _ in 0..2 * n {
                _ = write!(input, " {:.17}", same_rng.real(0.0, 1.0));
            }
            let mut expected: Vec<_> = (1..=n).map(|item| item as f64).collect();
            algorithm.shuffle(n, &mut rng, |i, j| expected.swap(i, j));
            cases.push(Case { input, expected });
        }
    }
    assert_listings_match(&shuffle::LISTINGS, &cases, 0.0);
}

#[test]
#[ignore = "needs javac, g++ and python3"]
fn every_integrator_matches_the_lab_to_a_nanometre() {
    const STEPS: usize = 150;
    let numbers = |Body { position, velocity }| [position.x, position.y, velocity.x, velocity.y];
    let mut cases = Vec::new();
    for &integrator in Integrator::ALL {
        for (gravity, drag, aim) in [(9.8, 0.0, 45.0), (1.6, 0.0, 80.0), (9.8, 0.03, 60.0)] {
            let physics = Physics {
                gravity,
                drag,
                integrator,
                ..Physics::CLASSIC
            };
            let name = physics.listing_name();
            let [x, y, vx, vy] = numbers(physics.launch(aim));
            let end = physics.flight(aim, TICK_SECONDS).nth(STEPS);
            cases.push(Case {
                input: format!("{name} {gravity} {drag} {TICK_SECONDS} {STEPS} {x} {y} {vx} {vy}"),
                expected: numbers(end.expect("no flight ends")).to_vec(),
            });
        }
    }
    assert_listings_match(&cannon::LISTINGS, &cases, 1e-9);
}
