//! How often `steplab check shuffle` raises a false alarm, and how many lines it needs to name each fault.

#[expect(dead_code, reason = "this benchmark takes no medians")]
mod support;

use std::process::Command;

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use support::{STEPLAB, output_of};

const SIZES: [usize; 7] = [3, 4, 5, 8, 13, 20, 52];

type Program = fn(&mut [usize], &mut Random);

/// Each with the cause that must be named. The last two have none.
const FAULTY: [(&str, Program); 9] = [
    ("naive-swap", |items, random| {
        (0..items.len()).for_each(|i| items.swap(i, random.random_range(0..items.len())));
    }),
    ("naive-swap, downwards", |items, random| {
        (0..items.len())
            .rev()
            .for_each(|i| items.swap(i, random.random_range(0..items.len())));
    }),
    ("sattolo", |items, random| {
        (1..items.len())
            .rev()
            .for_each(|i| items.swap(i, random.random_range(0..i)));
    }),
    ("item-stuck", |items, random| items[1..].shuffle(random)),
    ("never-moves", |_, _| {}),
    ("same-every-time", |items, _| {
        items.shuffle(&mut Random::seed_from_u64(42));
    }),
    ("loses-items", |items, random| {
        (0..items.len()).for_each(|i| items[i] = items[random.random_range(i..items.len())]);
    }),
    ("(a cut)", |items, random| {
        items.rotate_left(random.random_range(0..items.len()));
    }),
    ("(n random swaps)", |items, random| {
        (0..items.len()).for_each(|_| {
            items.swap(
                random.random_range(0..items.len()),
                random.random_range(0..items.len()),
            );
        });
    }),
];

/// The checker's answers on so many samples of a program's output.
fn judged(
    program: Program,
    size: usize,
    lines: usize,
    samples: usize,
    random: &mut Random,
) -> Vec<Value> {
    let folder = tempfile::tempdir().expect("a folder");
    let names: Vec<_> = (0..samples).map(|sample| sample.to_string()).collect();
    for name in &names {
        let orders = (0..lines).map(|_| {
            let mut items: Vec<_> = (1..=size).collect();
            program(&mut items, random);
            format!("{items:?}")
        });
        std::fs::write(
            folder.path().join(name),
            orders.collect::<Vec<_>>().join("\n"),
        )
        .expect("room on the disk");
    }
    let answers = output_of(
        Command::new(STEPLAB)
            .args(["check", "shuffle", "--json"])
            .args(names)
            .current_dir(folder.path()),
    );
    answers
        .lines()
        .map(|line| serde_json::from_str(line).expect("JSON"))
        .collect()
}

fn row(name: &str, cell: impl FnMut(usize) -> String) {
    println!("| {name} | {} |", SIZES.map(cell).join(" | "));
}

fn main() {
    let mut random = Random::seed_from_u64(1);
    let fair: Program = |items, random| items.shuffle(random);
    row("Items", |size| size.to_string());
    row("False alarms in 6,000 sound samples", |size| {
        let answers = [5, 30, 100, 300, 1_000, 3_000]
            .map(|lines| judged(fair, size, lines, 1_000, &mut random));
        answers
            .iter()
            .flatten()
            .filter(|answer| answer["verdict"] == "fault")
            .count()
            .to_string()
    });
    row("Lines asked for", |size| {
        let answer = judged(fair, size, 1, 1, &mut random).remove(0);
        answer["explanation"]
            .as_str()
            .and_then(|text| text.rsplit(' ').nth(1))
            .expect("a number of lines")
            .to_owned()
    });
    for (name, program) in FAULTY {
        let cause = name.split(',').next().unwrap_or(name);
        let is_right = |answer: &&Value| {
            answer["verdict"] == "fault"
                && (cause.starts_with('(')
                    || answer["causes"]
                        .as_array()
                        .is_some_and(|causes| causes.contains(&cause.into())))
        };
        row(name, |size| {
            let mut ladder = std::iter::successors(Some(1), |lines| Some(lines + 1 + lines / 8))
                .take_while(|&lines| lines < 50_000);
            let enough = ladder.find(|&lines| {
                judged(program, size, lines, 100, &mut random)
                    .iter()
                    .filter(is_right)
                    .count()
                    >= 90
            });
            enough.map_or("never".to_owned(), |lines| lines.to_string())
        });
    }
}
