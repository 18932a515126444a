//! Runs the programs that the code listings come from, and compares their results with the labs.

use std::fmt::Write as _;
use std::process::Command;

use itertools::Itertools;

use crate::labs::cannon::{Body, Integrator, Physics};
use crate::labs::exp::{Exp, Method};
use crate::labs::listings::Listings;
use crate::labs::memory::Memory;
use crate::labs::pig::{Pig, Strategy};
use crate::labs::shuffle::Algorithm;
use crate::labs::{cannon, exp, memory, pig, shuffle};
use crate::sim::{Inspect, Lab, Named, Rng, TICK_SECONDS};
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
            assert!(listings.listing(language, name).text.lines().count() >= 3);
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
            let mut flight = physics.flight(aim, TICK_SECONDS);
            let end = flight.find(|it| it.position.y < 0.0 || it.position.x > cannon::FIELD.width);
            cases.push(Case {
                input: format!("{name} {gravity} {drag} {TICK_SECONDS} {x} {y} {vx} {vy}"),
                expected: numbers(end.expect("every flight leaves the field")).to_vec(),
            });
        }
    }
    assert_listings_match(&cannon::LISTINGS, &cases, 1e-9);
}

#[test]
#[ignore = "needs javac, g++ and python3"]
fn a_game_of_pig_ends_on_the_same_scores_as_in_the_lab() {
    let mut cases = Vec::new();
    for holds_at in [2, 10, 20, 35] {
        let mut rng = Rng::new(holds_at as u64, "listings");
        let dice = (0..400).map(|_| rng.index(1, 7)).join(" ");
        let (mut game, events) = (Pig::new(0), &mut Vec::new());
        let mut action = pig::Action::load_dice(&dice).expect("faces");
        while game.position.winner().is_none() {
            game.act(&action, events).expect("a move");
            while game.needs_ticks() {
                game.tick(events);
            }
            let holds = Strategy::HoldAt(holds_at).should_hold(game.position);
            action = if holds {
                pig::Action::Hold
            } else {
                pig::Action::Roll
            };
        }
        cases.push(Case {
            input: format!("game {holds_at} 20 {dice}"),
            expected: game.position.scores.map(|it| it as f64).to_vec(),
        });
    }
    assert_listings_match(&pig::LISTINGS, &cases, 0.0);
}

#[test]
#[ignore = "needs javac, g++ and python3"]
fn a_game_of_memory_takes_the_same_moves_and_time_as_in_the_lab() {
    let mut cases = Vec::new();
    for seed in 0..4 {
        let (mut game, events) = (Memory::new(seed), &mut Vec::new());
        let (places, mut rng) = (game.places().collect_vec(), Rng::new(seed, "listings"));
        let mut input = format!("game {} {}", game.pairs(), game.cards.iter().join(" "));
        let mut ticks = 0;
        while !game.is_won() {
            let index = rng.index(0, places.len());
            if game
                .act(&memory::Action::Flip(places[index]), events)
                .is_ok()
            {
                _ = write!(input, " {index}");
            }
            while game.needs_ticks() {
                game.tick(events);
                ticks += 1;
            }
        }
        let expected = vec![
            game.moves as f64,
            f64::from(ticks) * TICK_SECONDS,
            places.len() as f64,
        ];
        cases.push(Case { input, expected });
    }
    assert_listings_match(&memory::LISTINGS, &cases, 1e-9);
}
